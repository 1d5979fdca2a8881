//! Carries a request to a server: over the network, or to one in this process.

use std::error::Error;
use std::net::IpAddr;
use std::sync::LazyLock;
use std::time::Duration;

use axum::Router;
use axum::http::{Request, Uri};
use reqwest::{Body, Certificate, Client, RequestBuilder, Response, redirect};
use tokio::runtime::{Builder, Runtime};
use tower::ServiceExt;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);

/// The terminal is not async. It blocks on this for each request.
pub static RUNTIME: LazyLock<Runtime> = LazyLock::new(|| {
    Builder::new_multi_thread().worker_threads(1).enable_all().build().expect("a thread can start")
});

#[derive(Clone)]
pub struct Transport {
    pub client: Client,
    /// If set, it answers every request, and the network is not used.
    in_process: Option<Router>,
}

impl Transport {
    pub fn to(url: &str) -> Result<Self, String> {
        // A proxy would look for a server on loopback on its own machine.
        Self::new(is_loopback(url), !is_loopback(url) || url.starts_with("https"))
    }

    /// To plain HTTP on one of this machine's addresses.
    pub fn direct() -> Result<Self, String> {
        Self::new(true, false)
    }

    /// To a server in this process.
    pub fn within(router: Router) -> Result<Self, String> {
        Ok(Self { in_process: Some(router), ..Self::direct()? })
    }

    pub fn is_in_process(&self) -> bool {
        self.in_process.is_some()
    }

    fn new(is_direct: bool, may_use_tls: bool) -> Result<Self, String> {
        #[expect(
            deprecated,
            reason = "it lacks only post-quantum key exchange, and builds far faster"
        )]
        rustls::crypto::ring::default_provider().install_default().ok();
        let trusted = may_use_tls.then(|| rustls_native_certs::load_native_certs().certs);
        let trusted =
            trusted.into_iter().flatten().filter_map(|der| Certificate::from_der(&der).ok());
        let client = Client::builder()
            .tls_certs_only(trusted)
            .redirect(redirect::Policy::none())
            .connect_timeout(CONNECT_TIMEOUT);
        let client = if is_direct { client.no_proxy() } else { client };
        Ok(Self { client: client.build().map_err(root_cause)?, in_process: None })
    }

    pub async fn send(&self, request: RequestBuilder) -> reqwest::Result<Response> {
        let Some(router) = self.in_process.clone() else { return request.send().await };
        let Ok(reply) = router.oneshot(Request::try_from(request.build()?)?).await;
        Ok(reply.map(|body| Body::wrap_stream(body.into_data_stream())).into())
    }
}

/// The error itself would show the address, whose id is as good as a password.
pub fn root_cause(error: reqwest::Error) -> String {
    let error = error.without_url();
    let causes = std::iter::successors(Some(&error as &dyn Error), |&cause| cause.source());
    crate::tls::explain(causes.last().unwrap_or(&error))
}

/// People leave out `http://`, and add a slash.
pub fn base_url(typed: &str) -> String {
    let scheme = if typed.contains("://") { "" } else { "http://" };
    format!("{scheme}{}", typed.trim().trim_end_matches('/'))
}

pub fn is_loopback(url: &str) -> bool {
    let url = url.parse::<Uri>().unwrap_or_default();
    let host = url.host().unwrap_or_default().trim_matches(['[', ']']).to_ascii_lowercase();
    host.rsplit('.').next() == Some("localhost")
        || host.parse().is_ok_and(|ip: IpAddr| ip.is_loopback() || ip.is_unspecified())
}
