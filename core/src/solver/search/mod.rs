//! Branch and bound for the fewest guesses, summed over all candidates: their *cost*.
//!
//! A guess costs one for each candidate, plus the cost of each part that it leaves. Each part has
//! a *floor*, a lower bound that is raised in ever dearer steps (its size, its best single guess,
//! a search of its own), and a guess is dropped as soon as its floors reach the best cost known.

mod contest;
mod forecast;
pub mod team;

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;
use std::sync::Arc;

use contest::{Contest, Entry};
use forecast::Forecast;
use hashbrown::HashMap;

use super::budget::{Budget, Exhausted};
use super::kernel::{Candidate, Columns};
use super::mix::{code_number, fingerprint, turn_number};
use super::position::{Narrowing, SearchState};
use super::rank::{excess, fanouts, floor_by_size, uncertainty};
use super::split::collisions;
use super::symmetry::Symmetry;
use crate::game::{Code, Feedback, Outcome, Turn};

/// A width that tries every guess, which makes the search exact.
pub const EVERY_GUESS: usize = usize::MAX;
/// Up to this many candidates, trying each as the guess is quicker than a pass over all guesses.
const FEW: usize = 9;
/// From this many candidates on, a node takes long enough to share among threads.
const WORTH_SHARING: usize = 48;

/// The best guess found, and the cost of playing on from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Plan {
    pub guess: Code,
    pub cost: u32,
}

#[derive(Clone, Copy)]
struct Known {
    floor: u32,
    /// The most scores, the winning one aside, that any guess gets here or further down.
    fanout: u16,
    /// A guess that costs exactly `floor`, once there is one.
    guess: Option<Code>,
}

#[derive(Clone, Copy)]
struct Node<'a> {
    candidates: &'a [Candidate],
    guesses: &'a Columns,
    /// Names the candidates, and the history too where the legal guesses depend on it.
    key: u128,
    history: u128,
}

struct Part {
    outcome: Outcome,
    turn: Turn,
    range: Range<usize>,
    key: u128,
    history: u128,
    known: Known,
}

/// Guesses worth trying as (uncertainty, index, floor), the most promising on top.
type Options = BinaryHeap<Reverse<(u32, u16, u16)>>;

/// Other threads that take part in a search, and what they all know.
trait Helpers: Sync {
    fn recall(&self, key: u128) -> Option<Known>;
    fn remember(&self, key: u128, known: Known);
    /// Tries all that is left of `contest`, and returns its result.
    fn finish(&self, contest: Contest<'_>) -> Result<Known, Exhausted>;
}

pub struct Search<'a> {
    position: &'a SearchState,
    /// How many guesses to try at each node. Anything less than every guess is a look-ahead.
    width: usize,
    budget: &'a mut Budget,
    memo: HashMap<u128, Known>,
    /// With these, their memory stands in for `memo`.
    helpers: Option<&'a dyn Helpers>,
    /// For the first node alone, which takes it.
    forecast: Option<Forecast>,
}

impl<'a> Search<'a> {
    pub fn new(position: &'a SearchState, width: usize, budget: &'a mut Budget) -> Self {
        Self { position, width, budget, memo: HashMap::new(), helpers: None, forecast: None }
    }

    /// Gives up as soon as its pace shows that the budget will not last.
    pub fn giving_up_early(self) -> Self {
        Self { forecast: Some(Forecast::new(self.budget.left())), ..self }
    }

    pub fn run(mut self) -> Result<Plan, Exhausted> {
        let SearchState { candidates, guesses, symmetry, .. } = self.position;
        let mut guesses = Arc::clone(guesses);
        if candidates.len() > FEW {
            self.budget.spend(8 * guesses.codes().len() as u64)?;
            guesses = self.position.useful_guesses();
        }
        let node = Node { candidates, guesses: &guesses, key: key_of(candidates), history: 0 };
        let surveyed = self.survey(node, guesses.score_count() as u16 - 1)?;
        let known = self.solve(node, surveyed, symmetry, u32::MAX)?;
        Ok(Plan { guess: known.guess.unwrap_or(candidates[0].code), cost: known.floor })
    }

    fn recall(&self, key: u128) -> Option<Known> {
        self.helpers.map_or_else(|| self.memo.get(&key).copied(), |helpers| helpers.recall(key))
    }

    fn remember(&mut self, key: u128, known: Known) {
        match self.helpers {
            Some(helpers) => helpers.remember(key, known),
            None => drop(self.memo.insert(key, known)),
        }
    }

