//! Finds codes that fit, on boards too large to go through.
//!
//! How many pegs each color has decides `bul + pgia` of every turn, so the search settles those
//! counts first and the places second. It restarts in a new order whenever it is stuck for long.

use super::budget::{Budget, Exhausted};
use super::limits::{Limits, counted};
use super::mix::Dice;
use crate::game::{Code, Feedback, MAX_COLORS, MAX_LENGTH, Rules, Turn};

const FIRST_RESTART: u64 = 100_000;

/// A search that can be asked again and again.
pub trait Searcher {
    /// Some code that fits, and mostly another each time. `None` is a proof that there is none.
    fn find(&mut self, budget: &mut Budget) -> Result<Option<Code>, Exhausted>;

    /// Codes that fit, each once, and whether they are all: the budget or `most` can cut it short.
    fn list(&mut self, most: usize, budget: &mut Budget) -> (Vec<Code>, bool);
}

pub fn searcher(rules: &Rules, turns: &[Turn]) -> Box<dyn Searcher> {
    match counted(rules, turns).len() {
        ..=16 => Box::new(Problem::<16>::new(rules, turns)),
        17..=32 => Box::new(Problem::<32>::new(rules, turns)),
        _ => Box::new(Problem::<112>::new(rules, turns)),
    }
}

/// A number for each turn. The fixed size lets the compiler treat it as a vector.
#[derive(Clone, Copy)]
struct PerTurn<const N: usize>([u8; N]);

impl<const N: usize> PerTurn<N> {
    const ZERO: Self = Self([0; N]);

    fn of(turns: &[Turn], number: impl Fn(&Turn) -> u8) -> Self {
        Self(std::array::from_fn(|index| turns.get(index).map_or(0, &number)))
    }

    #[inline(always)]
    fn with(mut self, other: Self, combine: impl Fn(u8, u8) -> u8) -> Self {
        for (mine, theirs) in self.0.iter_mut().zip(other.0) {
            *mine = combine(*mine, theirs);
        }
        self
    }

    #[inline(always)]
    fn at_most(self, most: u8) -> Self {
        self.with(Self([most; N]), u8::min)
    }

    #[inline(always)]
    fn ever_above(self, other: Self) -> bool {
        self.with(other, u8::saturating_sub).0 != [0; N]
    }
}

/// What `counts` holds while pegs are placed.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Counts {
    /// How many of each color must be placed.
    Exactly,
    /// How many may be.
    AtMost,
    /// Enough of each, so colors that were never guessed in a place are alike there.
    Plenty,
}

struct Problem<const N: usize> {
    length: usize,
    limits: Limits,
    /// With bul alone, nothing is known of the counts, and only the places are searched.
    knows_counts: bool,
    /// The search ends once it has found `wanted` codes.
    found: Vec<Code>,
    wanted: usize,
    /// For each color, its pegs in each guess.
    pegs_of: [PerTurn<N>; MAX_COLORS],
    /// For each place and color, 1 where the guess has that color there.
    placed: [[PerTurn<N>; MAX_COLORS]; MAX_LENGTH],
    shared: PerTurn<N>,
    bul: PerTurn<N>,
    /// The colors, in the order in which their counts are chosen.
    order: Vec<u8>,
    counts: [u8; MAX_COLORS],
    code: [u8; MAX_LENGTH],
    dice: Dice,
}

impl<const N: usize> Searcher for Problem<N> {
    fn find(&mut self, budget: &mut Budget) -> Result<Option<Code>, Exhausted> {
        let mut steps = FIRST_RESTART;
        while budget.left() > 0 {
            if budget.lend(steps, |share| self.pass(1, share)).is_ok() {
                return Ok(self.found.pop());
            }
            if budget.lend(steps / 4, |share| self.bul_alone_can_fit(share)) == Ok(false) {
                return Ok(None);
            }
            steps = steps.saturating_mul(2);
        }
        Err(Exhausted)
    }

    fn list(&mut self, most: usize, budget: &mut Budget) -> (Vec<Code>, bool) {
        let are_all = self.pass(most, budget) == Ok(false);
        (std::mem::take(&mut self.found), are_all)
    }
}

