//! What the routes without a rate limit cost at the largest size that the rules allow.

use serde_json::json;

use crate::connection::{Connection, GUESS, field, fill, request};
use crate::percentile;
use crate::process::Process;

const REPEATS: usize = 100;
const TOKEN: &str = "the-token-of-the-host";

pub fn run() {
    let server = Process::server(&[]);
    let mut client = Connection::to(&server.address);
    let cases = largest_requests(&mut client);
    let mut games = fill(&server.address, 10_000, 0).into_iter().cycle();
    let mut cpu = |next: &mut dyn FnMut() -> String| {
        let before = server.cpu_seconds();
        for _ in 0..REPEATS {
            client.send(&next());
            assert!(client.reply().0 < 500);
        }
        server.cpu_seconds() - before
    };
    let mut guess =
        || request("POST", &format!("/games/{}/guesses", games.next().unwrap()), "", GUESS);
    for (name, asked) in cases {
        let ratios = [(); 5].map(|()| cpu(&mut || asked.clone()) / cpu(&mut guess));
        println!("{:6.1} times a guess: {name}", percentile(ratios, 50));
    }
}

fn largest_requests(client: &mut Connection) -> Vec<(&'static str, String)> {
    let colors: Vec<_> = ('a'..='p').map(|letter| letter.to_string().repeat(32)).collect();
    let [secret, wrong] = [0, 1].map(|color| json!(vec![&colors[color]; 10]));
    let rules = json!({"length": 10, "colors": colors, "max_guesses": 100, "feedback": "marks"});
    let (name, token) = ("🙂".repeat(64), format!("X-Bulpgia-Token: {TOKEN}\r\n"));
    let mut post = |path: &str, headers: &str, body: serde_json::Value| {
        client.send(&request("POST", path, headers, &body.to_string()));
        let (status, reply) = client.reply();
        assert!(status < 300, "{reply}");
        reply
    };
    let mut create =
        |kind: &str, body| format!("/{kind}/{}", field(&post(&format!("/{kind}"), "", body), "id"));
    let game = create("games", json!({"rules": rules, "secret": secret}));
    let duel = create("duels", json!({"rules": rules, "secret": secret, "token": TOKEN}));
    let room = create("rooms", json!({"rules": rules, "secret": secret, "max_players": 1000}));
    let guest = post(&format!("{duel}/players"), "", json!({"secret": secret}));
    let guest = format!("X-Bulpgia-Token: {}\r\n", field(&guest, "token"));
    for _ in 1..100 {
        for (path, token) in [(&game, ""), (&duel, &token), (&duel, &guest)] {
            post(&format!("{path}/guesses"), token, wrong.clone());
        }
    }
    (0..1000).for_each(|_| _ = post(&format!("{room}/players"), "", json!({"name": name})));

    let get = |path: &str| request("GET", path, "", "");
    let guess = |body: &str| request("POST", &format!("{game}/guesses"), "", body);
    let repeated = json!({"guess": wrong, "turn": 99}).to_string();
    let fields: Vec<_> = (0..6000).map(|number| format!(r#""{number:x}":0"#)).collect();
    let qr_code = get(&format!("{room}/qr.svg"));
    vec![
        ("a game of 99 guesses on 10×16", get(&game)),
        ("a guess in it", guess(&repeated)),
        ("a duel of 99 rounds", get(&duel)),
        ("a guess in it", request("POST", &format!("{duel}/guesses"), &token, &repeated)),
        ("a room of 1,000 long names", get(&room)),
        ("its results", get(&format!("{room}/results.csv"))),
        ("its QR code", qr_code.clone()),
        ("the same for the longest host", qr_code.replace("bench", &"h".repeat(253))),
        ("a guess of 32,000 words", guess(&"x ".repeat(32_000))),
        ("a guess of one word of 64 KB", guess(&"É".repeat(32_000))),
        ("a guess of 32,000 numbers", guess(&format!("[{}0.5]", "0,".repeat(32_000)))),
        ("a body of 6,000 fields", guess(&format!("{{{}}}", fields.join(",")))),
        ("a path of 30 KB", get(&"/games".repeat(5000))),
        ("the metrics", get("/metrics")),
        ("the spec", get("/openapi.yaml")),
        ("the viewer's script", get("/assets/swagger-ui-bundle.js")),
    ]
}
