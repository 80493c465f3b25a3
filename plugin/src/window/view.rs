//! Draws the editor for as long as one window is open.

use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use egui::{Ui, ViewportCommand};
use nice_plug::context::gui::GuiContext;
use nice_plug_egui::baseview::WindowSize;
use nice_plug_egui::{Frame, NiceEguiApp};

use super::Kept;
use super::desk::Desk;
use super::shutter::Shutter;

pub struct View {
    kept: Arc<Kept>,
    desk: Desk,
    shutter: Shutter,
    is_new: bool,
    has_failed: bool,
}

impl View {
    pub fn new(kept: Arc<Kept>, context: GuiContext, shutter: Shutter) -> Self {
        Self {
            desk: Desk::new(Arc::clone(&kept), context),
            kept,
            shutter,
            is_new: true,
            has_failed: false,
        }
    }

    fn close(&mut self) {
        self.desk.let_go();
        self.kept.editor().close();
    }
}

impl NiceEguiApp for View {
    fn ui(&mut self, ui: &mut Ui, _frame: &mut Frame) {
        if std::mem::take(&mut self.is_new) {
            // The host was told a size before the display's scale could be known.
            ui.send_viewport_cmd(ViewportCommand::InnerSize(self.kept.project.window().into()));
        }
        if self.shutter.is_shut() {
            // No further frame is asked for. Showing the window again brings one.
            return self.close();
        }
        // A panic that left this thread would end the host, and the user's unsaved work with it.
        let draw = AssertUnwindSafe(|| self.kept.editor().ui(ui, &mut self.desk));
        if self.has_failed || panic::catch_unwind(draw).is_err() {
            self.has_failed = true;
            ui.heading("This window has failed. The sound and the project are safe; reopen it.");
        }
        if self.desk.settle() {
            ui.request_repaint();
        }
    }

    fn resized(&mut self, size: WindowSize) {
        self.kept.project.set_window(size.logical.cast::<f32>().into());
        self.kept.scale.store(size.scale_factor, Relaxed);
    }
}

impl Drop for View {
    fn drop(&mut self) {
        self.close();
    }
}
