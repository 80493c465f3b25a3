//! The row under the picture, which follows a slider as it moves.

use egui::epaint::RectShape;
use egui::{Align2, Color32, Rect, Role, ScrollArea, Sense, Ui, WidgetInfo, pos2, vec2};
use rorschach_core::Layer;
use rorschach_forms::Fact;

use super::nursery::Nursery;
use crate::theme::{ALARM, DIM, FAINT, Face, GAP, PAPER, RADIUS, layer_colour};
use crate::widgets::{Cut, column, panel, paragraph, text};

const GIFT_HEIGHT: f32 = 64.0;

pub fn sketch_place(row: Rect) -> Rect {
    row.with_max_x(row.left() + (row.height() * 1.45).min(row.width() * 0.45).round())
}

pub fn show(ui: &mut Ui, row: Rect, nursery: &Nursery) {
    let sketch = sketch_place(row);
    let mut inside = panel(ui, row.with_min_x(sketch.right() + GAP), "Facts");
    if let Some(sprout) = nursery.sprout() {
        let tint = if nursery.refusal().is_some() { FAINT } else { Color32::WHITE };
        let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
        let shape = RectShape::filled(sketch, RADIUS, tint);
        ui.painter().add(shape.with_texture(sprout.sketch.id(), whole));
    }
    if let Some(refusal) = nursery.refusal() {
        let area = ScrollArea::vertical().id_salt("refusal");
        area.show(&mut column(ui, inside), |ui| paragraph(ui, refusal, Face::Body, ALARM));
    } else if let Some(sprout) = nursery.sprout() {
        for (name, heights) in sprout.organism.grown().into_iter().flat_map(|grown| grown.gifts()) {
            gift(ui, inside.cut_bottom(GIFT_HEIGHT), name, heights);
        }
        for Fact { label, value } in &sprout.facts {
            let mut line = inside.cut_top(18.0);
            text(ui, line.cut_left(74.0), Align2::LEFT_CENTER, label, Face::Small, DIM);
            text(ui, line, Align2::LEFT_CENTER, value, Face::Body, PAPER);
        }
    }
}

/// A motif as notes on a stave, and partials or accents as bars, in the colour of their layer.
fn gift(ui: &Ui, mut rect: Rect, name: &str, heights: &[u8]) {
    let (layer, words) = match name {
        "motif" => (Layer::Melody, "It gives the melody this motif"),
        "partials" => (Layer::Pad, "It gives the pad these partials"),
        _ => (Layer::Tick, "It gives each bar these accents"),
    };
    text(ui, rect.cut_top(20.0), Align2::LEFT_TOP, words, Face::Small, DIM);
    let response = ui.interact(rect, ui.unique_id().with(name), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, format!("{name} {heights:?}")));
    for (cell, &height) in rect.cells(heights.len(), 1, 4.0).zip(heights) {
        let top = cell.bottom() - 3.0 - (cell.height() - 3.0) * f32::from(height) / 255.0;
        let mark = match layer {
            Layer::Melody => {
                Rect::from_min_size(pos2(cell.left(), top - 1.0), vec2(cell.width(), 5.0))
            }
            _ => cell.with_min_y(top),
        };
        ui.painter().rect_filled(mark, 2.0, layer_colour(layer));
    }
}
