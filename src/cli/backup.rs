//! `bulpgia backup` and `bulpgia restore`.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;

use super::Failure;
use super::data::{self, StoreArg};
use crate::clock::Clock;
use crate::store::{self, Address};
use crate::text::escape_controls;

#[derive(Args)]
pub struct BackupArgs {
    #[command(flatten)]
    store: StoreArg,
    /// The backup
    file: PathBuf,
}

impl BackupArgs {
    fn store_file(&self) -> Result<PathBuf, Failure> {
        match self.store.address()? {
            Address::Sqlite(file) => Ok(file),
            _ => Err("this takes a sqlite: store; for Redis use redis-cli --rdb, as docs/stores.md shows".into()),
        }
    }
}

pub fn back_up(args: &BackupArgs) -> Result<(), Failure> {
    let source = args.store_file()?;
    let (from, to) = (source.display(), args.file.display());
    if !source.exists() {
        return Err(format!("there is no store at {from}; give the server's --store").into());
    }
    let held = store::back_up(&source, &args.file);
    let held = held.map_err(|cause| format!("cannot copy {from} to {to}: {cause}"))?;
    say(&format!("Wrote {to}. Games in it: {held}."))
}

pub fn restore(args: &BackupArgs) -> Result<(), Failure> {
    let target = args.store_file()?;
    if args.store.store.is_none() {
        data::create_folder()?;
    }
    let (from, to) = (args.file.display(), target.display());
    let stamp = Clock::System.now().timestamp().strftime("%Y%m%d-%H%M%S%.3f").to_string();
    let restored = store::restore(&args.file, &target, &stamp);
    let restored = restored.map_err(|cause| format!("cannot restore {from} to {to}: {cause}"))?;
    say(&format!("Restored {to}. Games in it: {}.", restored.held))?;
    match restored.replaced {
        Some(old) => say(&format!("What it held before is in {}.", old.display())),
        None => say("No store was there before. Check that it is the one that your server uses."),
    }
}

fn say(line: &str) -> Result<(), Failure> {
    Ok(writeln!(std::io::stdout(), "{}", escape_controls(line))?)
}
