//! Goes through every code that fits without listing the board, 64 codes to a machine word.
//!
//! A code is a *head* and a *tail*. Sets of tails are bit sets. For each head, what it leaves a turn
//! to owe picks out one set, and the tails that fit are those in all of them.

use std::ops::ControlFlow;

use super::budget::{Budget, Exhausted};
use super::limits::{Limits, counted};
use crate::game::secret::nth_code;
use crate::game::{Code, Feedback, MAX_COLORS, MAX_LENGTH, Rules, Turn};

const MOST_TAILS: usize = 1 << 15;

type Set = Vec<u64>;

pub struct Sieve {
    /// Every tail, in palette order.
    pub tails: Vec<Code>,
    pub head_length: usize,
    length: usize,
    colors: usize,
    limits: Limits,
    /// The tails whose places keep the limits.
    allowed: Set,
    /// For each color, the tails with at least 1, 2, … pegs of it.
    at_least: Vec<Vec<Set>>,
    tests: Vec<Test>,
}

/// One turn.
struct Test {
    guess: Code,
    /// For each color, the places of the guess that have it, one bit each.
    places_of: [u16; MAX_COLORS],
    bul: u8,
    /// `bul + pgia`, if that is told.
    shared: Option<u8>,
    /// The tails that give 0, 1, … bul.
    by_bul: Vec<Set>,
    /// For each set of the guess's pegs that a head has answered, the tails that answer the rest
    /// as they must. Worked out when first needed.
    by_answered: Vec<Set>,
}

/// What a head, or the start of one, gives a turn.
#[derive(Clone, Copy, Default)]
struct Paid {
    bul: u8,
    answered: u16,
}

/// The codes with one head that fit.
pub struct Batch<'a> {
    pub head: &'a [u8],
    pub tails: &'a [Code],
    fitting: &'a [u64],
}

type Visitor<'a> = dyn FnMut(&Batch<'_>, &mut Budget) -> Result<ControlFlow<()>, Exhausted> + 'a;

struct Walk<'a, 'v> {
    head: [u8; MAX_LENGTH],
    counts: [u8; MAX_COLORS],
    /// For each depth, each turn's.
    paid: Vec<Vec<Paid>>,
    fitting: Set,
    budget: &'a mut Budget,
    visit: &'a mut Visitor<'v>,
}

impl Sieve {
    pub fn new(rules: &Rules, turns: &[Turn], budget: &mut Budget) -> Result<Self, Exhausted> {
        let (length, colors) = (rules.length(), rules.palette().size());
        let fits = |tail: &usize| colors.pow(*tail as u32) <= MOST_TAILS;
        let tail_length = (1..=length.div_ceil(2)).rfind(fits).unwrap_or(1);
        let (head_length, count) = (length - tail_length, colors.pow(tail_length as u32));
        let (turns, limits) = (counted(rules, turns), Limits::of(rules, turns));
        budget.spend(2000 + (count * (40 + turns.len() / 2) + 1500 * turns.len()) as u64)?;
        let tails: Vec<_> =
            (0..count as u64).map(|index| nth_code(tail_length, colors, true, index)).collect();
        let empty = vec![0; count.div_ceil(64)];
        let (mut at, mut at_least) = (
            vec![vec![empty.clone(); colors]; tail_length],
            vec![vec![empty.clone(); tail_length]; colors],
        );
        let mut allowed = empty;
        for (index, tail) in tails.iter().enumerate() {
            let (word, bit, mut seen, mut is_allowed) =
                (index / 64, 1 << (index % 64), [0; MAX_COLORS], true);
            for (place, color) in tail.pegs().iter().map(|&peg| usize::from(peg)).enumerate() {
                at[place][color][word] |= bit;
                at_least[color][seen[color]][word] |= bit;
                seen[color] += 1;
                is_allowed &= limits.places[head_length + place] >> color & 1 == 1;
            }
            allowed[word] |= if is_allowed { bit } else { 0 };
        }
        let test = |turn: &Turn| {
            let (guess, score) = (turn.guess(), turn.score());
            let mut places_of = [0; MAX_COLORS];
            guess
                .pegs()
                .iter()
                .enumerate()
                .for_each(|(place, &peg)| places_of[usize::from(peg)] |= 1 << place);
            let in_place =
                guess.pegs()[head_length..].iter().zip(&at).map(|(&peg, at)| &at[usize::from(peg)]);
            let shared = (rules.feedback() == Feedback::Counts)
                .then(|| score.bul().saturating_add(score.pgia()));
            let by_bul = by_how_many(in_place, tail_length, &allowed);
            Test {
                guess,
                places_of,
                bul: score.bul(),
                shared,
                by_bul,
                by_answered: vec![Set::new(); 1 << length],
            }
        };
        let tests = turns.iter().map(test).collect();
        Ok(Self { tails, head_length, length, colors, limits, allowed, at_least, tests })
    }

