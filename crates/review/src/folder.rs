//! The folder that a review writes, which several shards may be writing at once.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use rorschach_organism::WholeFile;
use serde::{Deserialize, Serialize};

use crate::error::at;
use crate::piece::digest;
use crate::{Entry, ReviewError};

/// Of the mark, the records and the catalogue.
pub(crate) const FORMAT: u32 = 1;
const MARK: &str = "records/review.mark";
const FOLDERS: [&str; 4] = ["records", "audio", "pictures", "presets"];
const INDEXES: [&str; 3] = ["index.html", "catalogue.json", "catalogue.csv"];

/// Says that a folder is a review's, and so may be written again.
#[derive(Serialize, Deserialize)]
struct Mark {
    format: u32,
    /// What the page files its ratings under. It is made from the folder's first path, so ratings
    /// outlive moving the folder, and also deleting it and running the review again.
    name: String,
}

/// Written after every other file of its piece, so a piece is either done or will be redone.
#[derive(Serialize, Deserialize)]
struct Record {
    fingerprint: String,
    entry: Entry,
}

pub(crate) struct Folder {
    path: PathBuf,
    pub(crate) name: String,
}

impl Folder {
    pub(crate) fn claim(given: &Path, force: bool) -> Result<Self, ReviewError> {
        // Looked for before the mark, which another shard would have written before any of these.
        let ours = FOLDERS[1..].iter().chain(&INDEXES).map(|name| given.join(name));
        let occupied = ours.into_iter().find(|path| path.symlink_metadata().is_ok());
        let mark = fs::read(given.join(MARK)).ok();
        let mark = mark.and_then(|bytes| serde_json::from_slice::<Mark>(&bytes).ok());
        match (&mark, occupied) {
            (Some(mark), _) if mark.format > FORMAT => {
                return Err(ReviewError::Newer(given.into()));
            }
            (None, Some(path)) if !force => return Err(ReviewError::Occupied(path)),
            _ => {}
        }
        let create = |name: &str| fs::create_dir_all(given.join(name)).map_err(at(given));
        create(FOLDERS[0])?;
        let path = fs::canonicalize(given).map_err(at(given))?;
        let name = match mark {
            Some(mark) => mark.name,
            None => {
                let name = digest(&[path.as_os_str().as_encoded_bytes()]);
                let mark = Mark { format: FORMAT, name };
                WholeFile::save(path.join(MARK), true, &to_json(&mark))?;
                mark.name
            }
        };
        FOLDERS.into_iter().try_for_each(create)?;
        Ok(Self { path, name })
    }

    /// Whether a review made this file, as when its folder lies inside the one under review.
    pub(crate) fn made(file: &Path) -> bool {
        let in_presets = file.parent().filter(|folder| folder.ends_with("presets"));
        in_presets.and_then(Path::parent).is_some_and(Self::is_review)
    }

    pub(crate) fn is_review(folder: &Path) -> bool {
        folder.join(MARK).is_file()
    }

    /// The steps from here to a file that exists, which stay the same when both are moved.
    pub(crate) fn way_to(&self, file: &Path) -> Option<Vec<u8>> {
        let file = std::path::absolute(file).ok().filter(|file| file.exists())?;
        // A link keeps its own name, which is its id.
        let file = fs::canonicalize(file.parent()?).ok()?.join(file.file_name()?);
        let shared = self.path.iter().zip(&file).take_while(|(ours, its)| ours == its).count();
        let up = self.path.iter().skip(shared).map(|_| "..".as_ref());
        let steps: Vec<_> =
            up.chain(file.iter().skip(shared)).map(OsStr::as_encoded_bytes).collect();
        Some(steps.join(&b'/'))
    }

    pub(crate) fn create(&self, relative: &str) -> io::Result<WholeFile> {
        WholeFile::create(self.path.join(relative), true)
    }

    pub(crate) fn save(&self, relative: &str, bytes: &[u8]) -> io::Result<()> {
        WholeFile::save(self.path.join(relative), true, bytes)
    }

    /// The entry of a piece that is done, unchanged, and has all its files.
    pub(crate) fn recall(&self, stem: &str, fingerprint: &str) -> Option<Entry> {
        let record: Record = serde_json::from_slice(&fs::read(self.record(stem)).ok()?).ok()?;
        let is_there =
            |file: &&str| fs::metadata(self.path.join(file)).is_ok_and(|it| it.len() > 0);
        let is_done =
            record.fingerprint == fingerprint && record.entry.files().iter().all(is_there);
        is_done.then_some(record.entry)
    }

    /// Comes before a piece's files are replaced, lest a kill leave an old record on new files.
    pub(crate) fn forget(&self, stem: &str) -> io::Result<()> {
        let record = self.record(stem);
        match fs::remove_file(&record) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
            removed => removed.map_err(at(&record)),
        }
    }

    pub(crate) fn remember(&self, stem: &str, fingerprint: &str, entry: Entry) -> io::Result<()> {
        let record = Record { fingerprint: fingerprint.into(), entry };
        WholeFile::save(self.record(stem), true, &to_json(&record))
    }

    /// Keeps other shards waiting until it is dropped, so the last to finish lists everything.
    pub(crate) fn lock(&self) -> io::Result<File> {
        let path = self.path.join("records/review.lock");
        // Windows will not lock a file that is open only for appending.
        let file =
            File::options().read(true).append(true).create(true).open(&path).map_err(at(&path))?;
        match file.lock() {
            // Some cluster file systems are mounted without locks.
            Err(error) if error.kind() == io::ErrorKind::Unsupported => Ok(file),
            locked => locked.map(|()| file).map_err(at(&path)),
        }
    }

    fn record(&self, stem: &str) -> PathBuf {
        self.path.join(format!("records/{stem}.json"))
    }
}

pub(crate) fn to_json(value: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(value).expect("every key is a string")
}
