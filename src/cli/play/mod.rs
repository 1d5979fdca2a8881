//! `bulpgia play`: the game in a terminal.

mod analysis;
mod args;
mod breaker;
mod duel;
mod maker;
mod progress;
mod remote;
mod room;
mod scene;
mod watch;

pub use args::PlayArgs;
use remote::{RemoteGame, new_game_request};
use serde_json::{Value, json};

use super::client::{Link, Seats, Server, Target, wire};
use super::terminal::Terminal;
use super::{Failure, Misuse, Setback};
use crate::clock::Clock;
use crate::game::secret::{self, Source};
use crate::game::{Game, Mode, Rules, Strategy, Turn};
use crate::http::token_like;
use crate::solver;

/// Who is at this terminal.
#[derive(Clone)]
struct Player {
    name: Option<String>,
    strategy: Strategy,
    only_watches: bool,
}

pub fn run(args: &PlayArgs) -> Result<(), Failure> {
    let player =
        Player { name: args.name.clone(), strategy: args.strategy, only_watches: args.watch };
    let api_key = || args.api_key.as_ref().map(|key| token_like(key.trim().into(), "--api-key"));
    let server = |url| Ok::<_, Failure>(Server::new(url)?.with_api_key(api_key().transpose()?));
    // A PIN is shown in two halves, and may be typed so.
    match (&args.link[..], args.link.concat().parse(), &args.server) {
        ([], ..) => {}
        (_, Ok(pin), Some(url)) => return room::visit_pin(&server(url)?, &player, pin),
        (_, Ok(_), None) => return Err(Misuse("a PIN needs --server URL").into()),
        ([link], _, None) => return open(link.parse()?, &player),
        _ => return Err(Misuse("give a link alone, or a PIN of eight digits with --server").into()),
    }
    let layer = args.rules.layer();
    let rules = if args.puzzle { layer.for_puzzle() } else { layer }.build()?;
    match &args.server {
        Some(url) => on_server(&server(url)?, args, rules, &player),
        None if args.api_key.is_some() => Err(Misuse("--api-key needs --server URL").into()),
        None => here(args, rules),
    }
}

fn here(args: &PlayArgs, rules: Rules) -> Result<(), Failure> {
    let strategy = args.strategy;
    match (args, args.computer) {
        (_, Some(computer)) => duel::against_computer(rules, computer),
        (PlayArgs { daily: true, .. }, _) => Err(Misuse("the daily code is a server's: add --server URL, or share a code with friends by --seed TEXT").into()),
        (PlayArgs { duel: true, .. }, _) => Err(Misuse("a duel needs --server URL, or --computer to play the computer here").into()),
        (PlayArgs { room: true, .. }, _) => Err(Misuse("a room needs --server URL").into()),
        (PlayArgs { reverse: true, .. }, _) => Terminal::with(rules.clone(), |terminal| {
            maker::play(terminal, |turns| Ok(solver::solve(&rules, turns, strategy)?.guess()))
        }),
        _ => {
            let game = new_game(rules.clone(), args.seed.as_deref(), args.puzzle)?;
            Terminal::with(rules, |terminal| breaker::play(terminal, game, strategy))
        }
    }
}

/// A seed gives the game that it gives on a server.
fn new_game(rules: Rules, seed: Option<&str>, is_puzzle: bool) -> Result<Game, Setback> {
    let ((secret, salt), mode) = match seed {
        Some(seed) if is_puzzle => (Source::Seed(seed).puzzle(&rules), Mode::Seeded),
        Some(seed) => ((secret::seeded(&rules, seed), 0), Mode::Seeded),
        None => ((secret::random(&rules, &mut rand::rng()), rand::random()), Mode::Random),
    };
    if !is_puzzle {
        return Ok(Game::start(rules, secret, mode));
    }
    solver::require_countable(&rules)?;
    let clues = solver::clues(&rules, secret, salt);
    Ok(Game::start(rules, secret, mode).with_clues(clues.iter().map(Turn::guess)))
}

