//! What an earlier release answered, it still answers. A reply may gain fields, and an error's
//! `detail` may be reworded. Nothing else may change.
//!
//! A transcript has a request on each line, `METHOD PATH [[HEADER: VALUE]]… [BODY] [=> NAME]`, and
//! under it the reply. `NAME` stands from then on for the new id in that reply. Transcripts never
//! change. To pin a new release, list requests in a new one, and run this with `RECORD_WITH` set
//! to that release's binary: it fills in the missing replies.

use std::process::Command;

use crate::support::*;

const FLAGS: [&str; 4] = ["--listen", "127.0.0.1:0", "--daily-key", "pinned"];
const HEADERS: [&str; 14] = [
    "content-type",
    "cache-control",
    "location",
    "allow",
    "www-authenticate",
    "x-content-type-options",
    "access-control-allow-origin",
    "access-control-allow-methods",
    "access-control-expose-headers",
    "access-control-max-age",
    "content-disposition",
    "referrer-policy",
    "retry-after",
    "x-accel-buffering",
];
/// Their replies were changed on purpose.
const CHANGED: &[&str] = &[
    "POST /games/<game>/guesses guess=red+blue",
    "POST /games length=5&hard=true",
    "GET /duels/<offer>/events",
];
const IDS: [&str; 2] =
    ["ffffffff-ffff-ffff-ffff-ffffffffffff", "wffffffffffffffffffffffffffffffff"];
const TIMES: [&str; 4] = [
    "ffff-ff-ffTff:ff:ffZ",
    "ffff-ff-ffTff:ff:ff.fZ",
    "ffff-ff-ffTff:ff:ff.ffZ",
    "ffff-ff-ffTff:ff:ff.fffZ",
];

on_stores!(every_released_reply_is_still_given);

struct Conversation {
    server: Client,
    /// Each name, and the id that it stands for.
    ids: Vec<(String, String)>,
}

impl Conversation {
    fn reply_to(&mut self, line: &str) -> Value {
        let (request, name) = line.split_once(" => ").unwrap_or((line, ""));
        let request =
            self.ids.iter().fold(request.to_owned(), |text, (name, id)| text.replace(name, id));
        let (method, rest) = request.split_once(' ').unwrap();
        let (path, mut body) = rest.split_once(' ').unwrap_or((rest, ""));
        let mut client = self.server.clone();
        while let Some((header, rest)) = body.strip_prefix("[[").and_then(|b| b.split_once("]]")) {
            let (name, value) = header.split_once(": ").unwrap();
            client = client.with(name, value);
            body = rest.trim_start();
        }
        let reply = client.send(method, path, body);
        let sent = HEADERS.into_iter().filter(|name| reply.headers.contains_key(*name));
        let headers: serde_json::Map<_, _> =
            sent.map(|name| (name.to_owned(), reply.header(name).into())).collect();
        let body = match reply.text.split_once("\ndata: ") {
            Some((id, data)) => json!([id, serde_json::from_str::<Value>(data).unwrap()]),
            None => reply.body,
        };
        let whole = json!({"status": reply.status, "headers": headers, "body": body});
        self.without_ids_and_times(whole.to_string(), name)
    }

    fn without_ids_and_times(&mut self, text: String, new_name: &str) -> Value {
        let mut text = self.ids.iter().fold(text, |text, (name, id)| text.replace(id, name));
        let new_id = IDS.iter().find_map(|shape| find_shape(&text, shape));
        if let Some(id) = new_id.filter(|_| !new_name.is_empty()) {
            text = text.replace(&id, new_name);
            self.ids.push((new_name.to_owned(), id));
        }
        while let Some(time) = TIMES.iter().find_map(|shape| find_shape(&text, shape)) {
            text = text.replace(&time, "<time>");
        }
        let mut reply = serde_json::from_str(&text).unwrap();
        mask_durations(&mut reply);
        reply
    }
}

fn mask_durations(value: &mut Value) {
    if let Some(seconds) = value.get_mut("seconds_taken").filter(|seconds| seconds.is_number()) {
        *seconds = "<seconds>".into();
    }
    match value {
        Value::Array(items) => items.iter_mut().for_each(mask_durations),
        Value::Object(fields) => fields.values_mut().for_each(mask_durations),
        _ => {}
    }
}

/// The first piece of `text` that is like `shape`, where `f` is any hex digit.
fn find_shape(text: &str, shape: &str) -> Option<String> {
    let fits = |(&byte, wanted): (&u8, u8)| {
        if wanted == b'f' { byte.is_ascii_hexdigit() } else { byte == wanted }
    };
    let mut pieces = text.as_bytes().windows(shape.len());
    let found = pieces.find(|piece| piece.iter().zip(shape.bytes()).all(fits))?;
    String::from_utf8(found.to_vec()).ok()
}

fn every_released_reply_is_still_given(store: &Store) {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/replies");
    let mut checked = 0;
    for file in std::fs::read_dir(folder).unwrap() {
        let (path, recorder) = (file.unwrap().path(), std::env::var_os("RECORD_WITH"));
        let recorder = recorder.filter(|_| matches!(store, Store::Memory));
        let recording =
            recorder.as_ref().map(|binary| Server::spawn(Command::new(binary).args(FLAGS)));
        let app = store.app_with(builder().daily_key("pinned"));
        let server = recording.as_deref().unwrap_or(&app).clone();
        let mut conversation = Conversation { server, ids: Vec::new() };
        let (transcript, mut rewritten) = (std::fs::read_to_string(&path).unwrap(), String::new());
        let mut lines = transcript.lines().peekable();
        while let Some(request) = lines.next() {
            let reply = conversation.reply_to(request);
            let pinned: Value = match lines.next_if(|line| line.starts_with("  ")) {
                Some(pinned) => serde_json::from_str(pinned).unwrap(),
                None if recorder.is_some() => reply.clone(),
                None => panic!("no reply is recorded for {request}"),
            };
            println!("{request}");
            let mut promised = pinned.clone();
            if let Some(body) = promised["body"].as_object_mut() {
                body.remove("detail");
                // A request may gain fields too.
                if body.get("reason").is_some_and(|reason| reason == "unknown_field") {
                    let (then, now) = (body.remove("allowed").unwrap(), &reply["body"]["allowed"]);
                    assert!(
                        then.as_array()
                            .unwrap()
                            .iter()
                            .all(|field| now.as_array().unwrap().contains(field))
                    );
                }
            }
            if !CHANGED.contains(&request) {
                assert_has(&reply, &promised);
            }
            let secrets_in = |reply: &Value| reply.to_string().matches("\"secret\":").count();
            assert!(secrets_in(&reply) <= secrets_in(&pinned), "a secret shows that did not");
            rewritten += &format!("{request}\n  {pinned}\n");
            checked += 1;
        }
        if recorder.is_some() {
            std::fs::write(path, rewritten).unwrap();
        }
    }
    assert!(checked > 300);
}
