//! The query string. Most of it is ignored, since caches, trackers and polyfills add their own.

use std::borrow::Cow;
use std::collections::BTreeMap;

use axum::extract::{MatchedPath, Request};
use axum::http::Uri;
use serde_json::Value;
use utoipa::openapi::OpenApi;

/// The routes of the spec, by their patterns such as `/games/{id}`.
pub struct ApiRoutes(BTreeMap<String, Route>);

struct Route {
    methods: String,
    takes_text: bool,
}

impl ApiRoutes {
    pub fn of(spec: &OpenApi) -> Self {
        let spec = serde_json::to_value(spec).unwrap_or_default();
        let route = |item: &Value| {
            let operations = || item.as_object().into_iter().flatten();
            Route {
                methods: operations()
                    .map(|(method, _)| method.to_uppercase())
                    .collect::<Vec<_>>()
                    .join(" or "),
                takes_text: operations().any(|(_, operation)| operation["x-plain-text"] == true),
            }
        };
        let items = spec["paths"].as_object().into_iter().flatten();
        Self(items.map(|(path, item)| (path.clone(), route(item))).collect())
    }

    pub fn patterns(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    /// A mistyped path is answered in text too.
    pub fn answers_in_text(&self, request: &Request) -> bool {
        wants_text(request.uri()) && self.with_query(request).is_none_or(|route| route.takes_text)
    }

    /// Such as `DELETE or GET`.
    pub fn methods_of(&self, pattern: &str) -> &str {
        self.0.get(pattern).map_or("GET", |route| &route.methods)
    }

    fn with_query(&self, request: &Request) -> Option<&Route> {
        request.uri().query()?;
        self.0.get(request.extensions().get::<MatchedPath>()?.as_str())
    }
}

pub fn wants_text(uri: &Uri) -> bool {
    uri.query().is_some()
        && parameter(uri, "text").is_some_and(|value| !matches!(&*value, "false" | "0"))
}

pub fn parameter<'a>(uri: &'a Uri, wanted: &str) -> Option<Cow<'a, str>> {
    parameters(uri).find_map(|(name, value)| (name == wanted).then_some(value))
}

pub fn parameters(uri: &Uri) -> form_urlencoded::Parse<'_> {
    form_urlencoded::parse(uri.query().unwrap_or_default().as_bytes())
}