    /// Calls `visit` for each head that has codes which fit, in palette order, until it breaks.
    pub fn walk(
        &mut self,
        budget: &mut Budget,
        mut visit: impl FnMut(&Batch<'_>, &mut Budget) -> Result<ControlFlow<()>, Exhausted>,
    ) -> Result<(), Exhausted> {
        let mut walk = Walk {
            head: [0; MAX_LENGTH],
            counts: [0; MAX_COLORS],
            paid: vec![vec![Paid::default(); self.tests.len()]; self.head_length + 1],
            fitting: self.allowed.clone(),
            budget,
            visit: &mut visit,
        };
        if self.limits.allow_nothing() { Ok(()) } else { self.extend(0, &mut walk).map(drop) }
    }

    fn extend(
        &mut self,
        place: usize,
        walk: &mut Walk<'_, '_>,
    ) -> Result<ControlFlow<()>, Exhausted> {
        if place == self.head_length {
            if !self.sift(walk)? {
                return Ok(ControlFlow::Continue(()));
            }
            let batch =
                Batch { head: &walk.head[..place], tails: &self.tails, fitting: &walk.fitting };
            return (walk.visit)(&batch, walk.budget);
        }
        walk.budget.spend((self.colors * (4 + 2 * self.tests.len())) as u64)?;
        for color in 0..self.colors {
            if self.limits.places[place] >> color & 1 == 0
                || walk.counts[color] == self.limits.most[color]
            {
                continue;
            }
            let (before, after) = walk.paid.split_at_mut(place + 1);
            let mut turns = self.tests.iter().zip(&before[place]).zip(&mut after[0]);
            let open = (self.length - place - 1) as u8;
            if turns.all(|((test, &before), after)| {
                test.pay(before, place, color, open).map(|paid| *after = paid).is_some()
            }) {
                walk.head[place] = color as u8;
                walk.counts[color] += 1;
                let flow = self.extend(place + 1, walk)?;
                walk.counts[color] -= 1;
                if flow.is_break() {
                    return Ok(flow);
                }
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Leaves in `walk` the tails that fit its head. Returns whether there are any.
    fn sift(&mut self, walk: &mut Walk<'_, '_>) -> Result<bool, Exhausted> {
        let (fitting, pass) = (&mut walk.fitting, 4 + self.allowed.len() as u64 / 4);
        walk.budget.spend(pass + 2 * self.colors as u64)?;
        fitting.copy_from_slice(&self.allowed);
        for (color, at_least) in self.at_least.iter().enumerate() {
            let [least, most] = [self.limits.least, self.limits.most]
                .map(|limit| usize::from(limit[color].saturating_sub(walk.counts[color])));
            if least > 0 {
                let Some(enough) = at_least.get(least - 1) else { return Ok(false) };
                walk.budget.spend(pass)?;
                fitting.iter_mut().zip(enough).for_each(|(word, enough)| *word &= enough);
            }
            if let Some(too_many) = at_least.get(most) {
                walk.budget.spend(pass)?;
                fitting.iter_mut().zip(too_many).for_each(|(word, too_many)| *word &= !too_many);
            }
        }
        for (test, paid) in self.tests.iter_mut().zip(&walk.paid[self.head_length]) {
            let answering = &mut test.by_answered[usize::from(paid.answered)];
            if let Some(shared) = test.shared.filter(|_| answering.is_empty()) {
                // Dear enough that a budget also bounds the memory.
                walk.budget.spend(100 * pass)?;
                let owed = usize::from(shared) - paid.answered.count_ones() as usize;
                let open = test
                    .places_of
                    .iter()
                    .map(|places| (places & !paid.answered).count_ones() as usize);
                let answers = open
                    .zip(&self.at_least)
                    .flat_map(|(open, at_least)| at_least.iter().take(open));
                *answering = by_how_many(answers, owed, &self.allowed).swap_remove(owed);
            }
            let Some(in_place) = test.by_bul.get(usize::from(test.bul - paid.bul)) else {
                return Ok(false);
            };
            let answering = if test.shared.is_some() { &*answering } else { in_place };
            walk.budget.spend(2 * pass)?;
            let mut any = 0;
            for ((word, in_place), answering) in fitting.iter_mut().zip(in_place).zip(answering) {
                *word &= in_place & answering;
                any |= *word;
            }
            if any == 0 {
                return Ok(false);
            }
        }
        Ok(fitting.iter().any(|&word| word != 0))
    }
}

impl Test {
    /// What is paid with `color` in `place`, unless the `open` places after it cannot make that right.
    fn pay(&self, before: Paid, place: usize, color: usize, open: u8) -> Option<Paid> {
        let unanswered = self.places_of[color] & !before.answered;
        let paid = Paid {
            bul: before.bul + u8::from(usize::from(self.guess.padded_pegs()[place]) == color),
            answered: before.answered | unanswered & unanswered.wrapping_neg(),
        };
        let can_reach = |so_far: u8, due: u8| due.wrapping_sub(so_far) <= open;
        let shares =
            self.shared.is_none_or(|shared| can_reach(paid.answered.count_ones() as u8, shared));
        (can_reach(paid.bul, self.bul) && shares).then_some(paid)
    }
}

impl Batch<'_> {
    pub fn count(&self) -> u64 {
        self.fitting.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    /// The steps that [`count`](Self::count) takes.
    pub fn steps(&self) -> u64 {
        self.fitting.len() as u64
    }

    /// Calls `visit` with the index of each tail that fits.
    #[inline]
    pub fn for_each(&self, mut visit: impl FnMut(usize)) {
        for (index, &word) in self.fitting.iter().enumerate() {
            let mut word = word;
            while word != 0 {
                visit(64 * index + word.trailing_zeros() as usize);
                word &= word - 1;
            }
        }
    }

    /// The code with the `nth` tail that fits, from 0.
    pub fn nth(&self, mut nth: u64) -> Option<Code> {
        for (index, &word) in self.fitting.iter().enumerate() {
            match nth.checked_sub(word.count_ones().into()) {
                Some(later) => nth = later,
                None => {
                    let rest = (0..nth).fold(word, |word, _| word & (word - 1));
                    return Some(self.code(64 * index + rest.trailing_zeros() as usize));
                }
            }
        }
        None
    }

    pub fn code(&self, tail: usize) -> Code {
        joined(self.head, self.tails[tail])
    }
}

pub fn joined(head: &[u8], tail: Code) -> Code {
    let peg_at =
        |place: usize| head.get(place).copied().unwrap_or_else(|| tail.pegs()[place - head.len()]);
    Code::from_fn(head.len() + tail.pegs().len(), peg_at)
}

/// The members of `all` that are in none of `sets`, in exactly one, and so on up to `most`.
fn by_how_many<'a>(sets: impl Iterator<Item = &'a Set>, most: usize, all: &Set) -> Vec<Set> {
    let mut by_count = vec![vec![0; all.len()]; most + 1];
    by_count[0].clone_from(all);
    for set in sets {
        for count in (1..=most).rev() {
            let (fewer, same) = by_count.split_at_mut(count);
            for ((same, fewer), member) in same[0].iter_mut().zip(&fewer[count - 1]).zip(set) {
                *same = *same & !member | fewer & member;
            }
        }
        by_count[0].iter_mut().zip(set).for_each(|(none, member)| *none &= !member);
    }
    by_count
}