    /// A first look at a node: the floor of its best single guess, which often settles it.
    fn survey(&mut self, node: Node<'_>, fanout: u16) -> Result<Known, Exhausted> {
        let (size, feedback) = (node.candidates.len(), node.guesses.feedback());
        if size <= FEW {
            self.budget.spend((6 * size * size) as u64)?;
            if let Some(settled) = settle_by_candidate(feedback, node.candidates) {
                return Ok(settled);
            }
        }
        self.budget.spend(node.guesses.partition_steps(size))?;
        let (mut least, mut widest) = ((u16::MAX, node.candidates[0].code), 0);
        node.guesses.partition(
            node.candidates,
            #[inline(always)]
            |_, codes, sizes| {
                let excess = excess(sizes, fanout);
                if excess.iter().fold(u16::MAX, |least, &excess| least.min(excess)) < least.0 {
                    least = excess.into_iter().zip(codes.iter().copied()).fold(least, Ord::min);
                }
                widest = fanouts(sizes)[..codes.len()]
                    .iter()
                    .fold(widest, |widest, &fanout| widest.max(fanout));
            },
        );
        // With one collision at most, no part has over two codes, and the floor is the cost.
        let settled =
            collisions(feedback, least.1, node.candidates.iter().map(|candidate| candidate.code))
                <= 1;
        let floor = (2 * size as u32 - 1 + u32::from(least.0)).max(floor_by_size(size, widest));
        let known = Known { floor, fanout: widest, guess: settled.then_some(least.1) };
        self.remember(node.key, known);
        Ok(known)
    }

    /// The node's cost and guess if it costs less than `limit`, else a floor of at least `limit`.
    fn solve(
        &mut self,
        node: Node<'_>,
        known: Known,
        symmetry: &Symmetry,
        limit: u32,
    ) -> Result<Known, Exhausted> {
        if known.guess.is_some() || known.floor >= limit {
            return Ok(known);
        }
        let mut contest = Contest::new(self, node, known, symmetry, limit)?;
        let known = match self.helpers {
            Some(helpers) if node.candidates.len() >= WORTH_SHARING => helpers.finish(contest)?,
            _ => {
                let mut forecast = self.forecast.take();
                while let Some(mut entry) = contest.next(self)? {
                    let cost = self.try_guess(&mut entry)?;
                    contest.judge(&entry, cost);
                    if let Some(forecast) = &mut forecast {
                        forecast.check(self.budget.left(), contest.guesses_left())?;
                    }
                }
                contest.result()
            }
        };
        self.remember(node.key, known);
        Ok(known)
    }

    /// The guesses that might cost less than `limit`, and the lowest floor among the others.
    fn options(
        &mut self,
        node: Node<'_>,
        fanout: u16,
        limit: u32,
    ) -> Result<(Options, u32), Exhausted> {
        let size = node.candidates.len();
        let least_cost = 2 * size as u32 - 1;
        self.budget.spend(node.guesses.partition_steps(size))?;
        let (mut options, mut floor) = (Vec::new(), u32::MAX);
        node.guesses.partition(
            node.candidates,
            #[inline(always)]
            |first, codes, sizes| {
                let excess = excess(sizes, fanout);
                let lowest = least_cost
                    + u32::from(excess.iter().fold(u16::MAX, |least, &excess| least.min(excess)));
                if lowest >= limit {
                    floor = floor.min(lowest);
                    return;
                }
                let (uncertainty, fanouts) = (uncertainty(sizes, size), fanouts(sizes));
                for lane in 0..codes.len() {
                    let cost = least_cost + u32::from(excess[lane]);
                    if cost >= limit {
                        floor = floor.min(cost);
                    } else if fanouts[lane] + sizes[0][lane] > 1 {
                        options.push(Reverse((
                            uncertainty[lane],
                            (first + lane) as u16,
                            excess[lane],
                        )));
                    }
                }
            },
        );
        self.budget.spend(15 * options.len() as u64)?;
        Ok((options.into(), floor))
    }

    /// The candidates sorted by their score for `guess`, and the parts that do not win.
    fn split(
        &mut self,
        node: Node<'_>,
        guess: Code,
        fanout: u16,
    ) -> Result<(Vec<Candidate>, Vec<Part>), Exhausted> {
        self.budget.spend(200 + 25 * node.candidates.len() as u64)?;
        let others =
            node.candidates.iter().enumerate().filter(|(_, candidate)| candidate.code != guess);
        let feedback = node.guesses.feedback();
        let mut scored: Vec<(Outcome, u16)> = others
            .map(|(index, candidate)| (feedback.outcome(candidate.code, guess), index as u16))
            .collect();
        scored
            .sort_unstable_by_key(|&(outcome, index)| u32::from(outcome) << 16 | u32::from(index));
        let sorted: Vec<Candidate> =
            scored.iter().map(|&(_, index)| node.candidates[usize::from(index)]).collect();
        let mut parts: Vec<Part> = Vec::with_capacity(fanout.into());
        for run in scored.chunk_by(|a, b| a.0 == b.0) {
            let start = parts.last().map_or(0, |part| part.range.end);
            let (outcome, range) = (run[0].0, start..start + run.len());
            let turn = feedback.turn(sorted[start].code, guess);
            let history = match self.position.narrowing {
                Narrowing::ToFitting => node.history.wrapping_add(fingerprint(turn_number(&turn))),
                Narrowing::None | Narrowing::ToCandidates => 0,
            };
            let key = key_of(&sorted[range.clone()]).wrapping_add(history);
            let obvious = (run.len() <= 2).then_some(sorted[start].code);
            let known = Known { floor: floor_by_size(run.len(), fanout), fanout, guess: obvious };
            parts.push(Part { outcome, turn, range, key, history, known });
        }
        Ok((sorted, parts))
    }

