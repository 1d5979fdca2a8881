//! Finds a request's route, once, and calls its axum handler.
//!
//! `axum::Router` would match the path again after the guards have, and clones a boxed service for
//! each request.

use std::pin::Pin;

use axum::extract::Request;
use axum::handler::Handler;
use axum::http::Method;
use axum::response::Response;
use uuid::Uuid;

use super::Context;
use super::metrics::{Metrics, RouteMetrics};
use super::problem::{ErrorCode, Problem};
use super::rate_limit::Limit;
use crate::text::{excerpt, inert, quoted};

const MOST_SEGMENTS_SHOWN: usize = 6;

type Answer = Pin<Box<dyn Future<Output = Response> + Send>>;

/// A row of the table of routes.
pub struct Endpoint {
    pub method: Method,
    /// Such as `/games/{id}/guesses`.
    pub pattern: &'static str,
    pub limit: Option<Limit>,
    pub in_api: bool,
    #[cfg(test)]
    pub description: Option<super::spec::Description>,
    pub handler: Box<dyn Fn(Request, Context) -> Answer + Send + Sync>,
}

/// The endpoints of one pattern.
pub struct Route {
    /// The pattern, as metrics and logs name it.
    pub name: String,
    pub metrics: RouteMetrics,
    endpoints: Vec<Endpoint>,
}

pub struct Router {
    matcher: matchit::Router<usize>,
    routes: Vec<Route>,
    elsewhere: Route,
}

/// Lists [`Endpoint`]s whose handlers have a `utoipa::path` annotation, under their tags.
macro_rules! api {
    ($($tag:literal {
        $($method:ident $pattern:literal $module:ident::$handler:ident $(, $limit:expr)?;)*
    })*) => { vec![$($(
        $crate::http::router::Endpoint {
            method: axum::http::Method::$method,
            limit: None$(.or(Some($limit)))?,
            in_api: true,
            #[cfg(test)]
            description: Some(pastey::paste! {
                $crate::http::spec::Description::of::<$module::[<__path_ $handler>]>($tag)
            }),
            ..$crate::http::router::Endpoint::page($pattern, $module::$handler)
        },
    )*)*] };
}
pub(super) use api;

impl Endpoint {
    pub fn page<T>(
        pattern: &'static str,
        handler: impl Handler<T, Context, Future = Answer>,
    ) -> Self {
        Self {
            method: Method::GET,
            pattern,
            limit: None,
            in_api: false,
            #[cfg(test)]
            description: None,
            handler: Box::new(move |request, context| handler.clone().call(request, context)),
        }
    }

    pub fn call(&self, request: Request, context: Context) -> Answer {
        (self.handler)(request, context)
    }
}

impl Router {
    pub fn new(table: Vec<Endpoint>, metrics: &Metrics) -> Self {
        let route = |name: String| Route { metrics: metrics.route(&name), name, endpoints: vec![] };
        let (mut matcher, mut routes) = (matchit::Router::new(), Vec::<Route>::new());
        for endpoint in table {
            let name = endpoint.pattern.replace('*', "");
            let index = routes.iter().position(|route| route.name == name).unwrap_or_else(|| {
                matcher.insert(endpoint.pattern, routes.len()).expect("no two patterns overlap");
                routes.push(route(name));
                routes.len() - 1
            });
            routes[index].endpoints.push(endpoint);
        }
        Self { matcher, routes, elsewhere: route("other".into()) }
    }

    pub fn route(&self, path: &str) -> &Route {
        self.matcher.at(path).map_or(&self.elsewhere, |found| &self.routes[*found.value])
    }

    /// `HEAD` is answered as `GET` is, and hyper leaves the body out.
    pub fn endpoint<'a>(
        &self,
        route: &'a Route,
        request: &Request,
    ) -> Result<&'a Endpoint, Problem> {
        let method = if request.method() == Method::HEAD { &Method::GET } else { request.method() };
        match route.endpoints.iter().find(|endpoint| endpoint.method == method) {
            Some(endpoint) => Ok(endpoint),
            None if route.endpoints.is_empty() => Err(self.unknown_path(request.uri().path())),
            None => Err(route.wrong_method(request.method())),
        }
    }

    /// Shows the path with `{id}` for any id, so that the mistyped part is not cut off.
    fn unknown_path(&self, path: &str) -> Problem {
        let segments = path.split('/').take(MOST_SEGMENTS_SHOWN).map(|segment| {
            if Uuid::try_parse(segment).is_ok() { "{id}".to_owned() } else { excerpt(segment) }
        });
        let shown = segments.collect::<Vec<_>>().join("/");
        let distance = |route: &&Route| {
            let (mut typed, mut known) = (shown.split('/'), route.name.split('/'));
            let pairs = std::iter::from_fn(|| match (typed.next(), known.next()) {
                (None, None) => None,
                (Some(typed), Some(known)) if known.starts_with('{') && !typed.is_empty() => {
                    Some(0)
                }
                (typed, known) => {
                    Some(strsim::osa_distance(typed.unwrap_or(""), known.unwrap_or("")))
                }
            });
            (pairs.sum::<usize>(), route.name.len())
        };
        let nearest = self.routes.iter().filter(|route| route.is_in_api()).min_by_key(distance);
        let nearest: Vec<_> = nearest.map(|route| route.name.clone()).into_iter().collect();
        let slash = if path.ends_with('/') { " Leave out the last slash." } else { "" };
        let detail = format!(
            "There is nothing at '{}'.{slash} The nearest route is {}, and /docs lists them all.",
            inert(&shown),
            nearest.concat()
        );
        Problem::new(ErrorCode::RouteNotFound, detail).value(shown).matches(nearest)
    }
}

impl Route {
    pub fn is_in_api(&self) -> bool {
        self.endpoints.iter().any(|endpoint| endpoint.in_api)
    }

    fn wrong_method(&self, method: &Method) -> Problem {
        let curl = if method == Method::GET { " With curl, add -X POST." } else { "" };
        let detail = format!(
            "This route does not take {}. Use a method from the Allow header.{curl}",
            quoted(method.as_str())
        );
        let allowed = self.endpoints.iter().map(|endpoint| match endpoint.method.as_str() {
            "GET" => "GET,HEAD",
            other => other,
        });
        Problem::new(ErrorCode::MethodNotAllowed, detail)
            .allow(allowed.collect::<Vec<_>>().join(","))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pattern_can_have_two_parameters() {
        let patterns = ["/a/{id}", "/a/{id}/b", "/a/{id}/b/{number}"];
        let table = patterns.map(|pattern| Endpoint::page(pattern, async || ""));
        let router = Router::new(table.into(), &Metrics::default());
        assert_eq!(["/a/x", "/a/x/b", "/a/x/b/7"].map(|path| &router.route(path).name), patterns);
        assert_eq!(router.route("/a/x/b/7/c").name, "other");
    }
}
