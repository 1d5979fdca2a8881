//! `bulpgia play`: the game in a terminal.

mod analysis;
mod args;
mod breaker;
mod daily;
mod duel;
mod maker;
mod progress;
mod remote;
mod room;
mod scene;
mod watch;

pub use args::PlayArgs;
use remote::{RemoteGame, new_game_request};
use serde_json::json;

use super::client::{Link, Seats, Server, Target, wire};
use super::terminal::Terminal;
use super::{Failure, Misuse, Setback};
use crate::game::secret::{self, Source};
use crate::game::{Game, Mode, Rules, Strategy, Turn};
use crate::http::token_like;
use crate::solver;
use crate::text::inert;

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
            let game = new_game(rules.clone(), args.seed.as_deref().filter(|seed| !seed.trim().is_empty()), args.puzzle)?;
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
        let settings = json!({"hints": args.hints, "puzzle": args.puzzle, "lobby": args.lobby, "time_limit": args.seconds});
        return room::host(server, player, rules, settings);
    }
    if args.reverse {
        return Terminal::with(rules.clone(), |terminal| {
            maker::play(terminal, |turns| server.solve(&rules, turns, args.strategy))
        });
    }
    if args.daily {
        let shape = (
            rules.length() as u8,
            rules.colors().len() as u8,
            rules.repeats(),
            rules.leading_zero(),
        );
        return play_game(
            server,
            player,
            daily::start(server, None, shape, args.puzzle, Some(&rules))?,
        );
    }
    let mut request = new_game_request(&rules, args.puzzle);
    request["seed"] = json!(args.seed);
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
        Target::Beat(id) => {
            let request = json!({"from": id});
            daily::start_once(server, &request, &request, |_| true)?
        }
        Target::Daily { is_puzzle, date, shape } => {
            daily::start(server, date, shape.unwrap_or((4, 6, true, true)), is_puzzle, None)?
        }
    };
    play_game(server, player, game)
}

fn play_game(server: &Server, player: &Player, game: wire::Game) -> Result<(), Failure> {
    if let Some(room) = game.room_id {
        return room::resume(server, player, room, game);
    }
    let remote = RemoteGame::new(server, &game)?;
    Terminal::with(game.rules, |terminal| {
        if let Some(date) = &game.daily {
            terminal.say(&format!("Daily {}", inert(date)));
        }
        breaker::play(terminal, remote, player.strategy)
    })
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
