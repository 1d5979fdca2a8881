//! No reply betrays a secret: two worlds that differ only in one, and whose guesses score alike, give
//! each viewer the same replies until it shows. The routes come from the spec, so a new one is tried too.

use std::collections::BTreeSet;

use bulpgia::{Feedback, Rules};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::{any_code, one_of};
use crate::support::*;

/// The first chose the secret, and only the others' replies are compared.
const TOKENS: [&str; 4] =
    ["token-of-the-owner", "token-of-a-player", "token-of-another-player", "token-of-a-stranger"];
const OWNER: usize = 0;
const KINDS: [&str; 3] = ["games", "duels", "rooms"];
const WALKS: u64 = 120;
const STEPS: usize = 40;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Route {
    method: String,
    pattern: String,
}

#[derive(Debug)]
struct Step {
    route: Route,
    viewer: usize,
    guess: String,
    player: usize,
}

struct World {
    server: App,
    secret: String,
    kind: &'static str,
    /// Of the game, duel or room that has the secret.
    id: String,
    /// The duel whose rematch that is.
    earlier_duel: Option<String>,
    /// For each viewer.
    game_ids: [String; 4],
    watch_id: String,
}

fn routes_with_an_id() -> Vec<Route> {
    let spec: Value = yaml_serde::from_str(include_str!("../../../openapi.yaml")).unwrap();
    let paths = spec["paths"].as_object().unwrap().iter().filter(|(path, _)| path.contains("id}"));
    let routes = paths.flat_map(|(pattern, item)| {
        let methods = item.as_object().unwrap().keys();
        methods.map(|method| Route { method: method.to_uppercase(), pattern: pattern.clone() })
    });
    routes.collect()
}

fn text(value: &Value) -> String {
    value.as_str().unwrap().to_owned()
}

impl World {
    fn new(kind: &'static str, mut request: Value, is_rematch: bool, secret: &str) -> Self {
        let server = App::new();
        if request["own_codes"] != true {
            request["secret"] = if is_rematch { SECRET } else { secret }.into();
        }
        if kind != "games" {
            request["token"] = TOKENS[OWNER].into();
        }
        let created = server.post(&format!("/{kind}"), request).expect(201);
        let mut id = text(&created.get(&kind[..4]).unwrap_or(&created)["id"]);
        let mut earlier_duel = None;
        if is_rematch {
            let duel = server.with_token(TOKENS[OWNER]).resource(kind, &json!(id));
            duel.join(json!({"token": TOKENS[1], "secret": SECRET})).resign();
            let rematch = duel.post("rematch", json!({"secret": secret})).expect(201);
            earlier_duel = Some(std::mem::replace(&mut id, text(&rematch["duel"]["id"])));
        }
        let (game_ids, secret) = ([(); 4].map(|()| id.clone()), secret.to_owned());
        Self { server, secret, kind, id, earlier_duel, game_ids, watch_id: "none".into() }
    }

    /// By the manual's rules, from facts that a leak would not change.
    fn shows_secret(&self) -> bool {
        let state = self.server.get(&format!("/{}/{}", self.kind, self.id)).body;
        state["reason"] != "cancelled"
            && ["won", "lost", "finished"].contains(&state["status"].as_str().unwrap_or_default())
    }

    fn take(&mut self, Step { route, viewer, guess, player }: &Step) -> Vec<Value> {
        let (kind, action) = (&route.pattern[1..6], route.pattern.rsplit('/').next().unwrap());
        let id = match &self.earlier_duel {
            Some(earlier) if action == "rematch" => earlier,
            _ if kind == "games" => &self.game_ids[*viewer],
            _ => &self.id,
        };
        let path = route.pattern.replace("{id}", id).replace("{watch_id}", &self.watch_id);
        let path = path.replace("{player}", &player.to_string());
        let own_code = if *viewer == OWNER { &self.secret } else { SECRET };
        let body = match (kind, action) {
            (_, "guesses" | "position") => json!({"guess": guess}),
            ("duels", "players") => json!({"token": TOKENS[*viewer], "secret": own_code}),
            (_, "players") => json!({"token": TOKENS[*viewer]}),
            (_, "rematch") => json!({"secret": own_code}),
            (_, "token") => json!({"token": TOKENS[3]}),
            (_, "name") => json!({"name": "Ann"}),
            _ => json!({}),
        };
        // Who has no seat asks without a token too.
        let client = match (*viewer, *player) {
            (3, 1..) => self.server.clone(),
            _ => self.server.with_token(TOKENS[*viewer]),
        };
        let mut told = vec![client.post("/games", json!({"from": id})).body];
        if let Some(path) =
            path.strip_suffix("/events").filter(|at| self.server.get(at).status == 200)
        {
            told.push(Resource { client, id: id.clone(), path: path.into() }.events().event());
            return told;
        }
        let reply = client.send(&route.method, &path, body.to_string());
        told.push(json!([
            reply.status,
            reply.body,
            (action == "results.csv").then_some(reply.text)
        ]));
        if matches!(kind, "games") {
            let in_text = client.get(&format!("/games/{id}?text")).text;
            told.push(in_text.replace(id, "ID").into());
        }
        match (action, reply.status) {
            ("watch", 200 | 201) => self.watch_id = text(&reply.body["watch_id"]),
            ("rematch", 201) => self.id = text(&reply.body["duel"]["id"]),
            ("players", 201) if kind == "rooms" => {
                self.game_ids[*viewer] = text(&reply.body["game"]["id"])
            }
            _ => {}
        }
        told
    }
}

