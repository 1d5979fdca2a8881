//! What `/metrics` reports.

use std::time::Duration;

use prometheus_client::encoding::EncodeLabelSet;
use prometheus_client::encoding::text::encode;
use prometheus_client::metrics::counter::{ConstCounter, Counter};
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::{ConstGauge, Gauge};
use prometheus_client::metrics::histogram::Histogram;
use prometheus_client::registry::Registry;

use crate::service::Counts;

const LATENCY_BUCKETS: [f64; 10] =
    [0.0001, 0.00025, 0.001, 0.0025, 0.01, 0.025, 0.1, 0.25, 1.0, 2.5];

pub struct Metrics {
    requests: Family<RequestLabels, Counter>,
    latencies: Family<[(&'static str, String); 1], Histogram>,
    streams: Gauge,
    connections: Gauge,
    pub store_errors: Counter,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, EncodeLabelSet)]
pub struct RequestLabels {
    /// A pattern, such as `/games/{id}`.
    pub route: String,
    pub method: &'static str,
    pub status: u16,
}

/// Counts in a gauge for as long as it lives.
pub struct Open(Gauge);

impl Metrics {
    pub fn new() -> Self {
        Self {
            requests: Family::default(),
            latencies: Family::new_with_constructor(|| Histogram::new(LATENCY_BUCKETS)),
            streams: Gauge::default(),
            connections: Gauge::default(),
            store_errors: Counter::default(),
        }
    }

    pub fn observe(&self, labels: RequestLabels, took: Duration) {
        self.requests.get_or_create(&labels).inc();
        self.latencies.get_or_create(&[("route", labels.route)]).observe(took.as_secs_f64());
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
        let latencies = self.latencies.clone();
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
