//! The bar along the top: the tabs, the file actions and the sound switch.

use egui::{Align, Align2, Rect, Stroke, Ui, vec2};
use rorschach_core::Run;

use super::TABS;
use crate::actions::Action;
use crate::mark;
use crate::scene::{Scene, Sound};
use crate::theme::{ACCENT, Face, GAP, LINE, PAPER, ROW};
use crate::widgets::{Cut, Icon, Look, button_at, chip, strip, text};

pub fn show(ui: &mut Ui, rect: Rect, scene: &mut Scene, current: Action) {
    let mut rect = rect.shrink2(vec2(GAP, 0.0));
    mark::paint(ui.painter(), rect.cut_left(34.0).center() - vec2(3.0, 0.0));
    text(ui, rect.cut_left(96.0), Align2::LEFT_CENTER, "rorschach", Face::Heading, PAPER);

    let tabs = &mut strip(ui, rect, Align::Min);
    tabs.spacing_mut().item_spacing.x = 2.0;
    for tab in TABS {
        scene.bind(chip(tabs, tab.label(), tab == current), tab);
    }
    let tabs_end = tabs.min_rect().right();

    if scene.is_app() {
        sound_switch(ui, rect.cut_right(116.0).band(ROW), scene);
        rect.cut_right(8.0);
    }
    let tools = &mut strip(ui, rect, Align::Max);
    tools.spacing_mut().item_spacing.x = 0.0;
    scene.icon_button(tools, Icon::Keys, Action::Keys);
    if scene.is_app() {
        scene.icon_button(tools, Icon::Plug, Action::Devices);
    }
    divide(tools);
    scene.icon_button(tools, Icon::Export, Action::Export);
    scene.icon_button(tools, Icon::Save, Action::Save);
    scene.icon_button(tools, Icon::Paste, Action::Paste);
    scene.icon_button(tools, Icon::Open, Action::Open);
    divide(tools);
    let (can_undo, can_redo) = (scene.session.can_undo(), scene.session.can_redo());
    tools.add_enabled_ui(can_redo, |ui| scene.icon_button(ui, Icon::Redo, Action::Redo));
    tools.add_enabled_ui(can_undo, |ui| scene.icon_button(ui, Icon::Undo, Action::Undo));
    let between = rect.with_min_x(tabs_end).with_max_x(tools.min_rect().left() - GAP);
    if let Some(words) = way_to_hear(scene) {
        text(ui, between, Align2::RIGHT_CENTER, words, Face::Small, ACCENT);
    }
}

/// A plugin has no sound switch, and while its host rests even the gallery is silent.
fn way_to_hear(scene: &mut Scene) -> Option<&'static str> {
    let is_waiting = !scene.is_app() && !scene.desk.ear.is_sounding();
    match scene.session.voiced().settings.run() {
        Run::Transport if is_waiting => Some("Start the host to hear it"),
        Run::Keys if is_waiting => Some("Hold a note to hear it"),
        _ => None,
    }
}

fn divide(ui: &mut Ui) {
    let rect = ui.allocate_space(vec2(13.0, 16.0)).1;
    ui.painter().vline(rect.center().x, rect.y_range(), Stroke::new(1.0, LINE));
}

fn sound_switch(ui: &Ui, rect: Rect, scene: &mut Scene) {
    let (icon, words, look) = match scene.desk.sound {
        Sound::Armed => (Icon::Speaker, "Start sound", Look::Primary),
        Sound::On => (Icon::Speaker, "Sound on", Look::Lit),
        Sound::Off => (Icon::Silent, "Sound off", Look::Plain),
    };
    let (response, ink) = button_at(ui, rect, Action::Sound.label(), look);
    let mut inside = rect;
    icon.paint(ui.painter(), inside.cut_left(32.0).center() + vec2(3.0, 0.0), ink);
    text(ui, inside.translate(vec2(-5.0, 0.0)), Align2::CENTER_CENTER, words, Face::Body, ink);
    scene.bind(response, Action::Sound);
}