impl<const N: usize> Problem<N> {
    /// The steps of one operation on all turns.
    const STEP: u64 = N as u64 / 16;

    fn new(rules: &Rules, turns: &[Turn]) -> Self {
        let (limits, dice) = (Limits::of(rules, turns), Dice::seeded_by(turns));
        let turns = counted(rules, turns);
        let has = |turn: &Turn, place: usize, color: usize| {
            u8::from(turn.guess().pegs().get(place) == Some(&(color as u8)))
        };
        let for_colors = |number: &dyn Fn(&Turn, usize) -> u8| {
            std::array::from_fn(|color| PerTurn::of(turns, |turn| number(turn, color)))
        };
        Self {
            length: rules.length(),
            limits,
            knows_counts: rules.feedback() != Feedback::Bul,
            found: Vec::new(),
            wanted: 1,
            pegs_of: for_colors(&|turn, color| {
                (0..MAX_LENGTH).map(|place| has(turn, place, color)).sum()
            }),
            placed: std::array::from_fn(|place| for_colors(&|turn, color| has(turn, place, color))),
            shared: PerTurn::of(turns, |turn| {
                turn.score().bul().saturating_add(turn.score().pgia())
            }),
            bul: PerTurn::of(turns, |turn| turn.score().bul()),
            order: rules.palette().colors().collect(),
            counts: [0; MAX_COLORS],
            code: [0; MAX_LENGTH],
            dice,
        }
    }

    /// One pass in a new order. Returns whether it found as many codes as are `wanted`.
    fn pass(&mut self, wanted: usize, budget: &mut Budget) -> Result<bool, Exhausted> {
        (self.found, self.wanted) = (Vec::new(), wanted);
        budget.spend(300)?;
        if self.limits.allow_nothing() {
            return Ok(false);
        }
        if !self.knows_counts {
            self.counts = self.limits.most;
            return self.choose_places(self.all_places(), self.bul, Counts::AtMost, budget);
        }
        self.dice.shuffle(&mut self.order);
        // Colors that were guessed most often rule out most, so they go first.
        let pegs_of = &self.pegs_of;
        self.order.sort_by_key(|&color| {
            pegs_of[usize::from(color)].0.iter().filter(|&&pegs| pegs == 0).count() / 2
        });
        // The pegs that marks have shown are set aside, and the rest are free.
        self.counts = self.limits.least;
        let Some(free) = (self.length as u8).checked_sub(self.counts.iter().sum()) else {
            return Ok(false);
        };
        let unspent =
            pegs_of.iter().fold(PerTurn::ZERO, |sum, &pegs| sum.with(pegs, u8::wrapping_add));
        self.choose_counts(0, free, self.shared, unspent, budget)
    }

    /// Where the bul contradict each other, this shows it once, and not for each choice of counts.
    fn bul_alone_can_fit(&mut self, budget: &mut Budget) -> Result<bool, Exhausted> {
        self.counts = self.limits.most.map(|most| most.min(1) * self.length as u8);
        self.choose_places(self.all_places(), self.bul, Counts::Plenty, budget)
    }

    fn all_places(&self) -> u16 {
        (1 << self.length) - 1
    }

    /// Gives `free` pegs to the colors from `order[next]` on, which must add `owed` to each turn's
    /// `bul + pgia` out of the `unspent` pegs that they have in its guess.
    fn choose_counts(
        &mut self,
        next: usize,
        free: u8,
        owed: PerTurn<N>,
        unspent: PerTurn<N>,
        budget: &mut Budget,
    ) -> Result<bool, Exhausted> {
        if free == 0 {
            return self.choose_places(self.all_places(), self.bul, Counts::Exactly, budget);
        }
        let Some(color) = self.order.get(next).map(|&color| usize::from(color)) else {
            return Ok(false);
        };
        let least = self.limits.least[color];
        let most = free.min(self.limits.most[color] - least);
        budget.spend(15 + 4 * Self::STEP * u64::from(most))?;
        let unspent = unspent.with(self.pegs_of[color], u8::wrapping_sub);
        // First the count that a random code would have, so that the code found is a typical one.
        let colors_left = self.order.len() - next;
        let likely =
            ((0..free).filter(|_| self.dice.below(colors_left) == 0).count() as u8).min(most);
        for count in std::iter::once(likely).chain((0..=most).filter(|&count| count != likely)) {
            let paid = self.pegs_of[color].at_most(count);
            let still_owed = owed.with(paid, u8::wrapping_sub);
            // Paying too much wraps around, and so fails this test too.
            if still_owed.ever_above(unspent.at_most(free - count)) {
                continue;
            }
            self.counts[color] = least + count;
            if self.choose_counts(next + 1, free - count, still_owed, unspent, budget)? {
                return Ok(true);
            }
        }
        self.counts[color] = least;
        Ok(false)
    }

