//! A project reopens with its sound, and bad state loses nothing.

use std::fs;

use rorschach_core::{Draws, Setting, Stream};
use rorschach_tests::Sandbox;
use rorschach_tests::host::{
    Class, Input, Instance, Recording, Transport, fields_of, state_of, state_with,
};
use serde_json::{Value, json};

use crate::piece::{Piece, RATE};

const FORMAT_1: &str = include_str!("project-format-1.json");

pub fn format_1() -> Value {
    serde_json::from_str(FORMAT_1).unwrap()
}

fn listen(instance: &mut Instance) -> Recording {
    let mut deck = instance.activate(RATE, 512);
    deck.locate(Transport::playing(100.0, 120.0));
    deck.run(1.0);
    let recording = deck.take();
    instance.deactivate(deck);
    recording
}

#[test]
fn a_project_reopens_with_its_sound_after_the_shader_is_deleted() {
    let folder = Sandbox::new();
    folder.write("lib.glsl", "float wave(float x) { return sin(x * 3.5) * cos(x * 1.5); }\n");
    let main = "#include \"lib.glsl\"\nvoid mainImage(out vec4 o, vec2 p) { o = vec4(wave(p.x + iTime)); }\n";
    let piece = Piece(folder.write("tide.glsl", main).display().to_string());
    let (mut instance, mut deck) = piece.open(Class::Stereo);
    deck.send(&[Input::Set(Setting::Variation, 77.0), Input::Set(Setting::Space, 0.123_456)]);
    instance.deactivate(deck);
    let (heard, project) = (listen(&mut instance), instance.save());
    fs::remove_dir_all(folder.path("")).unwrap();

    let mut reopened = Instance::new(Class::Stereo);
    assert!(reopened.load(&project));
    listen(&mut reopened).assert_sounds_like(&heard.channels, "reopened");
    assert!(reopened.save() == project);

    // The project's preset is a file that the command line takes.
    let folder = Sandbox::new();
    folder.write("out.toml", fields_of(&project)["preset"].as_str().unwrap());
    let same = Piece(folder.path("out.toml").display().to_string()).preset();
    assert!(same.contains("sin(x * 3.5)") && same.contains("variation = 77"), "{same}");
}

#[test]
fn state_loaded_after_activation_starts_without_a_crossfade() {
    let state = state_of(&Piece::busy().preset());
    let (mut early, mut late) = (Instance::new(Class::Stereo), Instance::new(Class::Stereo));
    assert!(early.load(&state));
    let mut deck = late.activate(RATE, 512);
    deck.locate(Transport::stopped());
    deck.run(0.1);
    deck.take();
    assert!(late.load(&state));
    deck.locate(Transport::playing(100.0, 120.0));
    deck.run(1.0);
    deck.take().assert_sounds_like(&listen(&mut early).channels, "loaded late");
}

#[test]
fn a_project_of_format_1_opens_whole() {
    for class in [Class::Stereo, Class::MultiOut] {
        let mut instance = Instance::new(class);
        assert!(instance.load(&state_with(&format_1())));
        let shown = [Setting::Variation, Setting::Key, Setting::PadLevel, Setting::Pace];
        assert_eq!(shown.map(|setting| instance.shown(setting)), ["12", "Eb", "-4.5 dB", "1"]);
        let saved = fields_of(&instance.save());
        assert_eq!(saved["window"], "1000x700");
        assert!(saved["preset"].as_str().unwrap().contains("smoothstep(0.2, 0.8, ripple)"));
        assert!(listen(&mut instance).peak() > 0.01);
    }
}

#[test]
fn stored_parameters_cannot_contradict_the_preset() {
    let (mut good, mut tampered) = (Instance::new(Class::Stereo), Instance::new(Class::Stereo));
    let mut document = format_1();
    assert!(good.load(&state_with(&document)));
    document["params"] = json!({"output": {"f32": 1e30}, "key": {"i32": -5}, "revision": {"i32": -2147483648i64},
        "start-bar": {"string": "x"}, "echo": {"f32": 0.9}, "unheard-of": {"bool": true}});
    assert!(tampered.load(&state_with(&document)));
    assert!(tampered.save() == good.save());
}

/// State that the framework takes and the plugin must not.
fn unreadable() -> Vec<Value> {
    let preset = format_1()["fields"]["preset"].as_str().unwrap().to_owned();
    let changed = |field: &str, value: &str| {
        let mut document = format_1();
        document["fields"][field] = value.into();
        document
    };
    vec![
        changed("format", "2"),
        changed("format", "one"),
        changed("preset", &preset.replace("format = 1", "format = 2")),
        changed("preset", &preset[..preset.len() - 40]),
        changed("preset", ""),
        json!({"params": {"output": {"f32": -60.0}}, "fields": {}}),
    ]
}

#[test]
fn bad_state_leaves_a_good_organism_playing() {
    let (mut instance, deck) = Piece::busy().open(Class::Stereo);
    instance.deactivate(deck);
    let (heard, good) = (listen(&mut instance), instance.save());
    let whole = state_with(&format_1());
    for length in 0..whole.len() {
        assert!(!instance.load(&whole[..length]), "cut at {length}");
    }
    let mut draws = Draws::new(3, Stream::Identity, 0);
    for length in [8, 9, 100, 100_000] {
        assert!(!instance.load(&Vec::from_iter((0..length).map(|_| draws.below(256) as u8))));
    }
    for document in unreadable() {
        instance.load(&state_with(&document));
    }
    assert!(instance.save() == good);
    listen(&mut instance).assert_sounds_like(&heard.channels, "after bad state");
}

#[test]
fn the_default_organism_is_kept_too_once_it_has_played() {
    let mut instance = Instance::new(Class::Stereo);
    let (heard, good) = (listen(&mut instance), instance.save());
    instance.load(&state_with(&unreadable()[0]));
    assert!(instance.save() == good);
    listen(&mut instance).assert_sounds_like(&heard.channels, "after newer state");
}

#[test]
fn a_project_that_cannot_be_read_is_silent_and_is_saved_untouched() {
    for document in unreadable() {
        let mut instance = Instance::new(Class::Stereo);
        instance.load(&state_with(&document));
        assert_eq!(listen(&mut instance).peak(), 0.0, "{document}");
        assert_eq!(fields_of(&instance.save()), document["fields"]);
        assert!(instance.load(&state_with(&format_1())));
        assert!(listen(&mut instance).peak() > 0.01);
    }
}
