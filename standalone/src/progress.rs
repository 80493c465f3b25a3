//! A progress bar on standard error, drawn only on a terminal and cleared when dropped.

use std::ops::ControlFlow;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::{interrupt, output};

const STEPS: u64 = 100_000;

/// It can be shared between threads.
pub struct Progress(ProgressBar);

impl Progress {
    pub fn new(label: impl ToString) -> Self {
        let template = "{msg} {wide_bar:.cyan/blue} {percent:>3}%, {eta} left";
        let style = ProgressStyle::with_template(template).expect("the template is well formed");
        let bar = ProgressBar::new(STEPS).with_style(style.progress_chars("━╸─"));
        let label = output::printable(&label.to_string());
        Self(bar.with_message(label).with_finish(ProgressFinish::AndClear))
    }

    /// Shows how much is done, from 0 to 1, and breaks once the user has pressed Ctrl-C.
    pub fn set(&self, done: f64) -> ControlFlow<()> {
        self.0.set_position((done * STEPS as f64) as u64);
        if interrupt::requested() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}
