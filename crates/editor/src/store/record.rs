//! The arena's record: one line of JSON for each pick or strike, only ever added to.

use std::fs::OpenOptions;
use std::io::{self, Read, Seek, SeekFrom, Write};

use rorschach_organism::{Organism, name_from_folder};
use serde::{Deserialize, Serialize};

use super::{Home, Standing, StoreError, ranking, read_text};

const FILE: &str = "arena.jsonl";
const FORMAT: i64 = 1;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Contestant {
    pub name: String,
    pub id: String,
    /// `None` for a built-in, pasted or bare organism.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
}

impl Contestant {
    pub fn of(organism: &Organism) -> Self {
        let file = organism.files().first().map(|path| path.to_string_lossy().into_owned());
        Self { name: organism.name.clone(), id: organism.id().text().into(), file }
    }

    /// 0.1.0 recorded a shader of tabs as `Image`, and those picks are still its own.
    fn renamed(self) -> Self {
        let name = self.file.as_ref().and_then(|file| name_from_folder(file.as_ref()));
        Self { name: name.unwrap_or(self.name), ..self }
    }

    pub fn title(&self) -> String {
        if self.name == self.id {
            self.name.clone()
        } else {
            format!("{} · {}", self.name, self.id)
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "kebab-case")]
pub enum Entry {
    Pick {
        winner: Contestant,
        loser: Contestant,
    },
    /// Cancels the latest such pick.
    TakeBack {
        winner: Contestant,
        loser: Contestant,
    },
    /// A canary strike: it would not build.
    Strike {
        organism: Contestant,
        failure: String,
    },
}

#[derive(Serialize, Deserialize)]
struct Line<T> {
    format: i64,
    #[serde(flatten)]
    rest: T,
}

#[derive(Deserialize)]
struct Anything {}

#[derive(Debug, Default)]
pub struct Record {
    /// Winner, then loser.
    picks: Vec<[Contestant; 2]>,
    strikes: Vec<Contestant>,
    ranking: Vec<Standing>,
    /// Lines that made no sense, such as one that a power cut tore. They stay in the file.
    pub unread_lines: usize,
}

impl Record {
    pub fn load(home: &Home) -> Result<Self, StoreError> {
        let path = home.0.join(FILE);
        let mut record = Self::default();
        let text = read_text(&path)?.unwrap_or_default();
        for line in text.lines().map(str::trim).filter(|line| !line.is_empty()) {
            match serde_json::from_str(line) {
                Ok(Line { format: FORMAT, rest }) => record.apply(rest),
                _ => match serde_json::from_str(line) {
                    Ok(Line { format, rest: Anything {} }) if format > FORMAT => {
                        return Err(StoreError::Newer { path, format });
                    }
                    _ => record.unread_lines += 1,
                },
            }
        }
        record.ranking = ranking::rank(&record.picks, &record.strikes);
        Ok(record)
    }

    /// The entry counts only once it is in the file.
    pub fn add(&mut self, home: &Home, entry: Entry) -> Result<(), StoreError> {
        append(home, &entry).map_err(StoreError::at(&home.0.join(FILE)))?;
        self.apply(entry);
        self.ranking = ranking::rank(&self.picks, &self.strikes);
        Ok(())
    }

    fn apply(&mut self, entry: Entry) {
        match entry {
            Entry::Pick { winner, loser } => {
                self.picks.push([winner, loser].map(Contestant::renamed))
            }
            Entry::TakeBack { winner, loser } => {
                let pair = [winner, loser].map(Contestant::renamed);
                if let Some(latest) = self.picks.iter().rposition(|pick| *pick == pair) {
                    self.picks.remove(latest);
                }
            }
            Entry::Strike { organism, .. } => self.strikes.push(organism.renamed()),
        }
    }

    pub fn picks(&self) -> &[[Contestant; 2]] {
        &self.picks
    }

    /// Best first.
    pub fn ranking(&self) -> &[Standing] {
        &self.ranking
    }
}

/// One write in append mode, so that neither a kill nor a second window can split a line.
fn append(home: &Home, entry: &Entry) -> io::Result<()> {
    let mut file =
        OpenOptions::new().read(true).append(true).create(true).open(home.prepare(FILE)?)?;
    let mut last = *b"\n";
    if file.seek(SeekFrom::End(-1)).is_ok() {
        file.read_exact(&mut last)?;
    }
    let line = serde_json::to_string(&Line { format: FORMAT, rest: entry })?;
    let fresh_line = if last == *b"\n" { "" } else { "\n" };
    file.write_all(format!("{fresh_line}{line}\n").as_bytes())
}
