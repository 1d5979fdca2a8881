//! Seeded random actions of hosts and players, each checked against a plain model of the rules.

use std::collections::BTreeSet;

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::*;

on_stores!(random_play_goes_as_the_model_says);

const SEEDS: u64 = 4;
const STEPS: usize = 300;
const MAX_GUESSES: usize = 3;
const MAX_PLAYERS: usize = 4;
const TIME_LIMIT: u32 = 3;

#[derive(Clone, Copy)]
struct Settings {
    lobby: bool,
    late_joins: bool,
    is_timed: bool,
    shows_at_finish: bool,
    /// For the rounds that are given no secret.
    own_codes: bool,
    invite_only: bool,
}

#[derive(Clone)]
struct Player {
    number: usize,
    name: Option<String>,
    /// What their token is made from.
    login: String,
    /// `None` for the result that a room was made from, and once it is deleted.
    game: Option<Resource>,
    status: &'static str,
    turns: usize,
    /// The turns before which they took a hint.
    hinted_at: BTreeSet<usize>,
    earlier_points: usize,
}

struct Room {
    host: Resource,
    settings: Settings,
    has_own_codes: bool,
    status: &'static str,
    is_shut: bool,
    is_locked: bool,
    seconds_played: u32,
    joined: usize,
    players: Vec<Player>,
    /// The logins that are refused.
    removed: Vec<String>,
    /// The logins and points of those who left a lobby.
    absent: Vec<(String, usize)>,
    /// Player 0 came by `from`, and has no token.
    has_result: bool,
    has_next: bool,
    /// The standings as they were first read after the finish, or the host's last edit.
    results: Option<Value>,
}

struct World<'a> {
    store: &'a Store,
    servers: &'a [App],
    rng: StdRng,
    rooms: Vec<Room>,
}

impl Player {
    fn new(number: usize, login: String, game: Resource) -> Self {
        let (status, hinted_at) = ("playing", BTreeSet::new());
        Self {
            number,
            name: None,
            login,
            game: Some(game),
            status,
            turns: 0,
            hinted_at,
            earlier_points: 0,
        }
    }

    fn total_points(&self) -> usize {
        let points = (MAX_GUESSES + 1).saturating_sub(self.turns + self.hinted_at.len()).max(1);
        self.earlier_points + if self.status == "won" { points } else { 0 }
    }
}

impl Room {
    fn new(host: Resource, settings: Settings, players: Vec<Player>) -> Self {
        Self {
            host,
            settings,
            status: if settings.lobby { "waiting" } else { "playing" },
            is_shut: false,
            is_locked: false,
            removed: Vec::new(),
            absent: Vec::new(),
            has_own_codes: settings.own_codes,
            seconds_played: 0,
            joined: players.len(),
            has_result: !players.is_empty(),
            players,
            has_next: false,
            results: None,
        }
    }

    fn shows_code_to(&self, player: &Player) -> bool {
        self.status == "finished"
            || player.status == "won"
            || player.status == "lost" && (self.settings.shows_at_finish || self.has_own_codes)
    }

    fn settle(&mut self) {
        let is_anyone_playing = self.players.iter().any(|player| player.status == "playing");
        let is_played_out = self.is_shut && !self.players.is_empty() && !is_anyone_playing;
        let is_late = self.settings.is_timed && self.seconds_played >= TIME_LIMIT;
        if self.status == "playing" && (is_played_out || is_late) {
            self.status = "finished";
        }
        if self.status == "finished" {
            let playing = self.players.iter_mut().filter(|player| player.status == "playing");
            playing.for_each(|player| player.status = "lost");
        }
    }

