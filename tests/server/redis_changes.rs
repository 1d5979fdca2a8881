//! Redis as it is run: behind logins, with failovers, with nodes that come and go.

use std::sync::atomic::Ordering::SeqCst;
use std::time::Instant;

use crate::support::*;

on_stores!(all_servers_agree_on_the_daily_code_of_an_emptied_store: redis cluster);

/// Asserts that a game and its stream go on after `change`, once `replicate` has made it safe.
fn assert_goes_on(url: &str, replicate: impl FnOnce(), change: impl FnOnce()) {
    let servers = [(); 2].map(|()| Server::start(&["--store", url]));
    let game = servers[0].game(json!({"secret": SECRET}));
    // So that the second server has subscribed before the change.
    let mut earlier = game.via(&servers[1]).events();
    earlier.event();
    replicate();
    change();
    eventually("the game goes on", || game.guess_turn(1, WRONG).status == 200);
    eventually("both are ready", || {
        servers.iter().all(|server| server.get("/readyz").status == 200)
    });
    let mut events = game.via(&servers[1]).events();
    assert_eq!(events.event()["version"], 2);
    for version in [3, 4] {
        game.guess(WRONG).expect(200);
        assert_eq!(events.event()["version"], version);
    }
}

fn await_replica(replica: &Redis) {
    eventually("the replica has the game", || replica.run::<u32>(&["DBSIZE"]) == 2);
}

#[test]
#[ignore = "needs redis-server"]
fn when_the_primary_becomes_a_replica_the_server_connects_again() {
    let old = Redis::start(&[]);
    let (new, name) = (Redis::replica_of(&old), Proxy::before(old.port));
    assert_goes_on(
        &format!("redis://127.0.0.1:{}", name.port),
        || await_replica(&new),
        || {
            new.run::<()>(&["REPLICAOF", "NO", "ONE"]);
            old.run::<()>(&["REPLICAOF", "127.0.0.1", &new.port.to_string()]);
            name.target.store(new.port, SeqCst);
        },
    );
}

fn sentinel_of(primary: &Redis) -> Redis {
    let watch = format!("sentinel monitor games 127.0.0.1 {} 1\n", primary.port);
    let haste =
        "sentinel down-after-milliseconds games 1500\nsentinel failover-timeout games 3000\n";
    let sentinel = Redis::configured(&(watch + haste), &["--sentinel"]);
    let knows_replica = || sentinel.run::<String>(&["INFO"]).contains("slaves=1");
    eventually("the sentinel knows the replica", knows_replica);
    sentinel
}

#[test]
#[ignore = "needs redis-server"]
fn the_server_listens_for_a_failover_and_leaves_a_primary_that_still_takes_writes() {
    let old = Redis::start(&[]);
    let new = Redis::replica_of(&old);
    let sentinel = sentinel_of(&old);
    let url = format!("redis+sentinel://127.0.0.1:{}/games", sentinel.port);
    let server = Server::start(&["--store", &url]);
    eventually("it listens", || sentinel.run::<String>(&["CLIENT", "LIST"]).contains(" sub=2 "));
    eventually("the failover starts", || {
        sentinel.try_run::<()>(&["SENTINEL", "FAILOVER", "games"]).is_ok()
    });
    eventually("new games go to the new primary", || {
        let key = format!("bulpgia:{}", server.game(json!({})).id);
        !old.run::<bool>(&["EXISTS", &key]) && new.run(&["EXISTS", &key])
    });
}

#[test]
#[ignore = "needs redis-server"]
fn an_idle_server_sends_at_most_a_command_a_second() {
    let redis = Redis::start(&[]);
    let server = Server::start(&["--store", &redis.url()]);
    let mut events = crate::rooms::join(&crate::rooms::open(&server, json!({})), "player").events();
    events.event();
    eventually("it has subscribed", || redis.calls("subscribe") == 1);
    std::thread::sleep(SECOND);
    let sent = || {
        ["ping", "hmget", "dbsize", "eval", "exists", "zrangebyscore"].map(|name| redis.calls(name))
    };
    let (before, started) = (sent(), Instant::now());
    std::thread::sleep(5 * SECOND);
    let commands = sent().iter().sum::<u64>() - before.iter().sum::<u64>();
    assert!(commands <= started.elapsed().as_secs(), "{commands}");
}

