//! Writing a file whole or not at all.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::TempPath;

/// A hidden draft beside its destination, which takes the destination's name on
/// [`commit`](Self::commit) and leaves nothing behind when dropped.
///
/// It is buffered, and every error names the destination and the way out.
pub struct WholeFile {
    file: BufWriter<File>,
    draft: Draft,
    /// The path as the user gave it.
    shown: PathBuf,
    /// The same with any link followed, so that the link survives.
    destination: PathBuf,
    overwrite: bool,
}

impl WholeFile {
    /// Fails at once, before any work is done, where the file could not be kept.
    pub fn create(path: impl AsRef<Path>, overwrite: bool) -> io::Result<Self> {
        let path = path.as_ref();
        Self::begin(path, overwrite).map_err(|error| explain(path, error))
    }

    /// Writes a file whose bytes are all at hand.
    pub fn save(path: impl AsRef<Path>, overwrite: bool, bytes: &[u8]) -> io::Result<()> {
        let mut file = Self::create(path, overwrite)?;
        file.write_all(bytes)?;
        file.commit()
    }

    /// Where another program can write the draft. It has the destination's extension.
    pub fn path(&self) -> &Path {
        &self.draft.path
    }

    pub fn commit(self) -> io::Result<()> {
        Self::commit_all([self])
    }

    /// For files that belong together: all reach the disk before any takes its name, in order.
    pub fn commit_all(files: impl IntoIterator<Item = Self>) -> io::Result<()> {
        let mut finished = Vec::new();
        for mut file in files {
            file.flush()?;
            let Self { file, draft, shown, destination, overwrite } = file;
            // Network file systems report a full disk only now.
            file.get_ref().sync_all().map_err(|error| explain(&shown, error))?;
            finished.push((draft, shown, destination, overwrite));
        }
        // Keeps `abandon_all` from coming between two renames.
        let _drafts = drafts();
        finished.iter_mut().try_for_each(|(draft, shown, destination, overwrite)| {
            draft.keep_as(destination, *overwrite).map_err(|error| explain(shown, error))
        })
    }

    /// Deletes every draft of this process, which is about to exit without unwinding.
    pub fn abandon_all() {
        let drafts = drafts();
        for path in drafts.iter() {
            let _ = fs::remove_file(path);
        }
        // Held for ever, so that no other thread starts a draft before the exit.
        std::mem::forget(drafts);
    }

    fn begin(path: &Path, overwrite: bool) -> io::Result<Self> {
        let existing = match fs::metadata(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            found => Some(found?),
        };
        let names_a_folder = path.to_string_lossy().ends_with(std::path::is_separator);
        match &existing {
            _ if names_a_folder || path.is_dir() => return Err(ErrorKind::IsADirectory.into()),
            Some(found) if !found.is_file() => {
                return Err(io::Error::other("it is a device or a pipe; name an ordinary file"));
            }
            _ if !overwrite && path.symlink_metadata().is_ok() => {
                return Err(ErrorKind::AlreadyExists.into());
            }
            _ => {}
        }
        let destination = match existing {
            Some(_) => fs::canonicalize(path)?,
            None => std::path::absolute(path)?,
        };
        let (file, draft) = Draft::beside(&destination)?;
        if let Some(replaced) = existing {
            // Some file systems have no permissions to keep.
            let _ = file.set_permissions(replaced.permissions());
        }
        let file = BufWriter::with_capacity(1 << 16, file);
        Ok(Self { file, draft, shown: path.into(), destination, overwrite })
    }
}

impl Write for WholeFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes).map_err(|error| explain(&self.shown, error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush().map_err(|error| explain(&self.shown, error))
    }
}

impl Seek for WholeFile {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.file.seek(position).map_err(|error| explain(&self.shown, error))
    }
}

fn drafts() -> MutexGuard<'static, Vec<PathBuf>> {
    static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
    DRAFTS.lock().unwrap_or_else(PoisonError::into_inner)
}

struct Draft {
    path: PathBuf,
    /// Deletes the file unless it is kept.
    temporary: Option<TempPath>,
}

impl Draft {
    fn beside(destination: &Path) -> io::Result<(File, Self)> {
        let mut suffix = OsString::from(".");
        suffix.push(destination.extension().unwrap_or("part".as_ref()));
        let mut drafts = drafts();
        // Made as any new file is, where tempfile's own are readable by their owner alone.
        let made = tempfile::Builder::new()
            .prefix(".rorschach-")
            .suffix(&suffix)
            .make_in(destination.parent().unwrap_or(destination), |path| File::create_new(path))?;
        let (file, temporary) = made.into_parts();
        drafts.push(temporary.to_path_buf());
        Ok((file, Self { path: temporary.to_path_buf(), temporary: Some(temporary) }))
    }

    fn keep_as(&mut self, destination: &Path, overwrite: bool) -> io::Result<()> {
        let Some(temporary) = self.temporary.take() else { return Ok(()) };
        if overwrite {
            return Ok(temporary.persist(destination)?);
        }
        match temporary.persist_noclobber(destination) {
            // FAT drives and some network shares have only the rename that replaces.
            Err(refused) if destination.symlink_metadata().is_err() => {
                Ok(refused.path.persist(destination)?)
            }
            kept => Ok(kept?),
        }
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        self.temporary = None;
        drafts().retain(|path| *path != self.path);
    }
}

fn explain(path: &Path, error: io::Error) -> io::Error {
    let cause = match error.kind() {
        ErrorKind::AlreadyExists => {
            "it already exists; choose another name, or pass --force to replace it"
        }
        ErrorKind::NotFound | ErrorKind::NotADirectory => {
            "its folder does not exist; create the folder or choose another"
        }
        ErrorKind::IsADirectory => "it is a folder; name a file inside it",
        ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => {
            "its folder is read-only for you; choose another folder"
        }
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => {
            "the disk is full; free some space or choose another disk"
        }
        ErrorKind::FileTooLarge => {
            "it is larger than a file may be here; make it shorter or choose another disk"
        }
        _ => &error.to_string(),
    };
    io::Error::new(error.kind(), format!("cannot write {}: {cause}", path.display()))
}
