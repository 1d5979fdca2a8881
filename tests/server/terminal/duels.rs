use std::os::unix::fs::PermissionsExt;

use super::*;

#[cfg(unix)]
#[test]
fn two_terminals_play_a_duel_and_its_rematch() {
    let (server, homes) = (Server::start(&[]), [home(), home()]);
    let mut host =
        Tty::start(&homes[0], &["play", "--duel", "--server", &server.address, "--name", "Ann"]);
    let link = host.answer(ASKS_FOR_CODE, "pink pink pink blue").link();
    let join = || Tty::start(&homes[1], &["play", &link, "--name", "Ben"]);
    let guest = join();
    guest.answer(ASKS_FOR_CODE, "y y y").shows("this one has 3").answer(ASKS_FOR_CODE, "y y y g");
    guest.shows("Ann against you").is_typing("1/12>").press("\x1b[A");
    assert!(!host.has_sent("pink pink") && !guest.has_sent("y y y"), "a code was shown");

    // The other's move comes above a half-typed line, which goes on whole.
    host.is_typing("1/12>").press("yellow gr").is_typing("yellow gr");
    guest.answer("1/12", "r r r b");
    host.shows("Round 1, Ben: red red red blue  1 bul, 0 pgia\n 1/12> yellow gr");
    guest.answer("wait", "rrrr").shows("Wait for the other player");

    // A closed terminal loses nothing.
    drop(guest);
    host.press("een y y\r").shows("Round 1, you: yellow green yellow yellow  2 bul, 2 pgia");
    let mut guest = join();
    guest.shows("Round 1, you: red red red blue").answer("2/12", "rrrr");
    host.answer("2/12", "y y y g")
        .shows("You win!")
        .shows("The code of Ben was yellow yellow yellow green.");
    guest.shows("You lose!").answer("over", "rematch").answer(ASKS_FOR_CODE, "").is_typing("wait>");

    host.shows("A rematch is on offer").answer("over", "rematch").answer(ASKS_FOR_CODE, "");
    guest.is_typing("1/12>").press("\x04").shows("To come back");
    assert!(guest.exit().success());
    join().answer("1/12", "quit").answer("y/n", "y").shows("You gave up. You lose!");
    host.shows("The other player gave up. You win!").answer("over", "");
    assert!(host.exit().success());

    let mode = |path: &std::path::Path| path.metadata().unwrap().permissions().mode() & 0o777;
    let folder = homes[1].path().join(".local/state/bulpgia");
    let files: Vec<_> =
        folder.read_dir().unwrap().map(|file| mode(&file.unwrap().path())).collect();
    assert_eq!((mode(&folder), files), (0o700, vec![0o600; 2]));
}

#[cfg(unix)]
#[test]
fn the_clock_runs_in_the_prompt_and_a_name_stays_text() {
    let (server, home) = (Server::start(&[]), home());
    let host =
        server.duel(json!({"name": HOSTILE, "seconds_first_round": 600, "seconds_per_guess": 1}));
    let tty = Tty::start(&home, &["play", &format!("{}{}", server.address, host.path)]);
    tty.answer(ASKS_FOR_CODE, "").shows(r"Eve\u{1b}[2J").shows("1/12 ").press("r r");
    tty.until("a later time", |screen| screen.contains("1/12  9:5") && !screen.contains("9:59"));
    tty.is_typing("> r r").press(" r r\r").shows("Round 1, you: red red red red");
    host.guess(WRONG).expect(200);
    tty.until("the end", |screen| {
        screen.contains("Time ran out.") || screen.contains("has fallen")
    });
    assert!(!tty.has_sent("\x1b[2J") && !tty.has_sent("\x1b]0"));
}

