//! What must hold on every route, tried on seeded runs of requests.

mod independence;
mod secrecy;

use rand::RngExt;
use rand::rngs::StdRng;

const COLORS: [&str; 6] = ["red", "blue", "green", "purple", "pink", "yellow"];

fn any_code(rng: &mut StdRng) -> String {
    [(); 4].map(|()| COLORS[rng.random_range(0..COLORS.len())]).join(" ")
}

fn one_of<T: Clone>(rng: &mut StdRng, choices: &[T]) -> T {
    choices[rng.random_range(0..choices.len())].clone()
}
