//! What a server does without a request: it drops what has expired, and looks after its store.

use std::sync::Weak;
use std::time::{Duration, Instant};

use crate::http::App;
use crate::store::TIDY_EVERY;

const TIDY_RATE_LIMITS_EVERY: Duration = Duration::from_secs(30);

/// Runs until the server is shut down or dropped. It logs an outage of the store as that starts
/// and as it ends, whether or not any request meets it.
pub async fn run(app: Weak<App>) {
    let mut was_failing = false;
    let mut rate_limits_tidied = Instant::now();
    while let Some(app) = app.upgrade()
        && let Some(tidied) = app.shutdown.run_until_cancelled(app.service.store().tidy()).await
    {
        match (&tidied, was_failing) {
            (Err(cause), false) => tracing::warn!("the store is failing: {cause}"),
            (Ok(()), true) => tracing::info!("the store answers again"),
            _ => {}
        }
        was_failing = tidied.is_err();
        if rate_limits_tidied.elapsed() > TIDY_RATE_LIMITS_EVERY {
            app.tidy_rate_limits();
            rate_limits_tidied = Instant::now();
        }
        drop(app);
        tokio::time::sleep(TIDY_EVERY).await;
    }
}
