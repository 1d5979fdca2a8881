//! What must hold on every route, tried on seeded runs of requests.

mod independence;

use rand::RngExt;
use rand::rngs::StdRng;

fn one_of<T: Clone>(rng: &mut StdRng, choices: &[T]) -> T {
    choices[rng.random_range(0..choices.len())].clone()
}
