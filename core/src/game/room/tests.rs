use std::collections::HashMap;

use proptest::prelude::*;
use rand::SeedableRng;
use rand::rngs::StdRng;
use uuid::Uuid;

use super::{Member, Phase, Reveal, Room, RoomChange, RoomError, Roster, Settings, Viewer};
use crate::game::arbitrary::{pick, seeded};
use crate::game::{Code, Game, Mode, Moment, Preset, Rules, Status, TokenHash, secret};

fn room(lobby: bool, late_joins: bool, time_limit: Option<u32>) -> Room {
    let rules =
        Rules::builder(Preset::Classic).length(1).color_count(3).max_guesses(2).build().unwrap();
    let settings = Settings {
        title: None,
        host_name: None,
        lobby,
        late_joins: late_joins || !lobby,
        time_limit,
        max_players: 4,
        hints: true,
        reveal: Reveal::AtClose,
        host_sees: false,
        own_codes: false,
        invite_only: false,
    };
    let model = Game::new(rules.clone(), pick(&rules, 0)).unwrap();
    Room::new(settings, TokenHash([255; 32]), &model, Uuid::nil(), Moment::from_millis(0))
}

/// Keeps a room as a store does, with a place for each person.
struct Table(Room, [Option<Member>; 6]);

impl Table {
    fn update_room<T>(
        &mut self,
        person: usize,
        act: impl FnOnce(&mut RoomChange) -> Result<T, RoomError>,
    ) {
        let member = self.1[person].take();
        let before = RoomChange { room: self.0.clone(), member, is_barred: false };
        let mut part = before.clone();
        let kept = if act(&mut part).is_ok() { part } else { before };
        (self.0, self.1[person]) = (kept.room, kept.member);
    }

    fn join(&mut self, person: usize, now: Moment) {
        let rng = &mut StdRng::seed_from_u64(0);
        self.update_room(person, |part| part.join(None, TokenHash([person as u8; 32]), now, rng));
    }

    fn guess(&mut self, person: usize, code: u64, now: Moment) {
        self.update_room(person, |part| {
            part.play(now, |game| Ok(game.guess(pick(game.rules(), code))))
        });
    }

    fn roster(&self) -> Roster {
        let mut roster = Roster::new(self.0.clone());
        self.1.iter().flatten().for_each(|member| roster.put(member.clone()));
        roster
    }
}

#[test]
fn winners_rank_by_turns_then_hints_then_time_and_equals_share() {
    let mut table = Table(room(false, true, None), Default::default());
    table.0.settings.max_players = 6;
    let at = Moment::from_millis;
    (0..5).for_each(|person| table.join(person, at(0)));
    table.join(5, at(7000));
    table.guess(1, 1, at(100));
    table.update_room(2, |part| {
        part.play(at(100), |game| {
            game.count_hint();
            Ok(())
        })
    });
    for (person, millis) in [(1, 200), (2, 300), (3, 2000), (4, 1010), (5, 8090)] {
        table.guess(person, 0, at(millis));
    }
    let roster = table.roster();
    let order: Vec<_> =
        roster.standings().iter().map(|standing| (standing.player, standing.rank)).collect();
    assert_eq!(
        order,
        [(4, Some(1)), (5, Some(1)), (3, Some(3)), (2, Some(4)), (1, Some(5)), (0, None)]
    );
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn no_sequence_of_actions_breaks_a_room(
        lobby: bool,
        late_joins: bool,
        time_limit in prop::option::of(2..6u32),
        actions in prop::collection::vec((0..40u8, 0..6usize, 0..3u64), 0..60),
    ) {
        let mut table = Table(room(lobby, late_joins, time_limit), Default::default());
        for (&(action, person, code), step) in actions.iter().zip(0..) {
            let (before, now) = (table.roster(), Moment::from_millis(step * 100));
            table.0.settle(now);
            match action {
                0 => table.update_room(person, |part| part.close(now)),
                1..3 => table.update_room(person, |part| part.lock(now)),
                3..6 => table.update_room(person, |part| part.start(now)),
                6..8 => table.update_room(person, |part| part.remove(now)),
                8..10 => table.update_room(person, |part| part.delete_game(now)),
                10..20 => table.join(person, now),
                _ => table.guess(person, code, now),
            }
            let (room, after) = (&table.0, table.roster());
            let members = || table.1.iter().flatten();
            prop_assert!(usize::from(room.present) == members().count() && room.present <= 4);
            if before.room.phase() == Phase::Finished && !matches!(action, 6..8) {
                prop_assert_eq!(before.standings(), after.standings());
            }
            for standing in after.standings() {
                prop_assert_eq!(after.standing(standing.player), Some(standing));
            }
            let is_finished = room.phase() == Phase::Finished;
            prop_assert_eq!(after.visible_secret(Viewer { is_host: true, player: Some(0) }).is_some(), is_finished);
            for game in members().map(|member| room.game_of(member)) {
                prop_assert_eq!(game.secret().is_some(), is_finished || game.status() == Status::Won);
                prop_assert!(room.phase() != Phase::Waiting || game.turns().is_empty());
            }
        }
    }
}

/// How often each of its colors occurs.
fn pattern(code: Code) -> [usize; 4] {
    let mut counts =
        [0, 1, 2, 3].map(|color| code.pegs().iter().filter(|&&peg| peg == color).count());
    counts.sort_unstable();
    counts
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn own_codes_are_uniform_among_the_legal_ones_of_the_rooms_pattern(
        length in 1..=4usize, colors in 2..=4usize, repeats: bool, leading_zero: bool, seed: u64,
    ) {
        const DRAWS_OF_EACH: usize = 100;
        let rules = Rules::builder(Preset::Classic).length(length).color_count(colors);
        let rules = rules.repeats(repeats || length > colors).leading_zero(leading_zero).build().unwrap();
        let rng = &mut StdRng::seed_from_u64(seed);
        let code = secret::random(&rules, rng);
        let all = (0..rules.code_count()).map(|index| secret::numbered(&rules, index));
        let mut counts: HashMap<_, _> =
            all.filter(|&other| pattern(other) == pattern(code)).map(|other| (other, 0)).collect();

        let Room { settings, host, created_at: now, .. } = room(false, true, None);
        let model = Game::start(rules, code, Mode::Random);
        let room = Room::new(Settings { own_codes: true, ..settings }, host, &model, Uuid::nil(), now);
        for _ in 0..DRAWS_OF_EACH * counts.len() {
            let own = Member::new(&room, 0, None, None, now, rng).game.secret_to_store();
            *counts.get_mut(&own).expect("it is legal, and of the pattern") += 1;
        }
        // Pearson's chi-squared, within six standard deviations of its mean.
        let squares = counts.values().map(|&count: &usize| count.abs_diff(DRAWS_OF_EACH).pow(2));
        let (chi_squared, freedom) = (squares.sum::<usize>() as f64 / DRAWS_OF_EACH as f64, counts.len() as f64);
        prop_assert!(chi_squared < freedom + 6.0 * (2.0 * freedom).sqrt(), "{counts:?}");
    }
}
