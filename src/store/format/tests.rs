//! Whatever play can produce comes back from its stored form unchanged.

use std::time::Duration;

use proptest::prelude::*;
use rand::SeedableRng;
use rand::rngs::StdRng;
use uuid::Uuid;

use super::{decode, decode_member, decode_room, encode, encode_member, encode_room};
use crate::arbitrary::{any_rules, pick, seeded};
use crate::game::duel::{Clock, Duel, Identity, Seat};
use crate::game::room::{Pin, Reveal, Room, RoomChange, RoomError, Settings};
use crate::game::{Game, Mode, Moment, Rules, Submission, TokenHash};
use crate::store::Address;
use crate::store::lifetimes::Lifetimes;
use crate::store::record::{Alias, Changeable, Record, State};

/// A kind of action, and a number to pick its code by.
fn any_actions() -> impl Strategy<Value = Vec<(u8, u64)>> {
    prop::collection::vec((0..12u8, prop_oneof![Just(0), any::<u64>()]), 0..12)
}

fn any_name() -> impl Strategy<Value = Option<String>> {
    prop::option::of("(?s).{0,8}")
}

/// The secret is the code that 0 picks.
fn any_game() -> impl Strategy<Value = Game> {
    let daily = Mode::Daily(jiff::civil::date(2026, 3, 1));
    let modes = vec![Mode::Random, Mode::Chosen, Mode::Seeded, daily, Mode::Copied, Mode::Evasive];
    let clues = prop::collection::vec(any::<u64>(), 0..2);
    (any_rules(), prop::sample::select(modes), clues).prop_map(|(rules, mode, clues)| {
        let game = Game::start(rules.clone(), pick(&rules, 0), mode);
        game.with_clues(clues.into_iter().map(|clue| pick(&rules, clue)))
    })
}

fn guess(rules: &Rules, code: u64) -> Submission {
    let by = code.is_multiple_of(3).then(|| code.to_string());
    Submission { at: Some(Moment::from_millis(code as i64 >> 23)), by, ..pick(rules, code).into() }
}

fn play(game: &mut Game, (kind, code): (u8, u64)) {
    match kind {
        0 => _ = game.resign(),
        1 | 2 if !game.is_over() => game.count_hint(),
        _ => _ = game.submit(&guess(game.rules(), code), None),
    }
}

fn assert_survives(state: State) {
    let record = Record::new(state, Moment::from_millis(1), Lifetimes::new(None, &Address::Memory));
    assert_eq!(decode(&encode(&record)), Ok(record));
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn a_game_survives(mut game in any_game(), actions in any_actions()) {
        for action in actions {
            play(&mut game, action);
            assert_survives(State::Game(game.clone()));
        }
    }

    #[test]
    fn an_alias_survives(target: u128, used_at: i64, until: Option<i64>) {
        assert_survives(State::Alias(Alias { target: Uuid::from_u128(target), used_at: used_at.into(), until: until.map(Into::into) }));
    }

    #[test]
    fn a_duel_survives(rules in any_rules(), name in any_name(), seconds: [Option<u32>; 2], actions in any_actions()) {
        let host = Seat::taken(Identity::Person { name, token: TokenHash([0; 32]) }, pick(&rules, 0));
        let clock = Clock { seconds_first_round: seconds[0], seconds_per_guess: seconds[1] };
        let start = Moment::from_millis(0);
        let mut duel = Duel::new(rules.clone(), clock, [host, Seat::Open], Uuid::max(), start);
        for (kind, code) in actions {
            match kind {
                0 => _ = duel.resign(0),
                1 => _ = duel.settle(Moment::NEVER),
                2 => duel = duel.rematch(pick(&rules, code), Uuid::max(), start).unwrap_or(duel),
                3..7 => _ = duel.join(None, TokenHash([kind % 2; 32]), pick(&rules, code), start),
                _ => _ = duel.submit(usize::from(kind % 2), &guess(&rules, code), None, start),
            }
            assert_survives(State::Duel(Box::new(duel.clone())));
        }
    }

    /// The result is of a game that an earlier room may have closed.
    #[test]
    fn a_room_and_its_members_survive(
        mut result in any_game(),
        name in any_name(),
        time_limit: Option<u32>,
        [round, earlier_points]: [u32; 2],
        [lobby, late_joins, hints, host_sees, at_finish, has_result, own_codes]: [bool; 7],
        actions in any_actions(),
    ) {
        let (title, host_name, reveal) = (name.clone(), name.clone(), [Reveal::AtClose, Reveal::AtFinish][usize::from(at_finish)]);
        let settings = Settings { title, host_name, lobby, late_joins, time_limit, max_players: 5, hints, reveal, host_sees, own_codes: own_codes && !has_result, invite_only: hints };
        let rng = &mut StdRng::seed_from_u64(round.into());
        let room = Room::new(settings, TokenHash([9; 32]), &result, Uuid::max(), Moment::from_millis(1));
        let mut part = RoomChange::without_member(Room { round, previous_id: hints.then(Uuid::nil), pin: time_limit.map(Pin), ..room });
        if has_result {
            actions.iter().take(2).for_each(|&action| play(&mut result, action));
            part = part.with_result(result.close(), Duration::from_millis(1234), rng);
        }
        for (&(kind, code), step) in actions.iter().zip(1..) {
            part.member.iter_mut().for_each(|member| member.earlier_points = earlier_points);
            let room = decode_room(&encode_room(&part.room)).unwrap();
            let member = part.member.as_ref().map(|member| decode_member(&encode_member(member, &room), &room).unwrap());
            prop_assert_eq!((&room, &member), (&part.room, &part.member));
            let mut act = |part: &mut RoomChange, now| match kind {
                0 => part.close(now),
                1 => part.lock(now),
                2 => part.publish_next(now),
                3 => part.delete_game(now),
                4 | 5 => part.start(now),
                _ if part.member.is_none() => part.join(name.clone(), TokenHash([kind; 32]), now, rng).map(drop),
                _ => part.play(now, |game| {
                    play(game, (kind - 6, code));
                    Ok::<_, RoomError>(())
                }),
            };
            let _ = part.apply(Moment::from_millis(step * 777), &mut act);
        }
    }
}