/// Walks through two worlds until their secrets show, and adds each route that answered to `tried`.
fn walk(seed: u64, routes: &[Route], tried: &mut BTreeSet<Route>) {
    let rng = &mut StdRng::seed_from_u64(seed);
    let kind = KINDS[seed as usize % KINDS.len()];
    let feedbacks =
        [("counts", Feedback::Counts), ("marks", Feedback::Marks), ("bul", Feedback::Bul)];
    let (name, feedback) = one_of(rng, &feedbacks);
    let mut request = json!({"feedback": name, "max_guesses": 3, "hard": rng.random_bool(0.2)});
    if kind == "rooms" {
        (request["lobby"], request["hints"]) = (rng.random_bool(0.3).into(), true.into());
        request["invite_only"] = rng.random_bool(0.2).into();
    }
    let is_rematch = kind == "duels" && rng.random();
    let secrets = [any_code(rng), any_code(rng)];
    let mut worlds =
        secrets.each_ref().map(|code| World::new(kind, request.clone(), is_rematch, code));

    let code = |text: &str| Rules::default().parse(text).unwrap();
    let scores_alike = |guess: &String| {
        let [first, second] = secrets.each_ref().map(|it| feedback.score(code(it), code(guess)));
        first == second
    };
    let guesses: Vec<_> = (0..300).map(|_| any_code(rng)).filter(scores_alike).collect();
    let is_of_this_world = |route: &&Route| match &route.pattern[1..6] {
        "games" | "watch" => kind != "duels",
        other => other == kind,
    };
    let routes: Vec<_> = routes.iter().filter(is_of_this_world).collect();
    for _ in 0..if guesses.is_empty() { 0 } else { STEPS } {
        let step = Step {
            route: one_of(rng, &routes).clone(),
            viewer: rng.random_range(0..TOKENS.len()),
            guess: one_of(rng, &guesses),
            player: rng.random_range(0..3),
        };
        let [first, second] = worlds.each_mut().map(|world| json!(world.take(&step)));
        if worlds[0].shows_secret() {
            return;
        }
        if step.viewer != OWNER {
            let [first, second] = [first, second].map(without_ids_and_times);
            assert_eq!(first, second, "seed {seed}: {step:?}");
            tried.insert(step.route);
        }
    }
}

#[test]
fn no_reply_betrays_a_secret() {
    let (routes, mut tried) = (routes_with_an_id(), BTreeSet::new());
    (0..WALKS).for_each(|seed| walk(seed, &routes, &mut tried));
    assert_eq!(tried, BTreeSet::from_iter(routes));
}

/// A player's own code is drawn by the server, so two worlds cannot be set up. Here no reply to anyone
/// else may hold it, and the board is so large that none could by chance.
#[test]
fn no_reply_holds_another_players_own_code() {
    let routes = routes_with_an_id();
    let routes: Vec<_> =
        routes.iter().filter(|route| !route.pattern.starts_with("/duels")).collect();
    for seed in 0..WALKS / 4 {
        let rng = &mut StdRng::seed_from_u64(seed);
        let request = json!({"own_codes": true, "host_sees": true, "length": 10, "colors": 16});
        let mut world = World::new("rooms", request, false, "");
        let host = world.server.with_token(TOKENS[OWNER]).resource("rooms", &json!(world.id));
        let victim = crate::rooms::join(&host, "victim");
        let code =
            host.client.get(&format!("{}/players/0", host.path)).expect(200)["secret"].take();
        if rng.random() {
            victim.guess(&code).has(json!({"status": "won"}));
        }
        for _ in 0..STEPS {
            let route = one_of(rng, &routes).clone();
            let (viewer, player) = (rng.random_range(1..TOKENS.len()), rng.random_range(0..2));
            let step = Step { route, viewer, guess: "red ".repeat(10), player };
            let told = json!(world.take(&step)).to_string();
            assert!(!told.contains(&code.to_string()), "seed {seed}: {step:?}");
        }
    }
}

/// Two puzzles with different codes have different clues, so no pair of worlds covers this.
#[test]
fn a_puzzles_analysis_waits_until_its_room_shows_the_code() {
    let server = App::new();
    let room = crate::rooms::open(&server, json!({"puzzle": true, "secret": SECRET}));
    let [loser, winner] = ["loser", "winner"].map(|name| crate::rooms::join(&room, name));
    let analysis = |game: &Resource| server.get(&format!("{}/analysis", game.path));
    loser.guess(WRONG).expect(200);
    loser.resign();
    analysis(&loser).fails(409, "game_not_over");
    winner.guess(SECRET).expect(200);
    analysis(&winner).expect(200);
    room.post("close", "").expect(200);
    analysis(&loser).has(json!({"turns": [{"best_guess": pegs(SECRET)}]}));
}
