//! Lets pages of other origins call the API.

use std::convert::Infallible;
use std::time::Duration;

use axum::body::Body;
use axum::http::header::{
    ACCESS_CONTROL_ALLOW_ORIGIN, ACCESS_CONTROL_EXPOSE_HEADERS, ACCESS_CONTROL_REQUEST_METHOD,
    AUTHORIZATION, CONTENT_TYPE, ORIGIN, VARY,
};
use axum::http::{HeaderMap, HeaderName, HeaderValue, Method, Request};
use axum::response::Response;
use tower::{Layer, Service, service_fn};
use tower_http::cors::{AllowOrigin, CorsLayer};

use super::request::TOKEN_HEADER;

/// The layer answers preflights alone: on other requests it would cost more than a guess does.
pub struct Cors {
    preflights: CorsLayer,
    /// `None` allows any.
    origins: Option<Vec<HeaderValue>>,
}

/// What a request needs. Only browsers need anything, and they name their origin.
#[derive(Clone, Copy)]
pub enum Need {
    Nothing,
    Preflight,
    /// The request's origin among those listed, if it is.
    Headers(Option<usize>),
}

impl Cors {
    /// No `origins` allows any.
    pub fn new(origins: &[HeaderValue]) -> Self {
        let any = origins.is_empty() || origins.iter().any(|origin| origin == "*");
        let origins = (!any).then(|| origins.to_vec());
        let last_event_id = HeaderName::from_static("last-event-id");
        let preflights = CorsLayer::new()
            .allow_origin(origins.clone().map_or(AllowOrigin::any(), AllowOrigin::list))
            .allow_methods([Method::GET, Method::POST, Method::DELETE])
            .allow_headers([AUTHORIZATION, CONTENT_TYPE, last_event_id, TOKEN_HEADER])
            .max_age(Duration::from_secs(24 * 60 * 60));
        Self { preflights, origins }
    }

    /// An `OPTIONS` that is no preflight is a wrong method.
    pub fn need_of<B>(&self, request: &Request<B>) -> Need {
        let headers = request.headers();
        match (headers.get(ORIGIN), request.method()) {
            (Some(_), &Method::OPTIONS) if headers.contains_key(ACCESS_CONTROL_REQUEST_METHOD) => {
                Need::Preflight
            }
            (None, _) | (_, &Method::OPTIONS) => Need::Nothing,
            (Some(origin), _) => {
                Need::Headers(self.origins.iter().flatten().position(|listed| listed == origin))
            }
        }
    }

    pub async fn preflight<B>(&self, request: Request<B>) -> Response {
        let never_asked = service_fn(async |_| Ok::<_, Infallible>(Response::new(Body::empty())));
        let Ok(response) = self.preflights.layer(never_asked).call(request).await;
        response
    }

    pub fn add_headers(&self, listed: Option<usize>, headers: &mut HeaderMap) {
        let exposed = const { HeaderValue::from_static("location,retry-after,date") };
        headers.insert(ACCESS_CONTROL_EXPOSE_HEADERS, exposed);
        let Some(origins) = &self.origins else {
            headers.insert(ACCESS_CONTROL_ALLOW_ORIGIN, const { HeaderValue::from_static("*") });
            return;
        };
        headers.append(VARY, const { HeaderValue::from_static("origin") });
        if let Some(listed) = listed {
            headers.insert(ACCESS_CONTROL_ALLOW_ORIGIN, origins[listed].clone());
        }
    }
}
