use egui::{Event, Key};
use egui_kittest::kittest::Queryable;
use rorschach_core::Setting;

use crate::window::{BROKEN, Disk, GOOD, RICHER, Window};

fn disk() -> Disk {
    Disk::new().shelve(&[("alder", GOOD), ("birch", RICHER), ("cracked", BROKEN)])
}

/// Shows the user's folder alone.
fn browse(mut window: Window, first: &str) -> Window {
    for key in [Key::Num2, Key::G, Key::G] {
        window.press(key);
    }
    window.until_shown(first);
    window
}

fn hear(window: &mut Window, name: &str) {
    window.point_at(name);
    window.until(name, |window| window.voiced().name == name);
}

#[test]
fn in_a_plugin_pointing_previews_and_a_click_chooses() {
    let mut window = browse(disk().plugin(), "alder");
    hear(&mut window, "alder");
    assert_eq!(window.chosen().name, "42");
    window.send(Event::PointerGone);
    assert!(window.host().previewed.is_none());

    hear(&mut window, "birch");
    window.click("birch");
    assert_eq!(window.chosen().name, "birch");
    assert!(window.host().previewed.is_none() && window.shows("Picture of birch"));
}

#[test]
fn shaders_of_tabs_are_told_apart_by_their_folders() {
    let disk = Disk::new().shelve(&[("alder/Image", GOOD), ("birch/Image", RICHER)]);
    let mut window = browse(disk.plugin(), "alder");
    hear(&mut window, "alder");
    hear(&mut window, "birch");
}

#[test]
fn in_the_app_the_last_one_pointed_at_keeps_the_voice_and_a_sweep_is_one_undo() {
    let mut window = browse(disk().app(), "alder");
    window.host_mut().is_playing = true;
    hear(&mut window, "alder");
    hear(&mut window, "birch");
    assert!(window.shows("Ring on birch") && !window.shows("Ring on alder"));
    window.click("Stage");
    assert_eq!(window.chosen().name, "birch");
    window.press(Key::Z);
    assert_eq!(window.voiced().name, "42");
}

#[test]
fn browsing_stays_in_the_songs_key_but_leaves_the_last_pieces_mix_behind() {
    let mut window = browse(disk().plugin(), "alder");
    let settings = &mut window.host_mut().chosen.settings;
    *settings = settings.with(Setting::Key, 3.0).with(Setting::PadMute, 1.0);
    for key in [Key::ArrowRight, Key::ArrowRight, Key::Enter] {
        window.press(key);
    }
    window.until("birch is chosen", |window| window.chosen().name == "birch");
    assert_eq!(window.chosen().settings.changed().collect::<Vec<_>>(), [(Setting::Key, 3.0)]);
}

#[test]
fn a_shader_that_will_not_build_has_a_note_and_can_be_heard() {
    let mut window = browse(disk().app(), "cracked");
    window.until_shown("Shader error");
    hear(&mut window, "cracked");
    window.click("cracked");
    window.until_shown("nonesuch");
    assert!(window.shows("cracked.glsl:2") && window.chosen().essence().genome.is_some());
}

#[test]
fn of_a_thousand_only_those_in_sight_are_laid_out_and_search_finds_the_last() {
    let names: Vec<String> = (0..1000).map(|number| format!("leaf-{number:03}")).collect();
    let shaders: Vec<(&str, &str)> = names.iter().map(|name| (name.as_str(), GOOD)).collect();
    let mut window = browse(Disk::new().shelve(&shaders).app(), "leaf-000");
    assert!(window.harness.query_all_by_label_contains("leaf-").count() <= 16);
    window.press(Key::Q);
    window.enter("F-999");
    window.press(Key::ArrowDown);
    window.until("the last is heard", |window| window.voiced().name == "leaf-999");
}

#[test]
fn a_folder_is_added_kept_and_forgotten_without_touching_its_files() {
    let disk = Disk::new();
    let shader = disk.write("finds/alder.glsl", GOOD);
    disk.write("finds/birch.shdr", GOOD);
    let mut first = disk.app();
    first.press(Key::Num2);
    first.name_file(Key::A, &disk.path("finds"));
    first.until("the gallery turns to it", |it| it.shows("alder") && it.shows("birch.shdr"));

    let mut second = browse(disk.app(), "alder");
    second.press(Key::Delete);
    assert!(!disk.read("home/settings.toml").contains("finds") && shader.exists());
}
