//! Files that are being written in the background.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use atomic_float::AtomicF32;
use crossbeam_channel::{Receiver, bounded};
use rorschach_export::Progress;

use crate::task::Worker;

/// What to tell the user.
pub type Ending = Result<String, String>;

#[derive(Default)]
struct Shared {
    done: AtomicF32,
    is_cancelled: AtomicBool,
}

/// Dropping it cancels it, and waits until its draft is gone.
pub struct Job {
    pub label: String,
    shared: Arc<Shared>,
    ending: Receiver<Ending>,
    _worker: Worker,
}

impl Job {
    pub fn start(label: String, work: impl FnOnce(Progress) -> Ending + Send + 'static) -> Self {
        let shared = Arc::new(Shared::default());
        let (sender, ending) = bounded(1);
        let theirs = shared.clone();
        let worker = Worker::spawn(move || {
            let is_cancelled = || theirs.is_cancelled.load(Relaxed);
            let ending = work(&mut |done| {
                theirs.done.store(done as f32, Relaxed);
                if is_cancelled() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
            let _ = sender.send(match ending {
                Err(_) if is_cancelled() => Ok("Cancelled. Nothing was written.".into()),
                ending => ending,
            });
        });
        Self { label, shared, ending, _worker: worker }
    }

    pub fn done(&self) -> f32 {
        self.shared.done.load(Relaxed)
    }

    pub fn cancel(&self) {
        self.shared.is_cancelled.store(true, Relaxed);
    }

    pub fn ending(&self) -> Option<Ending> {
        match self.ending.try_recv() {
            Err(error) if error.is_empty() => None,
            ending => Some(ending.unwrap_or_else(|_| Err(format!("{} failed.", self.label)))),
        }
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.cancel();
    }
}
