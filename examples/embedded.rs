//! A program with its own login, which serves the game under `/play/`.
//!
//! ```sh
//! PASSWORD=swordfish cargo run --example embedded
//! curl -u me:swordfish -X POST localhost:3000/play/games
//! ```
//!
//! In your own program the feature `server` is enough.

use std::net::SocketAddr;
use std::sync::Arc;

use axum::Router;
use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::http::header::WWW_AUTHENTICATE;
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::get;
use headers::authorization::Basic;
use headers::{Authorization, HeaderMapExt};
use subtle::ConstantTimeEq;

#[tokio::main]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let password = std::env::var("PASSWORD").or(Err("set PASSWORD, which visitors log in with"))?;
    let address = std::env::args().nth(1).unwrap_or("127.0.0.1:3000".into());

    let games = bulpgia::Server::builder().rate_limit(60).ignore_authorization().open().await?;
    let app = Router::new()
        .route("/", get(Html(r#"<title>Our club</title><a href="play/">Play Bul Pgia</a>"#)))
        .nest_service("/play", games.service())
        .layer(from_fn_with_state(password.into(), require_login));

    let listener = tokio::net::TcpListener::bind(address).await?;
    println!("listening on http://{}", listener.local_addr()?);
    // With each connection's address, the rate limit tells clients apart.
    axum::serve(listener, app.into_make_service_with_connect_info::<SocketAddr>())
        .with_graceful_shutdown(async move {
            tokio::signal::ctrl_c().await.ok();
            games.shutdown().await
        })
        .await?;
    Ok(())
}

/// HTTP's Basic login, which a browser asks for once and then sends with every request and stream.
async fn require_login(State(password): State<Arc<str>>, request: Request, next: Next) -> Response {
    match request.headers().typed_get::<Authorization<Basic>>() {
        Some(login) if login.password().as_bytes().ct_eq(password.as_bytes()).into() => {
            next.run(request).await
        }
        _ => (StatusCode::UNAUTHORIZED, [(WWW_AUTHENTICATE, r#"Basic realm="Our club""#)])
            .into_response(),
    }
}
