//! The replies to `requests.txt`, as a snapshot. A reply may gain fields. Any other change to the
//! snapshot breaks a promise, and needs its step in the changelog.
//!
//! A request is `METHOD PATH [[HEADER: VALUE]]… [BODY] [=> NAME]`. `NAME` stands from then on for the
//! new id in its reply. `INSTA_UPDATE=always cargo test released` rewrites the snapshot.

use crate::support::*;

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
            self.ids.retain(|(name, _)| name != new_name);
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
    let app = store.app_with(builder().daily_key("pinned"));
    let mut conversation = Conversation { server: Client::clone(&app), ids: Vec::new() };
    let exchange = |request| {
        let mut reply = conversation.reply_to(request);
        // It is for people, and may be reworded.
        reply["body"].as_object_mut().map(|body| body.remove("detail"));
        format!("{request}\n  {reply}\n")
    };
    let replies: String = include_str!("requests.txt").lines().map(exchange).collect();
    insta::assert_snapshot!("replies", replies);
}
