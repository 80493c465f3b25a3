//! One run of a review: make what is missing, then list all that is there.

use std::collections::BTreeMap;
use std::num::NonZero;
use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use rorschach_core::{Id, Settings};
use rorschach_export::{Format, why_silent};

use crate::folder::Folder;
use crate::preview::Studio;
use crate::roster::{self, LastLoaded, Roster};
use crate::workers::share_out;
use crate::{Catalogue, Progress, ReviewError, Shard};

pub struct Review<'a> {
    /// Files, built-in names, and folders to search.
    pub organisms: Vec<PathBuf>,
    /// Every organism is heard under each. With no organisms they are bare ids.
    pub ids: Vec<Id>,
    /// Lays the user's settings over each organism's own.
    pub adjust: &'a (dyn Fn(&mut Settings) + Sync),
    pub folder: PathBuf,
    /// Of each preview, from 1 to [`LONGEST_PREVIEW`](crate::LONGEST_PREVIEW).
    pub seconds: f64,
    pub format: Format,
    /// `None` is one for each core.
    pub jobs: Option<NonZero<usize>>,
    pub shard: Shard,
    /// How many to pick that differ most, or 0.
    pub shortlist: usize,
    /// Whether to write over files that no review made.
    pub force: bool,
}

pub struct Outcome {
    /// Of every shard that has run so far.
    pub catalogue: Catalogue,
    /// How many previews this run made.
    pub made: usize,
    /// This shard's organisms that would not load, each with its cause.
    pub failures: Vec<String>,
    /// What was skipped in its folders, and why pictures that this run tried could not be drawn.
    pub notices: Vec<String>,
    /// Each cause of silence in the catalogue, with the pieces that it befell.
    pub silences: BTreeMap<String, Vec<String>>,
}

impl Review<'_> {
    pub fn run(&self, progress: Progress) -> Result<Outcome, ReviewError> {
        let mut notices = Vec::new();
        let found = roster::find(self, &mut notices)?;
        let folder = Folder::claim(&self.folder, self.force)?;
        let roster = Roster::new(self, found, &folder);
        let go_on = |done| progress(done).continue_value().ok_or(ReviewError::Stopped);

        // What is already done is set aside first, or it would flatter the time left.
        let (mut last, mut to_make, mut failures) = (LastLoaded::default(), Vec::new(), Vec::new());
        for place in self.shard.places(roster.count()) {
            match roster.load(place, &mut last) {
                Ok(piece) if folder.recall(&piece.stem, &piece.fingerprint).is_some() => {}
                Ok(_) => to_make.push(place),
                Err(failure) => failures.push(failure),
            }
            go_on(0.0)?;
        }
        failures.dedup();

        let (made, undrawn) = (AtomicUsize::new(0), Mutex::new(BTreeMap::new()));
        share_out(&to_make, self.jobs, |(last, studio): &mut (LastLoaded, Studio), &place| {
            // A file that has just gone bad is listed with the catalogue.
            if let Ok(piece) = roster.load(place, last) {
                folder.forget(&piece.stem)?;
                let entry = studio.preview(&piece, self, &folder)?;
                if let (Some(notice), Ok(mut undrawn)) = (&entry.notice, undrawn.lock()) {
                    undrawn.entry(notice.clone()).or_insert_with(|| entry.name.clone());
                }
                folder.remember(&piece.stem, &piece.fingerprint, entry)?;
            }
            go_on((made.fetch_add(1, Ordering::Relaxed) + 1) as f64 / to_make.len() as f64)
        })?;

        let _one_shard_at_a_time = folder.lock()?;
        let (catalogue, silences) = self.gather(&roster, &folder);
        catalogue.write(&folder)?;
        let undrawn = undrawn.into_inner().unwrap_or_default().into_iter();
        notices.extend(undrawn.map(|(notice, name)| format!("No picture for {name}: {notice}")));
        Ok(Outcome { catalogue, made: made.into_inner(), failures, notices, silences })
    }

    fn gather(
        &self,
        roster: &Roster,
        folder: &Folder,
    ) -> (Catalogue, BTreeMap<String, Vec<String>>) {
        let (mut entries, mut failures, mut pending) = (Vec::new(), Vec::new(), 0);
        let (mut last, mut silences) = (LastLoaded::default(), BTreeMap::<_, Vec<_>>::new());
        for place in 0..roster.count() {
            let piece = roster.load(place, &mut last);
            match piece.map(|piece| (folder.recall(&piece.stem, &piece.fingerprint), piece)) {
                Ok((Some(entry), piece)) => {
                    if entry.lufs.is_none() {
                        let cause = why_silent(&piece.organism, entry.from);
                        silences.entry(cause).or_default().push(entry.label());
                    }
                    entries.push(entry);
                }
                Ok((None, _)) => pending += 1,
                Err(failure) => failures.push(failure),
            }
        }
        failures.dedup();
        (Catalogue::new(entries, failures, pending, self.shortlist), silences)
    }
}