#[test]
fn a_script_waits_for_each_round_and_a_third_may_watch() {
    let server = Server::start(&[]);
    let host = server.duel(json!({"name": "Ann", "secret": SECRET}));
    let link = format!("{}{}", server.address, host.path);
    let [played, watched] = std::thread::scope(|scope| {
        let watcher = scope.spawn(|| piped(&home(), &["play", &link, "--watch"], ""));
        let player = scope
            .spawn(|| piped(&home(), &["play", &link], format!("yyyy\nbbbb\n{SECRET}\nrrrr\n")));
        for round in 1..=2 {
            eventually("the script has guessed", || {
                host.get().expect(200)["players"][1]["guesses"]
                    .as_array()
                    .is_some_and(|rows| rows.len() == round)
            });
            host.guess(WRONG).expect(200);
        }
        [player, watcher].map(|thread| thread.join().unwrap())
    });
    assert_in_order(
        &played,
        &["Round 1, you: blue", "Round 1, Ann: green", "Round 2, you", "You win!"],
    );
    assert_in_order(&watched, &["Round 2, player 2: red red blue pink", "The winner is player 2."]);
}

#[test]
fn the_computer_duels_alike_with_and_without_a_server() {
    let (server, home) = (Server::start(&[]), home());
    let args = [
        "play",
        "--duel",
        "--computer",
        "simple",
        "--length",
        "6",
        "--repeats=false",
        "--guess-repeats",
    ];
    for more in [&[][..], &["--server", &server.address]] {
        let text = piped(&home, &[&args[..], more].concat(), "r b g pu pi y\ngggggg\n");
        let parts = [
            "you against the computer",
            "Round 1, the computer: red blue",
            "You lose!",
            "Your code was red blue",
        ];
        assert_in_order(&text, &parts);
    }
}

#[cfg(unix)]
#[test]
fn a_second_terminal_is_told_whose_seat_it_resumes() {
    let (server, home) = (Server::start(&[]), home());
    let host = Tty::start(&home, &["play", "--duel", "--server", &server.address, "--name", "Ann"]);
    let link = host.answer(ASKS_FOR_CODE, SECRET).link();
    let text = piped(&home, &["play", &link], "");
    assert_in_order(&text, &["resumes the seat of Ann", "--name with a new name"]);
    assert!(!text.contains(SECRET), "{text}");
    let text = piped(&home, &["play", &link, "--name", "Ben"], "yyyy\n");
    assert!(text.contains("Ann against you") && !text.contains("resumes"), "{text}");
    let text = piped(&home, &["play", &link, "--name", "ben"], "");
    assert_in_order(&text, &["resumes the seat of Ann", "If that is not you"]);
}

#[test]
fn a_script_that_runs_twice_does_not_guess_its_own_code() {
    let (server, home) = (Server::start(&[]), home());
    let host = server.duel(json!({"secret": SECRET}));
    let link = format!("{}{}", server.address, host.path);
    piped(&home, &["play", &link], "yggpi\n");
    let text = piped(&home, &["play", &link], "yggpi\n");
    host.get().has(json!({"players": [{}, {"guesses": []}]}));
    assert!(text.contains("your own code") && !text.contains("yellow green"), "{text}");

    piped(&home, &["play", &link], "yggpi\nyggpi\n");
    let played = json!([{"guess": pegs("yellow green green pink")}]);
    host.get().has(json!({"players": [{}, {"guesses": played}]}));
}

#[test]
fn leaving_after_cracking_the_code_gives_nothing_up() {
    let server = Server::start(&[]);
    for (leave, reply, winner) in [("quit", WRONG, json!(1)), ("resign", "y y y y", json!(null))] {
        let host = server.duel(json!({"secret": SECRET}));
        let link = format!("{}{}", server.address, host.path);
        let text = piped(&home(), &["play", &link], format!("yyyy\n{SECRET}\n{leave}\n"));
        assert!(text.contains("You have cracked") && !text.contains("You lose"), "{text}");
        host.guess(reply).has(json!({"duel": {"reason": "cracked", "winner_seat": winner}}));
    }
}
