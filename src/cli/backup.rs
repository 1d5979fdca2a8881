//! `bulpgia backup`.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;

use super::variables::refuse_empty;
use super::{Failure, data};
use crate::store::{Address, back_up};
use crate::text::escape_controls;

#[derive(Args)]
pub struct BackupArgs {
    /// The store to copy: FILE.db, or sqlite:PATH [default: games.db in your data folder]
    #[arg(long, env = "BULPGIA_STORE", value_name = "URL", hide_env_values = true)]
    store: Option<String>,
    /// The new file
    file: PathBuf,
}

pub fn run(BackupArgs { store, file }: &BackupArgs) -> Result<(), Failure> {
    if store.is_none() {
        refuse_empty("BULPGIA_STORE")?;
    }
    let store = store.clone().map_or_else(data::default_store, Ok)?;
    let Address::Sqlite(source) = store.parse()? else {
        return Err(
            "this copies a sqlite: store; for Redis use redis-cli --rdb, as docs/stores.md shows"
                .into(),
        );
    };
    let (from, to) = (source.display(), file.display());
    let held =
        back_up(&source, file).map_err(|cause| format!("cannot copy {from} to {to}: {cause}"))?;
    Ok(writeln!(
        std::io::stdout(),
        "{}",
        escape_controls(&format!("Wrote {to}. Games in it: {held}."))
    )?)
}
