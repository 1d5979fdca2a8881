//! The solver on one core. `cargo bench --profile dist --bench solver -- [kernel] [hints] [awkward] [baselines]`

use std::hint::black_box;
use std::time::Instant;

use bulpgia::internals::kernel::{Candidate, Columns};
use bulpgia::internals::{analyse, secret, tally};
use bulpgia::{Code, Preset, Quality, Rules, Score, SolveError, Strategy, Turn, solve};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() {
    rayon::ThreadPoolBuilder::new().num_threads(1).build_global().unwrap();
    let wanted: Vec<_> = std::env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    let sections: [(&str, fn()); 4] =
        [("kernel", kernel), ("hints", hints), ("awkward", awkward), ("baselines", baselines)];
    for (name, section) in sections {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            println!("\n{name}");
            section();
        }
    }
}

fn board(length: usize, colors: usize) -> Rules {
    Rules::builder(Preset::Classic)
        .length(length)
        .color_count(colors)
        .max_guesses(100)
        .build()
        .unwrap()
}

fn code_of(length: usize, peg_at: impl FnMut(usize) -> u8) -> Code {
    Code::new(&(0..length).map(peg_at).collect::<Vec<_>>()).unwrap()
}

fn turn_of(rules: &Rules, secret: Code, guess: Code) -> Turn {
    Turn::new(guess, rules.feedback().score(secret, guess))
}

fn millis<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let started = Instant::now();
    let result = black_box(work());
    (started.elapsed().as_secs_f64() * 1e3, result)
}

fn fastest_of_five(work: impl Fn()) -> f64 {
    (0..5).map(|_| millis(&work).0).fold(f64::MAX, f64::min)
}

/// Both sides count, for every guess, the candidates that give each score.
fn kernel() {
    for preset in [Preset::Classic, Preset::Digits, Preset::Super] {
        let rules = preset.rules();
        let (guesses, codes) = (tally::every_secret(&rules), tally::sample_secrets(&rules, 256));
        let columns =
            Columns::new(guesses.clone(), rules.length(), rules.colors().len(), rules.feedback());
        let candidates: Vec<_> = codes.iter().copied().map(Candidate::from).collect();
        let plain = fastest_of_five(|| {
            for &guess in &guesses {
                let mut sizes = [[0u16; 11]; 11];
                for score in codes.iter().map(|&code| Score::of(code, guess)) {
                    sizes[usize::from(score.bul())][usize::from(score.pgia())] += 1;
                }
                black_box(&sizes);
            }
        });
        let vector =
            fastest_of_five(|| columns.partition(&candidates, |_, _, sizes| _ = black_box(sizes)));
        let [plain_ns, vector_ns] =
            [plain, vector].map(|millis| millis * 1e6 / (guesses.len() * codes.len()) as f64);
        println!(
            "{:8} plain {plain_ns:.2} ns a pair, kernel {vector_ns:.3} ns: {:.0} times",
            format!("{preset:?}").to_lowercase(),
            plain / vector
        );
    }
}

/// A guess of few colors, which tells little.
fn poor_guess(rules: &Rules, rng: &mut StdRng) -> Code {
    let other = secret::random(rules, rng);
    let colors = rng.random_range(1..=3.min(rules.length()));
    if rules.repeats() {
        code_of(rules.length(), |_| other.pegs()[rng.random_range(0..colors)])
    } else {
        other
    }
}

/// A hint in every position of games played by the hints, at random, and poorly.
fn hints() {
    let boards = [
        ("classic", Preset::Classic.rules(), 600),
        ("digits", Preset::Digits.rules(), 300),
        ("super", Preset::Super.rules(), 150),
        ("10x16", board(10, 16), 1500),
    ];
    for (name, rules, games) in boards {
        let (mut rng, mut times, mut optimal) = (StdRng::seed_from_u64(1), Vec::new(), 0);
        for game in 0..games {
            let (secret, mut turns) = (secret::random(&rules, &mut rng), Vec::<Turn>::new());
            while turns.len() + 1 < rules.max_guesses()
                && turns.last().is_none_or(|turn| turn.guess() != secret)
            {
                let (took, advice) = millis(|| solve(&rules, &turns, Strategy::Best).unwrap());
                times.push(took);
                optimal += usize::from(advice.quality() == Quality::Optimal);
                let guess = match game % 3 {
                    1 if turns.len() < 3 => secret::random(&rules, &mut rng),
                    2 if turns.len() < 3 => poor_guess(&rules, &mut rng),
                    _ => advice.guess(),
                };
                turns.push(turn_of(&rules, secret, guess));
            }
        }
        times.sort_by(f64::total_cmp);
        let [median, p99, most] =
            [50, 99, 100].map(|percent| times[(times.len() - 1) * percent / 100]);
        println!(
            "{name:8} {} positions, {optimal} optimal: median {median:.2} ms, p99 {p99:.1} ms, most {most:.1} ms",
            times.len()
        );
    }
}

