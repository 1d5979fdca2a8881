//! The yardstick: an axum route that answers a constant, with the server's allocator and build settings.

use axum::Router;
use axum::http::header::CONTENT_TYPE;
use axum::routing::post;
use axum::serve::ListenerExt;

pub const ARGUMENT: &str = "serve-bare-route";
const REPLY: &str = r#"{"turn":1,"guess":["red","blue","green","pink"],"bul":1,"pgia":1,"status":"playing","guesses_left":11,"version":2}"#;

pub fn serve() {
    tokio::runtime::Runtime::new().unwrap().block_on(async {
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        println!("listening on http://{}", listener.local_addr().unwrap());
        let router = Router::new().route(
            "/games/{id}/guesses",
            post(async || ([(CONTENT_TYPE, "application/json")], REPLY)),
        );
        axum::serve(
            listener.tap_io(|stream| stream.set_nodelay(true).unwrap()),
            router.with_state(()),
        )
        .await
        .unwrap();
    });
}
