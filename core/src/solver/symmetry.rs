//! Reordering places and renaming colors changes no score, so many guesses are one guess in disguise.

use std::cmp::Ordering;

use crate::game::{Code, MAX_COLORS, MAX_LENGTH, Rules, Score};

/// Longer codes have too many orders to list. They make do with swaps of two places.
const LONGEST_FULLY_ORDERED: usize = 6;
const UNNAMED: u8 = u8::MAX;

/// An order of the places, with new names for the colors met so far.
#[derive(Clone, Copy, Debug)]
pub struct Disguise {
    /// Where each place takes its peg from.
    sources: [u8; MAX_LENGTH],
    names: [u8; MAX_COLORS],
    names_taken: u16,
}

impl Disguise {
    /// One for each order of the places that turns secrets into secrets, the unchanged order first.
    pub fn all(rules: &Rules) -> Vec<Self> {
        let length = rules.length();
        let unchanged = Self {
            sources: std::array::from_fn(|place| place as u8),
            names: [UNNAMED; MAX_COLORS],
            names_taken: 0,
        };
        let mut all = vec![unchanged];
        for last in 1..length {
            let bases = if length <= LONGEST_FULLY_ORDERED { all.len() } else { 1 };
            for (base, other) in
                (0..bases).flat_map(|base| (0..last).map(move |other| (base, other)))
            {
                let mut swapped = all[base];
                swapped.sources.swap(other, last);
                all.push(swapped);
            }
        }
        if !rules.leading_zero() {
            // The first place and the first color are then like no other.
            all.retain(|disguise| disguise.sources[0] == 0);
            all.iter_mut().for_each(|disguise| disguise.name(0, 0));
        }
        all
    }

    /// This disguise with the further names that turn `from` into `to`, if any do.
    pub fn turning(mut self, from: Code, to: Code) -> Option<Self> {
        for (place, &name) in to.pegs().iter().enumerate() {
            let color = usize::from(from.pegs()[usize::from(self.sources[place])]);
            if self.names[color] == UNNAMED && self.names_taken >> name & 1 == 0 {
                self.name(color, name);
            } else if self.names[color] != name {
                return None;
            }
        }
        Some(self)
    }

    /// `code` in this disguise. Colors not met before take the lowest names left.
    pub fn apply(mut self, code: Code) -> Code {
        Code::from_fn(code.pegs().len(), |place| self.peg_at(code, place))
    }

    /// Whether each place gets its peg from one with the same mark.
    pub fn keeps(&self, score: Score) -> bool {
        let mut places = score.marks().zip(self.sources);
        places.all(|(mark, source)| score.marks().nth(source.into()) == Some(mark))
    }

    fn comes_before(mut self, code: Code) -> bool {
        let orders =
            code.pegs().iter().enumerate().map(|(place, peg)| self.peg_at(code, place).cmp(peg));
        orders.into_iter().find(|order| order.is_ne()) == Some(Ordering::Less)
    }

    fn peg_at(&mut self, code: Code, place: usize) -> u8 {
        let color = usize::from(code.pegs()[usize::from(self.sources[place])]);
        if self.names[color] == UNNAMED {
            self.name(color, self.names_taken.trailing_ones() as u8);
        }
        self.names[color]
    }

    fn name(&mut self, color: usize, name: u8) {
        self.names[color] = name;
        self.names_taken |= 1 << name;
    }
}

/// The disguises that leave every guess so far as it is, and with them the candidates.
#[derive(Clone, Debug)]
pub struct Symmetry(Vec<Disguise>);

impl Symmetry {
    pub fn new(rules: &Rules) -> Self {
        Self(Disguise::all(rules))
    }

    pub fn after(&self, guess: Code) -> Self {
        Self(self.0.iter().filter_map(|disguise| disguise.turning(guess, guess)).collect())
    }

    /// Marks belong to places, so a disguise must leave them where they are too.
    pub fn keeping(mut self, score: Score) -> Self {
        self.0.retain(|disguise| disguise.keeps(score));
        self
    }

    /// Whether no disguise of `guess` comes before it in palette order.
    pub fn is_first(&self, guess: Code) -> bool {
        !self.0.iter().any(|disguise| disguise.comes_before(guess))
    }

    pub fn size(&self) -> usize {
        self.0.len()
    }
}
