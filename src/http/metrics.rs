//! What `/metrics` reports.

use std::sync::OnceLock;
use std::time::Duration;

use axum::http::StatusCode;
use hashbrown::HashMap;
use parking_lot::RwLock;
use prometheus_client::encoding::text::encode;
use prometheus_client::metrics::counter::{ConstCounter, Counter};
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::{ConstGauge, Gauge};
use prometheus_client::metrics::histogram::Histogram;
use prometheus_client::registry::Registry;

use crate::service::Counts;

const LATENCY_BUCKETS: [f64; 10] =
    [0.0001, 0.00025, 0.001, 0.0025, 0.01, 0.025, 0.1, 0.25, 1.0, 2.5];

#[derive(Default)]
pub struct Metrics {
    requests: Family<[(&'static str, String); 3], Counter>,
    latencies: Latencies,
    routes: RwLock<HashMap<String, RouteSeries>>,
    streams: Gauge,
    connections: Gauge,
    pub store_errors: Counter,
}

struct Latencies(Family<[(&'static str, String); 1], Histogram>);

/// One route's series, looked up once so that a request need not.
struct RouteSeries {
    latency: Histogram,
    /// The first few pairs of method and status that it meets.
    requests: [OnceLock<(&'static str, StatusCode, Counter)>; 12],
}

/// Counts in a gauge for as long as it lives.
pub struct Open(Gauge);

impl Metrics {
    /// Starts the series of `route`, a pattern such as `/games/{id}`.
    pub fn add_route(&self, route: &str) {
        let latency = self.latencies.0.get_or_create(&[("route", route.replace('*', ""))]).clone();
        let series = RouteSeries { latency, requests: Default::default() };
        self.routes.write().insert(route.to_owned(), series);
    }

    pub fn observe(&self, route: &str, method: &'static str, status: StatusCode, took: Duration) {
        let routes = self.routes.read();
        let Some(series) = routes.get(route) else {
            drop(routes);
            self.add_route(route);
            return self.observe(route, method, status, took);
        };
        series.latency.observe(took.as_secs_f64());
        let look_up = || {
            let labels = [
                ("route", route.replace('*', "")),
                ("method", method.to_owned()),
                ("status", status.as_str().to_owned()),
            ];
            self.requests.get_or_create(&labels).clone()
        };
        let mut known =
            series.requests.iter().map(|slot| slot.get_or_init(|| (method, status, look_up())));
        match known.find(|known| (known.1, known.0) == (status, method)) {
            Some((.., requests)) => requests.inc(),
            None => look_up().inc(),
        };
    }

    pub fn stream_opened(&self) -> Open {
        Open::in_gauge(&self.streams)
    }

    pub fn connection_opened(&self) -> Open {
        Open::in_gauge(&self.connections)
    }

    pub fn render(&self, counts: &Counts) -> Result<String, std::fmt::Error> {
        let finished: Family<[(&str, &str); 1], Counter> = Family::default();
        finished.get_or_create(&[("status", "won")]).inc_by(counts.games_won);
        finished.get_or_create(&[("status", "lost")]).inc_by(counts.games_lost);

        let mut registry = Registry::with_prefix("bulpgia");
        registry.register("http_requests", "Requests answered", self.requests.clone());
        let latencies = self.latencies.0.clone();
        registry.register("http_request_duration_seconds", "Time to a response's head", latencies);
        registry.register("games_finished", "Games that ended on this server", finished);
        if let Some(held) = counts.held {
            let help = "Games, duels, rooms and their players in the store";
            registry.register("games_held", help, ConstGauge::new(held as i64));
        }
        for (name, help, value) in [
            ("open_streams", "Event streams", self.streams.get()),
            ("open_connections", "Connections, event streams included", self.connections.get()),
            ("solver_queue", "Searches running or waiting", counts.solver_jobs as i64),
        ] {
            registry.register(name, help, ConstGauge::new(value));
        }
        for (name, help, value) in [
            ("rooms_opened", "Rooms opened on this server", counts.rooms_opened),
            ("room_joins", "Players who joined a room on this server", counts.room_joins),
            ("searches", "Searches started", counts.searches),
            ("searches_stopped", "Searches whose client had gone", counts.searches_stopped),
            (
                "events_rendered",
                "States rendered, each for all its streams",
                counts.events_rendered,
            ),
            ("store_reads", "Reads of a game, duel or room", counts.store_reads),
            ("store_errors", "Requests that the store failed", self.store_errors.get()),
        ] {
            registry.register(name, help, ConstCounter::new(value));
        }
        let mut text = String::new();
        encode(&mut text, &registry).map(|()| text)
    }
}

impl Default for Latencies {
    fn default() -> Self {
        Self(Family::new_with_constructor(|| Histogram::new(LATENCY_BUCKETS)))
    }
}

impl Open {
    fn in_gauge(gauge: &Gauge) -> Self {
        gauge.inc();
        Self(gauge.clone())
    }
}

impl Drop for Open {
    fn drop(&mut self) {
        self.0.dec();
    }
}
