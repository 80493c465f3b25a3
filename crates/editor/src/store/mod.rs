//! What is kept on disk between runs. The app and every plugin instance share it.

mod preferences;
mod quarantine;
mod ranking;
mod record;

use std::path::{Path, PathBuf};
use std::{env, fs, io};

pub use preferences::{Preferences, SoundPreference};
pub use quarantine::{Marker, Quarantine};
pub use ranking::{Standing, ranking_csv};
pub use record::{Contestant, Entry, Record};

/// The folder that holds the settings file and the arena's record.
#[derive(Clone, Debug)]
pub struct Home(pub PathBuf);

impl Home {
    /// `$RORSCHACH_HOME`, or else the system's place for settings.
    pub fn of_user() -> Self {
        let chosen = env::var_os("RORSCHACH_HOME").filter(|folder| !folder.is_empty());
        let usual = || Some(directories::BaseDirs::new()?.config_dir().join("rorschach"));
        Self(chosen.map(PathBuf::from).or_else(usual).unwrap_or_else(|| ".rorschach".into()))
    }

    /// The path of a file that is about to be written.
    pub fn prepare(&self, name: &str) -> io::Result<PathBuf> {
        fs::create_dir_all(&self.0).map(|()| self.0.join(name))
    }
}

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error(
        "{} is of format {format}, newer than this rorschach reads. It is left as it is, so \
         nothing is added to it until you update.",
        path.display()
    )]
    Newer { path: PathBuf, format: i64 },
    #[error("A damaged file was set aside as {}: {cause}", kept_as.display())]
    Damaged { kept_as: PathBuf, cause: String },
    #[error("{}: {cause}", path.display())]
    Disk { path: PathBuf, cause: io::Error },
}

impl StoreError {
    fn at(path: &Path) -> impl FnOnce(io::Error) -> Self {
        let path = path.to_owned();
        |cause| Self::Disk { path, cause }
    }

    /// Renames a file that cannot be understood, to a name that no earlier one has.
    pub fn set_aside(path: &Path, cause: impl ToString) -> Self {
        let names = (1..).map(|number| path.with_added_extension(format!("damaged-{number}")));
        let kept_as = names.into_iter().find(|name| !name.exists()).unwrap_or_default();
        match fs::rename(path, &kept_as) {
            Ok(()) => Self::Damaged { kept_as, cause: cause.to_string() },
            Err(cause) => Self::at(path)(cause),
        }
    }
}

/// A file's text, or `None` where there is no file yet.
fn read_text(path: &Path) -> Result<Option<String>, StoreError> {
    match fs::read(path) {
        Ok(bytes) => Ok(Some(encoding_rs::UTF_8.decode(&bytes).0.into_owned())),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(StoreError::at(path)(error)),
    }
}
