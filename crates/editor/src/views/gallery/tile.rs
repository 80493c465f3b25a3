//! One organism on the wall: a thumbnail that moves while it is pointed at.

use egui::{Align2, Rect, Role, Sense, Ui, WidgetInfo, vec2};

use crate::library::Item;
use crate::scene::Scene;
use crate::theme::{ACCENT, DIM, Face, PANEL, PAPER, RADIUS};
use crate::views::picture::note;
use crate::views::signature;
use crate::widgets::{Cut, paint_text};

pub const LABEL_HEIGHT: f32 = 46.0;
/// Around each picture, for its ring.
pub const MARGIN: f32 = 6.0;

/// Returns whether it was clicked.
pub fn tile(ui: &mut Ui, cell: Rect, scene: &mut Scene, item: &Item, is_pointed: bool) -> bool {
    let response =
        ui.interact(cell, ui.unique_id().with(&item.origin).with(item.shelf), Sense::CLICK);
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_pointed, &item.name));
    let mut frame = cell.shrink(MARGIN);
    let mut label = frame.cut_bottom(LABEL_HEIGHT).shrink2(vec2(2.0, 0.0));
    label.cut_top(7.0);
    let colour = if is_pointed { ACCENT } else { PAPER };
    paint_text(ui, label.cut_top(18.0), Align2::LEFT_TOP, &item.name, Face::Strong, colour);
    match scene.desk.library.organism(&item.origin) {
        None => drop(ui.painter().rect_filled(frame, RADIUS, PANEL)),
        Some(Err(error)) => note(ui, frame, "Cannot be read", &error),
        Some(Ok(organism)) => {
            let organism = scene.session.fitted(&organism);
            paint_text(
                ui,
                label,
                Align2::LEFT_TOP,
                &signature(scene, &organism, None),
                Face::Small,
                DIM,
            );
            let mut plate = scene.desk.studio.still(&organism);
            let voiced = scene.session.voiced();
            let is_voiced = voiced.name == organism.name
                && voiced.files().first() == organism.files().first()
                && voiced.essence() == organism.essence();
            if is_pointed && !plate.has_failed() {
                let levels = scene.desk.ear.levels();
                plate = scene
                    .desk
                    .studio
                    .moving(&organism, frame, levels, Default::default())
                    .or(plate);
            }
            scene.paint_plate(ui, frame, &plate, RADIUS);
            if is_voiced {
                scene.ring(ui, frame, &organism);
            }
        }
    }
    response.clicked()
}