    fn join(&mut self, server: &Client) {
        let (login, earlier_points) =
            self.absent.last().cloned().unwrap_or((self.joined.to_string(), 0));
        let host = self.host.via(server);
        if self.settings.invite_only {
            rejoin(&host, &login).fails(401, "unauthorized");
        }
        let seat = json!({"token": token_of(&login)});
        let reply = if self.settings.invite_only {
            host.post("players", seat)
        } else {
            rejoin(&host, &login)
        };
        if self.status == "finished" || self.is_shut {
            reply.fails(409, "room_closed");
        } else if self.players.len() == MAX_PLAYERS {
            reply.fails(409, "room_full");
        } else {
            let game = server.resource("games", &reply.expect(201)["game"]["id"]);
            self.players.push(Player { earlier_points, ..Player::new(self.joined, login, game) });
            self.absent.pop();
            self.joined += 1;
        }
    }

    fn command(&mut self, server: &Client, action: &str) {
        let reply = self.host.via(server).post(action, "");
        if self.status == "finished" && action != "close" {
            return drop(reply.fails(409, "room_closed"));
        }
        match action {
            "start" => {
                self.is_shut |= self.status == "waiting" && !self.settings.late_joins;
                self.status = "playing";
            }
            "lock" | "unlock" => {
                (self.is_shut, self.is_locked) = (action == "lock", action == "lock")
            }
            _ => self.status = "finished",
        }
        self.settle();
        reply.has(json!({"status": self.status}));
    }

    fn remove(&mut self, server: &Client, index: usize) {
        let removed = self.players.remove(index);
        delete(&self.host.via(server), &format!("/players/{}", removed.number)).expect(204);
        self.removed.extend((removed.number > 0 || !self.has_result).then_some(removed.login));
        self.results = None;
    }

    fn next(&mut self, server: &Client, keeps_players: bool, wants_own: bool) -> Self {
        let has_own_codes = self.settings.own_codes && wants_own;
        let request =
            json!({"secret": (!has_own_codes).then_some(SECRET), "keep_players": keeps_players});
        let host = hosted(server, self.host.via(server).post("next", request));
        let settings = Settings { lobby: self.settings.lobby || keeps_players, ..self.settings };
        let mut next = Self { has_own_codes, ..Self::new(host, settings, Vec::new()) };
        self.has_next = true;
        if keeps_players {
            for old in self.players.iter().filter(|player| player.game.is_some()) {
                let place = rejoin(&next.host, &old.login).expect(201);
                let new = Player::new(
                    old.number,
                    old.login.clone(),
                    server.resource("games", &place["game"]["id"]),
                );
                next.players.push(Player {
                    name: old.name.clone(),
                    earlier_points: old.total_points(),
                    ..new
                });
            }
            (next.is_shut, next.is_locked) = (self.is_locked, self.is_locked);
            (next.joined, next.removed) = (self.joined, self.removed.clone());
            next.absent.clone_from(&self.absent);
        }
        next
    }

    fn rename(&mut self, server: &Client, index: usize, name: String) {
        let player = &mut self.players[index];
        let path = format!("players/{}/name", player.number);
        self.host.via(server).post(&path, json!({"name": name})).has(json!({"name": name}));
        (player.name, self.results) = (Some(name), None);
    }

    fn hand_over(&mut self, server: &Client, index: usize, login: String) {
        let (host, player) = (self.host.via(server), &mut self.players[index]);
        let Some(old_game) = player.game.take() else { return };
        handovers::hand_over(&host, player.number, &login).has(json!({"turns": player.turns}));
        old_game.via(server).get().fails(404, "game_not_found");
        player.game =
            Some(server.resource("games", &rejoin(&host, &login).expect(201)["game"]["id"]));
        self.removed.push(std::mem::replace(&mut player.login, login));
    }

    /// The code that wins a player's game, and one that does not.
    fn codes_for(&self, server: &Client, player: usize) -> [Value; 2] {
        let seen = get(&self.host.via(server), &format!("players/{player}")).expect(200);
        assert_eq!(seen.get("secret").is_some(), self.has_own_codes);
        let right = seen.get("secret").cloned().unwrap_or(pegs(SECRET));
        let wrong = pegs(if right == pegs(WRONG) { SECRET } else { WRONG });
        [right, wrong]
    }

