//! Puts a backup in the place of a store.

use std::fs::{self, File, Metadata};
use std::io;
use std::path::{Path, PathBuf};

use rusqlite::ErrorCode::{DatabaseBusy, DatabaseCorrupt, NotADatabase};

use super::space::log_of;
use super::{back_up, file};
use crate::store::StoreError;

pub struct Restored {
    pub held: u32,
    /// Where the store that was replaced now is, if there was one.
    pub replaced: Option<PathBuf>,
}

/// Changes nothing unless the backup is sound and no server has the store open. `stamp` goes into the
/// new name of the replaced store.
pub fn restore(backup: &Path, store: &Path, stamp: &str) -> Result<Restored, StoreError> {
    let had_store = store.exists();
    let store = &real_path(store)?;
    if backup.canonicalize()? == *store {
        return Err(StoreError::Unavailable("they are the same file".into()));
    }
    let draft = store.with_added_extension(format!("{:08x}.restoring", rand::random::<u32>()));
    let replace = || {
        let held = back_up(backup, &draft)?;
        let replaced = store.with_extension(format!("before-{stamp}.db"));
        if had_store {
            require_unused(store)?;
            let old = store.metadata()?;
            give_to_owner_of(&old, &draft)?;
            fs::set_permissions(&draft, old.permissions())?;
            // So that the rename overwrites no earlier one.
            File::create_new(&replaced)?;
            fs::rename(store, &replaced)?;
        } else if let Some(folder) = store.parent() {
            // Only root can, and anyone else's server runs as themselves.
            give_to_owner_of(&folder.metadata()?, &draft).ok();
        }
        // SQLite would apply an old log to the new file.
        if log_of(store).exists() {
            fs::rename(log_of(store), log_of(&replaced))?;
        }
        file::put_in_place(&draft, store)?;
        Ok(Restored { held, replaced: had_store.then_some(replaced) })
    };
    replace().inspect_err(|_| drop(fs::remove_file(&draft)))
}

/// Where a symbolic link leads, also if nothing is there yet.
fn real_path(path: &Path) -> io::Result<PathBuf> {
    if path.exists() {
        return path.canonicalize();
    }
    file::create_private(path)?;
    path.canonicalize().and_then(|real| fs::remove_file(&real).map(|()| real))
}

/// A server holds a shared lock for as long as it runs. None can be running on a damaged file.
fn require_unused(store: &Path) -> Result<(), StoreError> {
    let connection = file::connect(store)?;
    let locked =
        connection.execute_batch("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT");
    match locked.map_err(|cause| (cause.sqlite_error_code(), cause)) {
        Ok(()) | Err((Some(NotADatabase | DatabaseCorrupt), _)) => Ok(()),
        Err((Some(DatabaseBusy), _)) => {
            Err(StoreError::Unavailable("the store is in use; stop every server first".into()))
        }
        Err((_, cause)) => Err(cause.into()),
    }
}

#[cfg(unix)]
fn give_to_owner_of(model: &Metadata, file: &Path) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, chown};

    chown(file, Some(model.uid()), Some(model.gid()))
}

#[cfg(not(unix))]
fn give_to_owner_of(_model: &Metadata, _file: &Path) -> io::Result<()> {
    Ok(())
}
