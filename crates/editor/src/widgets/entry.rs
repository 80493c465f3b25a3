//! Typing into a control.

use egui::text::{CCursor, CCursorRange};
use egui::{Align2, Id, Key, Margin, Rect, Response, TextEdit, Ui, vec2};

use crate::theme::ROW;

pub enum Typing {
    Idle,
    Busy,
    Done(String),
}

/// One line of text, as tall as a button.
pub fn line_edit<'a>(text: &'a mut String, id: Id, width: f32) -> TextEdit<'a> {
    TextEdit::singleline(text)
        .id(id)
        .margin(Margin::symmetric(8, 2))
        .align(Align2::LEFT_CENTER)
        .desired_width(width)
        .min_size(vec2(0.0, ROW))
}

/// Gives a text field the focus, so that what is typed next replaces its text.
pub fn select_all(field: &Response, text: &str) {
    let mut state = TextEdit::load_state(&field.ctx, field.id).unwrap_or_default();
    let whole = CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()));
    state.cursor.set_char_range(Some(whole));
    state.store(&field.ctx, field.id);
    field.request_focus();
}

/// Lays a text field over `control` from the frame on which `start` holds the text to change.
/// Enter or a click elsewhere ends it; Escape drops it.
pub fn typed(
    ui: &mut Ui,
    control: &Response,
    rect: Rect,
    name: &str,
    start: Option<String>,
) -> Typing {
    let id = control.id.with("typed");
    let starts = start.is_some();
    let Some(mut text) = start.or_else(|| ui.data_mut(|data| data.remove_temp::<String>(id)))
    else {
        return Typing::Idle;
    };
    let edit = line_edit(&mut text, id, rect.width()).min_size(rect.size());
    let response = ui.place(rect, edit).accessible_name(format!("{name}, typed"));
    // Focus comes after the field is shown, so that the key that opened it is not typed into it.
    if starts {
        select_all(&response, &text);
    } else if !ui.memory(|memory| memory.has_focus(id)) {
        let dropped = ui.input(|input| input.key_pressed(Key::Escape)) || !response.lost_focus();
        return if dropped { Typing::Idle } else { Typing::Done(text) };
    }
    ui.data_mut(|data| data.insert_temp(id, text));
    Typing::Busy
}
