//! What scores say of single places and single colors, with no search. Marks say nothing more.

use crate::game::{Feedback, MAX_COLORS, MAX_LENGTH, Mark, Rules, Turn};

#[derive(Clone, Copy)]
pub struct Limits {
    /// For each place, the colors that it can have, one bit each.
    pub places: [u16; MAX_LENGTH],
    /// For each color, the fewest and the most pegs that it can have.
    pub least: [u8; MAX_COLORS],
    pub most: [u8; MAX_COLORS],
}

impl Limits {
    pub fn of(rules: &Rules, turns: &[Turn]) -> Self {
        let (length, colors) = (rules.length(), rules.palette().size());
        let mut limits = Self {
            places: [u16::MAX >> (MAX_COLORS - colors); MAX_LENGTH],
            least: [0; MAX_COLORS],
            most: [if rules.repeats() { length as u8 } else { 1 }; MAX_COLORS],
        };
        limits.places[0] &= !u16::from(!rules.leading_zero());
        for turn in turns {
            if !rules.feedback().can_give(turn.score(), length) {
                limits.rule_out_all();
            } else if rules.feedback() == Feedback::Marks {
                limits.take_marks(turn);
            } else if turn.score().bul() == 0 {
                for (place, &color) in limits.places.iter_mut().zip(turn.guess().pegs()) {
                    *place &= !(1 << color);
                }
            }
        }
        for color in 0..MAX_COLORS {
            let homes = limits.places[..length].iter().filter(|&&place| place >> color & 1 == 1);
            limits.most[color] = limits.most[color].min(homes.count() as u8);
            if limits.most[color] < limits.least[color] {
                limits.rule_out_all();
            }
        }
        limits
    }

    pub fn allow_nothing(&self) -> bool {
        self.places.contains(&0)
    }

    fn take_marks(&mut self, turn: &Turn) {
        let (mut found, mut missed) = ([0u8; MAX_COLORS], [false; MAX_COLORS]);
        for (place, (&color, mark)) in
            turn.guess().pegs().iter().zip(turn.score().marks()).enumerate()
        {
            self.places[place] &= if mark == Mark::Bul { 1 << color } else { !(1 << color) };
            let color = usize::from(color);
            found[color] += u8::from(mark != Mark::Miss);
            missed[color] |= mark == Mark::Miss;
        }
        for color in 0..MAX_COLORS {
            self.least[color] = self.least[color].max(found[color]);
            if missed[color] {
                self.most[color] = self.most[color].min(found[color]);
            }
        }
    }

    fn rule_out_all(&mut self) {
        self.places = [0; MAX_LENGTH];
    }
}

/// The turns that say more than their [`Limits`].
pub fn counted<'a>(rules: &Rules, turns: &'a [Turn]) -> &'a [Turn] {
    if rules.feedback() == Feedback::Marks { &[] } else { turns }
}
