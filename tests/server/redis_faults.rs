//! What can go wrong with Redis in particular.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use crate::faults::{Ledger, assert_nothing_lost, assert_rides_out, play_until_refused};
use crate::support::*;

on_stores!(a_write_whose_reply_is_cut_applies_once: redis cluster);
on_stores!(a_stream_catches_up_after_its_subscription_is_cut: redis cluster);
on_stores!(a_full_redis_takes_no_new_games_and_loses_none: redis cluster);
on_stores!(an_eviction_policy_is_refused: redis cluster);

#[test]
#[ignore = "needs redis-server"]
fn a_redis_that_dies_or_freezes_is_an_outage_that_heals() {
    let mut redis = Redis::start(&["--appendonly", "yes", "--appendfsync", "always"]);
    let serve = |redis: &Redis| Server::start(&["--store", &redis.url()]);
    assert_rides_out(&serve(&redis), &mut redis, Redis::kill, Redis::restart);
    assert_rides_out(
        &serve(&redis),
        &mut redis,
        |redis| signal(&redis.child, "STOP"),
        |redis| signal(&redis.child, "CONT"),
    );
}

#[test]
#[ignore = "needs redis-server"]
fn a_cluster_that_dies_or_freezes_is_an_outage_that_heals() {
    let mut cluster = Cluster::start();
    let serve = |cluster: &Cluster| Server::start(&["--store", &cluster.url()]);
    let each =
        |act: fn(&mut Redis)| move |cluster: &mut Cluster| cluster.0.iter_mut().for_each(act);
    assert_rides_out(
        &serve(&cluster),
        &mut cluster,
        each(|node| signal(&node.child, "STOP")),
        each(|node| signal(&node.child, "CONT")),
    );
    assert_rides_out(&serve(&cluster), &mut cluster, each(Redis::kill), each(Redis::restart));
}

fn a_write_whose_reply_is_cut_applies_once(store: &Store) {
    let proxies: Vec<_> = store.nodes().iter().map(|node| Proxy::before(node.port)).collect();
    let mut url = store.url();
    for (node, proxy) in store.nodes().iter().zip(&proxies) {
        url = url.replace(&node.port.to_string(), &proxy.port.to_string());
        // A cluster tells its clients where its nodes are, so each has to name its proxy.
        node.run::<()>(&["CONFIG", "SET", "cluster-announce-port", &proxy.port.to_string()]);
    }
    if let Store::Cluster(_) = store {
        let knows_all = |node: &Redis| {
            proxies.iter().all(|proxy| {
                node.run::<String>(&["CLUSTER", "NODES"]).contains(&format!(":{}@", proxy.port))
            })
        };
        eventually("the nodes know the proxies", || store.nodes().iter().all(knows_all));
    }
    let server = Server::start(&["--store", &url]);
    let game = server.game(json!({"secret": SECRET}));
    for turn in 1..=5 {
        proxies.iter().for_each(Proxy::cut_after_next_write);
        // No `turn` is sent, so only the store can keep the guess from counting twice.
        game.guess(WRONG).has(json!({"turn": turn}));
        assert!(proxies.iter().any(Proxy::has_cut));
        game.get().has(json!({"guesses_left": 12 - turn}));
    }
    let cut = |method: &str, path: &str, body: Value| {
        proxies.iter().for_each(Proxy::cut_after_next_write);
        let reply = server.with_token("the-token-of-the-host").send(method, path, body.to_string());
        assert!(proxies.iter().any(Proxy::has_cut));
        reply
    };
    let opened = cut("POST", "/rooms", json!({"secret": SECRET, "token": "the-token-of-the-host"}));
    let room = server.resource("rooms", &opened.expect(201)["room"]["id"]);
    let join = || cut("POST", &format!("{}/players", room.path), json!({})).expect(201);
    let [game, _] = [join(), join()].map(|place| server.resource("games", &place["game"]["id"]));
    cut("POST", &format!("{}/guesses", game.path), WRONG.into()).has(json!({"turn": 1}));
    game.resign();
    cut("DELETE", &format!("{}/players/1", room.path), Value::Null).expect(204);
    let finished = json!({"status": "finished", "version": 7, "players": [{"turns": 1}]});
    cut("POST", &format!("{}/lock", room.path), json!({})).has(finished);
    assert_eq!(server.metric("games_held"), 3.0);
}

#[test]
#[ignore = "needs redis-server"]
fn a_cut_write_that_many_overtake_is_reported_as_unknown_and_not_played_again() {
    let store = Store::redis();
    let (direct, proxy) = (store.serve(&[]), Proxy::before(store.nodes()[0].port));
    let cut_off = Server::start(&["--store", &format!("redis://127.0.0.1:{}", proxy.port)]);
    let game = direct.game(json!({"secret": SECRET, "max_guesses": 100}));
    let overtaker = game.clone();
    // More writes than a record remembers, so the script cannot tell that it has seen this one.
    proxy.cut_after_next_write_and(move || (0..17).for_each(|_| drop(overtaker.guess("bbbb"))));
    game.via(&cut_off).guess(WRONG).fails(503, "store_unavailable");
    game.get().has(json!({"guesses_left": 100 - 18}));
    game.via(&cut_off).guess_turn(1, WRONG).has(json!({"turn": 1}));
    assert!(cut_off.stop().contains("too many writes overtook this one"));
}