#[test]
#[ignore = "needs redis-server"]
fn sentinel_leads_to_the_new_primary() {
    let mut old = Redis::start(&[]);
    let new = Redis::replica_of(&old);
    let sentinel = sentinel_of(&old);

    // The first sentinel of the list is down.
    let url =
        format!("redis+sentinel://127.0.0.1:{},127.0.0.1:{}", Redis::free_port(), sentinel.port);
    assert!(refusal(&["--store", &format!("{url}/other")]).contains("no primary of that name"));
    assert!(refusal(&["--store", &sentinel.url()]).contains("redis+sentinel://"));
    assert_goes_on(&format!("{url}/games"), || await_replica(&new), || old.kill());
}

#[test]
#[ignore = "needs redis-server"]
fn streams_follow_a_cluster_whose_listed_nodes_are_all_replaced() {
    let mut cluster = Cluster::start();
    let url = format!("redis+cluster://127.0.0.1:{}", cluster.0[0].port);
    assert_goes_on(&url, || (), || cluster.replace(0));
}

#[test]
#[ignore = "needs redis-server"]
fn a_clusters_node_is_refused_as_a_standalone_server() {
    let cluster = Cluster::start();
    for node in &cluster.0 {
        assert!(refusal(&["--store", &node.url()]).contains("redis+cluster://"));
    }
}

fn all_servers_agree_on_the_daily_code_of_an_emptied_store(store: &Store) {
    let daily = |server: &Server| {
        server.game(json!({"daily": "2026-03-01", "length": 10})).resign()["secret"].take()
    };
    let empty = || store.nodes().iter().for_each(|node| node.run(&["FLUSHALL"]));
    let old = store.serve(&[]);
    let code = daily(&old);
    empty();
    assert_eq!([daily(&old), daily(&store.serve(&[]))], [code.clone(), code.clone()]);

    // This time a new server gets there first.
    signal(&old.child, "STOP");
    empty();
    let new = store.serve(&[]);
    signal(&old.child, "CONT");
    assert!(daily(&old) == daily(&new) && daily(&new) != code);
}

#[test]
#[ignore = "needs redis-server"]
fn the_documented_user_can_do_everything_and_info_is_optional() {
    let redis = Redis::start(&[]);
    assert!(include_str!("../../docs/stores.md").lines().any(|line| line == ACL));
    redis.run::<()>(&ACL.split(' ').collect::<Vec<_>>());
    let url = redis.url().replace("//", "//bulpgia:password@") + "/3";
    assert_goes_on(&url, || (), || ());
    let server = Server::start(&["--store", &url, "--ttl", "never"]);
    crate::rooms::open(&server, json!({}));
    assert!(!server.stop().contains("WARN"));
    assert!(redis.run::<String>(&["INFO", "keyspace"]).contains("db3:"));

    redis.run::<()>(&["ACL", "SETUSER", "bulpgia", "-info"]);
    let server = Server::start(&["--store", &url]);
    server.game(json!({}));
    assert!(server.stop().contains("refuses INFO"));
}

#[test]
#[ignore = "needs redis-server"]
fn at_start_a_redis_that_is_loading_is_waited_for() {
    let slowly = ["--key-load-delay", "20000", "--loading-process-events-interval-bytes", "1024"];
    let mut redis = Redis::start(&[&slowly[..], &["--rdbcompression", "no"]].concat());
    (0..1000).for_each(|key| redis.run(&["SET", &key.to_string(), &"x".repeat(1024)]));
    redis.run::<()>(&["SAVE"]);
    redis.kill();
    redis.launch();
    eventually("it is loading", || redis.try_run::<()>(&["INFO"]).is_ok());
    let hurry = || redis.run(&["CONFIG", "SET", "key-load-delay", "0"]);
    start_waiting(&["--store", &redis.url()], hurry).get("/readyz").expect(200);
}
