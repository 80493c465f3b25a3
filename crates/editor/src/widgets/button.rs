use egui::{
    Align2, Color32, Popup, Rect, Response, Role, ScrollArea, Sense, Stroke, StrokeKind, Ui,
    WidgetInfo, vec2,
};

use super::text::paint_text;
use super::{Cut, Icon};
use crate::theme::{ACCENT, DIM, Face, GROUND, LINE, PAPER, RAISED, ROW, SMALL_RADIUS};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    /// The one thing to do next.
    Primary,
    Plain,
    /// No face until it is pointed at.
    Quiet,
    /// Switched on.
    Lit,
}

impl Look {
    pub fn lit_if(on: bool) -> Self {
        if on { Self::Lit } else { Self::Quiet }
    }

    /// Paints the face, names the widget, and returns the colour for what goes on top.
    fn dress(self, ui: &Ui, response: &Response, name: &str) -> Color32 {
        let (fill, ink) = match (self, response.hovered()) {
            (Self::Primary, false) => (ACCENT, GROUND),
            (Self::Primary, true) => (ACCENT.lerp_to_gamma(PAPER, 0.35), GROUND),
            (Self::Plain, false) | (Self::Quiet, true) => (RAISED, PAPER),
            (Self::Plain, true) => (LINE, PAPER),
            (Self::Quiet, false) => (Color32::TRANSPARENT, DIM),
            (Self::Lit, false) => (ACCENT.gamma_multiply(0.14), ACCENT),
            (Self::Lit, true) => (ACCENT.gamma_multiply(0.22), ACCENT),
        };
        ui.painter().rect_filled(response.rect, SMALL_RADIUS, fill);
        paint_focus(ui, response);
        let is_lit = self == Self::Lit;
        response.widget_info(|| WidgetInfo::selected(Role::Button, ui.is_enabled(), is_lit, name));
        ink
    }
}

pub(super) fn paint_focus(ui: &Ui, response: &Response) {
    if response.has_focus() {
        let stroke = Stroke::new(1.0, PAPER);
        ui.painter().rect_stroke(response.rect, SMALL_RADIUS, stroke, StrokeKind::Inside);
    }
}

/// A button as wide as its words, in the flow of `ui`.
pub fn button(ui: &mut Ui, words: &str, look: Look) -> Response {
    let width = ui.painter().layout_job(Face::Body.job(words, PAPER)).size().x.min(240.0);
    let (rect, response) = ui.allocate_exact_size(vec2(width + 24.0, ROW), Sense::click());
    let ink = look.dress(ui, &response, words);
    paint_text(ui, rect.shrink(6.0), Align2::CENTER_CENTER, words, Face::Body, ink);
    response
}

/// One of a few choices.
pub fn chip(ui: &mut Ui, words: &str, chosen: bool) -> Response {
    button(ui, words, Look::lit_if(chosen))
}

/// A button that fills `rect`, and the colour for what the caller paints on it.
pub fn button_at(ui: &Ui, rect: Rect, name: &str, look: Look) -> (Response, Color32) {
    let response = ui.interact(rect, ui.unique_id().with(name), Sense::click());
    let ink = look.dress(ui, &response, name);
    (response, ink)
}

pub fn icon_button(ui: &mut Ui, icon: Icon, name: &str, look: Look) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(ROW, ROW), Sense::click());
    icon.paint(ui.painter(), rect.center(), look.dress(ui, &response, name));
    response
}

/// A line of a list, as wide as `ui`.
pub fn row(ui: &mut Ui, icon: Option<Icon>, words: &str, chosen: bool) -> Response {
    let size = vec2(ui.available_width(), ROW - 4.0);
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    let ink = Look::lit_if(chosen).dress(ui, &response, words);
    let mut inside = rect.shrink2(vec2(8.0, 0.0));
    if let Some(icon) = icon {
        icon.paint(ui.painter(), inside.cut_left(26.0).center() - vec2(5.0, 0.0), ink);
    }
    let colour = if chosen { ink } else { PAPER };
    paint_text(ui, inside, Align2::LEFT_CENTER, words, Face::Body, colour);
    response
}

/// The list that drops from `button` when it is clicked. Returns the line that was picked.
pub fn menu(button: &Response, lines: &[String], chosen: Option<usize>) -> Option<usize> {
    let width = button.rect.width().max(150.0) - 16.0;
    let mut picked = None;
    Popup::menu(button).gap(4.0).show(|ui| {
        ui.set_width(width);
        ui.spacing_mut().item_spacing.y = 0.0;
        ScrollArea::vertical().max_height(360.0).show(ui, |ui| {
            for (index, line) in lines.iter().enumerate() {
                if row(ui, None, line, chosen == Some(index)).clicked() {
                    picked = Some(index);
                    ui.close();
                }
            }
        });
    });
    picked
}

/// A button that shows the chosen line and drops the list of all.
pub fn dropdown(
    ui: &mut Ui,
    name: &str,
    width: f32,
    lines: &[String],
    chosen: usize,
) -> Option<usize> {
    let rect = ui.allocate_space(vec2(width, ROW)).1;
    let (response, ink) = button_at(ui, rect, name, Look::Plain);
    let mut inside = rect.shrink2(vec2(9.0, 0.0));
    Icon::Down.paint(ui.painter(), inside.cut_right(10.0).center(), DIM);
    paint_text(ui, inside, Align2::LEFT_CENTER, &lines[chosen], Face::Body, ink);
    menu(&response, lines, Some(chosen))
}
