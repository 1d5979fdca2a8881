use proptest::prelude::*;
use uuid::Uuid;

use super::{Clock, Duel, DuelError, Identity, Phase, Seat, TokenHash};
use crate::game::arbitrary::{pick, seeded};
use crate::game::{Moment, Move, Preset, Rules, Submission, Submitted};

#[derive(Clone, Debug)]
enum Action {
    Join { person: u8, secret: u64 },
    Guess { person: u8, code: u64, turn: Option<usize> },
    Resign { person: u8 },
    Cancel { person: u8 },
    Wait { millis: i64 },
}

fn any_action() -> impl Strategy<Value = Action> {
    prop_oneof![
        4 => (0..3u8, any::<u64>()).prop_map(|(person, secret)| Action::Join { person, secret }),
        24 => (0..3u8, any::<u64>(), prop::option::weighted(0.3, 0..5usize)).prop_map(|(person, code, turn)| Action::Guess { person, code, turn }),
        1 => (0..3u8).prop_map(|person| Action::Resign { person }),
        1 => (0..3u8).prop_map(|person| Action::Cancel { person }),
        4 => (0..1500i64).prop_map(|millis| Action::Wait { millis }),
    ]
}

fn token(person: u8) -> TokenHash {
    TokenHash([person; 32])
}

/// Acts as the service does, and returns whether the duel should have changed.
fn act(duel: &mut Duel, action: &Action, now: Moment) -> Result<bool, DuelError> {
    let is_on = duel.outcome().is_none();
    match *action {
        Action::Join { person, secret } => {
            let is_new = duel.seat_of(&token(person)).is_err();
            duel.join(None, token(person), pick(&duel.rules, secret), now).map(|_| is_new)
        }
        Action::Resign { person } => duel.resign(duel.seat_of(&token(person))?).map(|()| is_on),
        Action::Cancel { person } => duel.cancel(duel.seat_of(&token(person))?).map(|()| is_on),
        Action::Wait { .. } => Ok(false),
        Action::Guess { person, code, turn } => {
            let (seat, guess) = (duel.seat_of(&token(person))?, pick(&duel.rules, code));
            let mut submit =
                |turn| duel.submit(seat, &Submission { turn, ..guess.into() }, None, now);
            let Submitted::Played(played @ Move { replayed: false, .. }) = submit(turn)? else {
                return Ok(false);
            };
            let again = Submitted::Played(Move { replayed: true, ..played });
            assert_eq!(submit(Some(played.number)), Ok(again));
            Ok(true)
        }
    }
}

#[test]
fn debug_shows_no_secret() {
    let (rules, person) = (Rules::default(), Identity::Person { name: None, token: token(0) });
    let seats = [Seat::taken(person, rules.parse("y pi pu g").unwrap()), Seat::Open];
    assert!(
        !format!("{:?}", Duel::new(rules, Clock::default(), seats, Uuid::nil(), Moment::NEVER))
            .contains("5432")
    );
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn no_sequence_of_actions_breaks_a_duel(hard: bool, first: bool, later: bool, actions in prop::collection::vec(any_action(), 0..60)) {
        // A board so small that codes do fall.
        let rules = Rules::builder(Preset::Classic).length(2).color_count(3).max_guesses(4).hard(hard).build().unwrap();
        let host = Seat::taken(Identity::Person { name: None, token: token(0) }, pick(&rules, 5));
        let mut now = Moment::from_millis(0);
        let clock = Clock { seconds_first_round: first.then_some(2), seconds_per_guess: later.then_some(1) };
        let mut duel = Duel::new(rules, clock, [host, Seat::Open], Uuid::nil(), now);
        for action in &actions {
            if let Action::Wait { millis } = action {
                now = Moment::from_millis(now.millis() + millis);
            }
            let result_before = duel.outcome();
            duel.settle(now);
            let before = duel.clone();
            let changed = act(&mut duel, action, now).unwrap_or(false);

            prop_assert_eq!(changed, duel != before, "only an accepted, new action changes anything");
            prop_assert!(result_before.is_none() || result_before == duel.outcome(), "a result changed");
            prop_assert!(duel.deadline().is_none_or(|deadline| deadline > now && (first || duel.round > 1)));
            prop_assert!(duel.is_coherent());
            let guesses = [0, 1].map(|seat| duel.player(seat).map_or(0, |player| player.board.turns().len()));
            prop_assert!(guesses[0].abs_diff(guesses[1]) <= 1, "a player is two guesses ahead");
            if !matches!(duel.phase, Phase::Finished(_)) {
                for (seat, viewer) in [(0, None), (1, None), (0, Some(1)), (1, Some(0))] {
                    prop_assert_eq!(duel.visible_secret(seat, viewer), None);
                }
            }
        }
    }
}
