use std::{
    fs::{self, DirBuilder, File, TryLockError},
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail};
use rand::RngExt;

/// The folder that holds a local Parlor's database and signing key.
pub struct DataFolder(PathBuf);

impl DataFolder {
    /// Opens the folder, making it for its owner alone if it is new.
    pub fn open(path: &Path) -> Result<Self> {
        let mut builder = DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder
            .recursive(true)
            .create(path)
            .with_context(|| format!("cannot use {} as the data folder", path.display()))?;
        Ok(Self(path.to_owned()))
    }

    /// Keeps other hosts out for as long as the file is open. The system lets go however the process ends.
    pub(super) fn lock(&self) -> Result<File> {
        let folder = self.0.display();
        let file = File::create(self.0.join("lock"))
            .with_context(|| format!("cannot write in the data folder {folder}"))?;
        match file.try_lock() {
            Ok(()) => Ok(file),
            Err(TryLockError::WouldBlock) => bail!(
                "another Parlor is using the data folder {folder}. Stop it, or choose another with --data"
            ),
            Err(TryLockError::Error(error)) => {
                Err(error).with_context(|| format!("cannot lock the data folder {folder}"))
            }
        }
    }

    pub(super) fn database(&self) -> PathBuf {
        self.0.join("parlor.db")
    }

    /// The secret that signs this Parlor's tokens, made on first use.
    pub fn signing_secret(&self) -> Result<String> {
        let path = self.0.join("signing.key");
        read_or_make_secret(&path)
            .with_context(|| format!("cannot read the signing key {}", path.display()))
    }
}

/// The file is locked meanwhile, since `parlor token` may get here together with `parlor serve`.
fn read_or_make_secret(path: &Path) -> io::Result<String> {
    let mut options = fs::OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let mut file = options.read(true).append(true).create(true).open(path)?;
    file.lock()?;
    let mut secret = io::read_to_string(&file)?;
    if secret.is_empty() {
        secret = hex::encode(rand::rng().random::<[u8; 32]>());
        file.write_all(secret.as_bytes())?;
        file.sync_all()?;
    }
    Ok(secret)
}
