//! Views are laid out by cutting rectangles.

use egui::{Align, Align2, Layout, Rect, Ui, UiBuilder, vec2};

use super::text;
use crate::theme::{DIM, Face, GAP, PANEL, RADIUS};

/// Each `cut_` takes a slice off one side and returns it.
pub trait Cut {
    fn cut_top(&mut self, height: f32) -> Rect;
    fn cut_bottom(&mut self, height: f32) -> Rect;
    fn cut_left(&mut self, width: f32) -> Rect;
    fn cut_right(&mut self, width: f32) -> Rect;
    /// Equal cells, row by row.
    fn cells(self, columns: usize, rows: usize, gap: f32) -> impl Iterator<Item = Rect>;
    /// The same width and centre, at this height.
    fn band(self, height: f32) -> Rect;
}

impl Cut for Rect {
    fn cut_top(&mut self, height: f32) -> Rect {
        let slice;
        (slice, *self) = self.split_top_bottom_at_y(self.top() + height);
        slice
    }

    fn cut_bottom(&mut self, height: f32) -> Rect {
        let slice;
        (*self, slice) = self.split_top_bottom_at_y(self.bottom() - height);
        slice
    }

    fn cut_left(&mut self, width: f32) -> Rect {
        let slice;
        (slice, *self) = self.split_left_right_at_x(self.left() + width);
        slice
    }

    fn cut_right(&mut self, width: f32) -> Rect {
        let slice;
        (*self, slice) = self.split_left_right_at_x(self.right() - width);
        slice
    }

    fn cells(self, columns: usize, rows: usize, gap: f32) -> impl Iterator<Item = Rect> {
        let step = (self.size() + vec2(gap, gap)) / vec2(columns as f32, rows as f32);
        (0..columns * rows).map(move |index| {
            let place = vec2((index % columns) as f32, (index / columns) as f32);
            Rect::from_min_size(self.min + step * place, step - vec2(gap, gap))
        })
    }

    fn band(self, height: f32) -> Rect {
        Rect::from_center_size(self.center(), vec2(self.width(), height))
    }
}

/// Paints a titled panel and returns the room inside it.
pub fn panel(ui: &Ui, rect: Rect, title: &str) -> Rect {
    ui.painter().rect_filled(rect, RADIUS, PANEL);
    let mut inside = rect.shrink(GAP);
    text(ui, inside.cut_top(22.0), Align2::LEFT_TOP, title, Face::Caption, DIM);
    inside
}

/// Widgets that flow downwards in `rect`.
pub fn column(ui: &mut Ui, rect: Rect) -> Ui {
    ui.new_child(UiBuilder::new().max_rect(rect).layout(Layout::top_down(Align::Min)))
}

/// Widgets that flow sideways in `rect`, from the given end.
pub fn strip(ui: &mut Ui, rect: Rect, from: Align) -> Ui {
    let layout = match from {
        Align::Max => Layout::right_to_left(Align::Center),
        Align::Min | Align::Center => Layout::left_to_right(Align::Center),
    };
    ui.new_child(UiBuilder::new().max_rect(rect).layout(layout))
}
