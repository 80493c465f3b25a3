//! Ctrl-C, and the termination that a batch scheduler sends.
//!
//! A command that polls [`requested`] is given a few seconds to stop by itself. Any other is ended
//! at once. Either way no half-written file is left.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use rorschach_organism::WholeFile;

/// What shells give a program that Ctrl-C ended.
pub const EXIT_CODE: u8 = 130;
const GRACE: Duration = Duration::from_secs(3);

static REQUESTED: AtomicBool = AtomicBool::new(false);
static POLLED: AtomicBool = AtomicBool::new(false);

#[derive(Debug, thiserror::Error)]
#[error("interrupted; no unfinished file was kept")]
pub struct Interrupted;

pub fn install() -> anyhow::Result<()> {
    // Past `ulimit -f` the default is to die on the spot. Caught, it is a write error like any other.
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Default::default())?;

    Ok(ctrlc::set_handler(|| {
        REQUESTED.store(true, Ordering::Relaxed);
        if POLLED.load(Ordering::Relaxed) {
            std::thread::sleep(GRACE);
        }
        WholeFile::abandon_all();
        crate::output::complain(Interrupted);
        std::process::exit(EXIT_CODE.into());
    })?)
}

pub fn requested() -> bool {
    POLLED.store(true, Ordering::Relaxed);
    REQUESTED.load(Ordering::Relaxed)
}
