//! Independent jobs, shared out among threads.

use std::num::NonZero;
use std::ops::ControlFlow;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

/// Hears from any thread how much is done, from 0 to 1, and can stop the work.
pub type Progress<'a> = &'a (dyn Fn(f64) -> ControlFlow<()> + Sync);

/// Works on each item in turn, with a state for each thread. No job starts after the first error.
pub(crate) fn share_out<'a, Item: Sync, State: Default, Error: Send + Sync>(
    items: &'a [Item],
    threads: Option<NonZero<usize>>,
    work: impl Fn(&mut State, &'a Item) -> Result<(), Error> + Sync,
) -> Result<(), Error> {
    // Far more than any machine has cores; a slip of the finger should not exhaust its memory.
    const MOST_THREADS: usize = 256;
    let threads = threads.or(thread::available_parallelism().ok()).map_or(1, NonZero::get);
    let (next, first_error) = (AtomicUsize::new(0), OnceLock::new());
    let worker = || {
        let mut state = State::default();
        while first_error.get().is_none()
            && let Some(item) = items.get(next.fetch_add(1, Ordering::Relaxed))
        {
            if let Err(error) = work(&mut state, item) {
                first_error.get_or_init(|| error);
            }
        }
    };
    thread::scope(|scope| {
        for _ in 0..threads.min(items.len()).min(MOST_THREADS) {
            scope.spawn(worker);
        }
    });
    first_error.into_inner().map_or(Ok(()), Err)
}
