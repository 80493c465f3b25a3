//! The keepers as finished files, each beside its preset.

use std::collections::HashSet;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

use rorschach_export::{BouncePlan, ExportError, Report, bounce, stem_paths};
use rorschach_organism::{Organism, WholeFile};

use crate::Progress;
use crate::error::at;
use crate::piece::plain_name;
use crate::workers::share_out;

pub struct Delivery<'a> {
    plan: &'a BouncePlan,
    /// Each with the path of its audio.
    keepers: Vec<(Organism, PathBuf)>,
}

impl<'a> Delivery<'a> {
    /// Names the files, and fails before any work if one of them could not be written.
    pub fn new(
        keepers: Vec<Organism>,
        plan: &'a BouncePlan,
        folder: &Path,
    ) -> Result<Self, ExportError> {
        let format = plan.format.unwrap_or_default();
        keepers.iter().try_for_each(|keeper| plan.check(keeper, format))?;
        fs::create_dir_all(folder).map_err(at(folder))?;
        let mut taken = HashSet::new();
        let mut named = Vec::new();
        for keeper in keepers {
            let name = plain_name(&keeper);
            let mut stem = name.clone();
            for number in 2.. {
                // Names that differ in case alone are one file on macOS and Windows.
                if taken.insert(stem.to_lowercase()) {
                    break;
                }
                stem = format!("{name}_{number}");
            }
            let audio = folder.join(stem).with_extension(format.extension());
            let stems = stem_paths(&audio).into_iter().filter(|_| plan.take.stems);
            for path in stems.chain([audio.clone(), audio.with_extension("toml")]) {
                WholeFile::create(path, plan.overwrite)?;
            }
            named.push((keeper, audio));
        }
        Ok(Self { plan, keepers: named })
    }

    pub fn count(&self) -> usize {
        self.keepers.len()
    }

    /// Bounces on every core. Returns what was delivered, and the error that stopped the rest.
    pub fn run(&self, progress: Progress) -> (Vec<(&Organism, Report)>, Result<(), ExportError>) {
        const STEPS: f64 = 1e6;
        let (steps_done, reports) = (AtomicU64::new(0), Mutex::new(Vec::new()));
        let outcome = share_out(&self.keepers, None, |(): &mut (), (organism, audio)| {
            let mut preset = WholeFile::create(audio.with_extension("toml"), self.plan.overwrite)?;
            preset.write_all(organism.to_preset().as_bytes())?;
            preset.flush()?;
            let mut counted = 0;
            let report = bounce(organism, self.plan, audio, &mut |done| {
                let new = ((done * STEPS) as u64).saturating_sub(counted);
                counted += new;
                let all = steps_done.fetch_add(new, Ordering::Relaxed) + new;
                progress(all as f64 / STEPS / self.count() as f64)
            })?;
            preset.commit()?;
            reports.lock().iter_mut().for_each(|reports| reports.push((organism, report.clone())));
            Ok(())
        });
        let mut reports = reports.into_inner().unwrap_or_default();
        reports.sort_by(|(_, a), (_, b)| a.files.cmp(&b.files));
        (reports, outcome)
    }
}
