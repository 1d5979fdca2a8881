//! The solver on one core, and proofs on two. `cargo bench --bench solver -- [kernel] [hints] [analyses] [large] [puzzles] [awkward] [baselines] [proofs]`

use std::hint::black_box;
use std::time::Instant;

use bulpgia_core::game::secret;
use bulpgia_core::solver::kernel::{Candidate, Columns};
use bulpgia_core::solver::{analyse, clues, count, tally};
use bulpgia_core::{
    Code, Feedback, Position, Preset, Quality, Rules, Score, SolveError, Strategy, Turn, solve,
};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() {
    rayon::ThreadPoolBuilder::new().num_threads(1).build_global().unwrap();
    let wanted: Vec<_> = std::env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    let sections: [(&str, fn()); _] = [
        ("kernel", kernel),
        ("hints", hints),
        ("analyses", analyses),
        ("large", large),
        ("puzzles", puzzles),
        ("awkward", awkward),
        ("baselines", baselines),
        ("proofs", proofs),
    ];
    for (name, section) in sections {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            println!("\n{name}");
            section();
        }
    }
}

fn board(length: usize, colors: usize) -> Rules {
    board_with(length, colors, Feedback::Counts)
}

fn board_with(length: usize, colors: usize, feedback: Feedback) -> Rules {
    Rules::builder(Preset::Classic)
        .feedback(feedback)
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

/// Of games in which each guess is a random code that fits.
fn analyses() {
    const GAMES: usize = 80;
    let digits = Preset::Digits.rules();
    for (name, rules) in [
        ("classic", board(4, 6)),
        ("digits", digits),
        ("4x8", board(4, 8)),
        ("super", board(5, 8)),
        ("6x9", board(6, 9)),
    ] {
        let mut rng = StdRng::seed_from_u64(7);
        let (mut full, mut counting, mut reviews) = (0.0, 0.0, Vec::new());
        for _ in 0..GAMES {
            let (secret, mut turns) = (secret::random(&rules, &mut rng), Vec::<Turn>::new());
            while turns.last().is_none_or(|turn| turn.guess() != secret) {
                let position = Position::new(&rules, &turns, 1 << 20).unwrap();
                let codes = position.candidates();
                turns.push(turn_of(&rules, secret, codes[rng.random_range(0..codes.len())]));
            }
            let (took, reviewed) = millis(|| analyse(&rules, &[], &turns).unwrap());
            (full, counting) = (full + took, counting + millis(|| count(&rules, &turns)).0);
            reviews.extend(reviewed);
        }
        let [full, counting] = [full, counting].map(|total| total / GAMES as f64);
        let known = reviews.iter().filter(|review| review.regret.is_some()).count();
        let moves = reviews.len();
        println!(
            "{name:8} {full:.0} ms, {counting:.2} without advice; a regret for {known} of {moves} moves"
        );
    }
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
        ("classic, marks", board_with(4, 6, Feedback::Marks), 200),
        ("classic, bul", board_with(4, 6, Feedback::Bul), 40),
        ("5x8, marks", board_with(5, 8, Feedback::Marks), 40),
        ("6x6", board(6, 6), 40),
        ("5x10", board(5, 10), 90),
        ("8x8", board(8, 8), 60),
        ("8x12", board(8, 12), 45),
        ("10x16", board(10, 16), 30),
        ("10x16, marks", board_with(10, 16, Feedback::Marks), 30),
        ("10x16, bul", board_with(10, 16, Feedback::Bul), 6),
    ];
    for (name, rules, games) in boards {
        let (mut rng, mut times, mut optimal) = (StdRng::seed_from_u64(1), Vec::new(), 0);
        let mut gave_up = 0;
        for game in 0..games {
            let (secret, mut turns) = (secret::random(&rules, &mut rng), Vec::<Turn>::new());
            while turns.len() + 1 < rules.max_guesses()
                && turns.last().is_none_or(|turn| turn.guess() != secret)
            {
                let (took, advice) = millis(|| solve(&rules, &turns, Strategy::Best).ok());
                times.push(took);
                optimal +=
                    usize::from(advice.is_some_and(|advice| advice.quality() == Quality::Optimal));
                gave_up += usize::from(advice.is_none());
                let guess = match game % 3 {
                    1 if turns.len() < 3 => secret::random(&rules, &mut rng),
                    2 if turns.len() < 3 => poor_guess(&rules, &mut rng),
                    _ => advice
                        .map_or_else(|| secret::random(&rules, &mut rng), |advice| advice.guess()),
                };
                turns.push(turn_of(&rules, secret, guess));
            }
        }
        let positions = times.len();
        println!(
            "{name:14} {positions} positions, {optimal} optimal, {gave_up} too complex: {}",
            spread(times)
        );
    }
    println!("the process held at most {}", peak_memory());
}

