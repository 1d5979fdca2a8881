use super::*;
use crate::rooms::{join, open};

#[cfg(unix)]
#[test]
fn a_room_outlasts_a_restart_of_its_server_and_goes_on_to_its_next_round() {
    let (folder, homes) = (home(), [home(), home()]);
    let store = format!("sqlite:{}/games.db", folder.path().display());
    let server = Server::start(&["--store", &store]);
    let address = server.address.clone();
    let args =
        ["play", "--room", "--lobby", "--server", &address, "--name", "Ann", "--length", "10"];
    let host = Tty::start(&homes[0], &args);
    let link = host.link();
    let enter = || Tty::start(&homes[1], &["play", &link, "--name", "Ben"]);
    let guest = enter();
    guest.answer("wait", "start").shows("That is for the host.");
    host.shows("In the lobby: Ann (you), Ben").answer("wait", "start");
    guest.shows("The room has started.").answer("1/12", "rrrrrrrrrr");
    host.shows("Ben: 1 guess");

    drop(server);
    host.shows("The connection is lost");
    guest.answer("2/12", "bbbbbbbbbb").shows("does not answer");
    let server = Server::spawn(&mut binary(&["--store", &store, "--listen", &address]));
    guest.is_typing("3/12>");
    host.shows("Connected again.").shows("Ben: 2 guesses");

    drop(guest);
    let guest = enter();
    guest
        .shows("blue blue blue blue blue blue blue blue blue blue\nBul: ")
        .answer("3/12", "resign");
    guest.shows("You lose! The code shows when the room finishes.");
    host.shows("Ben: lost after 2 guesses").answer("1/12", "close");
    guest.shows("The room has finished. The code was ").shows("Standings of 2 players:");
    server.resource("rooms", &id_in(&link)).get().has(json!({"player_count": 2}));

    host.answer("over", "next")
        .until("a second lobby", |screen| screen.matches("Ann (you), Ben").count() == 2);
    host.answer("wait", "start");
    guest.shows("The next round: ").is_typing("1/12>");
}

#[cfg(unix)]
#[test]
fn a_puzzle_comes_with_the_start_names_stay_text_and_a_removal_ends_the_visit() {
    let (server, home) = (Server::start(&[]), home());
    let room =
        open(&server, json!({"title": HOSTILE, "lobby": true, "puzzle": true, "time_limit": 600}));
    let mut tty = Tty::start(&home, &["play", &format!("{}{}", server.address, room.path)]);
    tty.shows("In the lobby: player #0 (you)");
    room.post("players", json!({"name": HOSTILE})).expect(201);
    assert!(!tty.shows(r"(you), Eve\u{1b}[2J").screen().contains("Clue"));
    room.post("start", "").expect(200);
    tty.shows("Clue 2: ").shows("1/3  9:5");
    room.client.send("DELETE", &format!("{}/players/0", room.path), "").expect(204);
    assert!(!tty.exit().success());
    tty.shows("error: you are no longer in this room");
    assert!(!tty.has_sent("\x1b[2J") && !tty.has_sent("\x1b]0"));
}

#[test]
fn a_script_joins_once_for_each_name_and_a_games_own_link_shows_its_room() {
    let (server, home) = (Server::start(&[]), home());
    let room = open(&server, json!({"secret": SECRET, "hints": true}));
    let play = |path: &str, more: &[&str], input: &str| {
        piped(&home, &[&["play", &format!("{}{path}", server.address)], more].concat(), input)
    };
    play(&room.path, &["--name", "Ann"], WRONG);
    play(&room.path, &["--name", "Ben"], "hint");
    let text = play(&room.path, &[], &format!("{SECRET}\nstandings"));
    assert_in_order(
        &text,
        &[
            "resumes the seat of Ann",
            "You win!",
            "of 2 players:\n  1. Ann (you): won in 2 guesses, ",
            "\n  Ben: 0 guesses, 1 hint",
        ],
    );
    assert_in_order(
        &play(&join(&room, "Cy").path, &[], "quit"),
        &["Standings: 1. Ann", "You lose! The code shows when"],
    );
}

#[cfg(unix)]
#[test]
fn a_host_runs_the_door_and_the_names_and_a_pupil_comes_back_by_pin_two_rounds_later() {
    let (server, homes) =
        (Server::start(&["--public-url", "http://class.example/"]), [home(), home()]);
    let args = ["play", "--room", "--lobby", "--server", &server.address, "--name", "Ann"];
    let host = Tty::start(&homes[0], &args);
    host.shows("players: http://class.example/#/room/").shows(" at http://class.example/join");
    let pin = host.screen().split("the PIN ").nth(1).unwrap()[..8].to_owned();
    let room = server.resource("rooms", &server.get(&format!("/pins/{pin}")).body["room_id"]);
    let by_pin = || {
        let args = ["play", &pin[..4], &pin[4..], "--server", &server.address, "--name", "Ben"];
        Tty::start(&homes[1], &args)
    };
    by_pin().shows("Ben (you)");
    join(&room, "Ben");
    host.shows("Ben #1, Ben #2").answer("wait", "remove Ben").shows("#0 Ann, #1 Ben #1");
    host.answer("wait", "Rename ben #1 Ben Levi").shows("Ben Levi, Ben");
    host.answer("wait", "remove Ben").shows("Remove Ben from the room?").answer("y/n", "n");
    host.answer("wait", "remove #2").answer("y/n", "y");
    host.answer("wait", "lock").shows("The door is shut.");
    room.get().has(json!({"open": false, "players": [{"name": "Ann"}, {"name": "Ben Levi"}]}));

    host.answer("wait", "close").answer("over", "next").answer("wait", "close");
    host.shows("Totals of 2 rounds:").answer("over", "next").is_typing("wait>");
    by_pin().shows("Ben Levi (you)");
    host.answer("wait", "unlock").shows("The door is open.");
}