    /// Puts the pegs in `counts` into the `open` places, which must add `owed` to each turn's bul.
    fn choose_places(
        &mut self,
        open: u16,
        owed: PerTurn<N>,
        counts: Counts,
        budget: &mut Budget,
    ) -> Result<bool, Exhausted> {
        let colors =
            if counts == Counts::Exactly { open.count_ones() } else { self.order.len() as u32 };
        budget.spend(40 + 3 * Self::STEP * u64::from(open.count_ones() * colors))?;
        let Some(choices) = self.choices(open, owed, counts) else { return Ok(false) };
        let Some(place) = members(open).min_by_key(|&place| choices[place].count_ones()) else {
            self.found.push(Code::from_fn(self.length, |place| self.code[place]));
            return Ok(self.found.len() >= self.wanted);
        };
        let mut tried_unguessed = false;
        let turned = self.dice.below(MAX_COLORS);
        for color in members(choices[place].rotate_right(turned as u32))
            .map(|color| (color + turned) % MAX_COLORS)
        {
            let unguessed =
                counts == Counts::Plenty && !self.placed[place][color].ever_above(PerTurn::ZERO);
            if unguessed && std::mem::replace(&mut tried_unguessed, true) {
                continue;
            }
            self.code[place] = color as u8;
            self.counts[color] -= 1;
            let still_owed = owed.with(self.placed[place][color], u8::wrapping_sub);
            if self.choose_places(open & !(1 << place), still_owed, counts, budget)? {
                return Ok(true);
            }
            self.counts[color] += 1;
        }
        Ok(false)
    }

    /// The colors that each open place can still take, or `None` at a dead end.
    fn choices(&self, open: u16, owed: PerTurn<N>, counts: Counts) -> Option<[u16; MAX_LENGTH]> {
        let in_hand =
            (0..MAX_COLORS).fold(0, |set, color| set | u16::from(self.counts[color] > 0) << color);
        let mut choices = [0u16; MAX_LENGTH];
        let mut payable = [PerTurn::ZERO; MAX_LENGTH];
        let mut most_payable = PerTurn::ZERO;
        for color in members(in_hand) {
            let (mut homes, mut by_color) = (0, PerTurn::ZERO);
            for place in members(open).filter(|&place| {
                self.limits.places[place] >> color & 1 == 1
                    && !self.placed[place][color].ever_above(owed)
            }) {
                choices[place] |= 1 << color;
                homes += 1;
                payable[place] = payable[place].with(self.placed[place][color], u8::max);
                by_color = by_color.with(self.placed[place][color], u8::wrapping_add);
            }
            if homes < self.counts[color] && counts == Counts::Exactly {
                return None;
            }
            most_payable =
                most_payable.with(by_color.at_most(self.counts[color]), u8::wrapping_add);
        }
        if owed.ever_above(most_payable) {
            return None;
        }
        // A turn that needs every place that could still pay it fixes the colors of those places.
        let places = members(open)
            .fold(PerTurn::ZERO, |sum, place| sum.with(payable[place], u8::wrapping_add));
        let tight = places.with(owed, |places, owed| u8::from(places == owed));
        for place in members(open) {
            let needed = payable[place].with(tight, u8::min);
            if needed.ever_above(PerTurn::ZERO) {
                let fitting = members(choices[place])
                    .filter(|&color| !needed.ever_above(self.placed[place][color]));
                choices[place] = fitting.fold(0, |set, color| set | 1 << color);
            }
        }
        Some(choices)
    }
}

fn members(mut set: u16) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(lowest)
    })
}
