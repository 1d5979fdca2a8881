//! `bulpgia strategy`: measures a strategy, proves an optimum, or writes an opening book.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};

use super::Failure;
use super::rule_flags::{RuleFlags, strategy_parser};
use crate::game::{Rules, Strategy};
use crate::solver::tally::{self, Progress, Tally};
use crate::solver::write_book;
use crate::text::{escape_controls, grouped};

/// Larger boards would take days to play out, so they are sampled.
const MOST_PLAYED_IN_FULL: u64 = 1 << 20;
const DEFAULT_SAMPLE: u64 = 1000;
const BAR_WIDTH: u64 = 40;

#[derive(Args, Debug)]
pub struct StrategyArgs {
    /// The strategy to play
    #[arg(long, default_value = "best", value_parser = strategy_parser())]
    strategy: Strategy,
    /// Play this many secrets, the same ones each time [default: all, or 1000 past a million codes]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=MOST_PLAYED_IN_FULL))]
    sample: Option<u64>,
    /// Find the optimal total by exact search on all cores, with no book and no budget
    #[arg(long, conflicts_with_all = ["strategy", "sample"])]
    prove: bool,
    /// Write an opening book for these rules to this file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["strategy", "sample", "prove"])]
    write_book: Option<PathBuf>,
    #[command(flatten)]
    rules: RuleFlags,
}

pub fn run(args: &StrategyArgs) -> Result<(), Failure> {
    let rules = args.rules.rules()?;
    let report = match &args.write_book {
        Some(path) => book(args, &rules, path)?,
        None if args.prove => proof(&rules)?,
        None => measurement(args, &rules)?,
    };
    Ok(std::io::stdout().write_all(report.as_bytes())?)
}

fn book(args: &StrategyArgs, rules: &Rules, path: &Path) -> Result<String, Failure> {
    let cannot_write = |cause| format!("cannot write {}: {cause}", path.display());
    // Finds a bad path before the long wait, without emptying the book that is there.
    std::fs::File::options().create(true).append(true).open(path).map_err(cannot_write)?;
    let bar = progress_bar(rules.code_count());
    let text = write_book(rules, &args.rules.spelled_out(), &|secrets| bar.inc(secrets))?;
    bar.finish_and_clear();
    std::fs::write(path, &text).map_err(cannot_write)?;
    let positions = text.lines().filter(|line| line.starts_with('/')).count();
    Ok(format!("Wrote {positions} positions to {}.\n", path.display()))
}

fn proof(rules: &Rules) -> Result<String, Failure> {
    let template = "{bar:20} {pos}/{len} openings, {prefix}{msg} guesses tried, {elapsed}";
    let (bar, steps) = (styled_bar(tally::openings(rules)? as u64, template), AtomicU64::new(0));
    let plan = tally::optimum(rules, &|progress| match progress {
        Progress::Step => bar.set_message(grouped(steps.fetch_add(1, Relaxed) + 1)),
        Progress::Opening(least) => {
            bar.set_prefix(format!("least total {}, ", grouped(least.into())));
            bar.inc(1);
        }
    })?;
    bar.finish_and_clear();
    let secrets = rules.code_count();
    let opening = escape_controls(&rules.names(plan.guess)?.join(" "));
    let mean = f64::from(plan.cost) / secrets as f64;
    Ok(format!(
        "secrets  {secrets}\ntotal    {}\nmean     {mean:.4}\nopening  {opening}\n",
        plan.cost
    ))
}

fn measurement(args: &StrategyArgs, rules: &Rules) -> Result<String, Failure> {
    let sample =
        args.sample.or((rules.code_count() > MOST_PLAYED_IN_FULL).then_some(DEFAULT_SAMPLE));
    let secrets = sample
        .map_or_else(|| tally::every_secret(rules), |count| tally::sample_secrets(rules, count));
    let bar = progress_bar(secrets.len() as u64);
    let tally = tally::play(rules, args.strategy, &secrets, &|secrets| bar.inc(secrets))?;
    bar.finish_and_clear();
    let of_all = sample.map_or(String::new(), |_| format!(" (a sample of {})", rules.code_count()));
    let (played, total, worst) = (tally.secrets(), tally.total(), tally.worst());
    let mean = total as f64 / played as f64;
    let histogram = histogram(&tally, rules.max_guesses());
    Ok(format!(
        "secrets  {played}{of_all}\ntotal    {total}\nmean     {mean:.4}\nworst    {worst}\n\n{histogram}"
    ))
}

fn histogram(tally: &Tally, max_guesses: usize) -> String {
    let tallest = tally.0.iter().copied().max().unwrap_or(1);
    let rows = tally.0.iter().zip(1..).map(|(&secrets, guesses)| {
        let bar = "█".repeat((secrets * BAR_WIDTH).div_ceil(tallest) as usize);
        let note = if guesses > max_guesses { " (past --max-guesses)" } else { "" };
        format!("{guesses:>7}  {secrets:>7}  {bar}{note}").trim_end().to_owned() + "\n"
    });
    format!("guesses  secrets\n{}", rows.collect::<String>())
}

fn progress_bar(secrets: u64) -> ProgressBar {
    styled_bar(secrets, "{wide_bar} {pos}/{len} secrets, {elapsed}")
}

fn styled_bar(length: u64, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template);
    let bar =
        ProgressBar::new(length).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    bar.enable_steady_tick(std::time::Duration::from_millis(250));
    bar
}
