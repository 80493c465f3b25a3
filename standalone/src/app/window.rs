//! The window around the editor.

use eframe::egui::{self, ViewportBuilder, ViewportCommand};
use rorschach_editor::{Editor, Home, Host, Preferences};

use super::clipboard::Clipboard;
use super::player::Player;
use crate::interrupt;

/// How often a hidden window looks for a saved file, or for Ctrl-C.
const HIDDEN_SECONDS: f32 = 0.1;
/// A size is kept once it has held for this long, so that a drag writes the file once.
const SETTLED_SECONDS: f64 = 0.5;

struct Window {
    editor: Editor,
    player: Player,
    home: Home,
    clipboard: Clipboard,
    title: String,
    size: [u16; 2],
    resized_at: Option<f64>,
    is_drawn: bool,
}

pub fn run(
    editor: Editor,
    player: Player,
    home: Home,
    preferences: &Preferences,
) -> anyhow::Result<()> {
    let size = preferences.window.unwrap_or(Editor::SIZE.map(|side| side as u16));
    let viewport = ViewportBuilder::default()
        .with_app_id("rorschach")
        .with_icon(rorschach_editor::window_icon())
        .with_inner_size(egui::Vec2::from(size.map(f32::from)).max(Editor::MIN_SIZE.into()))
        .with_min_inner_size(Editor::MIN_SIZE);
    let options = eframe::NativeOptions {
        viewport,
        dithering: false,
        clipboard_shortcuts: false,
        ..Default::default()
    };
    let window = Window {
        editor,
        player,
        home,
        clipboard: Clipboard::new(),
        title: String::new(),
        size,
        resized_at: None,
        is_drawn: true,
    };
    eframe::run_native("rorschach", options, Box::new(|_| Ok(Box::new(window)))).map_err(|error| {
        let cause = match error {
            eframe::Error::Winit(_) | eframe::Error::WinitEventLoop(_) => {
                "there is no display to open it on"
            }
            _ => "the display has no OpenGL; install a graphics driver, such as Mesa's",
        };
        anyhow::anyhow!(
            "cannot open a window: {cause}. `rorschach --no-window` plays the sound alone"
        )
    })
}

impl Window {
    fn keep_size(&mut self, ctx: &egui::Context) {
        let (now, view) = ctx.input(|input| (input.time, input.viewport().clone()));
        let size = ctx.viewport_rect().size() * ctx.zoom_factor();
        let size = [size.x, size.y].map(|side| side.round() as u16);
        if view.fullscreen == Some(true) || view.maximized == Some(true) {
            self.resized_at = None;
        } else if std::mem::replace(&mut self.size, size) != size {
            self.resized_at = Some(now);
        } else if self.resized_at.take_if(|since| now - *since > SETTLED_SECONDS).is_some() {
            let kept =
                Preferences::update(&self.home, |preferences| preferences.window = Some(size));
            self.player.warnings.extend(kept.err().map(|error| error.to_string()));
        }
    }
}

impl eframe::App for Window {
    /// Called before each frame, and alone while the window is hidden.
    fn logic(&mut self, ctx: &egui::Context, _: &mut eframe::Frame) {
        if interrupt::requested() {
            ctx.send_viewport_cmd(ViewportCommand::Close);
        }
        if !std::mem::take(&mut self.is_drawn) {
            self.editor.tend(ctx, &mut self.player);
            ctx.request_repaint_after_secs(HIDDEN_SECONDS);
        }
    }

    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        self.is_drawn = true;
        self.editor.ui(ui, &mut self.player);
        ui.output(|output| self.clipboard.take_copies(output));
        self.keep_size(ui.ctx());
        let title = format!("{} – rorschach", self.player.organism().name);
        if title != self.title {
            ui.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }

    fn raw_input_hook(&mut self, _: &egui::Context, input: &mut egui::RawInput) {
        self.clipboard.translate(&mut input.events);
    }

    fn clear_color(&self, visuals: &egui::Visuals) -> [f32; 4] {
        visuals.panel_fill.to_normalized_gamma_f32()
    }
}
