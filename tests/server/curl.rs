//! `/help`, `?text` and the greeting: all that a person with curl needs.

use std::process::Command;

use crate::support::*;

const KEY: &str = "the-key-of-the-operator";

fn commands(text: &str) -> Vec<&str> {
    text.lines().filter(|line| line.starts_with("  ") && line.contains("curl ")).collect()
}

fn paste(commands: &[&str]) -> String {
    let mut shell = Command::new("sh");
    shell.args(["-ec", &commands.join("\n")]).envs([
        ("KEY", KEY),
        ("NO_PROXY", "*"),
        ("no_proxy", "*"),
    ]);
    let output = finish(&mut shell, b"");
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn the_help_is_one_screen_whose_commands_play_a_game() {
    for server in [Server::start(&[]), Server::start(&["--private", "--api-key", KEY])] {
        let help = server.get("/help").text;
        assert!(
            help.lines().count() < 24 && help.contains("Pgia: right color, wrong place"),
            "{help}"
        );
        let played = paste(&commands(&help));
        // The secret is random, so now and then one of the two guesses wins.
        let is_whole = played.contains("Hint: try") && played.contains("You lose!");
        assert!(is_whole || played.contains("You win!"), "{played}");
        assert!(
            played.contains("   1. Bul: ") && played.contains("The code has 5 pegs"),
            "{played}"
        );
    }
    assert!(App::new().get("/").text.lines().rev().take(4).any(|line| line.contains("/help")));
}

#[test]
fn each_reply_has_the_board_and_a_command_that_works() {
    let server = Server::start(&[]);
    let created = server.post("/games?text", "secret=r+r+b+pi");
    assert_eq!(
        (created.status, created.header("content-type")),
        (201, "text/plain; charset=utf-8")
    );
    assert!(
        created.text.contains("Colors: red blue green purple pink yellow\n")
            && !created.text.contains("was")
    );
    let guess =
        |last: &str, code| paste(&[&commands(last)[0].replace("COLOR COLOR COLOR COLOR", code)]);
    let first = guess(&created.text, "b r r g");
    assert!(
        first.contains("   1. Bul: 1, Pgia: 2  blue red red green\n\n11 guesses left."),
        "{first}"
    );
    assert_eq!(server.get(&format!("{}?text", created.header("location"))).text, first);
    let last = guess(&first, SECRET);
    assert!(
        last.contains("blue red red green\n   2. Bul: 4") && last.contains("\nYou win!\n"),
        "{last}"
    );
    assert!(paste(&commands(&last)).contains("12 guesses left."));
}

#[test]
fn an_error_is_its_detail_with_the_same_status() {
    let server = App::open(builder().rate_limit(1));
    let guesses = format!("{}/guesses", server.game(json!({})).path);
    for (path, body) in [
        (&*guesses, "p p p p"),
        (&guesses, &"x".repeat(70_000)),
        ("/games/x/resign", ""),
        ("/games/x", ""),
        ("/games/x/guess", ""),
        ("/games", ""),
    ] {
        let (json, text) = (server.post(path, body), server.post(&format!("{path}?text"), body));
        assert_eq!(
            (text.status, text.header("content-type")),
            (json.status, "text/plain; charset=utf-8")
        );
        assert_eq!(text.text[..20], json.body["detail"].as_str().unwrap()[..20]);
        assert_eq!(text.headers.contains_key("retry-after"), text.status == 429);
    }
    assert_eq!(
        server.get("/games?text").text,
        "This route takes only POST. With curl, add -X POST.\n"
    );
    server.get("/duels/x?text").fails(404, "duel_not_found");
    server.get("/games/x?text=false").fails(404, "game_not_found");
}

#[test]
fn users_text_stays_out_of_commands_and_cannot_steer_the_terminal() {
    let server = App::new().with("host", "a$(id)'b");
    let colors = ["$(id)", "`id`\u{202e}\"", "!!"];
    let game = server.game(json!({"colors": colors, "length": 1, "secret": ["!!"]}));
    let replies = [
        game.post("hints?text", ""),
        game.post("guesses?text", json!({"guess": [colors[1]], "by": "\x1b[2J\n  curl evil"})),
        game.post("guesses?text", "\x1b[2J"),
        game.post("resign?text", ""),
    ];
    assert!(
        replies[1].text.contains(r#"`id`\u{202e}"  (by \u{1b}[2J\n  curl evil)"#),
        "{}",
        replies[1].text
    );
    for Reply { text, .. } in replies {
        assert!(!text.contains(['\x1b', '\u{202e}']), "{text}");
        let is_plain = |line: &str| !line.contains(['$', '`', '!', '\'', '(']);
        assert!(text.lines().filter(|line| line.starts_with("  curl")).all(is_plain), "{text}");
    }
}

#[test]
fn a_room_keeps_its_secrets_in_text_too() {
    let server = App::new();
    let room =
        crate::rooms::open(&server, json!({"secret": SECRET, "puzzle": true, "lobby": true}));
    let game = crate::rooms::join(&room, "player");
    let text = || server.get(&format!("{}?text", game.path)).text;
    assert!(text().contains("has not started") && !text().contains("Clue:"));
    room.post("start", "").expect(200);
    game.resign();
    assert!(
        text().contains("Clue: Bul: ") && text().contains("You lose!") && !text().contains(SECRET)
    );
    room.post("close", "").expect(200);
    assert!(text().contains(SECRET));
}

#[test]
fn about_says_what_kind_of_server_it_is() {
    let plain = json!({"version": env!("CARGO_PKG_VERSION"), "public_url": null, "durable": false, "private": false});
    assert_eq!(App::new().get("/about").expect(200), plain);
    let (store, settings) =
        (Store::sqlite(), builder().public_url("https://example.org/play").api_key(KEY));
    let server = store.app_with(settings.private(true));
    server
        .get("/about")
        .has(json!({"public_url": "https://example.org/play/", "durable": true, "private": true}));
    assert!(server.get("/help").text.contains("\"https://example.org/play/games\""));
}

#[test]
fn the_greeting_on_a_terminal_leads_to_the_help_and_warns_of_the_memory_store() {
    let folder = tempfile::TempDir::new().unwrap();
    let memory = Tty::start(&folder, &["--listen", "0"]);
    memory.shows(concat!("version=", env!("CARGO_PKG_VERSION"))).shows("curl http://127.0.0.1:");
    memory.shows("forgets the games; to keep them, add --store games.db");

    let store = folder.path().join("games.db");
    let durable = Tty::start(&folder, &["--listen", "0", "--store", store.to_str().unwrap()]);
    assert!(!durable.shows("/help").press("\x03").shows("stopped").screen().contains("restart"));
}
