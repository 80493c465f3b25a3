use std::path::PathBuf;

use egui::Key;
use rorschach_editor::{Preferences, SoundPreference};

use crate::window::Disk;

const FIXTURE: &str = include_str!("../fixtures/settings-1.toml");

#[test]
fn format_1_settings_open_whole_however_an_editor_saved_them() {
    for text in [FIXTURE.to_owned(), format!("\u{feff}{}", FIXTURE.replace('\n', "\r\n"))] {
        let disk = Disk::new();
        disk.write("home/settings.toml", &text);
        let read = Preferences::load(&disk.home()).unwrap();
        assert_eq!(read.rorschach_sound, SoundPreference::Off);
        assert_eq!(read.audio_device.as_deref(), Some("JACK"));
        assert_eq!(read.midi_input.as_deref(), Some("Keys:Keys MIDI 1"));
        assert_eq!((read.full_resolution, read.window), (true, Some([1400, 900])));
        assert_eq!(read.last_file, Some("/shaders/café.glsl".into()));
        assert_eq!(read.folders, ["/shaders", "/more shaders"].map(PathBuf::from));
    }
}

#[test]
fn a_change_keeps_every_other_line() {
    let disk = Disk::new();
    disk.write("home/settings.toml", &format!("{FIXTURE}my_note = \"kept\"\n"));
    disk.app().press(Key::Space);
    let expected = FIXTURE.replace("\"off\"", "\"on\"") + "my_note = \"kept\"\n";
    assert_eq!(disk.read("home/settings.toml"), expected);
}

#[test]
fn each_damaged_file_is_set_aside_and_the_user_is_told() {
    let disk = Disk::new();
    for (number, damaged) in [(1, "format = 1\nfolders = [\"/sha"), (2, "window = \"wide\"")] {
        disk.write("home/settings.toml", damaged);
        let mut window = disk.app();
        window.until_shown(&format!("settings.toml.damaged-{number}"));
        window.press(Key::Space);
        assert_eq!(disk.read(&format!("home/settings.toml.damaged-{number}")), damaged);
        assert!(disk.read("home/settings.toml").starts_with("format = 1"));
    }
}

#[test]
fn newer_settings_are_refused_by_name_and_left_alone() {
    let disk = Disk::new();
    let newer = "format = 2\nrorschach_sound = { level = 3 }\n";
    disk.write("home/settings.toml", newer);
    let mut window = disk.app();
    window.until_shown("format 2");
    window.press(Key::Space);
    assert!(window.host().wirings[0].sound);
    assert_eq!(disk.read("home/settings.toml"), newer);
}

#[test]
fn windows_that_write_at_once_keep_each_others_changes() {
    let disk = Disk::new();
    std::thread::scope(|scope| {
        for number in 0..8 {
            let add = move |preferences: &mut Preferences| {
                preferences.folders.push(format!("/{number}").into())
            };
            let home = disk.home();
            scope.spawn(move || Preferences::update(&home, add).unwrap());
        }
    });
    assert_eq!(Preferences::load(&disk.home()).unwrap().folders.len(), 8);
}
