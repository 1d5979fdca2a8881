//! Rooms, on every store, and across two servers where the store allows.

mod class;
mod contests;
mod handouts;
mod handovers;
mod leaks;
mod model;
mod pins;
mod play;
mod races;

use crate::support::*;

/// A room as its host reaches it.
pub fn open(server: &Client, request: Value) -> Resource {
    hosted(server, server.post("/rooms", request))
}

fn hosted(server: &Client, reply: Reply) -> Resource {
    let reply = reply.expect(201);
    server.with_token(reply["token"].as_str().unwrap()).resource("rooms", &reply["room"]["id"])
}

/// A new player's game. Its client has their token.
pub fn join(room: &Resource, name: &str) -> Resource {
    let place =
        room.watched().post("players", json!({"name": name, "token": token_of(name)})).expect(201);
    room.client.with_token(&token_of(name)).resource("games", &place["game"]["id"])
}

fn token_of(name: &str) -> String {
    name.bytes().fold("the-token-of-player-".to_owned(), |token, byte| format!("{token}{byte:x}"))
}

fn rejoin(room: &Resource, name: &str) -> Reply {
    room.watched().post("players", json!({"token": token_of(name)}))
}

fn get(room: &Resource, rest: &str) -> Reply {
    room.client.get(&format!("{}/{rest}", room.path))
}

fn delete(resource: &Resource, rest: &str) -> Reply {
    resource.client.send("DELETE", &format!("{}{rest}", resource.path), "")
}
