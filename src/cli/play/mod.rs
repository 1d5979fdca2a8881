//! `bulpgia play`: the game in a terminal.

mod analysis;
mod args;
mod breaker;
mod daily;
mod duel;
mod game;
mod maker;
mod progress;
mod room;
mod scene;
mod watch;

pub use args::PlayArgs;
use game::OwnGame;

use super::client::{Link, Seats, Server, Target, read};
use super::terminal::Terminal;
use super::{Failure, Misuse};
use crate::api;
use crate::game::{Rules, Strategy};
use crate::http::token_like;
use crate::text::escape_controls;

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
    let server = match &args.server {
        Some(url) => server(url)?,
        None => match what_needs_a_server(args) {
            Some(misuse) => return Err(Misuse(misuse).into()),
            None => Server::in_process()?,
        },
    };
    start(&server, args, rules, &player)
}

fn what_needs_a_server(args: &PlayArgs) -> Option<&'static str> {
    Some(match args {
        PlayArgs { api_key: Some(_), .. } => "--api-key needs --server URL",
        PlayArgs { daily: true, .. } => {
            "the daily code is a server's: add --server URL, or share a code with friends by --seed TEXT"
        }
        PlayArgs { duel: true, computer: None, .. } => {
            "a duel needs --server URL, or --computer to play the computer here"
        }
        PlayArgs { room: true, .. } => "a room needs --server URL",
        _ => return None,
    })
}

fn start(server: &Server, args: &PlayArgs, rules: Rules, player: &Player) -> Result<(), Failure> {
    let puzzle = Some(args.puzzle);
    if args.duel {
        duel::host(server, player, rules, args.computer, args.seconds)
    } else if args.room {
        let (hints, lobby, time_limit) = (Some(args.hints), Some(args.lobby), args.seconds);
        let own_codes = Some(args.own_codes);
        let settings =
            api::NewRoom { hints, puzzle, lobby, time_limit, own_codes, ..Default::default() };
        room::host(server, player, rules, settings)
    } else if args.reverse {
        Terminal::with(rules.clone(), |terminal| {
            maker::play(terminal, |turns| server.solve(&rules, turns, args.strategy))
        })
    } else if args.daily {
        play_game(server, player, daily::start(server, None, &rules, args.puzzle, true)?)
    } else {
        let request = api::NewGame { seed: args.seed.clone(), puzzle, ..Default::default() };
        play_game(server, player, server.post_with_rules("games", &rules, request)?)
    }
}

fn open(Link { server, target }: Link, player: &Player) -> Result<(), Failure> {
    let server = &Server::new(&server)?;
    let game = match target {
        Target::Duel(id) => return duel::visit(server, player, id),
        Target::Room(id) => return room::visit(server, player, id),
        Target::Access(access) => return room::visit_with(server, player, access),
        Target::Watch(id) => return watch::game(server, &format!("watch/{id}")),
        Target::Game(id) if player.only_watches => {
            return watch::game(server, &format!("games/{id}"));
        }
        Target::Game(id) => server.get(&format!("games/{id}"))?,
        _ if player.only_watches => {
            return Err("that link starts a game of your own, so there is nothing to watch".into());
        }
        Target::Daily { is_puzzle, date, shape } => {
            let rules = if is_puzzle { shape.for_puzzle() } else { shape }.build()?;
            daily::start(server, date, &rules, is_puzzle, false)?
        }
    };
    play_game(server, player, game)
}

fn play_game(server: &Server, player: &Player, game: api::Game) -> Result<(), Failure> {
    if let Some(room) = game.room_id {
        return room::resume(server, player, room, game);
    }
    let own = OwnGame::new(server, &game)?;
    Terminal::with(read::rules(&game.state.rules)?, |terminal| {
        if let Some(date) = &game.state.daily {
            terminal.say(&format!("Daily {}", escape_controls(date)));
        }
        breaker::play(terminal, own, player.strategy)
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