    fn play(&mut self, server: &Client, index: usize, action: &str) {
        let [right, wrong] = self.codes_for(server, self.players[index].number);
        let player = &mut self.players[index];
        let Some(game) = player.game.as_ref().map(|game| game.via(server)) else { return };
        let is_playing = self.status == "playing" && player.status == "playing";
        let reply = match action {
            "delete" => delete(&game, ""),
            "analysis" => get(&game, "analysis"),
            "resign" | "hints" => game.post(action, ""),
            SECRET => game.guess(right),
            _ => game.guess(wrong),
        };
        let status = match action {
            "delete" => 204,
            "analysis" if player.status != "playing" => 200,
            "resign" if reply.body["resigned"] == true && player.status == "lost" => 200,
            _ if is_playing && action != "analysis" => 200,
            _ => 409,
        };
        assert_eq!(reply.status, status, "{action}: {}", reply.text);
        match action {
            "delete" if self.status == "waiting" => {
                let Player { login, earlier_points, .. } = self.players.remove(index);
                return self.absent.extend((earlier_points > 0).then_some((login, earlier_points)));
            }
            "delete" | "resign" if is_playing => player.status = "lost",
            "hints" if is_playing => drop(player.hinted_at.insert(player.turns)),
            SECRET if is_playing => (player.status, player.turns) = ("won", player.turns + 1),
            WRONG if is_playing => {
                player.turns += 1;
                player.status = if player.turns == MAX_GUESSES { "lost" } else { "playing" };
            }
            _ => {}
        }
        player.game.take_if(|_| action == "delete");
        self.settle();
        let shows_code = self.shows_code_to(&self.players[index]);
        assert!(shows_code || !reply.text.contains("\"secret\":"), "{}", reply.text);
    }

    fn check(&mut self, server: &Client) {
        let is_finished = self.status == "finished";
        for player in &self.players {
            let Some(game) = &player.game else { continue };
            let expected = json!({"status": player.status, "room_status": self.status});
            let game = game.via(server).get().has(expected);
            assert_eq!(game.get("secret").is_some(), self.shows_code_to(player));
        }
        let expected = json!({"status": self.status, "player_count": self.players.len(),
            "own_codes": self.has_own_codes, "invite_only": self.settings.invite_only});
        let mut room = self.host.via(server).watched().get().has(expected);
        assert_eq!(room.get("secret").is_some(), is_finished && !self.has_own_codes);
        let standings = room["players"].take();
        for player in &self.players {
            let mut all = standings.as_array().unwrap().iter();
            let standing = all.find(|standing| standing["player"] == player.number).unwrap();
            assert_has(
                standing,
                &json!({"name": player.name, "status": player.status, "turns": player.turns}),
            );
            let total = player.total_points();
            let ahead = self.players.iter().filter(|other| other.total_points() > total).count();
            assert_has(standing, &json!({"total_points": total, "total_rank": ahead + 1}));
        }
        if let Some(login) = self.removed.last() {
            let seat = json!({"token": token_of(login)});
            self.host.via(server).post("players", seat).fails(401, "unauthorized");
        }
        if is_finished {
            assert_eq!(self.results.get_or_insert(standings.clone()), &standings);
        }
    }
}

