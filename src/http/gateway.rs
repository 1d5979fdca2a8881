//! What every request passes on its way to its route: CORS, the guards, the metrics and the log.
//!
//! This is one function rather than a stack of layers, because axum boxes and clones each layer
//! for each request, and that would cost more than a guess does.

use std::panic::AssertUnwindSafe;
use std::time::Instant;

use axum::body::{Body, Bytes, HttpBody};
use axum::extract::Request;
use axum::http::Method;
use axum::http::header::CONNECTION;
use axum::response::{IntoResponse, Response};
use futures_util::FutureExt;

use super::accept::Peer;
use super::cors::{Cors, Need};
use super::intake::whole_body;
use super::problem::{ErrorCode, ErrorReason, Problem, StoreFailed};
use super::rate_limit::RateLimit;
use super::router::{Endpoint, Route, Router};
use super::{App, Context, Settings, client};
use crate::service::{Caller, Client};
use crate::text::quoted;

pub struct Gateway {
    pub app: &'static App,
    router: Router,
    cors: Cors,
    rate_limit: Option<RateLimit>,
    trusted_proxies: usize,
    access_log: bool,
}

impl Gateway {
    pub fn new(app: &'static App, table: Vec<Endpoint>, settings: &Settings) -> Self {
        Self {
            router: Router::new(table, &app.metrics),
            cors: Cors::new(&settings.cors_origins),
            rate_limit: settings.rate_limit.map(RateLimit::new),
            trusted_proxies: settings.trusted_proxies,
            access_log: settings.access_log,
            app,
        }
    }

    pub async fn answer<B>(&self, peer: &Peer, request: Request<B>) -> Response
    where
        B: HttpBody<Data = Bytes> + Unpin,
    {
        let started = Instant::now();
        let route = self.router.route(request.uri().path());
        let method = method_name(request.method());
        let need = self.cors.need_of(&request);
        let mut response = match need {
            Need::Preflight => Box::pin(self.cors.preflight(request)).await,
            _ => self.guarded(peer, route, request).await,
        };
        if let Need::Headers(listed) = need {
            self.cors.add_headers(listed, response.headers_mut());
        }
        let (status, took) = (response.status(), started.elapsed());
        self.app.metrics.observe(&route.metrics, method, status, took);
        if response.extensions().get::<StoreFailed>().is_some() {
            self.app.metrics.store_errors.inc();
        }
        if self.access_log {
            // The pattern and not the path: an id is as good as a password.
            tracing::info!(
                method,
                route = route.name,
                status = status.as_u16(),
                micros = took.as_micros() as u64,
                "request"
            );
        }
        response
    }

    pub fn tidy(&self) {
        if let Some(rate_limit) = &self.rate_limit {
            rate_limit.tidy();
        }
    }

    async fn guarded<B>(&self, peer: &Peer, route: &Route, request: Request<B>) -> Response
    where
        B: HttpBody<Data = Bytes> + Unpin,
    {
        if peer.is_overflow {
            let detail = "The server has as many connections as it may. Try again in a moment.";
            return closing(Problem::new(ErrorCode::Busy, detail));
        }
        let (head, body) = request.into_parts();
        let request = match whole_body(body, self.app.read_timeout).await {
            Ok(body) if body.is_empty() => Request::from_parts(head, Body::empty()),
            Ok(body) => Request::from_parts(head, body.into()),
            Err(refusal) => return closing(refusal),
        };
        let client = client::identify(peer.address, request.headers(), self.trusted_proxies);
        match self.admit(client, route, &request) {
            Ok(endpoint) => {
                let caller = Caller { client, input_ended: peer.input_ended.clone() };
                let context = Context { app: self.app, caller };
                isolated(endpoint.call(request, context)).await
            }
            Err(refusal) => refusal.into_response(),
        }
    }

    fn admit<'a>(
        &self,
        client: Client,
        route: &'a Route,
        request: &Request,
    ) -> Result<&'a Endpoint, Problem> {
        if route.is_in_api()
            && let Some(parameter) = request
                .uri()
                .query()
                .and_then(|query| query.split('&').find(|pair| !pair.is_empty()))
        {
            let name = parameter.split('=').next().unwrap_or(parameter);
            let detail = format!(
                "{} is not a query parameter: this API has none. Send fields in the JSON body.",
                quoted(name)
            );
            return Err(Problem::invalid(name, ErrorReason::QueryParameter, detail));
        }
        let endpoint = self.router.endpoint(route, request)?;
        if let (Some(rate_limit), Some(limit)) = (&self.rate_limit, endpoint.limit) {
            rate_limit.check(limit, client)?;
        }
        Ok(endpoint)
    }
}

/// For a request whose body is not read, so that its connection cannot serve another.
fn closing(refusal: Problem) -> Response {
    ([(CONNECTION, "close")], refusal).into_response()
}

/// A handler's panic fails its own request and nothing else.
async fn isolated(handler: impl Future<Output = Response>) -> Response {
    let answered = AssertUnwindSafe(handler).catch_unwind().await;
    answered.unwrap_or_else(|_panic| Problem::internal("a handler panicked").into_response())
}

/// A client can invent methods, and each would be a new series of the metrics.
fn method_name(method: &Method) -> &'static str {
    match *method {
        Method::POST => "POST",
        Method::GET => "GET",
        Method::DELETE => "DELETE",
        Method::HEAD => "HEAD",
        Method::OPTIONS => "OPTIONS",
        _ => "other",
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::store::{self, Address, Store};

    #[tokio::test]
    async fn a_panic_is_a_500_for_that_request_alone() {
        let store = store::Settings {
            address: Address::Memory,
            ttl: Duration::MAX,
            max_games: 1,
            commit_group: 1,
        };
        let service =
            crate::service::Service::new(Store::open(&store, drop).await.unwrap(), None, 1);
        let read_timeout = Duration::from_secs(1);
        let app = App {
            service: service.into(),
            metrics: Default::default(),
            spec: Default::default(),
            public_url: Default::default(),
            read_timeout,
            shutdown: Default::default(),
        };
        let settings = Settings {
            cors_origins: Vec::new(),
            public_url: Default::default(),
            rate_limit: None,
            trusted_proxies: 0,
            read_timeout,
            max_connections: 1,
            access_log: false,
        };
        let table = vec![
            Endpoint::page("/panic", async || -> String { panic!("swordfish") }),
            Endpoint::page("/", async || "fine"),
        ];
        let gateway = Gateway::new(Box::leak(Box::new(app)), table, &settings);

        let peer = Peer {
            address: [127, 0, 0, 1].into(),
            input_ended: Default::default(),
            is_overflow: false,
        };
        let get = |path| {
            gateway.answer(
                &peer,
                Request::get(path).header("origin", "null").body(Body::empty()).unwrap(),
            )
        };
        let failed = get("/panic").await;
        assert_eq!(
            (
                failed.status().as_u16(),
                failed.headers().contains_key("access-control-allow-origin")
            ),
            (500, true)
        );
        let body =
            String::from_utf8(axum::body::to_bytes(failed.into_body(), 1000).await.unwrap().into())
                .unwrap();
        assert!(body.contains(r#""code":"internal""#) && !body.contains("swordfish"), "{body}");
        assert_eq!(get("/").await.status(), 200);
    }
}
