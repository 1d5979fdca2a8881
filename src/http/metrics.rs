//! What `/metrics` reports.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use prometheus_client::encoding::EncodeLabelSet;
use prometheus_client::encoding::text::encode;
use prometheus_client::metrics::counter::{ConstCounter, Counter};
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::ConstGauge;
use prometheus_client::metrics::histogram::Histogram;
use prometheus_client::registry::Registry;
use tokio_util::task::TaskTracker;

use crate::service::Service;

const LATENCY_BUCKETS: [f64; 10] =
    [0.0001, 0.00025, 0.001, 0.0025, 0.01, 0.025, 0.1, 0.25, 1.0, 2.5];

pub struct Metrics {
    requests: Family<RequestLabels, Counter>,
    latencies: Family<[(&'static str, String); 1], Histogram>,
    /// Each open one holds a token.
    pub streams: TaskTracker,
    pub store_errors: Counter,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, EncodeLabelSet)]
pub struct RequestLabels {
    /// A pattern, such as `/games/{id}`.
    pub route: String,
    pub method: &'static str,
    pub status: u16,
}

impl Metrics {
    pub fn new() -> Self {
        Self {
            requests: Family::default(),
            latencies: Family::new_with_constructor(|| Histogram::new(LATENCY_BUCKETS)),
            streams: TaskTracker::new(),
            store_errors: Counter::default(),
        }
    }

    pub fn observe(&self, labels: RequestLabels, took: Duration) {
        self.requests.get_or_create(&labels).inc();
        self.latencies.get_or_create(&[("route", labels.route)]).observe(took.as_secs_f64());
    }

    pub async fn render(
        &self,
        service: &Service,
        connections: usize,
    ) -> Result<String, std::fmt::Error> {
        let (held, Service { counters, searches, .. }) = (service.store().held().await, service);
        let finished: Family<[(&str, &str); 1], Counter> = Family::default();
        finished.get_or_create(&[("status", "won")]).inc_by(counters.games_won.get());
        finished.get_or_create(&[("status", "lost")]).inc_by(counters.games_lost.get());

        let mut registry = Registry::with_prefix("bulpgia");
        registry.register("http_requests", "Requests answered", self.requests.clone());
        let latencies = self.latencies.clone();
        registry.register("http_request_duration_seconds", "Time to a response's head", latencies);
        registry.register("games_finished", "Games that ended on this server", finished);
        if let Some(held) = held {
            let help = "Games, duels, rooms and their players in the store";
            registry.register("games_held", help, ConstGauge::new(held as i64));
        }
        for (name, help, value) in [
            ("open_streams", "Event streams", self.streams.len()),
            ("open_connections", "Connections, event streams included", connections),
            ("solver_queue", "Searches running or waiting", searches.open.len()),
        ] {
            registry.register(name, help, ConstGauge::new(value as i64));
        }
        for (name, help, value) in [
            ("rooms_opened", "Rooms opened on this server", counters.rooms_opened.get()),
            ("room_joins", "Players who joined a room on this server", counters.room_joins.get()),
            ("searches", "Searches started", searches.started.get()),
            ("searches_stopped", "Searches whose client had gone", searches.stopped.get()),
            (
                "events_rendered",
                "States rendered, each for all its streams",
                counters.events_rendered.get(),
            ),
            ("store_reads", "Reads of a game, duel or room", service.store().reads.load(Relaxed)),
            ("store_errors", "Requests that the store failed", self.store_errors.get()),
        ] {
            registry.register(name, help, ConstCounter::new(value));
        }
        let mut text = String::new();
        encode(&mut text, &registry).map(|()| text)
    }
}
