//! Where an easel works: on a thread with a context of its own, so that no shader can stall the
//! controls, or else between the window's own drawing.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, Select, Sender, unbounded};
use rorschach_visual::Headless;

use super::Subject;
use super::easel::{Batch, Easel, Outcome};
use crate::store::Quarantine;
use crate::task::{Worker, wake};

/// A little under a frame at 60 Hz, so that a display's own pace wins.
const SHORTEST_FRAME: Duration = Duration::from_millis(15);

type Print = (Subject, Outcome);

pub struct Painter {
    batches: Sender<Batch>,
    pub prints: Receiver<Print>,
    /// Set by the thread if the system gives it no context.
    in_window: Arc<OnceLock<InWindow>>,
    _worker: Worker,
}

struct InWindow(Mutex<Bench>);

struct Bench {
    easel: Easel,
    batches: Receiver<Batch>,
    prints: Sender<Print>,
}

impl Bench {
    /// A moving picture skips to the newest order, where every thumbnail has its turn.
    fn work(&mut self, gl: &glow::Context, first: Batch, done: impl Fn()) {
        let batch =
            if first.is_still { first } else { self.batches.try_iter().last().unwrap_or(first) };
        self.easel.work(gl, &batch, &|subject, outcome| {
            if self.prints.send((subject.clone(), outcome)).is_ok() {
                done();
            }
        });
    }
}

impl Painter {
    pub fn spawn(ctx: &egui::Context, quarantine: Quarantine) -> Self {
        let (batches, batches_out) = unbounded();
        let (prints_in, prints) = unbounded();
        let in_window = Arc::new(OnceLock::new());
        let (ctx, fallback) = (ctx.clone(), in_window.clone());
        let worker = Worker::spawn(move || {
            // A context costs time and memory, so it waits until there is something to draw.
            let mut orders = Select::new();
            orders.recv(&batches_out);
            orders.ready();
            if batches_out.is_empty() {
                return;
            }
            let easel = Easel::new(quarantine);
            let mut bench = Bench { easel, batches: batches_out, prints: prints_in };
            let Ok(headless) = Headless::new() else {
                fallback.get_or_init(|| InWindow(Mutex::new(bench)));
                return wake(&ctx);
            };
            while let Ok(batch) = bench.batches.recv() {
                let (started, is_still) = (Instant::now(), batch.is_still);
                bench.work(headless.gl(), batch, || wake(&ctx));
                if !is_still {
                    thread::sleep(SHORTEST_FRAME.saturating_sub(started.elapsed()));
                }
            }
            bench.easel.keep(headless.gl(), 0);
        });
        Self { batches, prints, in_window, _worker: worker }
    }

    pub fn order(&self, batch: Batch) {
        // The thread ends early only by a panic, which it has reported.
        let _ = self.batches.send(Batch { is_in_window: self.needs_window(), ..batch });
    }

    pub fn needs_window(&self) -> bool {
        self.in_window.get().is_some()
    }

    /// Does the waiting work in a paint callback, the one place where a plugin's context is
    /// current. What is made there is freed with the window's context.
    pub fn lend_window(&self, ui: &egui::Ui) {
        if !self.needs_window() {
            return;
        }
        let (in_window, ctx) = (self.in_window.clone(), ui.ctx().clone());
        let callback = egui_glow::CallbackFn::new(move |_, painter| {
            let Some(InWindow(bench)) = in_window.get() else { return };
            let mut bench = bench.lock().unwrap_or_else(PoisonError::into_inner);
            if let Ok(batch) = bench.batches.try_recv() {
                bench.work(painter.gl(), batch, || wake(&ctx));
            }
        });
        ui.painter().add(egui::PaintCallback { rect: ui.max_rect(), callback: Arc::new(callback) });
    }
}