fn spread(mut times: Vec<f64>) -> String {
    times.sort_by(f64::total_cmp);
    let [median, p99, most] = [50, 99, 100].map(|percent| times[(times.len() - 1) * percent / 100]);
    format!("median {median:.2} ms, p99 {p99:.1} ms, most {most:.1} ms")
}

/// On Linux. It is the whole process's, so it bounds any one search.
fn peak_memory() -> String {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap_or("?").trim().to_owned()
}

/// Positions with a guess to weigh, on the largest board that is always counted.
fn large() {
    for feedback in [Feedback::Counts, Feedback::Marks, Feedback::Bul] {
        let (rules, mut rng, mut times) =
            (board_with(8, 8, feedback), StdRng::seed_from_u64(1), Vec::new());
        for game in 0..40 {
            let (secret, mut turns) = (secret::random(&rules, &mut rng), Vec::new());
            for _ in 0..8 {
                let guess = if game % 3 == 0 {
                    poor_guess(&rules, &mut rng)
                } else {
                    secret::random(&rules, &mut rng)
                };
                times.push(
                    millis(|| Position::weighing(&rules, &turns, 1000, Some(guess)).unwrap()).0,
                );
                turns.push(turn_of(&rules, secret, guess));
            }
        }
        println!("8x8 with {feedback:?}, {} positions: {}", times.len(), spread(times));
    }
    println!("the process held at most {}", peak_memory());
}

fn puzzles() {
    for (length, colors, count) in [(4, 6, 2000), (8, 8, 20), (6, 16, 20)] {
        for feedback in [Feedback::Counts, Feedback::Marks, Feedback::Bul] {
            let (rules, mut rng) = (board_with(length, colors, feedback), StdRng::seed_from_u64(1));
            let puzzle =
                |salt| millis(|| clues(&rules, secret::random(&rules, &mut rng), salt).len());
            let (times, sizes): (Vec<_>, Vec<_>) = (0..count).map(puzzle).unzip();
            let (fewest, most) = (sizes.iter().min().unwrap(), sizes.iter().max().unwrap());
            println!(
                "{length}x{colors} with {feedback:?}, {fewest} to {most} clues: {}",
                spread(times)
            );
        }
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
            time("position", &|| Position::new(&rules, &turns, 1000).err());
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
    println!("the process held at most {}", peak_memory());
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
    let classic =
        fastest_of_five(|| _ = black_box(tally::optimum(&Preset::Classic.rules(), &|_| {})));
    println!("proving classic: {:.3} s", classic / 1e3);
    let rules = Preset::Super.rules();
    let (took, tally) = millis(|| {
        tally::play(&rules, Strategy::Minimax, &tally::every_secret(&rules), &|_| {}).unwrap()
    });
    println!("all of super by minimax: {:.2} s, total {}", took / 1e3, tally.total());
}

fn proofs() {
    let boards = [("4×7", board(4, 7)), ("4×8", board(4, 8)), ("digits", Preset::Digits.rules())];
    for (name, rules) in boards {
        let [(alone, plan), (together, same)] = [1, 2].map(|threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            millis(|| pool.install(|| tally::optimum(&rules, &|_| {})).unwrap())
        });
        assert_eq!(plan, same);
        let (seconds, gain) = (together / 1e3, alone / together);
        println!(
            "{name}: total {}, in {seconds:.1} s on two cores, {gain:.2} times as fast as on one",
            plan.cost
        );
    }
}
