//! The painted parts that every view is made of. They know nothing of organisms.

mod button;
mod entry;
mod grip;
mod icon;
mod layout;
mod text;

pub use button::{Look, button, button_at, chip, dropdown, icon_button, menu, row};
pub use entry::{Typing, line_edit, select_all, typed};
pub use grip::{Turn, grip, paint_dial, paint_fader, paint_meter};
pub use icon::Icon;
pub use layout::{Cut, column, panel, strip};
pub use text::{caption, paint_text, paragraph, text};