/// The slowest request found on every board size, among poor guesses and false scores.
fn awkward() {
    let (mut rng, mut slowest) = (StdRng::seed_from_u64(1), (0.0, String::new()));
    let (mut requests, mut gave_up) = (0, 0);
    for rules in (1..=10).flat_map(|length| [2, 3, 4, 6, 9, 16].map(|colors| board(length, colors)))
    {
        for count in [0, 1, 2, 6, 10, 14, 30, 100] {
            let (secret, lies) = (secret::random(&rules, &mut rng), count > 2 && rng.random());
            let mut turn = || {
                let guess = if rng.random() {
                    poor_guess(&rules, &mut rng)
                } else {
                    secret::random(&rules, &mut rng)
                };
                turn_of(&rules, if lies { secret::random(&rules, &mut rng) } else { secret }, guess)
            };
            let turns: Vec<_> = (0..count).map(|_| turn()).collect();
            let mut time = |what: &str, work: &dyn Fn() -> Option<SolveError>| {
                let (took, error) = millis(work);
                requests += 1;
                gave_up += usize::from(error == Some(SolveError::TooComplex));
                if took > slowest.0 {
                    slowest = (
                        took,
                        format!(
                            "{what} on {}x{} after {count} turns",
                            rules.length(),
                            rules.colors().len()
                        ),
                    );
                }
            };
            time("best", &|| solve(&rules, &turns, Strategy::Best).err());
            time("minimax", &|| solve(&rules, &turns, Strategy::Minimax).err());
            if count == 100 && !lies {
                time("analysis", &|| analyse(&rules, &[], &turns).err());
            }
        }
    }
    println!(
        "{requests} requests, {gave_up} too complex; the slowest took {:.0} ms: {}",
        slowest.0, slowest.1
    );
    rotations();
}

/// Rotations of one guess, all scored alike, rule out little and are the constraint search's worst.
fn rotations() {
    let rules = board(10, 16);
    let rotated = |by: usize| code_of(10, |place| ((place + by) % 10) as u8);
    let cases = [(10, 1, 4), (10, 1, 7), (30, 1, 5), (100, 1, 4), (100, 1, 8), (100, 2, 3)];
    let times = cases.map(|(count, bul, pgia)| {
        let turns: Vec<_> =
            (0..count).map(|by| Turn::new(rotated(by), Score::new(bul, pgia))).collect();
        millis(|| solve(&rules, &turns, Strategy::Best).err())
    });
    let gave_up = times.iter().filter(|(_, error)| *error == Some(SolveError::TooComplex)).count();
    let slowest = times.iter().map(|(took, _)| *took).fold(0.0, f64::max);
    println!(
        "{} sets of rotations on 10x16, {gave_up} too complex; the slowest took {slowest:.0} ms",
        cases.len()
    );
}

fn baselines() {
    let classic = fastest_of_five(|| _ = black_box(tally::optimum(&Preset::Classic.rules())));
    println!("proving classic: {:.3} s", classic / 1e3);
    let rules = Preset::Super.rules();
    let (took, tally) = millis(|| {
        tally::play(&rules, Strategy::Minimax, &tally::every_secret(&rules), &|_| {}).unwrap()
    });
    println!("all of super by minimax: {:.2} s, total {}", took / 1e3, tally.total());
    let (took, plan) = millis(|| tally::optimum(&Preset::Digits.rules()).unwrap());
    println!("proving digits: {:.1} s, total {}", took / 1e3, plan.cost);
}
