//! The server inside another axum program, through the public interface alone.

use std::net::SocketAddr;

use axum::Router;
use bulpgia::{Server, ServerBuilder};
use tokio::runtime::Runtime;
use tower::ServiceExt;

use crate::support::*;

/// Another program, on a free port.
struct Host {
    runtime: Runtime,
}

impl Host {
    fn new() -> Self {
        Self { runtime: Runtime::new().unwrap() }
    }

    fn open(&self, builder: ServerBuilder) -> Server {
        self.runtime.block_on(builder.open()).unwrap()
    }

    /// Returns its address.
    fn serve(&self, router: Router) -> String {
        let listener = self.runtime.block_on(tokio::net::TcpListener::bind("127.0.0.1:0")).unwrap();
        let address = listener.local_addr().unwrap().to_string();
        let service = router.into_make_service_with_connect_info::<SocketAddr>();
        self.runtime.spawn(axum::serve(listener, service).into_future());
        address
    }

    fn mount(&self, server: &Server) -> Client {
        let address = self.serve(Router::new().nest_service("/play", server.service()));
        Client::new(&format!("{address}/play"))
    }
}

on_stores!(a_game_and_its_stream_work_under_a_path);

fn a_game_and_its_stream_work_under_a_path(store: &Store) {
    let host = Host::new();
    let server = host.open(Server::builder().store(store.url()));
    let client = host.mount(&server);
    let created = client.post("/games", json!({"secret": SECRET}));
    let game = client.resource("games", &created.body["id"]);
    assert_eq!(created.header("location"), format!("/play{}", game.path));
    let mut events = game.events();
    events.event();
    game.guess(WRONG).expect(200);
    assert_eq!(events.event()["version"], 2);

    host.runtime.block_on(server.shutdown());
    assert_eq!(events.block(), None);
    game.guess(SECRET).has(json!({"status": "won"}));
}

#[test]
fn links_go_by_the_public_url_or_else_by_the_mount() {
    let host = Host::new();
    let public = Server::builder().public_url("https://example.org/elsewhere/");
    for (builder, prefix) in [(Server::builder(), "/play"), (public, "/elsewhere")] {
        let client = host.mount(&host.open(builder));
        assert!(client.post("/rooms", "").header("location").starts_with(prefix));
        let spec: Value = yaml_serde::from_str(&client.get("/openapi.yaml").text).unwrap();
        assert_eq!(spec["servers"], json!([{"url": prefix}]));
    }
}

#[test]
fn the_bare_path_leads_to_the_page() {
    let host = Host::new();
    let server = host.open(Server::builder());
    let client = Client::new(&host.serve(Router::new().nest_service("/play", server.service())));
    let reply = read_to_end(client.raw("GET /play?a=b HTTP/1.0\r\n\r\n"));
    assert!(
        reply.starts_with("HTTP/1.0 308") && reply.contains("location: ./play/?a=b"),
        "{reply}"
    );
    assert!(client.get("/play").text.contains("assets/main.js"));
}

#[test]
fn the_hosts_own_path_parameters_change_nothing() {
    let host = Host::new();
    let server = host.open(Server::builder());
    let address = host.serve(Router::new().nest_service("/club/{id}/play", server.service()));
    let client = Client::new(&format!("{address}/club/7/play"));
    client.game(json!({})).get().expect(200);
    let series = r#"http_requests_total{route="/games/{id}",method="GET",status="200"}"#;
    assert_eq!(client.metric(series), 1.0);
    client.get("/games/").fails_with(404, "route_not_found", json!({"value": "/games/"}));
    client.post("/games?length=5", "").fails(422, "invalid_request");
    client.post("/games", " ".repeat(900_000)).fails(413, "body_too_large");
}

#[test]
fn two_servers_in_one_process_share_nothing() {
    let host = Host::new();
    let [a, b] = [(); 2].map(|()| host.open(Server::builder().rate_limit(1)));
    let router = Router::new().nest_service("/a", a.service()).nest_service("/b", b.service());
    let address = host.serve(router);
    let [at_a, at_b] = ["a", "b"].map(|path| Client::new(&format!("{address}/{path}")));
    let game = at_a.game(json!({}));
    game.via(&at_b).get().fails(404, "game_not_found");
    at_a.post("/games", "").fails(429, "rate_limited");
    assert_eq!([&at_a, &at_b].map(|client| client.metric("games_held")), [1.0, 0.0]);

    let other = at_b.game(json!({}));
    let mut events = other.events();
    events.event();
    host.runtime.block_on(a.shutdown());
    other.resign();
    assert_eq!(events.event()["status"], "lost");
}

#[test]
fn authorization_can_be_left_to_the_host() {
    let host = Host::new();
    let client = host.mount(&host.open(Server::builder().ignore_authorization()));
    let duel = client.duel(json!({"token": "the-token-of-the-host"}));
    assert!(duel.get().expect(200).get("seat").is_none());
    let logged_in = client.with_token("the-hosts-own-session");
    logged_in.get(&duel.path).expect(200);
    logged_in
        .with("x-bulpgia-token", "the-token-of-the-host")
        .get(&duel.path)
        .has(json!({"seat": 0}));
}

#[test]
fn a_function_of_the_head_tells_clients_apart() {
    let host = Host::new();
    let builder = Server::builder()
        .rate_limit(1)
        .client_address(|head| head.headers.get("x-real-ip")?.to_str().ok()?.parse().ok());
    let client = host.mount(&host.open(builder));
    let create = |address| client.with("x-real-ip", address).post("/games", "").status;
    let addresses = ["192.0.2.1", "192.0.2.2", "192.0.2.1", "none", "127.0.0.1"];
    assert_eq!(addresses.map(create), [201, 201, 429, 201, 429]);
}

#[test]
fn without_addresses_all_are_one_client_and_the_log_warns_once() {
    let host = Host::new();
    let service = host.open(Server::builder().rate_limit(1)).service();
    let log = tempfile::NamedTempFile::new().unwrap();
    let logger = tracing_subscriber::fmt().with_writer(log.reopen().unwrap()).finish();
    let _logging = tracing::subscriber::set_default(logger);
    let create = |()| {
        let request = axum::http::Request::post("/games").body(String::new()).unwrap();
        host.runtime.block_on(service.clone().oneshot(request)).unwrap().status()
    };
    assert_eq!([(); 2].map(create), [201, 429]);
    assert_eq!(std::fs::read_to_string(log).unwrap().matches("one client").count(), 1);
}

#[test]
fn expiry_runs_for_as_long_as_a_service_lives() {
    let host = Host::new();
    let client = host.mount(&host.open(Server::builder().ttl(Duration::from_millis(1))));
    client.game(json!({}));
    eventually("it is dropped", || client.metric("games_held") == 0.0);
}

#[test]
fn dropping_a_server_closes_its_file() {
    let (host, store) = (Host::new(), Store::sqlite());
    host.mount(&host.open(Server::builder().store(store.url()))).game(json!({}));
    drop(host);
    assert_eq!(std::fs::read_dir(store.file().parent().unwrap()).unwrap().count(), 1);
}

#[test]
fn a_bad_setting_is_named_and_a_password_is_not() {
    let builder = Server::builder;
    for (builder, cause) in [
        (builder().public_url("example.org"), "public_url"),
        (builder().cors_origin("example.org"), "cors_origin"),
        (builder().store("postgres://me:hunter2@localhost"), "store must be"),
    ] {
        let described = format!("{builder:?}");
        let error = Host::new().runtime.block_on(builder.open()).unwrap_err().to_string();
        assert!(error.contains(cause) && !(described + &error).contains("hunter2"), "{error}");
    }
}