fn a_stream_catches_up_after_its_subscription_is_cut(store: &Store) {
    let servers = store.serve_twice();
    let game = servers[0].game(json!({"secret": SECRET}));
    let mut events = game.via(&servers[1]).events();
    events.event();
    for version in 2..=5 {
        let cut = || {
            store
                .nodes()
                .iter()
                .map(|node| node.run::<u32>(&["CLIENT", "KILL", "TYPE", "pubsub"]))
                .sum::<u32>()
        };
        eventually("there is a subscription to cut", || cut() > 0);
        game.guess(WRONG).expect(200);
        assert_eq!(events.event()["version"], version);
    }
}

fn a_full_redis_takes_no_new_games_and_loses_none(store: &Store) {
    let (server, ledger) = (store.serve(&[]), Ledger::default());
    let earlier = server.game(json!({"secret": SECRET}));
    for node in store.nodes() {
        let info: redis::InfoDict = node.run(&["INFO", "memory"]);
        node.run::<()>(&[
            "CONFIG",
            "SET",
            "maxmemory",
            &(info.get::<u64>("used_memory").unwrap() + 50_000).to_string(),
        ]);
    }
    let refusal = play_until_refused(&server, &ledger).unwrap().fails(503, "store_unavailable");
    assert!(refusal["detail"].as_str().unwrap().contains("full"));
    store.nodes().iter().for_each(|node| node.run(&["CONFIG", "SET", "maxmemory", "1"]));
    earlier.guess(WRONG).expect(200);
    server.get("/readyz").expect(200);
    assert_nothing_lost(&server, &ledger);

    store.nodes().iter().for_each(|node| node.run(&["CONFIG", "SET", "maxmemory", "0"]));
    server.game(json!({}));
}

#[test]
#[ignore = "needs redis-server"]
fn while_slots_move_each_game_is_what_its_client_was_told() {
    let cluster = Cluster::start();
    let server = Server::start(&["--store", &cluster.url()]);
    let key = |game: &Resource| format!("bulpgia:{}", game.id);
    let new_games =
        std::iter::repeat_with(|| server.game(json!({"secret": SECRET, "max_guesses": 100})));
    let games: Vec<_> =
        new_games.filter(|game| cluster.owner_of(&key(game)) < 2).take(10).collect();
    let moved = AtomicBool::new(false);
    at_once(games.len() + 1, |index| {
        let Some(game) = games.get(index) else {
            // Two games can share a slot, and then the second has moved already.
            games
                .iter()
                .map(key)
                .filter(|key| cluster.owner_of(key) < 2)
                .for_each(|key| cluster.move_slot_of(&key));
            return moved.store(true, SeqCst);
        };
        let mut told = Vec::new();
        for _attempt in (0..100).take_while(|&attempt| attempt < 20 || !moved.load(SeqCst)) {
            let (turn, code) = (told.len() + 1, ["r b g y", WRONG, "b b r r"][told.len() % 3]);
            let mut tries = (0..20).map(|_| game.guess_turn(turn, code));
            let body = tries.find(|reply| reply.status != 503).unwrap().expect(200);
            told.push(json!({"turn": turn, "guess": body["guess"], "bul": body["bul"], "pgia": body["pgia"]}));
            std::thread::sleep(std::time::Duration::from_millis(4));
        }
        eventually("the slots have moved", || moved.load(SeqCst));
        eventually("the game can be read", || game.get().status == 200);
        game.get().has(json!({"guesses": told, "version": told.len() + 1}));
    });
}

fn an_eviction_policy_is_refused(store: &Store) {
    store.nodes().last().unwrap().run::<()>(&["CONFIG", "SET", "maxmemory-policy", "allkeys-lru"]);
    assert!(refusal(&["--store", &store.url()]).contains("noeviction"));
}

#[test]
#[ignore = "needs redis-server"]
fn a_password_opens_the_store_and_reaches_no_log() {
    let mut redis = Redis::start(&["--requirepass", "hunter/2"]);
    let url = |password: &str| redis.url().replace("//", &format!("//:{password}@"));
    assert!(!refusal(&["--store", &url("hunter3")]).contains("hunter"));
    let server = Server::start(&["--store", &url("hunter%2F2")]);
    let game = server.game(json!({}));
    redis.kill();
    game.get().fails(503, "store_unavailable");
    let log = server.stop();
    assert!(log.contains("store error") && !log.contains("hunter"), "{log}");
}

/// A Redis with this key and certificate, and its URL.
fn with_tls([key, certificate]: &[String; 2]) -> (Redis, String) {
    let port = Redis::free_port().to_string();
    let files = ["--tls-cert-file", certificate, "--tls-key-file", key];
    let options = [&["--tls-port", &port, "--tls-auth-clients", "no"], &files[..]].concat();
    (Redis::start(&options), format!("rediss://127.0.0.1:{port}"))
}

#[test]
#[ignore = "needs redis-server and openssl"]
fn rediss_trusts_the_certificates_that_the_system_does() {
    let folder = tempfile::TempDir::new().unwrap();
    let (_redis, url) = with_tls(&self_signed(&folder, true));
    assert!(refusal(&["--store", &url]).contains("basicConstraints=CA:FALSE"));

    let files @ [_, certificate] = &self_signed(&folder, false);
    let (_redis, url) = with_tls(files);
    let store = ["--store", &url];
    assert!(refusal(&store).contains("certificate"));
    let server = Server::spawn(
        binary(&store).env("BULPGIA_LISTEN", "127.0.0.1:0").env("SSL_CERT_FILE", certificate),
    );
    let game = server.game(json!({}));
    let mut events = game.events();
    events.event();
    game.resign();
    assert_eq!(events.event()["status"], "lost");
}
