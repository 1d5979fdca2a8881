//! `bulpgia export`.

use std::io::{self, BufWriter, Write};

use clap::Args;
use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;

use super::Failure;
use super::data::StoreArg;
use crate::clock::Clock;
use crate::http::results;
use crate::store::{self, StoreError};
use crate::text::counted;

#[derive(Args)]
pub struct ExportArgs {
    #[command(flatten)]
    store: StoreArg,
    /// Only what had its last guess on this day or later, in UTC, such as 2026-03-01
    #[arg(long, value_name = "DATE", value_parser = start_of_day)]
    since: Option<Timestamp>,
}

pub fn run(args: &ExportArgs) -> Result<(), Failure> {
    let (address, since) = (args.store.address()?, args.since.unwrap_or(Timestamp::MIN));
    let (mut output, mut skipped) = (BufWriter::new(io::stdout().lock()), 0);
    let scanning = store::scan(&address, |id, stored| {
        match stored {
            Ok(stored) => {
                for line in results(id, stored, since, Clock::System.now()) {
                    serde_json::to_writer(&mut output, &line).map_err(io::Error::from)?;
                    output.write_all(b"\n")?;
                }
            }
            Err(cause) => {
                skipped += 1;
                writeln!(io::stderr(), "skipped {id}: {cause}")?;
            }
        }
        Ok::<_, Failure>(())
    });
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(scanning).map_err(|cause| match cause.downcast::<StoreError>() {
        Ok(cause) => format!("cannot read the store ({address}): {cause}").into(),
        Err(other) => other,
    })?;
    output.flush()?;
    match skipped {
        0 => Ok(()),
        _ => Err(format!(
            "{} could not be read; all others were written",
            counted(skipped, "record")
        )
        .into()),
    }
}

/// Only the plain form: a date with a time or a zone would leave the day in doubt.
fn start_of_day(text: &str) -> Result<Timestamp, &'static str> {
    let date = text.trim().parse::<Date>().ok().filter(|date| date.to_string() == text.trim());
    let start = date.and_then(|date| TimeZone::UTC.to_timestamp(date.into()).ok());
    start.ok_or("give a day such as 2026-03-01")
}
