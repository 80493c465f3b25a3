//! The app in a real window, with a real audio server. Screenshots go to `target/tmp/app`.
#![cfg(target_os = "linux")]

use std::f32::consts::TAU;
use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use rorschach_tests::desktop::{Desktop, Process, Screen, until};
use rorschach_tests::{Outcome, Sandbox, Wav};

const SIZE: [u32; 2] = [1180, 760];
const PICTURE: [u32; 2] = [430, 400];
/// The first three tiles of the Gallery.
const TILES: [[u32; 2]; 3] = [[120, 170], [355, 170], [590, 170]];
const COLOURS: [&str; 3] = ["red", "green", "blue"];

/// A shader of one plain colour, with a genome of its own.
fn shader(hue: usize) -> String {
    let body = [
        "float v = 0.8;",
        "float v = 0.8; for (int i = 0; i < 90; i++) v = max(abs(v), step(2.0, fract(p.x)));",
        "float v = mix(0.8, 0.81, smoothstep(0.0, 1.0, sin(iTime) * cos(iTime + length(p))));",
    ][hue];
    format!("void mainImage(out vec4 c, in vec2 p) {{\n{body}\nc = vec4(0.1); c[{hue}] = v;\n}}\n")
}

/// Waits until the screen passes the test, and keeps the screenshot.
#[track_caller]
fn see(desktop: &Desktop, name: &str, test: impl Fn(&Screen) -> bool) {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("app");
    fs::create_dir_all(&folder).unwrap();
    let started = Instant::now();
    let screen = loop {
        let screen = desktop.screen();
        if test(&screen) || started.elapsed().as_secs() > 60 {
            break screen;
        }
        std::thread::sleep(Duration::from_millis(100));
    };
    screen.0.save(folder.join(format!("{name}.png"))).unwrap();
    assert!(test(&screen), "see {name}.png in {}", folder.display());
}

fn is_amber([red, green, blue]: [u8; 3]) -> bool {
    red > 110 && red > green && green > blue && red - blue > 55 && green - blue > 30
}

fn has_ring(screen: &Screen, x: u32, top: u32) -> bool {
    screen.count(x - 50..x + 50, top - 6..top - 1, is_amber) >= 100
}

fn has_alarm(screen: &Screen) -> bool {
    screen.count(24..430, 64..110, |[red, green, blue]| {
        red > 220 && (110..150).contains(&green) && blue > 100
    }) > 100
}

/// The strength of each semitone from C2 to C6, as a unit vector.
fn pitches(wav: &Wav) -> Vec<f32> {
    let strength = |note: u8| {
        let step =
            TAU * 440.0 * ((f32::from(note) - 69.0) / 12.0).exp2() / wav.spec.sample_rate as f32;
        let of_block = |block: &[f32]| {
            let along = |wave: fn(f32) -> f32| {
                block.iter().zip(0_u16..).map(|(x, at)| x * wave(step * f32::from(at))).sum::<f32>()
            };
            along(f32::sin).hypot(along(f32::cos))
        };
        wav.left.chunks(12_000).map(of_block).sum::<f32>()
    };
    let strengths: Vec<f32> = (36..84).map(strength).collect();
    let length = strengths.iter().map(|x| x * x).sum::<f32>().sqrt();
    strengths.iter().map(|x| x / length).collect()
}

/// Plays from the first bar, and checks that JACK carries the first of these and not the others.
#[track_caller]
fn hear(desktop: &Desktop, organisms: &[&str]) {
    desktop.press("Home");
    std::thread::sleep(Duration::from_secs(2));
    let heard = desktop.record(3);
    assert!((0.01..0.9).contains(&heard.peak()), "the peak is {}", heard.peak());
    let heard = pitches(&heard);
    let likeness = |organism: &&str| {
        desktop
            .files
            .run(&format!("bounce {organism} --from 2 --seconds 3 --end cut -o meant.wav --force"))
            .ok();
        pitches(&Wav::read(desktop.files.path("meant.wav")))
            .iter()
            .zip(&heard)
            .map(|(a, b)| a * b)
            .sum::<f32>()
    };
    let likenesses: Vec<f32> = organisms.iter().map(likeness).collect();
    let is_best = likenesses[1..].iter().all(|other| *other < likenesses[0]);
    assert!(likenesses[0] > 0.85 && is_best, "{organisms:?}: {likenesses:?}");
}

fn name_file(desktop: &Desktop, key: &str, name: &str) {
    desktop.press(key);
    see(desktop, &format!("sheet-{key}"), Screen::has_sheet);
    std::thread::sleep(Duration::from_millis(700));
    desktop.enter(name);
    until("the sheet closes", || !desktop.screen().has_sheet());
}

