//! Finds a code that fits, on boards too large to list.
//!
//! How many pegs each color has decides `bul + pgia` of every turn, so the search settles those
//! counts first and the places second. It restarts in a new order whenever it is stuck for long.

use super::SolveError;
use super::budget::{Budget, Exhausted};
use super::mix::Dice;
use crate::game::{Code, MAX_COLORS, MAX_LENGTH, Rules, Turn};

const FIRST_RESTART: u64 = 100_000;

/// A code that fits every turn, or the first turn at which none does.
pub fn fitting_code(
    rules: &Rules,
    turns: &[Turn],
    budget: &mut Budget,
) -> Result<Code, SolveError> {
    if let Some(code) = find(rules, turns, budget)? {
        return Ok(code);
    }
    let (mut possible, mut impossible) = (0, turns.len());
    while possible + 1 < impossible {
        let middle = possible.midpoint(impossible);
        match find(rules, &turns[..middle], budget)? {
            Some(code) => possible = rules.feedback().first_conflict(turns, code).unwrap_or(middle),
            None => impossible = middle,
        }
    }
    Err(SolveError::Contradiction { turn: impossible })
}

/// `None` is a proof that no code fits.
fn find(rules: &Rules, turns: &[Turn], budget: &mut Budget) -> Result<Option<Code>, Exhausted> {
    match turns.len() {
        ..=16 => Puzzle::<16>::new(rules, turns).solve(budget),
        17..=32 => Puzzle::<32>::new(rules, turns).solve(budget),
        _ => Puzzle::<112>::new(rules, turns).solve(budget),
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

struct Puzzle<const N: usize> {
    length: usize,
    /// For each color, how many pegs of it the code can have at most.
    most_of: [u8; MAX_COLORS],
    /// While set, `counts` is only which colors exist: any number of each may be placed.
    any_counts: bool,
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

impl<const N: usize> Puzzle<N> {
    /// The steps of one operation on all turns.
    const STEP: u64 = N as u64 / 16;

    fn new(rules: &Rules, turns: &[Turn]) -> Self {
        let has = |turn: &Turn, place: usize, color: usize| {
            u8::from(turn.guess().pegs().get(place) == Some(&(color as u8)))
        };
        let for_colors = |number: &dyn Fn(&Turn, usize) -> u8| {
            std::array::from_fn(|color| PerTurn::of(turns, |turn| number(turn, color)))
        };
        Self {
            length: rules.length(),
            most_of: std::array::from_fn(|color| {
                let is_home = |&place: &usize| {
                    !turns
                        .iter()
                        .any(|turn| turn.score().bul() == 0 && has(turn, place, color) == 1)
                };
                ((0..rules.length()).filter(is_home).count() as u8).min(if rules.repeats() {
                    u8::MAX
                } else {
                    1
                })
            }),
            any_counts: false,
            pegs_of: for_colors(&|turn, color| {
                (0..MAX_LENGTH).map(|place| has(turn, place, color)).sum()
            }),
            placed: std::array::from_fn(|place| for_colors(&|turn, color| has(turn, place, color))),
            shared: PerTurn::of(turns, |turn| turn.score().bul() + turn.score().pgia()),
            bul: PerTurn::of(turns, |turn| turn.score().bul()),
            order: rules.palette().colors().collect(),
            counts: [0; MAX_COLORS],
            code: [0; MAX_LENGTH],
            dice: Dice::seeded_by(turns),
        }
    }

    fn solve(mut self, budget: &mut Budget) -> Result<Option<Code>, Exhausted> {
        let mut patience = FIRST_RESTART;
        let unspent =
            self.pegs_of.iter().fold(PerTurn::ZERO, |sum, &pegs| sum.with(pegs, u8::wrapping_add));
        while budget.left() > 0 {
            self.dice.shuffle(&mut self.order);
            // Colors that were guessed most often rule out most, so they go first.
            let pegs_of = &self.pegs_of;
            self.order.sort_by_key(|&color| {
                pegs_of[usize::from(color)].0.iter().filter(|&&pegs| pegs == 0).count() / 2
            });
            self.counts = [0; MAX_COLORS];
            let run = budget.lend(patience, |share| {
                self.choose_counts(0, self.length as u8, self.shared, unspent, share)
            });
            if let Ok(found) = run {
                return Ok(found.then(|| Code::from_fn(self.length, |place| self.code[place])));
            }
            if budget.lend(patience / 4, |share| self.bul_alone_can_fit(share)) == Ok(false) {
                return Ok(None);
            }
            patience = patience.saturating_mul(2);
        }
        Err(Exhausted)
    }

    /// Where the bul contradict each other, this shows it once, and not for each choice of counts.
    fn bul_alone_can_fit(&mut self, budget: &mut Budget) -> Result<bool, Exhausted> {
        self.counts =
            std::array::from_fn(
                |color| if color < self.order.len() { self.length as u8 } else { 0 },
            );
        self.any_counts = true;
        let fits = self.choose_places((1 << self.length) - 1, self.bul, budget);
        self.any_counts = false;
        fits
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
            return self.choose_places((1 << self.length) - 1, self.bul, budget);
        }
        let Some(color) = self.order.get(next).map(|&color| usize::from(color)) else {
            return Ok(false);
        };
        let most = free.min(self.most_of[color]);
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
            self.counts[color] = count;
            if self.choose_counts(next + 1, free - count, still_owed, unspent, budget)? {
                return Ok(true);
            }
        }
        self.counts[color] = 0;
        Ok(false)
    }

    /// Puts the pegs in `counts` into the `open` places, which must add `owed` to each turn's bul.
    fn choose_places(
        &mut self,
        open: u16,
        owed: PerTurn<N>,
        budget: &mut Budget,
    ) -> Result<bool, Exhausted> {
        budget.spend(40 + 3 * Self::STEP * u64::from(open.count_ones().pow(2)))?;
        let Some(choices) = self.choices(open, owed) else { return Ok(false) };
        let Some(place) = members(open).min_by_key(|&place| choices[place].count_ones()) else {
            return Ok(true);
        };
        let mut tried_unguessed = false;
        let turned = self.dice.below(MAX_COLORS);
        for color in members(choices[place].rotate_right(turned as u32))
            .map(|color| (color + turned) % MAX_COLORS)
        {
            // With no counts to keep, all colors that were never guessed in this place are alike.
            let unguessed = self.any_counts && !self.placed[place][color].ever_above(PerTurn::ZERO);
            if unguessed && std::mem::replace(&mut tried_unguessed, true) {
                continue;
            }
            self.code[place] = color as u8;
            self.counts[color] -= 1;
            let still_owed = owed.with(self.placed[place][color], u8::wrapping_sub);
            if self.choose_places(open & !(1 << place), still_owed, budget)? {
                return Ok(true);
            }
            self.counts[color] += 1;
        }
        Ok(false)
    }

    /// The colors that each open place can still take, or `None` at a dead end.
    fn choices(&self, open: u16, owed: PerTurn<N>) -> Option<[u16; MAX_LENGTH]> {
        let in_hand =
            (0..MAX_COLORS).fold(0, |set, color| set | u16::from(self.counts[color] > 0) << color);
        let mut choices = [0u16; MAX_LENGTH];
        let mut payable = [PerTurn::ZERO; MAX_LENGTH];
        let mut most_payable = PerTurn::ZERO;
        for color in members(in_hand) {
            let (mut homes, mut by_color) = (0, PerTurn::ZERO);
            for place in members(open).filter(|&place| !self.placed[place][color].ever_above(owed))
            {
                choices[place] |= 1 << color;
                homes += 1;
                payable[place] = payable[place].with(self.placed[place][color], u8::max);
                by_color = by_color.with(self.placed[place][color], u8::wrapping_add);
            }
            if homes < self.counts[color] && !self.any_counts {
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
