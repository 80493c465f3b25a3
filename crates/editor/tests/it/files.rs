use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{Event, Key};
use rorschach_core::Setting;
use rorschach_organism::Organism;

use crate::window::{Disk, GOOD, RICHER};

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        fs::read(&self.0).map_err(|error| error.to_string())
    }
}

#[test]
fn a_file_opens_by_a_quoted_path_by_a_click_in_the_list_or_by_a_drop() {
    let disk = Disk::new();
    let [first, _, third] =
        ["mön ster", "second", "third"].map(|name| disk.write(&format!("in/{name}.frag"), GOOD));
    let mut window = disk.plugin();
    window.press(Key::O);
    window.enter(&format!(" \"{}\" ", first.display()));
    window.until_shown("Picture of mön ster");

    window.press(Key::O);
    window.until_shown("second.frag");
    window.click("second.frag");
    window.until_shown("Picture of second");

    window.harness.input_mut().dropped_files.push(Arc::new(Dropped(third)));
    window.until_shown("Picture of third");
}

#[test]
fn what_cannot_be_opened_is_named_and_the_organism_stays() {
    let disk = Disk::new();
    let mut window = disk.app();
    window.name_file(Key::O, &disk.path("absent.glsl"));
    assert!(window.shows("no such file"));
    window.enter(disk.write("photo.glsl", "\0\0\u{1}\0x").to_str().unwrap());
    window.until_shown("photo.glsl: it is a binary file");
    assert_eq!(window.chosen().name, "42");
}

#[test]
fn a_shader_is_pasted_as_the_app_or_a_plugin_hands_it_over() {
    for event in [Event::Paste(GOOD.into()), Event::Text(GOOD.into())] {
        let mut window = Disk::new().plugin();
        window.send(event);
        window.until_shown("Picture of pasted");
        assert_eq!(window.chosen().code().unwrap().sources().text, GOOD);
    }
    let mut window = Disk::new().plugin();
    window.click("Paste");
    window.send(Event::Text(RICHER.into()));
    window.click("Play it");
    window.until_shown("Picture of pasted");
}

#[test]
fn a_preset_is_saved_whole_and_opens_with_its_own_settings() {
    let disk = Disk::new();
    let mut window = disk.app_with(GOOD);
    window.click("Pad mute");
    window.name_file(Key::S, &disk.path("kept"));
    window.until_shown("Saved");
    let saved = window.chosen().clone();

    let mut later = disk.plugin();
    later.host_mut().chosen.settings.set(Setting::Key, 5.0);
    later.name_file(Key::O, &disk.path("kept.toml"));
    later.until_shown("Picture of mine");
    assert_eq!(
        (later.chosen().essence(), later.chosen().settings),
        (saved.essence(), saved.settings)
    );
}

#[test]
fn a_file_is_replaced_only_when_confirmed_and_a_shader_never() {
    let disk = Disk::new();
    let mut window = disk.app_with(GOOD);
    window.name_file(Key::S, &disk.write("kept.toml", "precious"));
    assert!(window.shows("kept.toml exists already"));
    assert_eq!(disk.read("kept.toml"), "precious");
    window.click("Replace");
    window.until_shown("Saved");
    assert_eq!(Organism::open(disk.path("kept.toml")).unwrap().name, "mine");

    window.name_file(Key::S, &disk.path("work/mine.glsl"));
    window.until_shown("mine.glsl.toml");
    assert_eq!(disk.read("work/mine.glsl"), GOOD);
}

#[test]
fn audio_of_the_asked_length_and_midi_are_exported() {
    let disk = Disk::new();
    let mut window = disk.app();
    window.press(Key::E);
    window.click("Length");
    window.enter("2");
    window.click("seconds");
    window.find("File name").focus();
    window.frames(2);
    window.harness.key_press_modifiers(egui::Modifiers::COMMAND, Key::A);
    window.enter(disk.path("take.wav").to_str().unwrap());
    window.until_shown("Saved");
    let wav = hound::WavReader::open(disk.path("take.wav")).unwrap();
    assert_eq!(wav.duration(), 2 * wav.spec().sample_rate);
    assert!(wav.into_samples::<i32>().any(|sample| sample.unwrap().abs() > 1 << 16));

    window.name_file(Key::E, &disk.path("take.mid"));
    window.until_shown("take.mid");
    window.until("the notes are written", |window| window.disk.path("take.mid").exists());
    assert!(fs::read(disk.path("take.mid")).unwrap().starts_with(b"MThd"));
}

#[test]
fn an_export_named_for_another_format_is_refused() {
    let disk = Disk::new();
    disk.write("out/readme", "");
    let mut window = disk.app();
    window.name_file(Key::E, &disk.path("out/song.mp3"));
    window.until_shown("writes no .mp3");
    assert_eq!(fs::read_dir(disk.path("out")).unwrap().count(), 1);
}

#[test]
fn a_long_export_leaves_the_controls_working_and_nothing_behind_when_cancelled() {
    let disk = Disk::new();
    disk.write("out/readme", "");
    let mut window = disk.app();
    window.press(Key::E);
    window.click("Length");
    window.enter("600");
    window.find("File name").focus();
    window.frames(2);
    window.harness.key_press_modifiers(egui::Modifiers::COMMAND, Key::A);
    window.enter(disk.path("out/long.flac").to_str().unwrap());
    window.press(Key::N);
    assert!(window.shows("Writing long.flac") && window.chosen().id().text() == "43");
    window.press(Key::C);
    window.until_shown("Cancelled");
    assert_eq!(fs::read_dir(disk.path("out")).unwrap().count(), 1);
}