#[test]
#[ignore = "takes two minutes, and both cores of a machine without a GPU"]
fn a_new_user_plays_browses_edits_picks_exports_and_comes_back() {
    let mut desktop = Desktop::start(SIZE);
    desktop.plug_in();
    let (desktop, files) = (&desktop, &desktop.files);
    for (hue, name) in COLOURS.iter().enumerate() {
        files.write(format!("shelf/{hue}-{name}.glsl"), shader(hue));
    }
    let mut app = desktop.launch(&[]);
    see(desktop, "1-start", Screen::has_drawn);
    assert!(desktop.outputs().is_empty() && !has_ring(&desktop.screen(), 430, 56));

    desktop.click(PICTURE);
    see(desktop, "2-click", |screen| has_ring(screen, 430, 56));
    hear(desktop, &["inkblot", "shelf/0-red.glsl"]);

    desktop.press("2");
    until("the gallery shows", || !has_ring(&desktop.screen(), 430, 56));
    name_file(desktop, "a", "shelf");
    see(desktop, "3-gallery", |screen| (0..3).all(|hue| screen.hue(TILES[hue]) == Some(hue)));
    for (hue, tile) in TILES.into_iter().enumerate() {
        desktop.point(tile);
        let is_ringed_alone = |screen: &Screen| {
            TILES.iter().all(|other| has_ring(screen, other[0], 98) == (*other == tile))
        };
        see(desktop, &format!("4-point-{hue}"), is_ringed_alone);
        let mut order = ["shelf/0-red.glsl", "shelf/1-green.glsl", "shelf/2-blue.glsl"];
        order.rotate_left(hue);
        hear(desktop, &order);
    }

    files.write("mine.glsl", shader(1));
    name_file(desktop, "o", "~/mine.glsl");
    see(desktop, "5-open", |screen| screen.hue(PICTURE) == Some(1));
    hear(desktop, &["mine.glsl", "shelf/2-blue.glsl --id mine"]);
    fs::rename(files.write("draft", shader(2)), files.path("mine.glsl")).unwrap();
    see(desktop, "6-edit", |screen| screen.hue(PICTURE) == Some(2));
    hear(desktop, &["mine.glsl", "shelf/1-green.glsl --id mine"]);
    files.write("mine.glsl", "void mainImage(out vec4 c, in vec2 p) {\n  c = oops;\n}\n");
    see(desktop, "7-broken", |screen| has_alarm(screen) && screen.hue(PICTURE) == Some(2));
    files.write("mine.glsl", shader(2));
    see(desktop, "8-mended", |screen| !has_alarm(screen));

    desktop.press("3");
    desktop.point([880, 300]);
    see(desktop, "9-arena", |screen| has_ring(screen, 880, 98) && !has_ring(screen, 300, 98));
    desktop.click([880, 300]);
    let record = || fs::read_to_string(files.path(".home/arena.jsonl")).unwrap_or_default();
    until("the pick is kept", || record().contains("\"pick\""));
    name_file(desktop, "k", "ranking");
    until("the ranking is written", || files.path("ranking.csv").exists());
    assert_eq!(String::from_utf8(files.read("ranking.csv")).unwrap().lines().count(), 3);

    desktop.press("1");
    name_file(desktop, "e", "piece.wav");
    until("the export ends", || files.path("piece.wav").exists());
    files.run("bounce mine.glsl --seconds 180 -o meant.wav --force").ok();
    assert!(Wav::read(files.path("piece.wav")) == Wav::read(files.path("meant.wav")));

    desktop.press("n");
    let last = || String::from_utf8(files.read(".home/last.toml")).unwrap();
    until("the new id is kept", || last().contains("mine~1"));
    app.end("KILL");
    let mut app = desktop.launch(&[]);
    see(desktop, "10-withheld", |screen| screen.count(100..700, 200..560, is_amber) > 2000);
    assert!(desktop.outputs().is_empty() && desktop.screen().hue(PICTURE).is_none());
    desktop.press("w");
    see(desktop, "11-back", |screen| screen.hue(PICTURE) == Some(2) && has_ring(screen, 430, 56));
    hear(desktop, &["mine.glsl --id mine~1", "mine.glsl"]);
    assert_eq!(record().lines().count(), 1);

    desktop.press("space");
    until("the device closes", || desktop.outputs().is_empty());
    assert!(app.end("INT").success());
    let _app = desktop.launch(&[]);
    see(desktop, "12-off", |screen| screen.hue(PICTURE) == Some(2));
    desktop.click(PICTURE);
    std::thread::sleep(Duration::from_secs(2));
    assert!(desktop.outputs().is_empty());
}

