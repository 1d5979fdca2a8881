//! The yardsticks: routes that answer a constant, with the server's allocator and build settings.

use axum::Router;
use axum::http::header::CONTENT_TYPE;
use axum::routing::post;
use axum::serve::ListenerExt;
use bulpgia::internals;

const REPLY: &str = r#"{"turn":1,"guess":["red","blue","green","pink"],"bul":1,"pgia":1,"status":"playing","guesses_left":11,"version":2}"#;

#[derive(Clone, Copy)]
pub enum Yardstick {
    /// With `axum::serve`, and nothing else.
    Bare,
    /// Behind the server's accept loop and all its layers.
    Empty,
}

impl Yardstick {
    pub const ALL: [Self; 2] = [Self::Bare, Self::Empty];

    /// With this, the benchmark's own binary serves it.
    pub fn argument(self) -> &'static str {
        match self {
            Self::Bare => "serve-bare-route",
            Self::Empty => "serve-empty-route",
        }
    }

    #[tokio::main]
    pub async fn serve(self) {
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        println!("listening on http://{}", listener.local_addr().unwrap());
        let constant = post(async || ([(CONTENT_TYPE, "application/json")], REPLY));
        let router = Router::new().route("/games/{id}/guesses", constant);
        match self {
            Self::Bare => {
                let listener = listener.tap_io(|stream| stream.set_nodelay(true).unwrap());
                axum::serve(listener, router.with_state(())).await.unwrap()
            }
            Self::Empty => {
                let server = bulpgia::Server::builder().open().await.unwrap();
                internals::serve(listener, internals::with_routes(server, router)).await
            }
        }
    }
}
