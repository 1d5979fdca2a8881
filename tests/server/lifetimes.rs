//! How long records last with no `--ttl`, and when that setting changes.

use crate::rooms::{join, open};
use crate::support::*;

on_stores!(what_was_played_lasts_400_days_outside_memory_and_the_rest_a_week);
on_stores!(a_flag_never_shortens_what_is_stored: sqlite redis);

fn statuses(all: &[Resource]) -> Vec<u16> {
    all.iter().map(|one| one.get().status).collect()
}

fn what_was_played_lasts_400_days_outside_memory_and_the_rest_a_week(store: &Store) {
    let server = store.app();
    let key = json!({"key": "the-key-of-the-caller", "secret": SECRET});
    let [game, idle_game] = [key.clone(), json!({})].map(|request| server.game(request));
    let [duel, idle_duel] = [(); 2].map(|()| server.duel(json!({})));
    let [room, idle_room] = [(); 2].map(|()| open(&server, json!({"secret": SECRET})));
    let [seat, idle_seat] = [&room, &idle_room].map(|room| join(room, "Ann"));
    game.guess(WRONG).expect(200);
    duel.join(json!({})).guess(WRONG).expect(200);
    seat.guess(SECRET).expect(200);
    // A later change that is no guess counts too.
    store.advance(DAY);
    [&game, &idle_game, &duel].iter().for_each(|one| drop(one.post("resign", "")));
    idle_duel.join(json!({}));
    let [with_points, idle_round] = [&room, &idle_room].map(|room| {
        room.post("close", "").expect(200);
        let next = room.post("next", json!({"keep_players": true})).expect(201);
        room.client.resource("rooms", &next["room"]["id"])
    });
    let played = [game, duel, room, seat, with_points];
    let idle = [idle_game, idle_duel, idle_room, idle_seat, idle_round];

    store.advance(7 * DAY - HOUR);
    assert_eq!([statuses(&played), statuses(&idle)], [[200; 5]; 2]);
    store.advance(HOUR);
    assert_eq!(statuses(&idle), [404; 5]);
    if !matches!(store, Store::Memory) {
        // The game and its key, the duel, and two rooms of one player.
        eventually("the others are deleted", || server.metric("games_held") == 7.0);
        store.advance(392 * DAY - HOUR);
        assert_eq!(server.post("/games", &key).expect(200)["id"], *played[0].id);
        store.advance(DAY);
        assert_eq!(statuses(&played), [200; 5]);
        store.advance(HOUR);
    }
    assert_eq!(statuses(&played), [404; 5]);
    store.advance(400 * DAY);
    eventually("the store is empty", || server.metric("games_held") == 0.0);
}

fn a_flag_never_shortens_what_is_stored(store: &Store) {
    let first = store.app();
    let all = [first.game(json!({"secret": SECRET})), open(&first, json!({}))];
    let hasty = store.app_with(builder().ttl(HOUR));
    let all = all.map(|one| one.via(&hasty));
    all[0].guess(WRONG).expect(200);
    join(&all[1], "Ann");
    store.advance(6 * DAY);
    assert_eq!(statuses(&all), [200; 2]);
}

#[test]
fn on_sqlite_what_only_a_flag_kept_goes_with_that_flag() {
    let store = Store::sqlite();
    let first = store.app_with(builder().ttl(HOUR));
    let all = [first.game(json!({})), open(&first, json!({}))];
    first.shut_down();
    let keeping = store.app_with(builder().ttl(Duration::MAX));
    store.advance(30 * DAY);
    let put_off = "SELECT min(sweep_at) > 1000 * unixepoch('now', '30 days') FROM rooms";
    eventually("the sweep has looked", || {
        store.database().query_row(put_off, [], |row| row.get(0)).unwrap()
    });
    assert_eq!(statuses(&all.each_ref().map(|one| one.via(&keeping))), [200; 2]);
    drop(keeping);

    let usual = store.app();
    assert_eq!(statuses(&all.map(|one| one.via(&usual))), [404; 2]);
    store.advance(7 * DAY);
    eventually("the store is empty", || usual.metric("games_held") == 0.0);
}
