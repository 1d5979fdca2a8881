//! What a teacher does over a lesson: the door, names, and a series of rounds.

use super::*;

on_stores!(the_host_opens_the_door_again_however_it_was_shut, only_the_host_renames);

fn the_host_opens_the_door_again_however_it_was_shut(store: &Store) {
    let server = store.app();
    let room = open(&server, json!({"lobby": true, "late_joins": false}));
    let early = join(&room, "early");
    room.post("start", "").has(json!({"open": false}));
    room.client
        .with_token(&token_of("early"))
        .post(&format!("{}/unlock", room.path), "")
        .fails(401, "unauthorized");
    let version = room.post("unlock", "").has(json!({"open": true}))["version"].take();
    room.post("unlock", "").has(json!({"open": true, "version": version}));
    room.post("start", "").has(json!({"open": true}));
    early.resign();
    room.get().has(json!({"status": "playing"}));
    join(&room, "late");
    room.post("close", "").expect(200);
    room.post("unlock", "").fails(409, "room_closed");
}

fn only_the_host_renames(store: &Store) {
    let server = store.app();
    let room = open(&server, json!({}));
    join(&room, "Rude");
    let rename = |player: u16, body: Value| room.post(&format!("players/{player}/name"), body);
    let own = room.client.with_token(&token_of("Rude"));
    own.post(&format!("{}/players/0/name", room.path), json!({"name": "Ruder"}))
        .fails(401, "unauthorized");
    rename(0, json!({"name": "Dana"})).has(json!({"player": 0, "name": "Dana"}));
    rejoin(&room, "Rude").expect(201);
    room.get().has(json!({"players": [{"name": "Dana"}]}));
    rename(0, json!({})).fails_with(422, "invalid_request", json!({"reason": "missing"}));
    rename(0, json!({"name": "x".repeat(65)})).fails(422, "invalid_request");
    rename(0, json!({"name": " "})).has(json!({"name": null}));
    rename(1, json!({"name": "Nobody"})).fails(404, "player_not_found");
}
