//! Ctrl-C, and the termination that a batch scheduler sends.
//!
//! A command that polls [`requested`] is given a few seconds to stop by itself. Any other is ended
//! at once. Either way no half-written file is left.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::thread;
use std::time::Duration;

use rorschach_organism::WholeFile;
use signal_hook::consts::signal;
use signal_hook::flag;

/// What shells give a program that Ctrl-C ended.
pub const EXIT_CODE: u8 = 130;
const GLANCE: Duration = Duration::from_millis(50);
const GRACE: Duration = Duration::from_secs(3);

static REQUESTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static POLLED: AtomicBool = AtomicBool::new(false);

#[derive(Debug, thiserror::Error)]
#[error("interrupted; no unfinished file was kept")]
pub struct Interrupted;

pub fn install() -> anyhow::Result<()> {
    flag::register(signal::SIGINT, REQUESTED.clone())?;
    flag::register(signal::SIGTERM, REQUESTED.clone())?;
    #[cfg(unix)]
    {
        // Past `ulimit -f` the default is to die on the spot. Caught, it is a write error.
        flag::register(signal::SIGXFSZ, Arc::default())?;
        // A handler would undo `nohup`, which never leaves the terminal in place.
        if std::io::IsTerminal::is_terminal(&std::io::stderr()) {
            flag::register(signal::SIGHUP, REQUESTED.clone())?;
        }
    }
    thread::Builder::new().name("interrupt".into()).spawn(end_when_asked)?;
    Ok(())
}

pub fn requested() -> bool {
    POLLED.store(true, Ordering::Relaxed);
    REQUESTED.load(Ordering::Relaxed)
}

fn end_when_asked() {
    while !REQUESTED.load(Ordering::Relaxed) {
        thread::sleep(GLANCE);
    }
    if POLLED.load(Ordering::Relaxed) {
        thread::sleep(GRACE);
    }
    WholeFile::abandon_all();
    crate::output::complain(Interrupted);
    std::process::exit(EXIT_CODE.into());
}
