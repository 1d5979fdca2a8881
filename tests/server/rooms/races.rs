use std::collections::HashMap;
use std::sync::Mutex;

use super::*;

on_stores!(
    two_hundred_joins_for_thirty_places_give_thirty_players,
    joins_with_one_token_give_one_player,
    the_results_hold_exactly_the_guesses_that_beat_the_close,
    no_guess_lands_after_an_unlock_and_a_close,
    a_read_shows_every_write_that_was_acknowledged_before_it,
    the_last_games_ending_at_once_finish_the_room,
    a_room_that_is_deleted_among_joins_leaves_nothing_counted,
);
#[cfg(unix)]
on_stores!(every_acknowledged_join_and_guess_survives_kill_9: sqlite redis);
on_stores!(a_server_reads_again_only_the_players_who_changed: redis);
on_stores!(a_corrupt_room_fails_alone: sqlite redis);

fn spread(resource: &Resource, servers: &[App], index: usize) -> Resource {
    resource.via(&servers[index % servers.len()])
}

fn two_hundred_joins_for_thirty_places_give_thirty_players(store: &Store) {
    let servers = store.two_apps();
    let room = open(&servers[0], json!({"max_players": 30}));
    let replies = at_once(200, |index| rejoin(&spread(&room, &servers, index), &index.to_string()));
    let (seated, refused): (Vec<_>, Vec<_>) =
        replies.into_iter().partition(|reply| reply.status == 201);
    let mut numbers: Vec<_> =
        seated.iter().map(|reply| reply.body["player"].as_u64().unwrap()).collect();
    numbers.sort_unstable();
    assert_eq!(numbers, Vec::from_iter(0..30));
    refused.into_iter().for_each(|reply| drop(reply.fails(409, "room_full")));
    room.get().has(json!({"player_count": 30, "version": 31, "status": "playing", "open": false}));
}

fn joins_with_one_token_give_one_player(store: &Store) {
    let servers = store.two_apps();
    let room = open(&servers[0], json!({}));
    let places = at_once(30, |index| rejoin(&spread(&room, &servers, index), "same").expect(201));
    assert!(places.iter().all(|place| place["player"] == 0 && place["game"] == places[0]["game"]));
    room.get().has(json!({"player_count": 1}));
}

fn the_results_hold_exactly_the_guesses_that_beat_the_close(store: &Store) {
    let servers = store.two_apps();
    for round in 0..6 {
        let limit = (round >= 4).then_some(1);
        let room = open(
            &servers[0],
            json!({"secret": SECRET, "max_guesses": 100, "lobby": true, "time_limit": limit}),
        );
        let games: Vec<_> = (0..12).map(|index| join(&room, &index.to_string())).collect();
        room.post("start", "").expect(200);
        let play = |index: usize| {
            let game = spread(&games[index], &servers, index);
            let replies = std::iter::repeat_with(|| game.guess(WRONG));
            let scored = replies.take_while(|reply| reply.body["code"] != "game_over");
            scored.inspect(|reply| assert_eq!(reply.status, 200)).count()
        };
        let (first_results, scored) = std::thread::scope(|scope| {
            let players = scope.spawn(|| at_once(games.len(), play));
            let is_under_way = || games[0].get().body["version"].as_u64() > Some(3);
            assert!((0..100_000).any(|_| is_under_way()));
            match limit {
                Some(_) => store.advance(SECOND),
                None => drop(room.post("close", "").expect(200)),
            }
            let mut results = room.get().has(json!({"status": "finished"}));
            (results["players"].take(), players.join().unwrap())
        });
        let turns: Vec<_> = first_results
            .as_array()
            .unwrap()
            .iter()
            .map(|player| player["turns"].clone())
            .collect();
        assert_eq!(turns, scored);
        assert_eq!(room.get().expect(200)["players"], first_results);
    }
}

/// A locked room and an unlocked, closed one must not look like the same stage to a guess under way.
fn no_guess_lands_after_an_unlock_and_a_close(store: &Store) {
    let servers = store.two_apps();
    for _ in 0..10 {
        let room = open(&servers[0], json!({"secret": SECRET, "max_guesses": 100}));
        let games: Vec<_> = (0..8).map(|index| join(&room, &index.to_string())).collect();
        room.post("lock", "").expect(200);
        let mut seen = at_once(games.len() + 1, |index| match games.get(index) {
            Some(game) => {
                let replies = std::iter::repeat_with(|| spread(game, &servers, index).guess(WRONG));
                json!({"turns": replies.take_while(|reply| reply.status == 200).count()})
            }
            None => {
                room.post("unlock", "").expect(200);
                room.post("close", "").expect(200)["players"].take()
            }
        });
        let at_close = seen.pop().unwrap();
        assert_has(&at_close, &seen.into());
        assert_eq!(room.get().expect(200)["players"], at_close);
    }
}

