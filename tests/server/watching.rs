//! Links for watching a game, on every store.

use crate::support::*;

on_stores!(a_watch_id_shows_the_game_and_controls_nothing);

fn a_watch_id_shows_the_game_and_controls_nothing(store: &Store) {
    let servers = store.two_apps();
    let (game, other) = (servers[0].game(json!({"secret": SECRET})), servers.last().unwrap());
    let link = game.post("watch", "").expect(200);
    assert_eq!(game.via(other).post("watch", "").expect(200), link);
    let watched = other.resource("watch", &link["watch_id"]);
    assert!(watched.id.bytes().all(|byte| byte.is_ascii_alphanumeric()));
    let without_id = || {
        let mut state = game.get().expect(200);
        state.as_object_mut().unwrap().remove("id");
        state
    };

    let mut events = watched.events();
    assert_eq!(events.event(), without_id());
    for id in [&watched.id[..], &watched.id[1..]] {
        let posing = other.resource("games", &id.into());
        for reply in [posing.get(), posing.guess(WRONG), other.send("DELETE", &posing.path, "")] {
            reply.fails(404, "game_not_found");
        }
        other.post("/games", json!({"from": id})).fails(404, "game_not_found");
    }
    for id in [game.id.clone(), format!("w{}", game.id)] {
        other.get(&format!("/watch/{id}")).fails(404, "game_not_found");
    }
    for code in [WRONG, SECRET] {
        game.guess(code).expect(200);
        assert_eq!([events.event(), watched.get().body], [without_id(), without_id()]);
    }
    assert_eq!(events.block(), None);
    other.send("DELETE", &game.path, "").expect(204);
    watched.get().fails(404, "game_not_found");
    other
        .resource("games", &other.duel(json!({})).id.into())
        .post("watch", "")
        .fails(404, "game_not_found");
}