fn on_server(
    server: &Server,
    args: &PlayArgs,
    rules: Rules,
    player: &Player,
) -> Result<(), Failure> {
    if args.duel {
        return duel::host(server, player, rules, args.computer, args.seconds);
    }
    if args.room {
        let settings = json!({"hints": !args.no_hints, "puzzle": args.puzzle, "lobby": args.lobby, "time_limit": args.seconds});
        return room::host(server, player, rules, settings);
    }
    if args.reverse {
        return Terminal::with(rules.clone(), |terminal| {
            maker::play(terminal, |turns| server.solve(&rules, turns, args.strategy))
        });
    }
    let mut request = new_game_request(&rules, args.puzzle);
    (request["seed"], request["daily"]) = (json!(args.seed), json!(args.daily));
    play_game(server, player, server.post("games", &request)?)
}

fn open(Link { server, target }: Link, player: &Player) -> Result<(), Failure> {
    let server = &Server::new(&server)?;
    let game = match target {
        Target::Duel(id) => return duel::visit(server, player, id),
        Target::Room(id) => return room::visit(server, player, id),
        Target::Watch(id) => return watch::game(server, &format!("watch/{id}")),
        Target::Game(id) if player.only_watches => {
            return watch::game(server, &format!("games/{id}"));
        }
        Target::Game(id) => server.get(&format!("games/{id}"))?,
        _ if player.only_watches => {
            return Err("that link starts a game of your own, so there is nothing to watch".into());
        }
        Target::Beat(id) => start_once(server, &json!({"from": id}))?,
        Target::Daily { is_puzzle, date, shape } => {
            let today = || {
                Clock::System.now().timestamp().to_zoned_datetime(jiff::tz::TimeZone::UTC).date()
            };
            let (date, (length, colors, repeats, leading_zero)) =
                (date.unwrap_or_else(today), shape.unwrap_or((4, 6, true, true)));
            let mut rules = json!({"length": length, "colors": colors, "repeats": repeats});
            if !leading_zero {
                rules["leading_zero"] = false.into();
            }
            start_once(
                server,
                &json!({"rules": rules, "daily": date.to_string(), "puzzle": is_puzzle}),
            )?
        }
    };
    play_game(server, player, game)
}

/// The game that `request` started for this user before, or else a new one.
fn start_once(server: &Server, request: &Value) -> Result<wire::Game, Setback> {
    let seats = Seats::at(server, &request.to_string());
    match seats.token(None).map(|id| server.get(&format!("games/{id}"))) {
        None | Some(Err(Setback::Gone(_))) => seats.forget(),
        Some(earlier) => return earlier,
    }
    let game: wire::Game = server.post("games", request)?;
    // Its own link leads back to it too.
    seats.keep(None, &game.id.to_string()).ok();
    Ok(game)
}

fn play_game(server: &Server, player: &Player, game: wire::Game) -> Result<(), Failure> {
    if let Some(room) = game.room_id {
        return room::resume(server, player, room, game);
    }
    let remote = RemoteGame::new(server, &game)?;
    Terminal::with(game.rules, |terminal| breaker::play(terminal, remote, player.strategy))
}

fn keep_seat(terminal: &mut Terminal, seats: &Seats, name: Option<&str>, token: &str) {
    if let Err(cause) = seats.keep(name, token) {
        terminal.explain(format!("Your seat cannot be kept, so stay in this terminal: {cause}"));
    }
}

/// Two people at one computer would otherwise share a seat without knowing it.
fn announce_return(terminal: &mut Terminal, name: &str, has_free_seat: bool) {
    let other = if has_free_seat {
        "To take another seat, leave with Ctrl-D, and add --name with a new name."
    } else {
        "If that is not you, leave with Ctrl-D, and add --name with your name, or --watch."
    };
    terminal.say(&format!("This resumes the seat of {name}, which was taken on this computer."));
    terminal.say(other);
}