fn a_read_shows_every_write_that_was_acknowledged_before_it(store: &Store) {
    let servers = store.two_apps();
    let room = open(&servers[0], json!({"secret": SECRET, "max_guesses": 100}));
    let games: Vec<_> = (0..16).map(|index| join(&room, &index.to_string())).collect();
    at_once(games.len(), |index| {
        for turn in 1..=30 {
            spread(&games[index], &servers, turn).guess(WRONG).expect(200);
            let read = spread(&room, &servers, index).get().expect(200);
            assert_eq!(read["players"][index]["turns"], turn);
        }
    });
}

fn the_last_games_ending_at_once_finish_the_room(store: &Store) {
    let servers = store.two_apps();
    for _ in 0..15 {
        let room = open(&servers[0], json!({"secret": SECRET}));
        let games = ["a", "b", "c"].map(|name| join(&room, name));
        at_once(4, |index| match games.get(index) {
            Some(game) => spread(game, &servers, index).guess(SECRET).expect(200),
            None => room.post("lock", "").expect(200),
        });
        room.get().has(json!({"status": "finished"}));
    }
}

fn a_room_that_is_deleted_among_joins_leaves_nothing_counted(store: &Store) {
    let servers = store.two_apps();
    for _ in 0..20 {
        let room = open(&servers[0], json!({}));
        at_once(12, |index| match index {
            0 => drop(delete(&room, "").expect(204)),
            _ => drop(rejoin(&spread(&room, &servers, index), &index.to_string())),
        });
    }
    store.advance(2 * SECOND);
    assert_eq!(servers[0].metric("games_held"), 0.0);
}

#[cfg(unix)]
fn every_acknowledged_join_and_guess_survives_kill_9(store: &Store) {
    // Each name that was sent, with its game and guesses once they are acknowledged.
    let ledger = Mutex::new(HashMap::<String, Option<(Value, usize)>>::new());
    let room = open(&store.serve(&[]), json!({"secret": SECRET, "max_players": 1000}));
    for round in 1..=5 {
        let server = store.serve(&[]);
        let play = |name: String| {
            let note = |progress| ledger.lock().unwrap().insert(name.clone(), progress);
            note(None);
            let body = json!({"token": token_of(&name)}).to_string();
            let place = server.try_send("POST", &format!("{}/players", room.path), body).ok()?;
            let id = place.expect(201)["game"]["id"].take();
            for guesses in 0..10 {
                note(Some((id.clone(), guesses)));
                let path = format!("/games/{}/guesses", id.as_str()?);
                server.try_send("POST", &path, WRONG).ok()?.expect(200);
            }
            Some(())
        };
        at_once(7, |thread| {
            if thread > 0 {
                (0..30).try_for_each(|index| play(format!("{round} {thread} {index}")));
                return;
            }
            let enough = ledger.lock().unwrap().len() + 8;
            eventually("the load is up", || ledger.lock().unwrap().len() >= enough);
            signal(&server.child, "KILL");
        });
    }
    let (server, ledger) = (store.serve(&[]), ledger.into_inner().unwrap());
    for (name, progress) in &ledger {
        let game = rejoin(&room.via(&server), name).expect(201)["game"].take();
        let (id, guesses) = progress.clone().unwrap_or((game["id"].clone(), 0));
        assert_eq!(game["id"], id);
        assert!((guesses..=guesses + 1).contains(&game["guesses"].as_array().unwrap().len()));
    }
    let players = room.via(&server).get().expect(200)["players"].take();
    let numbers =
        players.as_array().unwrap().iter().map(|player| player["player"].as_u64().unwrap());
    assert!(numbers.eq(0..ledger.len() as u64));
}

fn a_corrupt_room_fails_alone(store: &Store) {
    let server = store.app();
    for (part, field, value) in
        [("", "format", 999), ("", "later", 1), ("/room", "later", 1), ("/room", "host_sha256", 1)]
    {
        let room = open(&server, json!({}));
        let game = join(&room, "player");
        store.edit_room(&room.id, |head| head.pointer_mut(part).unwrap()[field] = value.into());
        for reply in [room.get(), room.post("close", ""), game.guess(WRONG)] {
            reply.fails(500, "internal");
        }
    }
    server.get("/readyz").expect(200);
}

fn a_server_reads_again_only_the_players_who_changed(store: &Store) {
    let servers = store.two_apps();
    let room = open(&servers[0], json!({"secret": SECRET, "max_guesses": 100}));
    let [game, _] = ["stays", "goes"].map(|name| join(&room, name));
    let (elsewhere, whole_reads) = (room.via(&servers[1]), || store.nodes()[0].calls("hgetall"));
    elsewhere.get().expect(200);
    let before = whole_reads();
    game.guess(WRONG).expect(200);
    delete(&room, "/players/1").expect(204);
    join(&room, "comes");
    elsewhere.get().has(json!({"players": [{"turns": 1}, {"name": "comes"}]}));
    assert_eq!(whole_reads(), before);

    // More changes than the room's log holds.
    (0..70).for_each(|_| drop(game.guess(WRONG).expect(200)));
    get(&elsewhere, "players/0").has(json!({"turns": 71}));
    assert_eq!(whole_reads(), before + 1);
}
