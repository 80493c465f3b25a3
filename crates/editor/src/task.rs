//! Work that must not hold up a frame.

use std::thread::{self, JoinHandle};
use std::time::Duration;

use crossbeam_channel::{Receiver, bounded};

/// Asks for one frame. A request without delay would make egui draw two.
pub fn wake(ctx: &egui::Context) {
    ctx.request_repaint_after(Duration::from_millis(1));
}

/// One result, worked out on a thread of its own. Dropping it drops the result.
pub struct Task<T>(Receiver<T>);

impl<T: Send + 'static> Task<T> {
    pub fn spawn(ctx: &egui::Context, work: impl FnOnce() -> T + Send + 'static) -> Self {
        let (sender, receiver) = bounded(1);
        let ctx = ctx.clone();
        thread::spawn(move || {
            if sender.send(work()).is_ok() {
                wake(&ctx);
            }
        });
        Self(receiver)
    }

    /// The result, once.
    pub fn take(&self) -> Option<T> {
        self.0.try_recv().ok()
    }

    /// The result of the task in `slot`, which is then emptied.
    pub fn finish(slot: &mut Option<Self>) -> Option<T> {
        let result = slot.as_ref()?.take()?;
        *slot = None;
        Some(result)
    }
}

/// A thread that is waited for when dropped, since a host may then unload the code that it runs.
/// Declare it after the channel whose closing ends it.
pub struct Worker {
    handle: Option<JoinHandle<()>>,
    ended: Receiver<()>,
}

/// A driver that hangs in a shader must not hang the host too.
const PATIENCE: Duration = Duration::from_secs(3);

impl Worker {
    pub fn spawn(work: impl FnOnce() + Send + 'static) -> Self {
        let (alive, ended) = bounded(0);
        let handle = thread::spawn(move || {
            work();
            drop(alive);
        });
        Self { handle: Some(handle), ended }
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        let is_stuck = self.ended.recv_timeout(PATIENCE).is_err_and(|error| error.is_timeout());
        if let Some(handle) = self.handle.take().filter(|_| !is_stuck) {
            // A panic on that thread has been reported there.
            let _ = handle.join();
        }
    }
}