#[test]
fn a_device_that_is_absent_or_goes_away_is_named_in_the_window_and_taken_up_again() {
    let mut desktop = Desktop::start(SIZE);
    desktop.files.write("blue.glsl", shader(2));
    let mut app = desktop.launch(&["blue.glsl"]);
    see(&desktop, "device-start", Screen::has_drawn);
    desktop.click(PICTURE);
    for _ in 0..2 {
        see(&desktop, "device-gone", |screen| has_alarm(screen) && !has_ring(screen, 430, 56));
        desktop.plug_in();
        see(&desktop, "device-back", |screen| !has_alarm(screen) && has_ring(screen, 430, 56));
        assert!(desktop.record(2).peak() > 0.003);
        desktop.unplug();
    }
    assert!(app.end("INT").success());
}

#[test]
fn a_shader_is_pasted_from_another_program_and_fills_the_screen_even_without_egl() {
    let desktop = Desktop::start([1280, 800]);
    desktop.files.write("green.glsl", shader(1));
    desktop.files.write(".home/settings.toml", "rorschach_sound = 'off'");
    let mut command = desktop.program(rorschach_tests::binary());
    let _app = Process::spawn(command.env("__EGL_VENDOR_LIBRARY_FILENAMES", "none"));
    see(&desktop, "paste-start", Screen::has_drawn);
    let _owner = desktop.copy("green.glsl");
    desktop.press("ctrl+v");
    see(&desktop, "paste", |screen| screen.hue(PICTURE) == Some(1));
    desktop.press("f");
    see(&desktop, "fullscreen", |screen| {
        [[2, 2], [1277, 797]].map(|at| screen.hue(at)) == [Some(1); 2]
    });
    desktop.press("Escape");
    see(&desktop, "windowed", |screen| {
        screen.hue([1277, 797]).is_none() && screen.hue(PICTURE) == Some(1)
    });
}

#[test]
fn a_save_is_followed_while_the_window_is_minimised() {
    let desktop = Desktop::start(SIZE);
    desktop.files.write("mine.glsl", shader(2));
    let mut app = desktop.launch(&["mine.glsl"]);
    see(&desktop, "minimised-start", Screen::has_drawn);
    desktop.xdotool(&["getactivewindow", "windowminimize"]);
    until("the window is gone", || !desktop.screen().has_drawn());
    desktop.files.write("mine.glsl", shader(1));
    let last = || fs::read_to_string(desktop.files.path(".home/last.toml")).unwrap_or_default();
    until("the save is taken", || last().contains("i < 90"));
    assert!(app.end("INT").success());
}

#[test]
fn a_restart_after_a_broken_save_plays_the_last_good_one_and_follows_the_file() {
    let desktop = Desktop::start(SIZE);
    desktop.files.write("mine.glsl", shader(1));
    let last = || fs::read_to_string(desktop.files.path(".home/last.toml")).unwrap_or_default();
    let mut app = desktop.launch(&["mine.glsl", "--id", "31"]);
    see(&desktop, "restart-first", |screen| screen.hue(PICTURE) == Some(1));
    // One that the driver refuses, and one that cannot even be read.
    for broken in [shader(0).replace("0.8", "oops"), "#include \"absent.glsl\"".into()] {
        assert!(app.end("INT").success());
        until("the window is gone", || !desktop.screen().has_drawn());
        desktop.files.write("mine.glsl", broken);
        app = desktop.launch(&[]);
        see(&desktop, "restart", |screen| has_alarm(screen) && screen.hue(PICTURE) == Some(1));
        assert!(last().contains("i < 90"));
    }
    desktop.files.write("mine.glsl", shader(2));
    see(&desktop, "restart-mended", |screen| !has_alarm(screen) && screen.hue(PICTURE) == Some(2));
    until("it is kept under its id", || last().contains("smoothstep") && last().contains("\"31\""));
}

#[test]
fn without_a_window_it_plays_until_ctrl_c_and_without_a_device_it_says_so() {
    let mut desktop = Desktop::start([64, 64]);
    let arguments = ["--id", "7", "--no-window"];
    Outcome::of(desktop.program(rorschach_tests::binary()).args(arguments))
        .fails(1, &["no audio device", "bounce"]);
    desktop.plug_in();
    let mut app = desktop.launch(&arguments);
    until("it plays", || desktop.outputs().len() == 2);
    assert!(desktop.record(2).peak() > 0.003);
    assert!(app.end("INT").success());
}

#[test]
fn without_a_display_it_ends_with_a_message() {
    let files = Sandbox::new();
    let outcome = Outcome::of(files.command().env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY"));
    outcome.fails(1, &["no display", "--no-window"]);
}
