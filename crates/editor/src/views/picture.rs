//! An organism's picture, the note that stands in for it, and the ring.

use egui::epaint::RectShape;
use egui::{
    Align2, Color32, Rect, Response, Role, Sense, Stroke, StrokeKind, Ui, WidgetInfo, pos2, vec2,
};
use rorschach_core::{Band, Levels};
use rorschach_organism::Organism;
use rorschach_visual::Mouse;

use crate::actions::Action;
use crate::notices::opening;
use crate::scene::Scene;
use crate::studio::{Failure, Plate};
use crate::theme::{ACCENT, ALARM, DIM, Face, GAP, PANEL, PAPER, RADIUS};
use crate::widgets::{Cut, Look, button, column, paragraph, text};

/// A picture as tall as this has room for a whole error.
const ROOMY: f32 = 240.0;

impl Scene<'_> {
    /// The voiced organism, moving with the sound, inside its ring.
    pub fn picture(&mut self, ui: &mut Ui, rect: Rect, organism: &Organism) -> Response {
        self.moving_picture(ui, rect, organism, true)
    }

    pub fn moving_picture(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        organism: &Organism,
        is_voiced: bool,
    ) -> Response {
        let id = ui.unique_id().with(("picture", rect.left() as i32));
        let response = ui.interact(rect, id, Sense::CLICK | Sense::DRAG);
        let name = || format!("Picture of {}, id {}", organism.name, organism.id());
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, name()));
        let levels = if is_voiced { self.desk.ear.levels() } else { Levels::default() };
        let plate = self.desk.studio.moving(organism, rect, levels, mouse(ui, &response));
        let is_framed = rect != self.ctx.content_rect();
        self.paint_plate(ui, rect, &plate, if is_framed { RADIUS } else { 0.0 });
        if is_voiced && is_framed {
            self.ring(ui, rect, organism);
        }
        response
    }

    pub(super) fn paint_plate(&mut self, ui: &mut Ui, rect: Rect, plate: &Plate, radius: f32) {
        match (&plate.verdict, &plate.texture) {
            (Some(Err(failure)), _) if rect.height() < ROOMY => {
                note(ui, rect, failure.title(), failure.detail());
            }
            (Some(Err(failure)), _) => self.explain(ui, rect, failure),
            (_, Some(texture)) => {
                let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
                let shape = RectShape::filled(rect, radius, Color32::WHITE);
                ui.painter().add(shape.with_texture(texture.id(), whole));
            }
            (_, None) => drop(ui.painter().rect_filled(rect, radius, PANEL)),
        }
    }

    fn explain(&mut self, ui: &mut Ui, rect: Rect, failure: &Failure) {
        ui.painter().rect_filled(rect, RADIUS, PANEL);
        let detail = opening(failure.detail(), 6);
        let mut room = rect.shrink(2.0 * GAP);
        room = room.shrink2(vec2((room.width() - 560.0).max(0.0) / 2.0, 0.0));
        room.cut_top((room.height() - 110.0 - 24.0 * detail.lines().count() as f32).max(0.0) / 2.0);
        let ui = &mut column(ui, room);
        ui.shrink_clip_rect(rect);
        paragraph(ui, failure.title(), Face::Heading, ALARM);
        paragraph(ui, &detail, if failure.is_the_codes() { Face::Code } else { Face::Body }, PAPER);
        paragraph(ui, "Its music plays all the same.", Face::Body, DIM);
        if *failure == Failure::Withheld {
            self.bind(button(ui, "Draw it anyway", Look::Primary), Action::DrawAnyway);
        }
    }

    /// Drawn only while sound runs, so that a silent window never marks anything as sounding.
    pub(super) fn ring(&self, ui: &Ui, rect: Rect, organism: &Organism) {
        if !self.desk.ear.is_sounding() {
            return;
        }
        let level = self.desk.ear.levels().get(Band::Level);
        let stroke = Stroke::new(2.0, ACCENT.gamma_multiply(0.75 + 0.25 * level));
        let ring = rect.expand(2.0);
        ui.painter().rect_stroke(ring, RADIUS + 2.0, stroke, StrokeKind::Outside);
        let name = || format!("Ring on {}, id {}", organism.name, organism.id());
        let response = ui.interact(ring, ui.unique_id().with("ring"), Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, name()));
    }
}

/// A few words in the place of a small picture.
pub(super) fn note(ui: &Ui, rect: Rect, title: &str, detail: &str) {
    ui.painter().rect_filled(rect, RADIUS, PANEL);
    let mut inside = rect.shrink(GAP);
    text(ui, inside.cut_top(22.0), Align2::LEFT_TOP, title, Face::Strong, ALARM);
    let mut job = Face::Small.job(&opening(detail, 3), DIM);
    job.wrap.max_width = inside.width();
    job.wrap.max_rows = (inside.height() / 15.0) as usize;
    ui.painter().galley(inside.min, ui.painter().layout_job(job), DIM);
}

/// As on Shadertoy, the shader sees the pointer where it was last dragged.
fn mouse(ui: &Ui, response: &Response) -> Mouse {
    let rect = response.rect;
    let within = |at: egui::Pos2| {
        let share = (rect.clamp(at) - rect.min) / rect.size();
        [share.x, 1.0 - share.y]
    };
    let is_down = response.is_pointer_button_down_on();
    let pressed_at = ui.input(|input| input.pointer.press_origin()).filter(|_| is_down).map(within);
    let dragged_to = response.interact_pointer_pos().filter(|_| response.dragged()).map(within);
    ui.data_mut(|data| {
        let mouse: &mut Mouse = data.get_temp_mut_or_default(response.id);
        (mouse.position, mouse.pressed_at) = (dragged_to.unwrap_or(mouse.position), pressed_at);
        *mouse
    })
}
