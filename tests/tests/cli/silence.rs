//! A file with nothing to hear is written as asked, with a warning that gives the cause.

use rorschach_core::Layer;
use rorschach_tests::{Sandbox, Wav};

/// Flags that mute every layer but these.
fn only(kept: &[Layer]) -> String {
    let muted = Layer::ALL.into_iter().filter(|layer| !kept.contains(layer));
    muted.map(|layer| format!("--set {}-mute=on ", layer.name())).collect()
}

#[track_caller]
fn warns(dir: &Sandbox, call: &str, words: &[&str]) {
    let told = dir.run(call).ok().stderr;
    let warning = told.lines().find(|line| line.starts_with("warning: ")).unwrap_or_default();
    assert!(words.iter().all(|word| warning.contains(word)), "{call}: {told}");
}

#[test]
fn a_silent_bounce_names_its_cause() {
    let dir = Sandbox::new();
    let lacks_ticks = |id: &u32| {
        dir.run(&format!("inspect --id {id} --json")).json()["identity"]["levels"]["tick"] == 0.0
    };
    let id = (1..50).find(lacks_ticks).unwrap();
    for (flags, cause) in [
        ("--set end-bar=4 --from 5m", "ends on bar 4"),
        ("--set end-bar=4 --from 5m --loop", "ends on bar 4"),
        ("--set end-bar=4 --set start-bar=40", "ends on bar 4"),
        ("--set output=off", "output is at -inf dB"),
        (&only(&[]), "every layer is muted"),
        (&(only(&[Layer::Pad]) + "--set pad-level=off"), "every layer is muted"),
        (&only(&[Layer::Tick]), "has no tick"),
    ] {
        let call = format!("bounce --id {id} --seconds 2 {flags} --force -o a.wav");
        warns(&dir, &call, &["a.wav is silent", cause]);
        assert!(Wav::read(dir.path("a.wav")).peak() < 1e-3);
        dir.run(&format!("{call} --lufs -16")).fails(1, &[cause]);
    }
    warns(&dir, "bounce --id 1 --seconds 1 --set output=off -o -", &["the sound is silent"]);
}

#[test]
fn a_bounce_that_outlasts_its_piece_says_where_the_sound_stops() {
    let dir = Sandbox::new();
    let call = "bounce --id 1 --tempo 120 --set end-bar=4 --seconds 60 --rate 8000 -o a.wav";
    let told = dir.run(call).ok().stderr;
    let said = told.split("silent after ").nth(1).and_then(|rest| rest.split(' ').next());
    let said: f64 = said.expect(&told).parse().unwrap();
    let Wav { left, right, .. } = Wav::read(dir.path("a.wav"));
    let last = [left, right].map(|side| side.iter().rposition(|sample| sample.abs() >= 1e-3));
    assert!((said - last[0].max(last[1]).unwrap() as f64 / 8000.0).abs() < 1.1, "{told}");
}

#[test]
fn what_sounds_to_its_end_gets_no_warning() {
    let dir = Sandbox::new();
    for flags in ["", "--set end-bar=400", "--set end-bar=5 --tempo 80", &only(&[Layer::Pad])] {
        let told = dir.run(&format!("bounce --id 1 --seconds 20 {flags} -o -")).ok().stderr;
        assert_eq!(told, "", "{flags}");
    }
}

#[test]
fn every_other_command_that_writes_music_warns_too() {
    let dir = Sandbox::new();
    dir.write("ratings.json", r#"{"format": 1, "ratings": [{"id": 7, "stars": 5}]}"#);
    for (call, what) in [
        ("film inkblot --size 16x16 -o a.mp4", "a.mp4 is silent"),
        ("score inkblot -o a.mid", "no note"),
        ("score inkblot --json", "no note"),
        ("bounce --ratings ratings.json -o keepers", "7.wav is silent"),
        ("review --ids 1-3 -o out", "3 previews"),
    ] {
        let call = format!("{call} --seconds 1 --set end-bar=4 --set start-bar=40");
        warns(&dir, &call, &[what, "ends on bar 4"]);
    }
}
