//! The rate limit and the metrics.

use crate::support::*;

#[test]
fn the_rate_limit_spares_guesses() {
    let server = App::open(builder().rate_limit(2));
    let (game, duel) = (server.game(json!({"secret": SECRET})), server.duel(json!({})));
    let spoofing = server.with("x-forwarded-for", "203.0.113.9");
    let limited = [
        spoofing.post("/games", ""),
        server.post("/duels", ""),
        server.post("/solve", ""),
        game.post("hints", ""),
        game.post("position", ""),
        server.post("/position", ""),
        server.post("/analysis", ""),
        duel.post("rematch", ""),
        server.get(&format!("{}/analysis", game.path)),
    ];
    for reply in limited {
        assert!((1..=30).contains(&reply.header("retry-after").parse::<u32>().unwrap()));
        reply.fails(429, "rate_limited");
    }
    (0..10).for_each(|_| drop(game.guess(WRONG).expect(200)));
    duel.join(json!({})).guess(WRONG).expect(200);
}

#[test]
fn the_spec_has_a_429_for_exactly_the_routes_that_are_limited() {
    const ONLY_BY_SHARE: [&str; 2] = ["/games/{id}/guesses", "/rooms/{id}/players/{player}/token"];
    let server = App::open(builder().rate_limit(1));
    let spec: Value = yaml_serde::from_str(&server.get("/openapi.yaml").text).unwrap();
    for (path, item) in spec["paths"].as_object().unwrap() {
        for (method, operation) in item.as_object().unwrap() {
            let path = &path.replace("{pin}", "12345678");
            let is_refused = |_| server.send(&method.to_uppercase(), path, "").status == 429;
            let is_documented = operation["responses"].get("429").is_some()
                && !ONLY_BY_SHARE.contains(&path.as_str());
            // A PIN may be missed 60 times.
            assert_eq!((0..70).any(is_refused), is_documented, "{method} {path}");
        }
    }
}

#[test]
fn behind_proxies_a_client_is_its_address_or_its_ipv6_network() {
    let server = App::open(builder().rate_limit(1).trusted_proxies(2));
    let cases = [
        ("203.0.113.1, 10.0.0.1", 201),
        ("198.51.100.7, 203.0.113.1, 10.0.0.2", 429),
        ("[::ffff:203.0.113.1]:4711, 10.0.0.1", 429),
        ("203.0.113.2:80,10.0.0.1", 201),
        ("2001:db8:0:1::1, 10.0.0.1", 201),
        ("2001:db8:0:1:ffff::2, 10.0.0.1", 429),
        ("2001:db8:0:2::1, 10.0.0.1", 201),
        ("nonsense", 201),
        ("other nonsense", 429),
    ];
    for (forwarded, status) in cases {
        assert_eq!(
            server.with("x-forwarded-for", forwarded).post("/games", "").status,
            status,
            "{forwarded}"
        );
    }
}

#[test]
fn metrics_count_by_route_pattern() {
    let server = App::new();
    let (game, given_up) = (server.game(json!({"secret": SECRET})), server.game(json!({})));
    let events = given_up.events();
    assert_eq!(server.metric("open_streams"), 1.0);
    [WRONG, "x", SECRET].into_iter().for_each(|code| drop(game.guess(code)));
    game.guess_turn(2, SECRET).expect(200);
    given_up.resign();
    given_up.resign();
    server.get("/made-up");
    let expected = [
        (r#"http_requests_total{route="/games/{id}/guesses",method="POST",status="200"}"#, 3.0),
        (r#"http_requests_total{route="/games/{id}/guesses",method="POST",status="422"}"#, 1.0),
        (r#"http_requests_total{route="other",method="GET",status="404"}"#, 1.0),
        (r#"http_request_duration_seconds_count{route="/games"}"#, 2.0),
        (r#"games_finished_total{status="won"}"#, 1.0),
        (r#"games_finished_total{status="lost"}"#, 1.0),
        ("games_held", 2.0),
        ("solver_queue", 0.0),
        ("store_errors_total", 0.0),
    ];
    for (series, value) in expected {
        assert_eq!(server.metric(series), value, "{series}");
    }
    drop(events);
    assert_eq!(server.metric("open_streams"), 0.0);
}
