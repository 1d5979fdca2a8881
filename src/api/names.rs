//! The enums of the rules, under the names that they have in JSON.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::game::{self, room};

/// Declares an enum with the variants of `$inner`, and converts both ways. So the rules' own types need
/// know nothing of the API.
macro_rules! mirror {
    ($(#[doc = $doc:literal])* $name:ident of $inner:ty: $($variant:ident),*) => {
        $(#[doc = $doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
        #[serde(rename_all = "snake_case")]
        pub enum $name { $($variant),* }

        impl From<$inner> for $name {
            fn from(inner: $inner) -> Self {
                match inner { $(<$inner>::$variant => Self::$variant),* }
            }
        }

        impl From<$name> for $inner {
            fn from(name: $name) -> Self {
                match name { $($name::$variant => Self::$variant),* }
            }
        }
    };
}

mirror! {
    /// `classic` is 4 pegs of 6 colors, `easy` is classic without repeats, `super` is 5 of 8, and `digits` is 4 of 0-9 without repeats.
    Preset of game::Preset: Classic, Easy, Super, Digits
}

mirror! {
    /// What each guess is told. `counts` (the default) is bul and pgia, `marks` adds a mark for each peg, and `bul` is bul alone.
    Feedback of game::Feedback: Counts, Marks, Bul
}

mirror! {
    /// What one peg is told.
    Mark of game::Mark: Miss, Pgia, Bul
}

mirror! {
    /// `best` (the default) takes the fewest guesses on average, `minimax` is Knuth's, and `simple` plays the first code that fits.
    Strategy of game::Strategy: Best, Minimax, Simple
}

mirror! {
    /// When a player who did not win is shown the code: `at_close` of the room (the default), or `at_finish` of their own game.
    Reveal of room::Reveal: AtClose, AtFinish
}

mirror! {
    /// Where a game stands.
    GameStatus of game::Status: Playing, Won, Lost
}

mirror! {
    /// Where a room stands. It is `waiting` in its lobby.
    RoomStatus of room::Phase: Waiting, Playing, Finished
}