impl World<'_> {
    fn open(&mut self, server: &Client, from: Option<Player>) {
        let [lobby, late_joins, is_timed, shows_at_finish, own_codes, invite_only] =
            self.rng.random();
        let own_codes = own_codes && from.is_none();
        let settings = Settings {
            lobby,
            late_joins: late_joins || !lobby,
            is_timed,
            shows_at_finish,
            own_codes,
            invite_only,
        };
        let mut request = json!({
            "lobby": lobby, "late_joins": settings.late_joins, "hints": true,
            "max_players": MAX_PLAYERS, "time_limit": is_timed.then_some(TIME_LIMIT),
            "reveal": if shows_at_finish { "at_finish" } else { "at_close" },
            "own_codes": own_codes, "invite_only": invite_only, "host_sees": true,
        });
        match from.as_ref().and_then(|player| player.game.as_ref()) {
            Some(game) => request["from"] = game.id.clone().into(),
            None => {
                (request["secret"], request["max_guesses"]) =
                    ((!own_codes).then_some(SECRET).into(), MAX_GUESSES.into())
            }
        }
        let result = from.map(|player| Player {
            number: 0,
            name: None,
            game: None,
            earlier_points: 0,
            ..player
        });
        self.rooms.push(Room::new(open(server, request), settings, Vec::from_iter(result)));
    }

    fn step(&mut self) {
        let server = &self.servers[self.rng.random_range(0..self.servers.len())];
        if self.rooms.iter().all(|room| room.status == "finished") && self.rng.random_ratio(1, 4)
            || self.rooms.is_empty()
        {
            return self.open(server, None);
        }
        let at = self.rng.random_range(0..self.rooms.len());
        let (count, room) = (self.rooms.len(), &mut self.rooms[at]);
        let player =
            (!room.players.is_empty()).then(|| self.rng.random_range(0..room.players.len()));
        match (self.rng.random_range(0..45), player) {
            (0..4, _) => room.command(server, "start"),
            (4..6, _) => room.command(server, "lock"),
            (40 | 41, _) => room.command(server, "unlock"),
            (42, Some(index)) => room.rename(server, index, self.rng.random::<u8>().to_string()),
            (43 | 44, Some(index)) => {
                room.hand_over(server, index, self.rng.random::<u64>().to_string())
            }
            (6 | 39, Some(_)) => room.command(server, "close"),
            (7..9, _) => {
                self.store.advance(SECOND);
                let running = self.rooms.iter_mut().filter(|room| room.status == "playing");
                running.for_each(|room| room.seconds_played += 1);
            }
            (9..16, _) if room.status == "finished" && count > 2 => {
                delete(&room.host.via(server), "").expect(204);
                let gone = self.rooms.remove(at);
                for game in gone.players.into_iter().filter_map(|player| player.game) {
                    game.get().fails(404, "game_not_found");
                }
            }
            (9..11 | 16..20, _) if room.status == "finished" && !room.has_next => {
                let next = room.next(server, self.rng.random_ratio(3, 4), self.rng.random());
                self.rooms.push(next);
            }
            (11..16 | 32..39, Some(index))
                if (room.status == "finished" || self.rng.random_ratio(1, 8))
                    && count < 5
                    && !room.has_own_codes
                    && let Some(game) = &room.players[index].game =>
            {
                let player = room.players[index].clone();
                if room.shows_code_to(&player) {
                    self.open(server, Some(player));
                } else {
                    server.post("/rooms", json!({"from": game.id})).fails(409, "game_not_over");
                }
            }
            (16..18, Some(index)) => room.remove(server, index),
            (action @ 18..32, Some(index)) => {
                let actions = ["delete", "resign", "hints", "analysis", SECRET, WRONG, WRONG];
                room.play(server, index, actions[action as usize % actions.len()]);
            }
            _ => room.join(server),
        }
    }

    fn check(&mut self) {
        let server = &self.servers[self.rng.random_range(0..self.servers.len())];
        for room in &mut self.rooms {
            room.settle();
            room.check(server);
        }
        let held: usize = self.rooms.iter().map(|room| 1 + room.players.len()).sum();
        assert_eq!(server.metric("games_held"), held as f64);
    }
}

fn random_play_goes_as_the_model_says(store: &Store) {
    let servers = store.two_apps();
    for seed in 0..SEEDS {
        let rng = StdRng::seed_from_u64(seed);
        let mut world = World { store, servers: &servers, rng, rooms: Vec::new() };
        for _ in 0..STEPS {
            world.step();
            world.check();
        }
        store.advance(401 * DAY);
        eventually("nothing is counted", || servers[0].metric("games_held") == 0.0);
        assert_eq!(store.keys_or_rows(), 0);
    }
}
