//! The Stage: the chosen organism, its score and its controls.

mod rack;
mod roll;

use egui::{Align, Align2, CursorIcon, Rect, Ui, vec2};
use rorschach_core::Id;

use self::roll::Roll;
use crate::actions::Action;
use crate::scene::Scene;
use crate::theme::{ACCENT, DIM, Face, GAP, PAPER, ROW};
use crate::widgets::{Cut, Icon, Look, Typing, button_at, icon_button, strip, text, typed};

const RACK_WIDTH: f32 = 300.0;
const TITLE_HEIGHT: f32 = 66.0;

#[derive(Default)]
pub struct Stage {
    pub wants_id: bool,
    roll: Option<Roll>,
}

impl Stage {
    pub fn show(&mut self, ui: &mut Ui, scene: &mut Scene) {
        let mut rect = ui.max_rect();
        let rack = rect.cut_right(RACK_WIDTH);
        rect.cut_right(GAP + 2.0);
        let roll = rect.cut_bottom((rect.height() * 0.19).clamp(104.0, 180.0).round());
        let title = rect.cut_bottom(TITLE_HEIGHT);

        let shown = scene.reloader.shown(scene.session);
        if scene.picture(ui, rect, &shown).double_clicked() {
            scene.actions.push(Action::Fullscreen);
        }
        self.title(ui, title, scene);
        rack::show(ui, rack, scene);
        let roll_now = Roll::of(&mut self.roll, scene.chosen());
        roll_now.show(ui, roll, &scene.desk.ear);
    }

    fn title(&mut self, ui: &mut Ui, rect: Rect, scene: &mut Scene) {
        let has_file = !scene.chosen().files().is_empty();
        let mut rect = rect.band(46.0).translate(vec2(0.0, 1.0));
        let icons = 4 + usize::from(has_file) + usize::from(scene.is_app());
        let id_width = (rect.width() * 0.25).clamp(120.0, 190.0).round();
        let tools = rect.cut_right(icons as f32 * (ROW + 2.0) + id_width + GAP + 2.0);
        let tools = &mut strip(ui, tools, Align::Min);
        tools.spacing_mut().item_spacing.x = 2.0;
        scene.icon_button(tools, Icon::Previous, Action::PreviousId);
        let id_place = tools.allocate_space(vec2(id_width, ROW)).1;
        self.id_field(tools, id_place, scene);
        scene.icon_button(tools, Icon::Next, Action::NextId);
        scene.icon_button(tools, Icon::Die, Action::RandomId);
        tools.add_space(GAP);
        if has_file {
            let is_locked = scene.reloader.is_locked;
            let icon = if is_locked { Icon::Locked } else { Icon::Unlocked };
            let lock = icon_button(tools, icon, Action::Lock.label(), Look::lit_if(is_locked));
            scene.bind(lock, Action::Lock);
        }
        if scene.is_app() {
            scene.icon_button(tools, Icon::Rewind, Action::Rewind);
        }
        scene.icon_button(tools, Icon::Expand, Action::Fullscreen);

        rect = rect.shrink2(vec2(2.0, 0.0));
        let (organism, tempo) = (scene.chosen().clone(), scene.desk.ear.tempo());
        text(ui, rect.cut_top(28.0), Align2::LEFT_CENTER, &organism.name, Face::Title, PAPER);
        let (words, colour) = if scene.reloader.is_holding() {
            ("Locked: the music is from an earlier save".into(), ACCENT)
        } else {
            (super::signature(scene, &organism, tempo), DIM)
        };
        text(ui, rect, Align2::LEFT_CENTER, &words, Face::Body, colour);
    }

    fn id_field(&mut self, ui: &mut Ui, rect: Rect, scene: &mut Scene) {
        let (response, ink) = button_at(ui, rect, Action::TypeId.label(), Look::Plain);
        let response = response.on_hover_text(Action::TypeId.hint());
        let id = scene.chosen().id().to_string();
        let starts = std::mem::take(&mut self.wants_id) || response.clicked();
        match typed(ui, &response, rect, "Id", starts.then(|| id.clone())) {
            Typing::Busy => return,
            Typing::Done(words) if !words.trim().is_empty() && words != id => {
                scene.choose_id(Id::new(words.trim()));
            }
            Typing::Done(_) | Typing::Idle => {}
        }
        let mut inside = rect.shrink2(vec2(9.0, 0.0));
        text(ui, inside.cut_left(20.0), Align2::LEFT_CENTER, "id", Face::Caption, DIM);
        text(ui, inside, Align2::LEFT_CENTER, &id, Face::Body, ink);
    }
}

pub fn show_picture_only(ui: &mut Ui, rect: Rect, scene: &mut Scene) {
    let shown = scene.reloader.shown(scene.session);
    let picture = scene.picture(ui, rect, &shown);
    if picture.double_clicked() {
        scene.actions.push(Action::Fullscreen);
    }
    if ui.input(|input| input.pointer.time_since_last_movement()) > 2.0 {
        picture.on_hover_cursor(CursorIcon::None);
    } else {
        let corner = rect.shrink(GAP).cut_bottom(ROW);
        let way_back = crate::widgets::button(
            &mut strip(ui, corner, Align::Max),
            "Show the controls",
            Look::Plain,
        );
        scene.bind(way_back, Action::Fullscreen);
    }
}
