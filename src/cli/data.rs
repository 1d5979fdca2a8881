//! What is kept in the user's data folder: a shared server's games, and the memory store's daily key.

use std::fs::{DirBuilder, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use etcetera::BaseStrategy;

use super::Failure;
use super::variables::refuse_empty;
use crate::store::{Address, new_key};

/// The store of a command that does not serve.
#[derive(Args)]
pub struct StoreArg {
    /// As for serve [default: games.db in your data folder]
    #[arg(long, env = "BULPGIA_STORE", value_name = "URL", hide_env_values = true)]
    pub store: Option<String>,
}

impl StoreArg {
    pub fn address(&self) -> Result<Address, Failure> {
        if self.store.is_none() {
            refuse_empty("BULPGIA_STORE")?;
        }
        Ok(self.store.clone().map_or_else(default_store, Ok)?.parse()?)
    }
}

/// `--store` for the file that shared servers use by default. Its folder may not exist yet.
pub fn default_store() -> io::Result<String> {
    let file = folder()?.join("games.db").into_os_string().into_string();
    Ok(format!("sqlite:{}", file.or(Err(io::Error::other("the data folder's path is not UTF-8")))?))
}

pub fn create_folder() -> io::Result<PathBuf> {
    let folder = folder()?;
    create_private_folder(&folder).map_err(|cause| {
        io::Error::new(cause.kind(), format!("cannot create {}: {cause}", folder.display()))
    })?;
    Ok(folder)
}

/// The first server to ask makes it.
pub fn daily_key() -> io::Result<String> {
    let path = create_folder()?.join("daily-key");
    let (mut file, mut key) = (private_file().read(true).open(path)?, String::new());
    file.lock()?;
    file.read_to_string(&mut key)?;
    if key.trim().is_empty() {
        key = new_key();
        file.write_all(key.as_bytes())?;
        file.sync_all()?;
    }
    Ok(key.trim().to_owned())
}

pub fn create_private_folder(path: &Path) -> io::Result<()> {
    let mut folder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut folder, 0o700);
    folder.recursive(true).create(path)
}

/// Opens a file to append to, and creates it for its owner alone.
pub fn private_file() -> std::fs::OpenOptions {
    let mut file = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut file, 0o600);
    file.create(true).append(true);
    file
}

/// The variable comes first, since it also works on Windows and for a user without a home.
fn folder() -> io::Result<PathBuf> {
    let given = std::env::var_os("XDG_DATA_HOME").map(PathBuf::from);
    let usual = || Some(etcetera::choose_base_strategy().ok()?.data_dir());
    let data = given.filter(|path| path.is_absolute()).or_else(usual);
    Ok(data.ok_or_else(|| io::Error::other("there is no home folder"))?.join("bulpgia"))
}
