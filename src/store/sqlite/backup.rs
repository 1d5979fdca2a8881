//! Copies a database that is in use.

use std::path::Path;

use super::file;
use crate::store::StoreError;

/// Writes one moment of `source` to the new file `copy`, and returns how many games that holds.
///
/// SQLite's own `.backup` starts again at each write, and so never ends on a busy store. This reads
/// in one transaction, which keeps no writer waiting.
pub fn back_up(source: &Path, copy: &Path) -> Result<u32, StoreError> {
    let refuse = |cause: &str| Err(StoreError::Unavailable(cause.into()));
    if copy.symlink_metadata().is_ok() {
        return refuse("the copy exists already; give a new name");
    }
    let (database, _) = file::open_to_read(source)?;
    // Under another name until it is whole, so that nothing cut short passes for a backup.
    let draft = std::path::absolute(
        copy.with_added_extension(format!("{:08x}.partial", rand::random::<u32>())),
    )?;
    file::create_private(&draft)?;
    let write = || {
        let Some(name) = draft.to_str() else { return refuse("the copy's path is not UTF-8") };
        database.execute("VACUUM INTO ?", [name])?;
        let held =
            file::connect(&draft)?.query_row("SELECT held FROM meta", [], |row| row.get(0))?;
        file::put_in_place(&draft, copy)?;
        Ok(held)
    };
    write().inspect_err(|_| drop(std::fs::remove_file(&draft)))
}