    /// The cost of the entry's guess if it is below its limit, else a floor of at least that.
    fn try_guess(&mut self, entry: &mut Entry<'_>) -> Result<u32, Exhausted> {
        let &mut Entry { node, guess, ref sorted, ref mut parts, symmetry, limit, .. } = entry;
        let mut cost =
            node.candidates.len() as u32 + parts.iter().map(|part| part.known.floor).sum::<u32>();
        parts.retain(|part| part.known.guess.is_none());
        parts.sort_unstable_by_key(|part| (Reverse(part.range.len()), part.outcome));

        // What is remembered is free, so it all counts before anything is worked out.
        let mut unseen = Vec::with_capacity(parts.len());
        for part in parts.iter_mut() {
            match self.recall(part.key) {
                Some(known) => part.learn(known, &mut cost),
                None => unseen.push(part),
            }
        }
        // Large parts raise the floor most, so they are surveyed first.
        for part in unseen {
            if cost >= limit {
                return Ok(cost);
            }
            let narrowed = self.narrow(node, part, sorted)?;
            let child = part.node(sorted, narrowed.as_ref().unwrap_or(node.guesses));
            part.learn(self.survey(child, part.known.fanout)?, &mut cost);
        }
        // Small parts are solved first, which leaves the dear ones a tighter limit.
        let symmetry = symmetry.after(guess);
        for part in parts.iter_mut().rev().filter(|part| part.known.guess.is_none()) {
            if cost >= limit {
                break;
            }
            let narrowed = self.narrow(node, part, sorted)?;
            let child = part.node(sorted, narrowed.as_ref().unwrap_or(node.guesses));
            let allowed = limit - (cost - part.known.floor);
            let marked = (node.guesses.feedback() == Feedback::Marks)
                .then(|| symmetry.clone().keeping(part.turn.score()));
            part.learn(
                self.solve(child, part.known, marked.as_ref().unwrap_or(&symmetry), allowed)?,
                &mut cost,
            );
        }
        Ok(cost)
    }

    /// In hard mode, the guesses that stay legal in `part`.
    fn narrow(
        &mut self,
        node: Node<'_>,
        part: &Part,
        sorted: &[Candidate],
    ) -> Result<Option<Columns>, Exhausted> {
        let codes: Vec<Code> = match self.position.narrowing {
            Narrowing::None => return Ok(None),
            Narrowing::ToCandidates => {
                sorted[part.range.clone()].iter().map(|candidate| candidate.code).collect()
            }
            Narrowing::ToFitting => node.guesses.fitting(&[part.turn]),
        };
        self.budget.spend((200 + 15 * codes.len() + node.guesses.codes().len() / 8) as u64)?;
        Ok(Some(node.guesses.with_codes(codes)))
    }
}

impl Part {
    /// Takes in `known`, and keeps `cost`, which includes this part's floor, in step.
    fn learn(&mut self, known: Known, cost: &mut u32) {
        let floor =
            if known.guess.is_some() { known.floor } else { known.floor.max(self.known.floor) };
        *cost = *cost - self.known.floor + floor;
        self.known = Known { floor, ..known };
    }

    fn node<'a>(&self, sorted: &'a [Candidate], guesses: &'a Columns) -> Node<'a> {
        Node {
            candidates: &sorted[self.range.clone()],
            guesses,
            key: self.key,
            history: self.history,
        }
    }
}

/// A guess that cannot win costs at least `2n`, so a candidate with at most one collision is best.
fn settle_by_candidate(feedback: Feedback, candidates: &[Candidate]) -> Option<Known> {
    let codes = || candidates.iter().map(|candidate| candidate.code);
    let mut best = None;
    for guess in codes() {
        match collisions(feedback, guess, codes()) {
            0 => {
                best = Some((guess, 0));
                break;
            }
            1 => best = best.or(Some((guess, 1))),
            _ => {}
        }
    }
    best.map(|(guess, extra)| Known {
        floor: 2 * candidates.len() as u32 - 1 + extra,
        fanout: 0,
        guess: Some(guess),
    })
}

fn key_of(candidates: &[Candidate]) -> u128 {
    candidates
        .iter()
        .fold(0, |key, candidate| key.wrapping_add(fingerprint(code_number(candidate.code))))
}
