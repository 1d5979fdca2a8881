//! What must hold for any input. The targets in `fuzz/` call these; only they and tests compile them.

use crate::game::room::{RoomChange, RoomError, Roster};
use crate::game::{Feedback, Moment, Prepared, Preset, Rules, notation, secret, share_text};
use crate::http::{Body, Guess};
use crate::store::{State, format};

/// Two bytes pick the board. The rest is a body, after a line of color names if it has a newline.
pub fn code(bytes: &[u8]) {
    let [length, colors, text @ ..] = bytes else { return };
    let text = String::from_utf8_lossy(text);
    let preset = Preset::ALL[usize::from(length >> 6)];
    let board = Rules::builder(preset)
        .length(usize::from(length % 10) + 1)
        .color_count(usize::from(colors % 15) + 2);
    let (board, body) = match text.split_once('\n') {
        Some((names, body)) => (board.color_names(&names.split(' ').collect::<Vec<_>>()), body),
        None => (board, &*text),
    };
    let Ok(rules) = board.build() else { return };
    let body = Body(body.to_owned().into());
    let refusal = match Guess::read(&body, Moment::NEVER)
        .map(|sent| rules.read_guess(&sent.submission.guess))
    {
        Ok(Ok(code)) => {
            return assert_eq!(rules.parse(&rules.names(code).unwrap().join(" ")), Ok(code));
        }
        Ok(Err(cause)) => cause.to_string(),
        Err(problem) => problem.to_string(),
    };
    assert!(refusal.len() < 2500, "{refusal}");
}

/// A byte picks the length and the feedback, and the rest is a typed score.
pub fn score(bytes: &[u8]) {
    let [board, text @ ..] = bytes else { return };
    let rules = Rules::builder(Preset::Classic).length(usize::from(board % 10) + 1);
    let rules = rules.feedback(Feedback::ALL[usize::from(board % 3)]).build().unwrap();
    let read = |text: &str| notation::score::read(text, &rules);
    match read(&String::from_utf8_lossy(text)) {
        Ok(score) => assert_eq!(read(&score.to_string()), Ok(score)),
        Err(cause) => assert!(cause.to_string().len() < 600, "{cause}"),
    }
}

/// A record that is accepted can be written, read again and played on.
pub fn record(bytes: &[u8]) {
    room(bytes);
    let Ok(mut record) = format::decode(bytes) else { return };
    assert_eq!(format::decode(&format::encode(&record)).as_ref(), Ok(&record));
    let now = record.meta.changed_at;
    match &mut record.state {
        State::Game(game) => {
            game.submit(&secret::numbered(game.rules(), 0).into(), None).ok();
            share_text(game);
        }
        State::Alias(_) => {}
        State::Duel(duel) => {
            duel.settle(now);
            let code = secret::numbered(&duel.rules, 0);
            let reply = Prepared { turns: duel.round.saturating_sub(1), code };
            for seat in 0..2 {
                duel.submit(seat, &code.into(), Some(reply), now).ok();
            }
        }
    }
    assert!(
        format::decode(&format::encode(&record)).is_ok(),
        "play led to a record that cannot be read"
    );
}

/// The same for a room's head, with a member on each further line.
fn room(bytes: &[u8]) {
    let mut lines = bytes.split(|&byte| byte == b'\n');
    let Some(Ok(room)) = lines.next().map(format::decode_room) else { return };
    assert_eq!(format::decode_room(&format::encode_room(&room)).as_ref(), Ok(&room));
    let (now, mut roster) = (room.created_at, Roster::new(room.clone()));
    let members = lines.filter_map(|line| format::decode_member(line, &room).ok());
    for member in members.map(Some).chain([None]) {
        let mut part = RoomChange { member, ..RoomChange::without_member(room.clone()) };
        part.join(None, room.host, now, &mut rand::rng()).ok();
        let guess = secret::numbered(room.rules(), 0).into();
        part.play(now, |game| Ok::<_, RoomError>(game.submit(&guess, None))).ok();
        let room = format::decode_room(&format::encode_room(&part.room)).unwrap();
        if let Some(member) = part.member {
            roster
                .put(format::decode_member(&format::encode_member(&member, &room), &room).unwrap());
        }
    }
    assert_eq!(roster.standings().len(), roster.members().len());
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use crate::arbitrary::seeded;

    /// Each game and duel, and each room's head with its members.
    fn sample_records() -> Vec<String> {
        let samples = [
            include_str!("../tests/samples/format-1/redis-commands.json"),
            include_str!("../tests/samples/format-2/redis-commands.json"),
        ];
        let commands = samples.map(|text| serde_json::from_str::<Vec<Vec<String>>>(text).unwrap());
        let records = commands.concat().into_iter().map(|command| {
            let head = command.iter().filter(|value| value.starts_with('{')).map(String::as_str);
            let rest = command.iter().filter_map(|value| Some(value.split_once('\n')?.1));
            head.chain(rest).collect::<Vec<_>>().join("\n")
        });
        records.filter(|record| !record.is_empty()).collect()
    }

    proptest! {
        #![proptest_config(seeded(3000))]

        #[test]
        fn a_record_with_one_byte_changed_is_refused_or_playable(
            record in prop::sample::select(sample_records()),
            at: prop::sample::Index,
            byte in b'0'..=b'f',
        ) {
            let mut bytes = record.into_bytes();
            *at.get_mut(&mut bytes) = byte;
            super::record(&bytes);
        }

        #[test]
        fn any_line_is_a_score_or_a_short_error(length: u8, line in "(bul|cows|בול|ו|a |[0-4bwcgy:, +●🎯▫-]){0,8}") {
            super::score(&[&[length], line.as_bytes()].concat());
        }

        #[test]
        fn any_body_is_a_code_or_a_short_error(board: [u8; 2], body in r#"(a ab b\n)?(\{"guess":|\[|"|so: |<a>)?[rbgpa01", \]}]{0,14}"#) {
            super::code(&[&board, body.as_bytes()].concat());
        }
    }
}
