//! Sheets lie over the views, one at a time.

mod browser;
mod devices;
mod export;
mod files;
mod keys;
mod settings;

use egui::{Align, Align2, Color32, Id, Key, Modal, Modifiers, ScrollArea, TextEdit, Ui, vec2};

use self::files::{Files, Purpose};
use crate::actions::Action;
use crate::scene::Scene;
use crate::theme::{self, DIM, Face, PAPER, ROW};
use crate::widgets::{Cut, Icon, Look, button, icon_button, paragraph, strip, text};

#[derive(Default)]
pub struct Sheets {
    /// A sheet goes by the action that opens it.
    open: Option<Action>,
    files: Files,
    pasted: String,
}

fn purpose(action: Action) -> Option<Purpose> {
    match action {
        Action::Open => Some(Purpose::Open),
        Action::AddFolder => Some(Purpose::Folder),
        Action::Save => Some(Purpose::Preset),
        Action::Export => Some(Purpose::Export),
        Action::ExportRanking => Some(Purpose::Ranking),
        _ => None,
    }
}

/// The next line of a sheet, as wide as the sheet.
fn line(ui: &mut Ui, height: f32) -> egui::Rect {
    ui.allocate_space(vec2(ui.available_width(), height)).1
}

impl Sheets {
    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }

    pub fn close(&mut self) {
        self.open = None;
        self.pasted.clear();
    }

    pub fn perform(&mut self, scene: &mut Scene, action: Action) {
        match (action, purpose(action)) {
            (_, Some(purpose)) => self.files.begin(scene, purpose),
            (Action::Devices, _) => scene.host.rig().into_iter().for_each(|rig| rig.scan()),
            (Action::Paste | Action::Settings | Action::Keys, _) => {}
            _ => return,
        }
        self.open = Some(action);
    }

    pub fn show(&mut self, scene: &mut Scene) {
        let Some(sheet) = self.open else { return };
        let width = match sheet {
            Action::Keys => 780.0,
            Action::Devices => 480.0,
            _ => 600.0,
        };
        let modal = Modal::new(Id::unique(("sheet", sheet.label())))
            .frame(theme::card().inner_margin(20.0))
            .backdrop_color(Color32::from_black_alpha(170));
        let shown = modal.show(&scene.ctx.clone(), |ui| {
            ui.set_width(width);
            let mut head = line(ui, ROW);
            let corner = &mut strip(ui, head.cut_right(ROW).translate(vec2(8.0, 0.0)), Align::Max);
            let is_closed = icon_button(corner, Icon::Close, "Close", Look::Quiet).clicked();
            text(ui, head, Align2::LEFT_CENTER, sheet.label(), Face::Heading, PAPER);
            match sheet {
                Action::Keys => keys::show(ui, scene),
                Action::Devices => devices::show(ui, scene),
                Action::Settings => settings::show(ui, scene),
                Action::Paste => return self.paste(ui, scene) || is_closed,
                _ => return self.files.show(ui, scene) || is_closed,
            }
            is_closed
        });
        if shown.inner || shown.should_close() {
            self.close();
        }
    }

    /// Returns whether it is done. A plugin can reach the clipboard only through a key, so the
    /// button needs a place to paste into.
    fn paste(&mut self, ui: &mut Ui, scene: &mut Scene) -> bool {
        paragraph(
            ui,
            "A shader or a preset. Ctrl+V in any view skips this sheet.",
            Face::Body,
            DIM,
        );
        let is_entered = ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::Enter));
        ScrollArea::vertical().max_height(260.0).min_scrolled_height(260.0).show(ui, |ui| {
            let edit = TextEdit::multiline(&mut self.pasted).font(Face::Code.font()).margin(8.0);
            let edit =
                ui.add(edit.desired_rows(16).desired_width(f32::INFINITY)).accessible_name("Code");
            if self.pasted.is_empty() && ui.memory(|memory| memory.focused().is_none()) {
                edit.request_focus();
            }
        });
        let (foot, has_text) = (line(ui, ROW), !self.pasted.trim().is_empty());
        let play = strip(ui, foot, Align::Max)
            .add_enabled_ui(has_text, |ui| button(ui, "Play it", Look::Primary));
        let is_done = has_text && (is_entered || play.inner.on_hover_text("Ctrl+Enter").clicked());
        if is_done {
            let shown = scene.paste(std::mem::take(&mut self.pasted));
            scene.actions.push(shown);
        }
        is_done
    }
}
