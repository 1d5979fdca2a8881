//! `bulpgia play LINK`, for one game.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};

use super::*;

#[cfg(unix)]
#[test]
fn a_game_is_resumed_from_either_link_and_catches_up_with_another_device() {
    let (server, home) = (Server::start(&[]), home());
    let game = server.game(json!({"secret": SECRET}));
    game.guess(WRONG).expect(200);
    let text = piped(&home, &["play", &format!("{}{}/guesses", server.address, game.path)], "rrrr");
    assert!(
        text.ends_with(
            "green green green green\nBul: 0, Pgia: 0\nred red red red\nBul: 2, Pgia: 0\n"
        ),
        "{text}"
    );

    let link = format!("http://{}/#{}", server.address, game.path.replace("games", "game"));
    let tty = Tty::start(&home, &["play", &link]);
    tty.is_typing("3/12>");
    game.guess("b b b b").expect(200);
    tty.answer("3/12", SECRET).shows("was not played.\nblue blue blue blue\nBul: 1");
    tty.answer("4/12", SECRET).shows("You win!");
}

/// Serves `server` under `/sub`, a request for each connection, and drops the answer to the first guess.
fn lossy_proxy(server: &Server) -> String {
    let (listener, target) = (TcpListener::bind("127.0.0.1:0").unwrap(), server.address.clone());
    let address = listener.local_addr().unwrap().to_string();
    std::thread::spawn(move || {
        let mut has_dropped = false;
        for mut client in listener.incoming().flatten() {
            let mut request = String::new();
            while !(request.starts_with("GET") && request.ends_with("\r\n\r\n")
                || request.ends_with('}'))
            {
                let mut byte = [0];
                client.read_exact(&mut byte).unwrap();
                request.push(byte[0].into());
            }
            let request = request.replacen(" /sub/", " /", 1).replacen(
                "\r\n",
                "\r\nConnection: close\r\n",
                1,
            );
            let mut upstream = TcpStream::connect(&target).unwrap();
            upstream.write_all(request.as_bytes()).unwrap();
            let reply = read_to_end(upstream);
            if !request.contains("/guesses") || std::mem::replace(&mut has_dropped, true) {
                client.write_all(reply.as_bytes()).unwrap();
            }
            client.shutdown(Shutdown::Both).ok();
        }
    });
    address
}

#[test]
fn under_a_sub_path_a_guess_whose_answer_is_lost_counts_once() {
    let server = Server::start(&[]);
    let game = server.game(json!({"secret": SECRET}));
    let text =
        piped(&home(), &["play", &format!("{}/sub{}", lossy_proxy(&server), game.path)], "rrrr");
    assert!(text.ends_with("red red red red\nBul: 2, Pgia: 0\n"), "{text}");
    game.get().has(json!({"guesses_left": 11}));
}

#[test]
fn a_daily_link_returns_to_its_game() {
    let (server, home) = (Server::start(&["--daily-key", "k"]), home());
    let link = format!("{}/#/daily/2026-03-01/5-8-0", server.address);
    piped(&home, &["play", &link], "r b g y o");
    let text = piped(&home, &["play", &link], "quit");
    let daily = json!({"daily": "2026-03-01", "length": 5, "colors": 8, "repeats": false});
    let secret: Vec<String> =
        serde_json::from_value(server.game(daily).resign()["secret"].take()).unwrap();
    assert_in_order(&text, &["red blue green yellow orange\nBul: ", &secret.join(" ")]);
}

#[cfg(unix)]
#[test]
fn a_watch_link_shows_each_guess_and_ends_with_the_game() {
    let (server, home) = (Server::start(&[]), home());
    let game = server.game(json!({"secret": SECRET}));
    let watched = server.resource("watch", &game.post("watch", "").expect(200)["watch_id"]);
    let mut tty = Tty::start(&home, &["play", &format!("{}{}", server.address, watched.path)]);
    tty.answer("watch", WRONG).is_typing("watch>");
    game.guess("r r r r").has(json!({"turn": 1}));
    tty.shows("red red red red\nBul: 2");
    game.guess(SECRET).expect(200);
    assert!(tty.exit().success());
    tty.shows("The player wins! The code was red red blue pink.");
}

#[test]
fn a_link_that_is_wrong_expired_or_full_is_one_clear_line() {
    let server = Server::start(&[]);
    let (gone, duel) = (server.game(json!({})), server.duel(json!({})));
    server.send("DELETE", &gone.path, "").expect(204);
    duel.join(json!({}));
    let room = crate::rooms::open(&server, json!({"max_players": 1}));
    crate::rooms::join(&room, "first");
    for (path, cause) in [
        ("/", "names no game"),
        ("/#/duel/6f1c", "cut short"),
        (&gone.path, "no such game"),
        (&gone.path.replace("games", "rooms"), "no such room"),
        ("/#/watch/w0", "no such game"),
        (&duel.path, "seats of this duel are taken"),
        (&room.path, "room is full"),
    ] {
        let line = refusal(&["play", &format!("{}{path}", server.address)]);
        assert!(line.contains(cause), "{path}: {line}");
    }
}

#[test]
fn the_daily_has_one_try_on_the_players_own_date() {
    let (server, home) = (Server::start(&[]), home());
    let play = |zone: &str, args: &[&str], input: &str| {
        let mut command = binary(&[&["play"], args].concat());
        let output = finish(command.env("HOME", home.path()).env("TZ", zone), input.as_bytes());
        String::from_utf8(output.stdout).unwrap()
    };
    let date_in = |text: &str| text.split_once("Daily ").expect(text).1[..10].to_owned();
    let daily = ["--daily", "--server", &server.address, "--length", "9"];
    let hard = [&daily[..], &["--hard"]].concat();
    // These zones are a day apart at any hour.
    let (east, west) = ("<+13>-13", "<-11>11");
    eventually("no midnight comes between the runs", || {
        let date = date_in(&play(east, &daily, ""));
        let first = play(east, &hard, "rrrrrrrrr\nquit\n");
        let link = format!("{}/#/daily/{date}/9-6-1", server.address);
        let again = [play(east, &daily, "bbbbbbbbb\n"), play(west, &[&link], "bbbbbbbbb\n")];
        let day_before = date.parse::<jiff::civil::Date>().unwrap().yesterday().unwrap();
        first.contains("must fit all earlier scores")
            && again == [first.clone(), first]
            && date_in(&play(west, &daily, "")) == day_before.to_string()
    });
}
