//! What the user is told of a rendered take, be it a bounce, a keeper or the sound of a film.

use std::path::Path;

use rorschach_export::{BouncePlan, CEILING_DBTP, ExportError, Report};
use rorschach_organism::Organism;
use rorschach_voice::Identity;

use crate::interrupt::Interrupted;
use crate::output;
use crate::usage::Usage;

/// A tempo that moves by a smaller share than this passes for the same.
const NOTICEABLE_NUDGE: f64 = 0.04;

/// Says whatever about the sound of `file` its call did not make plain.
pub fn remark(organism: &Organism, report: &Report, plan: &BouncePlan, file: &Path) {
    if let Some(silence) = &report.silence {
        output::warn(format_args!("{} {silence}", file.display()));
    }
    let own = Identity::new(&organism.essence(), &organism.settings).tempo;
    if (report.tags.tempo / own - 1.0).abs() > NOTICEABLE_NUDGE {
        output::tell(format_args!(
            "To fit the loop, the tempo moved from {own} to {:.1} BPM; \
             --bars N keeps it, at {:.2} s a bar",
            report.tags.tempo,
            240.0 / own
        ));
    }
    if let (Some(matched), Some(target)) = (report.loudness, plan.lufs) {
        let (lufs, peak) = (matched.reached.lufs, matched.reached.true_peak_db);
        output::tell(if matched.held_by_ceiling {
            format!("The {CEILING_DBTP} dBTP ceiling prevents {target} LUFS; it is {lufs:.1} LUFS")
        } else {
            format!("It is {lufs:.1} LUFS, with a true peak of {peak:.1} dBTP")
        });
    }
    if !report.clipped_stems.is_empty() {
        let names = report.clipped_stems.join(", ");
        output::tell(format_args!("These stems clip: {names}; a .wav with --bits 32 holds them"));
    }
}

/// Tells a wrong call and Ctrl-C from other failures, since each has its exit code.
pub fn failure(error: ExportError) -> anyhow::Error {
    match error {
        ExportError::Plan(wrong) => Usage::new(wrong).into(),
        ExportError::Stopped => Interrupted.into(),
        other => other.into(),
    }
}
