use egui::Key;

use crate::window::{Disk, Window};

fn switches(window: &Window) -> Vec<bool> {
    window.host().wirings.iter().map(|wiring| wiring.sound).collect()
}

#[test]
fn no_device_opens_before_a_click_or_a_key() {
    let mut window = Disk::new().app();
    window.point_at("Density");
    assert_eq!(switches(&window), [false; 0]);
    window.press(Key::Num4);
    assert_eq!(switches(&window), [true]);
}

#[test]
fn a_first_click_on_the_switch_itself_turns_the_sound_on() {
    let mut window = Disk::new().app();
    window.click("Sound on or off");
    assert_eq!(switches(&window), [true]);
}

#[test]
fn a_remembered_off_stays_off_and_a_remembered_on_waits_for_a_gesture() {
    let disk = Disk::new();
    let mut first = disk.app();
    first.press(Key::Space);
    first.press(Key::Space);
    assert_eq!(switches(&first), [true, false]);
    assert!(disk.read("home/settings.toml").contains(r#"rorschach_sound = "off""#));

    let mut second = disk.app();
    second.press(Key::N);
    assert_eq!(switches(&second), [false; 0]);
    second.press(Key::Space);

    let mut third = disk.app();
    assert_eq!(switches(&third), [false; 0]);
    third.click("Next id");
    assert_eq!(switches(&third), [true]);
}

#[test]
fn the_ring_is_drawn_only_while_sound_runs() {
    let mut window = Disk::new().plugin();
    assert!(!window.shows("Ring on"));
    window.host_mut().is_playing = true;
    window.frames(2);
    assert!(window.shows("Ring on 42"));
    window.host_mut().is_playing = false;
    window.frames(15);
    assert!(!window.shows("Ring on"));
}

#[test]
fn trouble_with_a_device_shows_until_it_is_mended() {
    let mut window = Disk::new().app();
    window.host_mut().rig.trouble = Some("No sound: JACK has gone away.".into());
    window.until_shown("JACK has gone away");
    window.host_mut().rig.trouble = None;
    window.frames(2);
    assert!(!window.shows("JACK has gone away"));
}

#[test]
fn a_chosen_device_is_used_now_and_next_time() {
    let disk = Disk::new();
    let mut first = disk.app();
    first.press(Key::D);
    first.click("Choose the audio output");
    first.click("Headphones");
    let mut second = disk.app();
    second.press(Key::N);
    for window in [first, second] {
        assert_eq!(
            window.host().wirings.last().unwrap().audio_device.as_deref(),
            Some("Headphones")
        );
    }
}

#[test]
fn a_plugin_says_how_to_hear_it_and_shows_only_the_tempo_that_the_host_gives() {
    let mut window = Disk::new().plugin();
    assert!(window.shows("Start the host") && !window.shows("BPM"));
    window.host_mut().is_playing = true;
    window.frames(3);
    assert!(!window.shows("to hear it") && window.shows("60 BPM"));
    assert!(!Disk::new().app().shows("to hear it"));
}
