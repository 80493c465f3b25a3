use egui::text::TextWrapping;
use egui::{Align2, Color32, Label, Rect, Response, Role, Sense, Ui, WidgetInfo};

use crate::theme::{DIM, Face};

/// One line inside `rect`, cut short where it will not fit. Returns the room that it took.
pub fn text(ui: &Ui, rect: Rect, align: Align2, words: &str, face: Face, colour: Color32) -> Rect {
    let taken = paint_text(ui, rect, align, words, face, colour);
    let place = (rect.min.x as i32, rect.min.y as i32, align);
    let response = ui.interact(taken, ui.unique_id().with(place), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, words));
    taken
}

/// The same, for words that are already the name of the widget around them.
pub fn paint_text(
    ui: &Ui,
    rect: Rect,
    align: Align2,
    words: &str,
    face: Face,
    colour: Color32,
) -> Rect {
    let mut job = face.job(words, colour);
    job.wrap = TextWrapping::truncate_at_width(rect.width());
    let galley = ui.painter().layout_job(job);
    let taken = align.align_size_within_rect(galley.size(), rect);
    ui.painter().galley(taken.min, galley, colour);
    taken
}

/// Text that wraps, in the flow of `ui`.
pub fn paragraph(ui: &mut Ui, words: &str, face: Face, colour: Color32) -> Response {
    let mut job = face.job(words, colour);
    for section in &mut job.sections {
        section.format.line_height = Some((face.font().size * 1.4).round());
    }
    ui.add(Label::new(job).wrap())
}

pub fn caption(ui: &mut Ui, words: &str) -> Response {
    ui.label(Face::Caption.job(words, DIM))
}
