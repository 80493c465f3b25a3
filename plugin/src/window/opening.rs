//! The host's calls between opening the editor and closing it.
//!
//! On X11 a baseview window that is asked to draw before it is mapped stays black for good. A
//! resize asks, and so does the egui editor's timer. So the window is made only when its parent is
//! known, is mapped at once, and has no timer.

use std::cell::{Cell, OnceCell};
use std::io;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use nice_plug::context::gui::GuiContext;
use nice_plug::editor::dpi::NativeSize;
use nice_plug::editor::{Editor, EditorHandle, HostMethods, ParentWindowHandle, SpawnedEditor};
use nice_plug_egui::baseview::{self, WindowWaker};
use nice_plug_egui::{
    EguiEditorHandle, EguiEditorState, EguiNiceSettings, RepaintNotifier, create_egui_editor,
};

use super::shutter::Shutter;
use super::view::View;
use super::{Kept, resize_hint};

const NEVER: Duration = Duration::from_secs(24 * 3600);

/// The half that stays on the host's main thread.
pub struct Pane {
    host: Cell<Option<HostMethods>>,
    made: OnceCell<SpawnedEditor<EguiEditorHandle>>,
}

impl Pane {
    pub fn new(host: Option<HostMethods>) -> Self {
        Self { host: Cell::new(host), made: OnceCell::new() }
    }

    fn if_made(
        &self,
        action: impl FnOnce(&baseview::Window) -> Result<(), baseview::Error>,
    ) -> io::Result<()> {
        self.made.get().map_or(Ok(()), |made| action(&made.window)).map_err(failure)
    }
}

fn failure(error: impl ToString) -> io::Error {
    io::Error::other(error.to_string())
}

pub struct Opening {
    kept: Arc<Kept>,
    context: GuiContext,
    waker: OnceLock<WindowWaker>,
}

impl Opening {
    pub(super) fn new(kept: Arc<Kept>, context: GuiContext) -> Self {
        Self { kept, context, waker: OnceLock::new() }
    }
}

impl EditorHandle for Opening {
    type Window = Pane;
    type Error = io::Error;

    fn set_parent(&self, parent: ParentWindowHandle, pane: &Pane) -> io::Result<()> {
        if pane.made.get().is_some() {
            return pane.if_made(|window| window.set_parent(&parent));
        }
        let size = EguiEditorState::from_size(self.kept.size(), 1.0);
        let settings = EguiNiceSettings::new()
            .with_tile("Rorschach")
            .with_resize_hint(resize_hint())
            .with_repaint_poll_interval(NEVER);
        let view = View::new(Arc::clone(&self.kept), self.context.clone(), Shutter::of(parent));
        let editor = create_egui_editor(size, RepaintNotifier::new(), settings, view);
        let editor = editor.ok_or_else(|| failure("there is no editor"))?;
        let scale = Some(self.kept.scale.load(Relaxed));
        let made = editor.spawn(Some(parent), false, scale, self.context.clone(), pane.host.take());
        let made = made.map_err(failure)?;
        let window = &pane.made.get_or_init(|| made).window;
        window.show().map_err(failure)?;
        self.waker.get_or_init(|| window.waker());
        Ok(())
    }

    fn show(&self, pane: &Pane) -> io::Result<()> {
        pane.if_made(baseview::Window::show)
    }

    fn hide(&self, pane: &Pane) -> io::Result<()> {
        pane.if_made(baseview::Window::hide)
    }

    fn set_size(&self, size: NativeSize<u32>, pane: &Pane) -> io::Result<()> {
        let points = size.cast::<f32>().to_logical(self.kept.scale.load(Relaxed));
        self.kept.project.set_window(points.into());
        pane.if_made(|window| window.resize(size))
    }

    fn adjust_size(&self, size: NativeSize<u32>, _: &Pane) -> Option<NativeSize<u32>> {
        Some(resize_hint().adjust_size(size, self.kept.size(), self.kept.scale.load(Relaxed)))
    }

    fn set_fallback_scale_factor(&self, scale: f64, pane: &Pane) -> io::Result<()> {
        if !scale.is_normal() || scale < 0.0 {
            return Err(failure(format!("{scale} is not a scale")));
        }
        if pane.made.get().is_none() {
            self.kept.scale.store(scale, Relaxed);
        }
        pane.if_made(|window| window.suggest_fallback_scale_factor(scale))
    }

    fn host_main_thread_callback(&self, pane: &Pane) {
        if let Some(made) = pane.made.get() {
            made.window.host_main_thread_callback();
        }
    }

    fn run_until_closed(pane: Pane) -> io::Result<()> {
        pane.made
            .into_inner()
            .map_or(Ok(()), |made| made.window.run_until_closed().map_err(failure))
    }

    fn state_changed(&self) {
        if let Some(waker) = self.waker.get() {
            waker.request_redraw();
        }
    }

    fn param_value_changed(&self, _id: &str, _value: f32) {
        self.state_changed();
    }

    /// The views show settings unmodulated.
    fn param_modulation_changed(&self, _id: &str, _offset: f32) {}
}
