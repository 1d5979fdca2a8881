//! The documents say what the server does.

use std::process::Command;

use crate::support::*;

/// Runs the `sh` blocks of a page that call curl, as they stand, and returns each JSON reply.
fn run_curl_blocks(page: &str, server: &Client) -> Vec<Value> {
    let blocks = page.split("```sh\n").skip(1).filter_map(|rest| rest.split("```").next());
    let script: String =
        blocks.filter(|block| block.contains("curl ") || block.starts_with("first_id")).collect();
    let script = script.replace("localhost:8080", &server.address);
    // A reader pastes the id of the first reply where the README says `<id>`.
    let (first, rest) =
        script.split_once('\n').filter(|_| script.contains("<id>")).unwrap_or((&script, ""));
    let folder = tempfile::TempDir::new().unwrap();
    let run = |script: &str| {
        let output = finish(
            Command::new("sh")
                .current_dir(&folder)
                .args(["-ec", script])
                .env("NO_PROXY", "*")
                .env("no_proxy", "*"),
            b"",
        );
        assert!(output.status.success(), "{output:?}");
        serde_json::Deserializer::from_slice(&output.stdout)
            .into_iter()
            .collect::<Result<Vec<Value>, _>>()
            .unwrap()
    };
    let mut replies = run(first);
    replies.extend(run(&rest.replace("<id>", replies[0]["id"].as_str().unwrap_or_default())));
    replies
}

#[test]
fn the_curl_lines_of_the_readme_play_a_game() {
    let replies = run_curl_blocks(include_str!("../../README.md"), &Server::start(&[]));
    assert_has(&replies[0], &json!({"status": "playing", "guesses_left": 12}));
    assert_has(&replies[1], &json!({"turn": 1, "guess": pegs("red blue green pink")}));
    // The secret is random, so once in 1,296 runs the first guess wins.
    let second = if replies[1]["status"] == "won" {
        json!({"code": "game_over"})
    } else {
        json!({"turn": 2, "guess": pegs("red blue green yellow")})
    };
    assert_has(&replies[2], &second);
}

#[test]
fn the_curl_lines_of_the_api_and_solver_pages_get_the_replies_that_are_shown() {
    let (api, solver) = (include_str!("../../docs/api.md"), include_str!("../../docs/solver.md"));
    let server = Server::start(&[]);
    let replies = run_curl_blocks(api, &server);
    assert_has(&replies[1], &json!({"turn": 1, "bul": 1, "pgia": 1, "guesses_left": 11}));
    for (page, reply) in [(api, &replies[2]), (solver, &run_curl_blocks(solver, &server)[0])] {
        let mut shown = page.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
        assert!(shown.any(|shown| shown == *reply), "{reply}");
    }
}

#[test]
fn the_curl_lines_of_the_duel_page_play_a_whole_duel() {
    let replies = run_curl_blocks(include_str!("../../docs/duels.md"), &Server::start(&[]));
    assert!(replies.iter().all(|reply| reply.get("code").is_none()), "{replies:?}");
    assert!(
        replies
            .iter()
            .any(|reply| reply["duel"]["reason"] == "cracked" && reply["duel"]["winner_seat"] == 0)
    );
    assert_eq!(replies.last().unwrap()["duel"]["round"], 1);
}

#[test]
fn the_curl_lines_of_the_room_page_run_a_challenge_a_class_and_a_race() {
    let replies = run_curl_blocks(include_str!("../../docs/rooms.md"), &Server::start(&[]));
    assert!(replies.iter().all(|reply| reply.get("code").is_none()), "{replies:?}");
    assert_has(
        &replies[2],
        &json!({"name": "Friend", "rank": 1, "guesses": [{"bul": 3}, {"bul": 4}]}),
    );
    assert_has(
        &replies[6],
        &json!({"status": "finished", "players": [{"name": "Pupil", "turns": 1}]}),
    );
    assert_has(&replies[7], &json!({"room": {"round": 2, "players": [{"name": "Pupil"}]}}));
    assert_has(&replies[10], &json!({"room": {"status": "waiting", "late_joins": false}}));
    assert_has(&replies[12], &json!({"player": 0, "name": "Dana"}));
}

#[test]
#[ignore = "needs python3"]
fn the_chat_bot_keeps_its_games_across_its_own_restarts() {
    let key = "the-key-of-the-operator";
    let server = Server::start(&["--private", "--api-key", key]);
    let say = |messages: &str| {
        let mut bot = Command::new("python3");
        bot.args([
            concat!(env!("CARGO_MANIFEST_DIR"), "/examples/chat_bot.py"),
            &format!("http://{}", server.address),
        ]);
        bot.envs([("BULPGIA_API_KEY", key), ("BOT_SECRET", "hush"), ("no_proxy", "*")]);
        let output = finish(&mut bot, messages.as_bytes());
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    };
    let first = say("#a ann guess r b g y\n");
    assert!(first.starts_with("ann: red blue green yellow: "), "{first}");
    assert_eq!(say("#a ben board\n"), first);
    assert!(say("#b ann board\n").starts_with("12 guesses left"));
    assert!(say("#b ann guess p p p p\n\n").contains("purple or pink"));
    assert!(say(&"#a ben guess r r r r\n".repeat(12)).contains("The game is "));
    assert!(say("#a ann new r r r r\n").starts_with("12 guesses left"));

    let own = say("#a ann race r b g y\n");
    assert_eq!(say("#a ann race\n"), own);
    assert!(say("#a ben race\n").starts_with("12 guesses left"));
    let link = say("#a ben link\n");
    let (room, token) = link.trim().split_once("#/room/").unwrap().1.split_once("/seat/").unwrap();
    let room = server.with_token(token).resource("rooms", &room.into());
    room.get().has(json!({"player": 1, "own_codes": true}));
    room.watched().post("players", "").fails(401, "unauthorized");
    let standings = say("#a ben standings\n");
    assert!(
        standings.contains(". ann: ") && standings.ends_with("-. ben: playing, turn 0\n"),
        "{standings}"
    );
    let week = say("#a ben week\n");
    assert!(week.starts_with("ann: ") && week.ends_with("ben: 0 points\n"), "{week}");
}

#[test]
fn the_unit_and_the_production_command_let_a_class_behind_one_address_play() {
    let page = include_str!("../../docs/production.md");
    let command = page.split("```sh\nbulpgia ").nth(1).unwrap().lines().next().unwrap();
    let mut by_hand = binary(&command.split(' ').collect::<Vec<_>>());
    let unit = include_str!("../../examples/bulpgia.service").replace("%S/bulpgia/", "");
    let lines = unit.lines().filter_map(|line| line.strip_prefix("Environment="));
    let mut by_systemd = binary(&[]);
    by_systemd.envs(lines.flat_map(|line| line.split(' ').filter_map(|pair| pair.split_once('='))));

    for command in [&mut by_hand, &mut by_systemd] {
        let server = Server::spawn(command.env("BULPGIA_LISTEN", "0").current_dir(data_home()));
        let school = server.with("x-forwarded-for", "203.0.113.7");
        let room = crate::rooms::open(&school, json!({"pin": true, "preset": "easy"}));
        let pin = format!("/pins/{}", room.get().body["pin"].as_str().unwrap());
        at_once(100, |pupil| {
            // The page starts a game for whoever opens it.
            school.game(json!({}));
            school.get(&pin).expect(200);
            let game = crate::rooms::join(&room, &pupil.to_string());
            game.events().event();
            game.resign();
        });
        room.post("close", "").expect(200);
        room.post("next", json!({"keep_players": true})).expect(201);
    }
}
