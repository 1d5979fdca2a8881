//! The guesses at one node, tried in order against the best so far.

use std::cmp::Reverse;

use hashbrown::HashSet;

use super::{Known, Node, Options, Part, Search};
use crate::game::Code;
use crate::solver::budget::Exhausted;
use crate::solver::kernel::Candidate;
use crate::solver::mix::fingerprint;
use crate::solver::position::Kinds;
use crate::solver::symmetry::Symmetry;

pub(super) struct Contest<'a> {
    node: Node<'a>,
    known: Known,
    symmetry: &'a Symmetry,
    kinds: Kinds<'a>,
    options: Options,
    /// The names of the splits that were handed out.
    tried: HashSet<u128>,
    /// The lowest floor among the guesses that lost.
    floor: u32,
    /// The cost to beat.
    limit: u32,
    /// The leading guess, after its number.
    best: Option<(usize, Code)>,
}

/// A guess to try, and how it splits the candidates.
pub(super) struct Entry<'a> {
    number: usize,
    pub node: Node<'a>,
    pub symmetry: &'a Symmetry,
    pub guess: Code,
    pub sorted: Vec<Candidate>,
    pub parts: Vec<Part>,
    pub limit: u32,
}

impl<'a> Contest<'a> {
    pub fn new(
        search: &mut Search<'_>,
        node: Node<'a>,
        known: Known,
        symmetry: &'a Symmetry,
        limit: u32,
    ) -> Result<Self, Exhausted> {
        let (options, floor) = search.options(node, known.fanout, limit)?;
        let (kinds, tried) = (search.position.kinds(node.candidates, symmetry), HashSet::new());
        Ok(Self { node, known, symmetry, kinds, options, tried, floor, limit, best: None })
    }

    /// The most promising guess left that could win, and splits the candidates in a new way.
    pub fn next(&mut self, search: &mut Search<'_>) -> Result<Option<Entry<'a>>, Exhausted> {
        let &mut Self { node, symmetry, limit, .. } = self;
        if limit <= self.known.floor || self.tried.len() == search.width {
            return Ok(None);
        }
        while let Some(Reverse((_, index, _))) = self.options.pop() {
            search.budget.spend(60 + 2 * symmetry.size() as u64)?;
            let guess = node.guesses.codes()[usize::from(index)];
            if !self.kinds.is_first(guess) {
                continue;
            }
            let (sorted, parts) = search.split(node, guess, self.known.fanout)?;
            if self.tried.insert(name_of(&parts)) {
                let number = self.tried.len();
                return Ok(Some(Entry { number, node, symmetry, guess, sorted, parts, limit }));
            }
        }
        Ok(None)
    }

    /// Of equal guesses the earlier wins, so the result is the same in whatever order they are judged.
    pub fn judge(&mut self, entry: &Entry<'_>, cost: u32) {
        self.floor = self.floor.min(cost);
        let is_earlier = self.best.is_some_and(|(number, _)| entry.number < number);
        if cost < self.limit || (cost == self.limit && is_earlier && cost < entry.limit) {
            (self.best, self.limit) = (Some((entry.number, entry.guess)), cost);
            let least_cost = 2 * self.node.candidates.len() as u32 - 1;
            self.options.retain(|Reverse((_, _, excess))| least_cost + u32::from(*excess) < cost);
        }
    }

    pub fn guesses_left(&self) -> u64 {
        self.options.len() as u64
    }

    pub fn result(&self) -> Known {
        let floor = if self.best.is_some() { self.limit } else { self.floor };
        Known { floor, guess: self.best.map(|(_, guess)| guess), ..self.known }
    }
}

/// Equal for two guesses that split the candidates alike.
fn name_of(parts: &[Part]) -> u128 {
    parts.iter().fold(0, |name, part| name.wrapping_add(fingerprint(part.key as u64) ^ part.key))
}
