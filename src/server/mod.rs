//! A whole server without its socket: what `bulpgia serve` runs, and what another program mounts.

mod builder;
mod housekeeping;
mod mount;

use std::fmt;
use std::sync::{Arc, Once};

use axum::Router;
pub use builder::{OpenError, ServerBuilder};
use mount::ClientAddress;
pub use mount::{HttpService, ResponseBody};

use crate::http::App;

/// The API and the web game, to mount in your own program.
///
/// ```no_run
/// # async fn run() -> Result<(), Box<dyn std::error::Error>> {
/// use std::net::SocketAddr;
///
/// let games = bulpgia::Server::builder().rate_limit(60).open().await?;
/// let app = axum::Router::new().nest_service("/play", games.service());
/// let listener = tokio::net::TcpListener::bind("127.0.0.1:3000").await?;
/// axum::serve(listener, app.into_make_service_with_connect_info::<SocketAddr>())
///     .with_graceful_shutdown(async move {
///         tokio::signal::ctrl_c().await.ok();
///         games.shutdown().await
///     })
///     .await?;
/// # Ok(())
/// # }
/// ```
///
/// A process can have any number of servers. Each keeps its store open until it and all its
/// services are dropped.
#[derive(Clone)]
pub struct Server {
    pub(crate) router: Router,
    pub(crate) app: Arc<App>,
    ignores_authorization: bool,
    client_address: Option<ClientAddress>,
    no_address_warning: Arc<Once>,
}

impl Server {
    /// Starts from the defaults of `bulpgia serve`.
    pub fn builder() -> ServerBuilder {
        ServerBuilder::default()
    }

    /// A tower service with every route, the limits on bodies, and the rate limit.
    pub fn service(&self) -> HttpService {
        HttpService(self.clone())
    }

    /// Stops expiry, and ends the event streams, for which a graceful shutdown would wait for ever.
    /// Other requests are still answered, so those in flight can finish.
    pub async fn shutdown(&self) {
        self.app.shutdown.cancel();
    }

    pub(crate) fn start_housekeeping(&self) {
        tokio::spawn(housekeeping::run(Arc::downgrade(&self.app)));
    }
}

impl fmt::Debug for Server {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Server").finish_non_exhaustive()
    }
}
