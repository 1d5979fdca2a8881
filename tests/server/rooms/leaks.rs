//! Two rooms with different codes, and guesses that score alike, must look alike until they finish.

use super::*;

on_stores!(nothing_tells_two_codes_apart);

/// Against each of the codes, `SHARED` scores 1 bul and 1 pgia, and `CLOSE` at the same index 3 bul.
const CODES: [&str; 2] = ["red red blue pink", "purple purple green red"];
const CLOSE: [&str; 2] = ["red red blue blue", "purple purple green green"];
const SHARED: &str = "red blue green yellow";

struct Scene {
    room: Resource,
    /// The one whose eyes these are, who guesses alike in both rooms.
    own: Resource,
    seen: Vec<Value>,
}

/// A room that nobody chose the code of, and then its code set in the store. Memory cannot be
/// reached that way, so there the host chooses, and is not among those who look.
fn room_with(store: &Store, server: &Client, code: &str) -> Resource {
    let mut request =
        json!({"lobby": true, "hints": true, "max_guesses": 3, "token": token_of("host")});
    if matches!(store, Store::Memory) {
        request["secret"] = code.into();
        return open(server, request);
    }
    let room = open(server, request);
    let colors = pegs("red blue green purple pink yellow");
    let index = |name| {
        colors.as_array().unwrap().iter().position(|color| color == name).unwrap().to_string()
    };
    store.edit_room(&room.id, |head| {
        head["room"]["game"]["secret"] = code.split(' ').map(index).collect::<String>().into()
    });
    room
}

impl Scene {
    fn look(&mut self, host_looks: bool) {
        let (room, own) = (&self.room, &self.own);
        let mut replies = Vec::new();
        let clients = [room.watched().client, own.client.clone(), room.client.clone()];
        for client in clients.into_iter().take(2 + usize::from(host_looks)) {
            let room = Resource { client, ..room.clone() };
            replies.extend([
                room.get(),
                room.post("next", ""),
                room.client.post("/games", json!({"from": room.id})),
            ]);
            replies.extend((0..5).map(|player| get(&room, &format!("players/{player}"))));
            let csv = get(&room, "results.csv").text;
            self.seen.push(csv.lines().map(|row| row.rsplit_once(',').unwrap().0).collect());
            self.seen.push(without_ids_and_times(room.events().event()));
        }
        replies.extend([
            own.get(),
            own.post("watch", ""),
            get(own, "analysis"),
            rejoin(room, "own"),
            own.guess("x"),
        ]);
        replies.extend(
            ["/games", "/rooms"].map(|path| own.client.post(path, json!({"from": own.id}))),
        );
        self.seen.push(without_ids_and_times(own.events().event()));
        replies.into_iter().for_each(|reply| self.note(reply));
    }

    fn note(&mut self, reply: Reply) {
        self.seen.push(json!([reply.status, without_ids_and_times(reply.body)]));
    }
}

fn play_out(store: &Store, servers: &[App], which: usize, resigns: bool) -> Scene {
    let room = room_with(store, &servers[0], CODES[which]).via(servers.last().unwrap());
    let host_looks = !matches!(store, Store::Memory);
    let [own, winner, helped, quitter] =
        ["own", "winner", "helped", "quitter"].map(|name| join(&room, name));
    let mut scene = Scene { room: room.clone(), own: own.clone(), seen: Vec::new() };
    scene.look(host_looks);
    scene.note(own.guess(SHARED));
    room.post("start", "").expect(200);

    winner.guess(CLOSE[which]).has(json!({"bul": 3}));
    winner.guess(CODES[which]).has(json!({"status": "won"}));
    // Everybody knows what a first hint is, so even its bul would tell. Here they differ.
    let hint = helped.post("hints", "").expect(200)["guess"].take();
    helped.guess(hint).has(json!({"bul": ([3, 0][which])}));
    quitter.resign();
    scene.note(own.guess(SHARED));
    scene.note(own.post("hints", ""));
    scene.note(own.post("position", json!({"limit": 1000, "guess": CODES[0]})));
    scene.look(host_looks);

    for _ in 0..2 {
        scene.note(if resigns { own.post("resign", "") } else { own.guess(SHARED) });
    }
    scene.note(own.guess_turn(3, SHARED));
    own.get().has(json!({"status": "lost"}));
    scene.look(host_looks);
    scene
}

fn nothing_tells_two_codes_apart(store: &Store) {
    let servers = store.two_apps();
    for resigns in [false, true] {
        let [mut first, mut second] = [0, 1].map(|which| play_out(store, &servers, which, resigns));
        assert_eq!(first.seen.len(), second.seen.len());
        first.seen.iter().zip(&second.seen).for_each(|(first, second)| assert_eq!(first, second));
        // The same looks do tell them apart once they may.
        for scene in [&mut first, &mut second] {
            scene.room.post("close", "").expect(200);
            scene.seen = vec![
                without_ids_and_times(scene.room.watched().get().body),
                without_ids_and_times(scene.own.get().body),
            ];
        }
        assert!(first.seen.iter().zip(&second.seen).all(|(first, second)| first != second));
    }
}
