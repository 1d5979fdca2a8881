//! For the tests and the benchmarks. Anything here may change in any release.

use std::time::Duration;

use axum::Router;
use tokio::net::TcpListener;
use tokio::sync::watch;

use crate::clock::Clock;
use crate::game::Moment;
use crate::http::{accept, middleware};
use crate::{Server, ServerBuilder};

/// A clock that starts at the present, and moves only when it is told to.
#[derive(Clone)]
pub struct ManualClock(watch::Sender<Moment>);

impl Default for ManualClock {
    fn default() -> Self {
        Self(watch::Sender::new(Clock::System.now()))
    }
}

impl ManualClock {
    pub fn advance(&self, span: Duration) {
        self.0.send_modify(|now| *now = now.after(span));
    }

    pub fn set(&self, millis_since_1970: i64) {
        self.0.send_replace(Moment::from_millis(millis_since_1970));
    }

    pub fn drive(&self, mut builder: ServerBuilder) -> ServerBuilder {
        builder.clock = Clock::Manual(self.0.clone());
        builder
    }
}

/// `server` with other routes behind its layers.
pub fn with_routes(mut server: Server, routes: Router) -> Server {
    server.router = middleware::wrap(routes.with_state(()), server.app.clone());
    server
}

/// The accept loop of `bulpgia serve`.
pub async fn serve(listener: TcpListener, server: Server) {
    accept::serve(listener, server.router, &server.app).await
}
