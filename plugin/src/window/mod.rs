//! The editor's window in a host.
//!
//! The framework's egui editor can neither take a size from saved state nor tell when it closes.
//! So each opening gets a new one, at the project's size, whose view is dropped with it.

mod desk;
mod opening;
mod shutter;
mod view;

use std::error::Error;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use atomic_float::AtomicF64;
use nice_plug::context::gui::GuiContext;
use nice_plug::editor::dpi::{LogicalSize, NativeSize};
use nice_plug::editor::{Editor as HostedEditor, EditorHandle, HostMethods, SpawnedEditor};
use nice_plug::prelude::{ParentWindowHandle, ResizeHint};
use rorschach_editor::{Editor, Home, Link};

use self::opening::{Opening, Pane};
use crate::project::Project;

/// Work for the host's main thread.
pub type Errand = Box<dyn FnOnce() + Send>;
pub type OnMainThread = Box<dyn Fn(Errand) + Send + Sync>;

/// What outlasts one opening.
struct Kept {
    project: Arc<Project>,
    /// It holds the chosen view and the undo history.
    editor: Mutex<Editor>,
    /// Pixels to a point, as the host or the display last had it.
    scale: AtomicF64,
    on_main_thread: OnMainThread,
}

impl Kept {
    fn editor(&self) -> MutexGuard<'_, Editor> {
        self.editor.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn size(&self) -> NativeSize<u32> {
        let points = LogicalSize::<f32>::from(self.project.window());
        NativeSize::from_size(points.into(), self.scale.load(Relaxed))
    }
}

fn resize_hint() -> ResizeHint {
    ResizeHint::RESIZABLE.with_min_logical_size(Editor::MIN_SIZE.into())
}

pub struct Window(Arc<Kept>);

impl Window {
    pub fn new(project: Arc<Project>, link: Arc<Link>, on_main_thread: OnMainThread) -> Self {
        let editor = Mutex::new(Editor::new(link, Home::of_user()));
        Self(Arc::new(Kept { project, editor, scale: AtomicF64::new(1.0), on_main_thread }))
    }
}

impl HostedEditor for Window {
    type Handle = Opening;

    fn spawn(
        &self,
        parent: Option<ParentWindowHandle>,
        _wait_for_parent: bool,
        scale: Option<f64>,
        context: GuiContext,
        host: Option<HostMethods>,
    ) -> Result<SpawnedEditor<Opening>, Box<dyn Error>> {
        let (handle, window) = (Opening::new(Arc::clone(&self.0), context), Pane::new(host));
        if let Some(scale) = scale {
            handle.set_fallback_scale_factor(scale, &window)?;
        }
        if let Some(parent) = parent {
            handle.set_parent(parent, &window)?;
        }
        Ok(SpawnedEditor { handle, window })
    }

    fn size(&self) -> NativeSize<u32> {
        self.0.size()
    }

    fn resize_hint(&self) -> ResizeHint {
        resize_hint()
    }
}