#[test]
fn a_pin_needs_its_server_and_a_wrong_one_says_so() {
    let server = Server::start(&[]);
    assert!(refusal(&["play", "12345678"]).contains("a PIN needs --server"));
    assert!(refusal(&["play", "1234567", "--server", &server.address]).contains("eight digits"));
    assert!(refusal(&["play", "1234-5678", "--server", &server.address]).contains("has this PIN"));
}

#[cfg(unix)]
#[test]
fn two_terminals_of_one_user_keep_their_own_seats_in_the_next_round() {
    let (server, home) = (Server::start(&[]), home());
    let room = open(&server, json!({}));
    let link = format!("{}{}", server.address, room.path);
    let unnamed = Tty::start(&home, &["play", &link]);
    unnamed.is_typing("1/12>").press("\x04").shows("To come back");
    let ben = Tty::start(&home, &["play", &link, "--name", "Ben"]);
    ben.is_typing("1/12>");
    room.post("close", "").expect(200);
    room.post("next", json!({"keep_players": true})).expect(201);
    ben.shows("In the lobby: player #0, Ben (you)");
    Tty::start(&home, &["play", &link]).shows("In the lobby: player #0 (you), Ben");
}

#[test]
fn a_room_has_hints_only_if_its_host_asks() {
    let server = Server::start(&[]);
    let host = |more: &[&str]| {
        let args = [&["play", "--room", "--server", &server.address], more].concat();
        piped(&home(), &args, "help\nhint\nlock\nhelp\n")
    };
    assert!(host(&["--hints"]).contains("Hint: "));
    let text = host(&[]);
    assert!(!text.contains("Hint: "), "{text}");
    let lists = ["lock", "unlock"].map(|door| {
        format!("resign standings {door} rename remove handover hostlink close board help quit")
    });
    assert_eq!(helps_in(&text), lists);
}

#[test]
fn a_puzzle_room_tells_a_loser_nothing_of_its_code() {
    let server = Server::start(&[]);
    let room = open(&server, json!({"secret": SECRET, "puzzle": true}));
    let link = format!("{}{}", server.address, room.path);
    let text = piped(&home(), &["play", &link], "hint\ngggg\nresign\nanalysis\n");
    assert!(text.contains("hints off") && !text.contains(SECRET), "{text}");
}

#[test]
fn a_host_and_a_seat_go_on_from_another_computer_by_their_links() {
    let server = Server::start(&[]);
    let link_after = |text: &str, words: &str| {
        text.split(words).nth(1).unwrap().lines().next().unwrap().to_owned()
    };
    let (laptop, open) = (home(), ["play", "--room", "--own-codes", "--server", &server.address]);
    let text = piped(&laptop, &[&open[..], &["--length", "10"]].concat(), "hostlink\n");
    let (link, hosts) = (link_after(&text, "players: "), link_after(&text, "is the host: "));
    let old_phone = home();
    let text = piped(&old_phone, &["play", &link, "--name", "Ben"], "rrrrrrrrrr\n");
    assert!(text.contains("Each player has a code of their own."), "{text}");

    let tablet = home();
    let text = piped(&tablet, &["play", &format!("({hosts}).")], "handover Ben\n");
    let (new_phone, seat) = (home(), link_after(&text, "only with: "));
    let text = piped(&new_phone, &["play", &seat], "bbbbbbbbbb\n");
    assert_in_order(&text, &["seat of Ben", "red red red", "blue blue blue"]);
    let refused = finish(binary(&["play", &link]).env("HOME", old_phone.path()), b"");
    assert!(String::from_utf8(refused.stderr).unwrap().contains("handed your seat on"));

    let text = piped(&tablet, &["play", &link], "close\n");
    assert!(text.contains("Standings of 2 players") && !text.contains("The code was"), "{text}");
    assert!(piped(&new_phone, &["play", &link], "").contains("The code was"));
    assert!(refusal(&["play", &format!("{seat}0")]).contains("mistyped"));
}

#[test]
fn a_room_by_invitation_takes_only_a_seats_link() {
    let server = Server::start(&[]);
    let room = open(&server, json!({"invite_only": true}));
    room.post("players", json!({"name": "Ann", "token": "a+token/that=ends-so_"})).expect(201);
    let link = format!("http://{}/#/room/{}", server.address, room.id);
    let output = finish(binary(&["play", &link]).env("HOME", home().path()), b"");
    assert!(String::from_utf8(output.stderr).unwrap().contains("by invitation"));
    for token in ["a%2Btoken%2Fthat%3Dends-so_", "a+token/that=ends-so_."] {
        assert!(piped(&home(), &["play", &format!("{link}/seat/{token}")], "").contains("Ann"));
    }
}

#[test]
fn a_host_goes_on_from_the_round_before_a_deleted_one() {
    let (server, home) = (Server::start(&[]), home());
    let room = open(&server, json!({"token": "the-token-of-the-host"}));
    room.post("close", "").expect(200);
    let next = room.post("next", "").expect(201);
    room.client.send("DELETE", &format!("/rooms/{}", next["room"]["id"].as_str().unwrap()), "");
    let link = format!("{}/#/room/{}/host/the-token-of-the-host", server.address, room.id);
    assert!(piped(&home, &["play", &link], "next\n").contains("The next round: "));
}
