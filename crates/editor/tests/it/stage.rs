use egui::{Event, Key, PointerButton, vec2};
use rorschach_core::{Id, Setting};

use crate::window::{Disk, GOOD, Window};

fn value(window: &Window, setting: Setting) -> f32 {
    window.chosen().settings.get(setting)
}

#[test]
fn ids_step_and_undo_retraces_them() {
    let mut window = Disk::new().app();
    window.press(Key::N);
    window.click("Next id");
    assert_eq!(window.chosen().id().text(), "44");
    window.press(Key::R);
    let random = window.chosen().id().clone();
    assert_ne!(random.text(), "44");
    window.press(Key::Z);
    window.press(Key::Z);
    assert_eq!(window.chosen().id().text(), "43");
    window.press(Key::Y);
    window.press(Key::Y);
    assert_eq!(*window.chosen().id(), random);
}

#[test]
fn stepping_away_from_a_word_and_back_finds_the_word() {
    let mut window = Disk::new().app_with(GOOD);
    window.press(Key::N);
    assert_ne!(window.chosen().id().seed(), Id::new("mine").seed());
    window.press(Key::P);
    assert_eq!(window.chosen().id().text(), "mine");
}

#[test]
fn a_typed_id_is_taken_whole_and_its_letters_are_not_keys() {
    let mut window = Disk::new().plugin();
    window.press(Key::I);
    window.press(Key::R);
    assert_eq!(window.chosen().id().text(), "42");
    window.enter(" a rainy café ");
    assert_eq!(window.chosen().id().text(), "a rainy café");
    assert!(window.chosen().code().is_none(), "typing was taken for a pasted shader");
}

#[test]
fn a_drag_is_one_gesture_to_the_host_and_one_step_to_undo() {
    let mut window = Disk::new().plugin();
    let at = window.find("Density").rect().center();
    let button = |pos, pressed| Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Default::default(),
    };
    window.send(Event::PointerMoved(at));
    window.send(button(at, true));
    for rise in [10.0, 25.0, 45.0] {
        window.send(Event::PointerMoved(at - vec2(0.0, rise)));
    }
    window.send(button(at - vec2(0.0, 45.0), false));
    assert_eq!(value(&window, Setting::Density), 0.75);
    assert_eq!(window.host().gestures, ["begin", "set", "set", "set", "end"]);
    window.press(Key::Z);
    assert_eq!(value(&window, Setting::Density), 0.5);
}

#[test]
fn a_control_is_turned_typed_and_reset_from_the_keyboard() {
    let mut window = Disk::new().plugin();
    window.find("Pad level").focus();
    window.frames(3);
    window.press(Key::ArrowDown);
    assert_eq!(value(&window, Setting::PadLevel), -0.5);
    window.press(Key::Enter);
    window.enter("-7,5 dB");
    assert_eq!(value(&window, Setting::PadLevel), -7.5);
    window.find("Pad level").focus();
    window.frames(3);
    window.press(Key::Delete);
    assert_eq!(value(&window, Setting::PadLevel), 0.0);
}

#[test]
fn a_value_out_of_range_is_refused_in_words() {
    let mut window = Disk::new().app();
    window.click("Tempo");
    window.enter("900");
    assert!(window.shows("20 to 240 BPM"));
    assert_eq!(value(&window, Setting::Tempo), 0.0);
}

#[test]
fn key_mode_and_mutes_reach_the_host_and_show() {
    let mut window = Disk::new().app();
    for name in ["Key", "Eb", "Mode", "lydian", "Thump mute", "Variation +1"] {
        window.click(name);
    }
    assert!(window.shows("Eb lydian"));
    assert_eq!([Setting::ThumpMute, Setting::Variation].map(|it| value(&window, it)), [1.0; 2]);
}

#[test]
fn what_the_host_changes_shows() {
    let mut window = Disk::new().plugin();
    window.host_mut().chosen.settings.set(Setting::Echo, 0.83);
    window.frames(2);
    assert!(window.shows("83%"));
}

#[test]
fn every_view_and_sheet_lies_inside_the_smallest_window() {
    use egui_kittest::kittest::{NodeT, Queryable};
    let mut window = Disk::new().app_with(GOOD);
    let screen = window.harness.ctx.content_rect();
    for key in
        [Key::Num1, Key::Num3, Key::Num4, Key::Num5, Key::H, Key::M, Key::D, Key::O, Key::E, Key::V]
    {
        window.press(key);
        for node in window.harness.query_all_by_role(egui::Role::Button) {
            let name = node.accesskit_node().label();
            // Lists scroll.
            let is_listed = node.rect().width() > 300.0;
            assert!(is_listed || screen.contains_rect(node.rect()), "{name:?} after {key:?}");
        }
        window.press(Key::Escape);
        window.press(Key::Escape);
    }
}

#[test]
fn closing_stops_the_flow_of_samples_and_keeps_the_undo_history() {
    let mut window = Disk::new().plugin();
    window.press(Key::N);
    window.harness.state_mut().0.close();
    window.link.publish(&[0.0], &[0.0], || panic!("a closed editor was handed samples"));
    window.frames(3);
    window.press(Key::Z);
    assert_eq!(window.chosen().id().text(), "42");
}
