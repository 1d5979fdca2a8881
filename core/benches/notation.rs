//! How the cost of reading a guess grows with its length. `cargo bench -p bulpgia-core --bench notation`

use std::hint::black_box;
use std::time::Instant;

use bulpgia_core::Rules;

/// A name, what is repeated, and the text in which that replaces `@`.
const TEXTS: [(&str, &str, &str); 12] = [
    (
        "reasoning, then a tag",
        "Last was red red blue blue, with 1 bul. ",
        "@<guess>r b g y</guess>",
    ),
    ("reasoning, then a label", "Guess 2: red red blue blue.\n", "@Final answer: r b g y"),
    ("a label, then reasoning", "That tests red and blue, I think. ", "Guess: r b g y. @"),
    ("a label, then Hebrew", "זה בודק אדום וגם כחול. ", "Guess: r b g y. @"),
    ("a label, then near codes", "rrrrx gray ", "Guess: r b g y. @"),
    ("the answer again and again", "rbgy, so ", "Guess: r b g y. @"),
    ("thoughts", "<think>rrbb</think>", "@Guess: r b g y"),
    ("tags that never close", "<guess ", "@"),
    ("a label that never ends", "so the ", "@"),
    ("colors", "red and ", "@"),
    ("emoji codes", ":red_circle:", "@"),
    ("one word", "É", "@"),
];

fn main() {
    let rules = Rules::default();
    for (name, unit, frame) in TEXTS {
        let [short, long] = [6_400, 64_000].map(|bytes| {
            let text = frame.replace('@', &unit.repeat(bytes / unit.len()));
            let micros = |_| {
                let started = Instant::now();
                black_box(rules.parse(black_box(&text))).ok();
                started.elapsed().as_secs_f64() * 1e6
            };
            (0..200).map(micros).fold(f64::MAX, f64::min)
        });
        println!(
            "{:4.1} times: {short:5.0} µs for 6.4 KB, {long:5.0} for 64 KB: {name}",
            long / short
        );
    }
}
