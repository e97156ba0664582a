use std::{
    fs::{self, DirBuilder, File, TryLockError},
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};
use parlor_platform::tokens::SigningKey;
use rand::RngExt;

const KEY: &str = "signing.key";
const KEY_BYTES: usize = 32;
/// Empty, except while a first start is unfinished.
const LOCK: &str = "lock";

/// The folder that holds a local Parlor's database and signing key.
pub struct DataFolder(PathBuf);

/// One host's hold on the folder. The system lets go however the process ends.
pub(crate) struct Lock {
    file: File,
    pub had_database: bool,
}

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

    /// Keeps other hosts out, and finds out whether any has had a database here.
    pub(crate) fn lock(&self) -> Result<Lock> {
        let (folder, has) = (self.0.display(), |name| self.0.join(name).exists());
        // `parlor token` makes a key, and only a host makes the lock.
        let has_served = has(LOCK) && has(KEY);
        let file = File::options().read(true).append(true).create(true).open(self.0.join(LOCK));
        let mut file = file.with_context(|| format!("cannot write in the data folder {folder}"))?;
        match file.try_lock() {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => bail!(
                "another Parlor is using the data folder {folder}. Stop it, or choose another with --data"
            ),
            Err(TryLockError::Error(error)) => {
                return Err(error).with_context(|| format!("cannot lock the data folder {folder}"));
            }
        }
        let is_new = !(has_served || has("parlor.db") || has("parlor.db-wal"));
        if is_new {
            file.write_all(b"The first start has not made its database yet.\n")?;
        }
        Ok(Lock { had_database: file.metadata()?.len() == 0, file })
    }

    pub(super) fn database(&self) -> PathBuf {
        self.0.join("parlor.db")
    }

    /// The secret that signs this Parlor's tokens, made on first use.
    pub fn signing_secret(&self) -> Result<String> {
        let path = self.0.join(KEY);
        let (is_missing, has_database) = (!path.exists(), self.database().exists());
        let secret = read_or_make_secret(&path, is_missing || !has_database)
            .with_context(|| format!("cannot read the signing key {}", path.display()))?;
        if is_missing && has_database {
            tracing::warn!("{} was missing. The new key signs every guest out", path.display());
        }
        // A key of someone's own choosing may be shorter than ours, but is then not taken for its start.
        let is_hex = secret.trim().bytes().all(|byte| byte.is_ascii_hexdigit());
        ensure!(
            SigningKey::new(&secret).is_ok() && (!is_hex || secret.trim().len() >= 2 * KEY_BYTES),
            "the signing key {} is cut short. Restore it from a backup, or delete it to get a new \
             one, which ends every token but the refresh tokens",
            path.display()
        );
        Ok(secret)
    }
}

impl Lock {
    /// Notes that from now on the folder has a database to lose.
    pub(super) fn note_database(&self) -> Result<()> {
        Ok(self.file.set_len(0)?)
    }
}

/// The file is locked meanwhile, since `parlor token` may get here together with `parlor serve`.
fn read_or_make_secret(path: &Path, may_make: bool) -> io::Result<String> {
    let mut options = fs::OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let mut file = options.read(true).append(true).create(true).open(path)?;
    file.lock()?;
    let mut secret = io::read_to_string(&file)?;
    if secret.is_empty() && may_make {
        secret = hex::encode(rand::rng().random::<[u8; KEY_BYTES]>());
        file.write_all(secret.as_bytes())?;
        file.sync_all()?;
    }
    Ok(secret)
}
