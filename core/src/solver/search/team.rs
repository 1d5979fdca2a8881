//! The exact search on all cores, with the result that it has on one.
//!
//! At a large node the most promising guess is tried first, since its cost prunes the others. Idle
//! threads then take those in turn. All threads share one memory of nodes.

use hashbrown::HashMap;
use parking_lot::Mutex;
use rayon::prelude::*;

use super::contest::Contest;
use super::{EVERY_GUESS, Helpers, Known, Plan, Search};
use crate::solver::budget::{Budget, Exhausted};
use crate::solver::position::SearchState;

const SHARDS: usize = 256;
/// As many as a table of 131,072 places holds, which bounds all shards together at 1.7 GB.
const MOST_IN_SHARD: usize = 114_688;

/// What a proof tells of itself as it goes.
pub enum Progress {
    /// A guess was tried in some large position.
    Step,
    /// One of the openings was tried, and this is the least total so far.
    Opening(u32),
}

struct Team<'a> {
    position: &'a SearchState,
    shards: Vec<Mutex<HashMap<u128, Known>>>,
    progress: &'a (dyn Fn(Progress) + Sync),
}

/// The optimal plan, however long it takes.
pub fn prove(
    position: &SearchState,
    progress: &(dyn Fn(Progress) + Sync),
) -> Result<Plan, Exhausted> {
    let team = Team { position, shards: (0..SHARDS).map(|_| Mutex::default()).collect(), progress };
    rayon::scope(|_| team.member(&mut Budget::unlimited()).run())
}

impl Team<'_> {
    fn member<'a>(&'a self, budget: &'a mut Budget) -> Search<'a> {
        Search { helpers: Some(self), ..Search::new(self.position, EVERY_GUESS, budget) }
    }

    fn shard(&self, key: u128) -> &Mutex<HashMap<u128, Known>> {
        &self.shards[key as usize % SHARDS]
    }

    /// Returns whether there was a guess left to try.
    fn try_next(&self, contest: &Mutex<Contest<'_>>) -> Result<bool, Exhausted> {
        let mut budget = Budget::unlimited();
        let mut search = self.member(&mut budget);
        let Some(mut entry) = contest.lock().next(&mut search)? else { return Ok(false) };
        let cost = search.try_guess(&mut entry)?;
        let mut contest = contest.lock();
        contest.judge(&entry, cost);
        let is_opening = entry.node.candidates.len() == self.position.candidates.len();
        (self.progress)(match is_opening {
            true => Progress::Opening(contest.result().floor),
            false => Progress::Step,
        });
        Ok(true)
    }
}

impl Helpers for Team<'_> {
    fn recall(&self, key: u128) -> Option<Known> {
        self.shard(key).lock().get(&key).copied()
    }

    fn remember(&self, key: u128, known: Known) {
        let mut shard = self.shard(key).lock();
        if shard.len() >= MOST_IN_SHARD {
            forget_smaller_half(&mut shard);
        }
        // Another thread may have learned more in the meantime.
        let kept = shard.entry(key).or_insert(known);
        if kept.guess.is_none() && (known.guess.is_some() || known.floor > kept.floor) {
            *kept = known;
        }
    }

    fn finish(&self, contest: Contest<'_>) -> Result<Known, Exhausted> {
        let contest = Mutex::new(contest);
        if self.try_next(&contest)? {
            (0..rayon::current_num_threads()).into_par_iter().with_max_len(1).try_for_each(
                |_| {
                    while self.try_next(&contest)? {}
                    Ok(())
                },
            )?;
        }
        Ok(contest.into_inner().result())
    }
}

/// Small nodes are the quickest to work out again.
fn forget_smaller_half(shard: &mut HashMap<u128, Known>) {
    let mut nodes: Vec<_> = shard.drain().collect();
    let half = nodes.len() / 2;
    nodes.select_nth_unstable_by_key(half, |(_, known)| known.floor);
    shard.extend(nodes.drain(half..));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Feedback, Preset, Rules};

    #[test]
    fn any_number_of_threads_finds_the_plan_of_a_lone_search() {
        let board =
            |length, colors| Rules::builder(Preset::Classic).length(length).color_count(colors);
        let boards = [
            board(4, 6),
            board(3, 8),
            board(4, 5).hard(true),
            board(4, 5).feedback(Feedback::Marks),
            board(4, 6).repeats(false).guess_repeats(true).hard(true),
        ];
        for rules in boards.map(|rules| rules.build().unwrap()) {
            let position = SearchState::new(&rules, &[]).unwrap();
            let alone = Search::new(&position, EVERY_GUESS, &mut Budget::unlimited()).run();
            for threads in [1, 2, 7] {
                let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
                assert_eq!(pool.install(|| prove(&position, &|_| {})), alone, "{rules:?}");
            }
        }
    }

    #[test]
    fn a_full_memory_keeps_its_largest_nodes() {
        let node = |floor: u32| (u128::from(floor), Known { floor, fanout: 0, guess: None });
        let mut shard = (0..100).map(node).collect();
        forget_smaller_half(&mut shard);
        assert_eq!((shard.len(), shard.keys().min()), (50, Some(&50)));
    }
}
