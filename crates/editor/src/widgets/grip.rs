//! Dials and faders: how they are worked, and how they look.

use std::f32::consts::{FRAC_PI_2, PI};

use egui::{
    Color32, EventFilter, Key, Painter, Pos2, Rect, Response, Stroke, Ui, Vec2, pos2, vec2,
};

use super::button::paint_focus;
use crate::theme::{ACCENT, DIM, FAINT, GROUND, LINE, PAPER, RAISED};

/// What the user did to a control.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Turn {
    /// Dragged to this place, from 0 to 1.
    To(f32),
    Steps(f32),
    Reset,
}

const SCROLL_PER_STEP: f32 = 40.0;

/// Reads the pointer and the keys for a control at `place`, which spans `travel` points of drag.
pub fn grip(ui: &Ui, response: &Response, place: f32, travel: f32) -> Option<Turn> {
    paint_focus(ui, response);
    let id = response.id;
    if response.double_clicked() {
        return Some(Turn::Reset);
    }
    if response.dragged() {
        // The place is carried between frames, since the value that comes back is rounded.
        let held = ui.data(|data| data.get_temp(id)).filter(|_| !response.drag_started());
        let fineness = if ui.input(|input| input.modifiers.shift) { 0.15 } else { 1.0 };
        let moved = -response.drag_delta().y * fineness / travel;
        let place = (held.unwrap_or(place) + moved).clamp(0.0, 1.0);
        ui.data_mut(|data| data.insert_temp(id, place));
        return Some(Turn::To(place));
    }
    let mut steps = 0.0;
    if response.hovered() {
        let scrolled = ui.input(|input| input.smooth_scroll_delta.y) / SCROLL_PER_STEP;
        ui.data_mut(|data| {
            let wound: &mut f32 = data.get_temp_mut_or_default(id.with("wheel"));
            *wound += scrolled;
            steps = wound.round();
            *wound -= steps;
        });
    }
    if response.has_focus() {
        let arrows =
            EventFilter { horizontal_arrows: true, vertical_arrows: true, ..Default::default() };
        ui.memory_mut(|memory| memory.set_focus_lock_filter(id, arrows));
        let presses = |key: Key| ui.input(|input| input.num_presses(key)) as f32;
        if presses(Key::Delete) + presses(Key::Backspace) > 0.0 {
            return Some(Turn::Reset);
        }
        steps += presses(Key::ArrowUp) + presses(Key::ArrowRight);
        steps -= presses(Key::ArrowDown) + presses(Key::ArrowLeft);
        steps += 10.0 * (presses(Key::PageUp) - presses(Key::PageDown));
    }
    (steps != 0.0).then_some(Turn::Steps(steps))
}

/// A dial whose arc is lit between `rest` and `place`.
pub fn paint_dial(painter: &Painter, rect: Rect, place: f32, rest: f32, is_hot: bool) {
    let (centre, radius) = (rect.center(), (rect.size().min_elem() / 2.0 - 2.0).min(24.0));
    let heading = |place: f32| Vec2::angled(1.5 * PI * (place - 0.5) - FRAC_PI_2);
    let arc = |from: f32, to: f32| -> Vec<Pos2> {
        let pieces = ((to - from).abs() * 32.0).ceil().max(1.0) as usize;
        let along = |piece: usize| from + (to - from) * piece as f32 / pieces as f32;
        (0..=pieces).map(|piece| centre + heading(along(piece)) * radius).collect()
    };
    painter.line(arc(0.0, 1.0), Stroke::new(2.5, LINE));
    if place != rest {
        painter.line(arc(rest, place), Stroke::new(2.5, ACCENT));
    }
    painter.circle_filled(centre + heading(place) * radius, 2.2, ACCENT);
    let cap = radius - 6.0;
    painter.circle_filled(centre + vec2(0.0, 1.5), cap + 0.5, GROUND);
    painter.circle(centre, cap, if is_hot { LINE } else { RAISED }, Stroke::new(1.0, LINE));
    let pointer = [0.35, 0.88].map(|share| centre + heading(place) * cap * share);
    painter.line_segment(pointer, Stroke::new(2.0, PAPER));
}

/// A fader's cap and its mark at `rest`. The track under it is a meter.
pub fn paint_fader(painter: &Painter, track: Rect, place: f32, rest: f32, is_hot: bool) {
    let at = |place: f32| pos2(track.center().x, track.bottom() - track.height() * place);
    for side in [-1.0, 1.0] {
        let mark = [6.0, 10.0].map(|reach| at(rest) + vec2(side * reach, 0.0));
        painter.line_segment(mark, Stroke::new(1.0, FAINT));
    }
    let cap = Rect::from_center_size(at(place), vec2(22.0, 9.0));
    painter.rect_filled(cap.expand(1.5), 4.0, GROUND);
    painter.rect_filled(cap, 3.0, if is_hot { PAPER } else { PAPER.lerp_to_gamma(DIM, 0.5) });
    painter.hline(cap.shrink(5.0).x_range(), cap.center().y, Stroke::new(1.0, GROUND));
}

/// A bar that fills along its longer side, from the left or the bottom.
pub fn paint_meter(painter: &Painter, track: Rect, share: f32, colour: Color32) {
    let radius = track.size().min_elem() / 2.0;
    painter.rect_filled(track, radius, LINE);
    let share = share.clamp(0.0, 1.0);
    let filled = if track.width() > track.height() {
        track.split_left_right_at_fraction(share).0
    } else {
        track.split_top_bottom_at_fraction(1.0 - share).1
    };
    if share > 0.005 {
        painter.rect_filled(filled, radius, colour);
    }
}
