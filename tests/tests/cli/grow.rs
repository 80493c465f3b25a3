use std::collections::HashSet;
use std::f64::consts::TAU;

use image::RgbImage;
use rorschach_tests::{Sandbox, Wav};
use serde_json::{Value, json};

/// Grows a preset at one id, and gives its file's name.
fn preset(dir: &Sandbox, name: &str, form: &str) -> String {
    dir.run(&format!("grow {form} --id 11 -o {name}.toml")).ok();
    format!("{name}.toml")
}

fn notes(dir: &Sandbox, preset: &str, layers: &[&str]) -> Vec<Value> {
    let score =
        dir.run(&format!("score {preset} --seconds 400 --tempo 60 --key C --mode dorian --json"));
    let mut notes = score.json()["notes"].as_array().unwrap().clone();
    notes.retain(|note| layers.iter().any(|layer| note["layer"] == *layer));
    notes
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
fn each_kind_gives_its_json() {
    let dir = Sandbox::new();
    let grow = |form: &str| dir.run(&format!("grow {form} --json")).json();

    let weed = grow("lsystem --name weed --generations 4 --turn 36 --segment 3");
    assert_eq!([&weed["characters"], &weed["segments"], &weed["depth"]], [491, 130, 4]);
    assert_eq!([&weed["width"], &weed["height"]].map(|side| number(side).round()), [62.0, 84.0]);
    let own = ["--axiom", "X", "--rule", "X → F[+X]F[−X]+X", "--rule", "F -> FF", "--turn", "-36"];
    let own =
        dir.run_args([&["grow", "lsystem", "--generations=4", "--json"][..], &own].concat()).json();
    assert_eq!([&own["segments"], &own["width"]], [&weed["segments"], &weed["width"]]);

    let census = grow("lsystem --name sprig --generations 12 --census");
    assert_eq!([&census["characters"], &census["segments"]], [610_351_561, 244_140_625]);
    let walk = grow("walk --id 4701 --steps 700 --amplitude 0.4 --frequency 0.012");
    assert_eq!(
        (walk["points"].as_array().unwrap().len(), &walk["points"][0]),
        (701, &json!([0.0, 0.0]))
    );
    let julia = grow("julia --c=-1,0 --orbit=2,0 --iterations 3");
    assert_eq!(julia["orbit"], json!([[2.0, 0.0], [3.0, 0.0], [8.0, 0.0], [63.0, 0.0]]));
    let written_out = grow("julia --c −1+0.5i --orbit 1e-1-2e-1i --iterations 3");
    assert_eq!(written_out, grow("julia --c=-1,0.5 --orbit=0.1,-0.2 --iterations 3"));
    let mandelbrot = grow("mandelbrot --orbit -1,0 --iterations 2");
    assert_eq!(mandelbrot["orbit"], json!([[0.0, 0.0], [-1.0, 0.0], [0.0, 0.0]]));
    let flower = grow("epicycles --shape flower --harmonics 4");
    assert_eq!([&flower["circles"][0]["frequency"], &flower["circles"][1]["frequency"]], [1, -4]);
    let reaction = grow("reaction --id 3 --feed 0.035 --kill 0.06 --steps 500");
    assert!(
        (0.5..1.0).contains(&number(&reaction["mean_u"])) && number(&reaction["mean_v"]) > 0.01
    );
}

#[test]
fn a_refused_form_leaves_no_file() {
    let dir = Sandbox::new();
    dir.run("grow lsystem --axiom F --rule F=F[+F -o a.png")
        .fails(2, &["position 4", "never closed"]);
    dir.run("grow lsystem --name sprig --generations 12 -o a.svg")
        .fails(1, &["610,351,561", "9 generations"]);
    dir.run("grow julia --zoom 0 -o a.toml").fails(2, &["zoom must be from 0.1"]);
    dir.run("grow epicycles --outline gone.svg -o a.toml").fails(1, &["gone.svg"]);
    dir.run("grow walk -o a.jpg").fails(2, &[".toml, .svg or .png"]);
    assert!(dir.files().is_empty(), "{:?}", dir.files());
}

#[test]
fn a_preset_keeps_its_outline_and_the_drawing_is_never_replaced() {
    let dir = Sandbox::new();
    let svg = r#"<svg xmlns="http://www.w3.org/2000/svg"><path d="M0 0H90V40Z"/></svg>"#;
    let drawing = dir.write("sail.svg", svg);
    dir.run("grow epicycles --outline sail.svg -o ./sail.svg --force")
        .fails(2, &["replace the outline"]);
    assert_eq!(dir.read("sail.svg"), svg.as_bytes());
    let sail = preset(&dir, "sail", "epicycles --outline sail.svg");
    dir.run("grow walk -o sail.toml").fails(1, &["already exists"]);
    std::fs::remove_file(drawing).unwrap();
    assert_eq!(dir.run(&format!("check {sail} --json")).json()[0]["status"], "instrumented");
}

#[test]
fn at_one_id_koch_and_weed_differ_in_genome_and_melody() {
    let dir = Sandbox::new();
    let presets =
        ["koch", "weed"].map(|name| preset(&dir, name, &format!("lsystem --name {name}")));
    let [koch, weed] = presets.each_ref().map(|it| dir.run(&format!("inspect {it} --json")).json());
    let apart =
        |feature: &str| (number(&koch["genome"][feature]) - number(&weed["genome"][feature])).abs();
    assert!(apart("edges") > 0.1 && apart("space") > 0.1, "{koch}\n{weed}");
    let [koch, weed] = presets.map(|it| steps(&notes(&dir, &it, &["melody"])));
    assert_ne!(koch[..12], weed[..12]);
}

/// Whether each note of a line lies above or below the one before.
fn steps(notes: &[Value]) -> Vec<i64> {
    let pitch = |note: &Value| note["pitch"].as_i64().unwrap();
    notes.windows(2).map(|pair| (pitch(&pair[1]) - pitch(&pair[0])).signum()).collect()
}

#[test]
fn the_melody_turns_over_when_the_turtle_does() {
    let dir = Sandbox::new();
    // Mirror images have one genome, so only their contours can part them.
    let [left, right] = [10, -10].map(|turn| {
        let fan = preset(
            &dir,
            &format!("fan{turn}"),
            &format!("lsystem --axiom F+F+F+F+F+F+F --turn {turn}"),
        );
        steps(&notes(&dir, &fan, &["melody"])).iter().sum::<i64>()
    });
    assert!(left > 10 && right < -10, "{left} {right}");
}

#[test]
fn the_drums_lean_on_the_reactions_accents() {
    let dir = Sandbox::new();
    let [coral, maze] = ["coral", "maze"].map(|pattern| {
        let form = format!("reaction --pattern {pattern}");
        let grown = dir.run(&format!("grow {form} --id 11 --json")).json();
        let accents: Vec<f64> =
            grown["contour"]["accents"].as_array().unwrap().iter().map(number).collect();
        (accents, notes(&dir, &preset(&dir, pattern, &form), &["tick", "blip"]))
    });
    let likeness = |accents: &[f64], notes: &[Value]| {
        let accent = |note: &Value| accents[(4.0 * number(&note["start"])).round() as usize % 16];
        correlation(notes.iter().map(|note| [accent(note), number(&note["velocity"])]).collect())
    };
    for ((own, notes), (other, _)) in [(&coral, &maze), (&maze, &coral)] {
        let (own, other) = (likeness(own, notes), likeness(other, notes));
        assert!(own > 0.7 && own > other + 0.3, "{own} {other}");
    }
}

fn correlation(pairs: Vec<[f64; 2]>) -> f64 {
    let mean =
        [0, 1].map(|side| pairs.iter().map(|pair| pair[side]).sum::<f64>() / pairs.len() as f64);
    let moment = |a: usize, b: usize| {
        pairs.iter().map(|pair| (pair[a] - mean[a]) * (pair[b] - mean[b])).sum::<f64>()
    };
    moment(0, 1) / (moment(0, 0) * moment(1, 1)).sqrt()
}

#[test]
fn the_flowers_second_circle_is_heard_as_the_pads_fourth_partial() {
    let dir = Sandbox::new();
    let [without, with] = [3, 4].map(|harmonics| {
        let flower =
            preset(&dir, &format!("h{harmonics}"), &format!("epicycles --harmonics {harmonics}"));
        let settings = "--tempo 60 --key C --mode dorian";
        dir.run(&format!(
            "bounce {flower} {settings} --seconds 6 --end cut --stems -o h{harmonics}.wav"
        ))
        .ok();
        let pad = Wav::read(dir.path(format!("h{harmonics}.pad.wav"))).left;
        let chord =
            notes(&dir, &flower, &["pad"]).into_iter().filter(|note| number(&note["start"]) < 3.0);
        let top = chord.map(|note| number(&note["pitch"])).fold(0.0, f64::max);
        let hz = 440.0 * ((top - 69.0) / 12.0).exp2();
        10.0 * (power_near(&pad[192_000..], 4.0 * hz) / power_near(&pad[192_000..], hz)).log10()
    });
    assert!(with > without + 6.0, "{without} dB, then {with} dB");
}

/// In short windows, which are wide enough in pitch to take in detuned voices.
fn power_near(samples: &[f32], hz: f64) -> f64 {
    const WINDOW: usize = 4096;
    let power = |window: &[f32]| {
        let (mut re, mut im) = (0.0, 0.0);
        for (index, &sample) in window.iter().enumerate() {
            let tapered = f64::from(sample) * (1.0 - (TAU * index as f64 / WINDOW as f64).cos());
            let (sin, cos) = (TAU * hz * index as f64 / 48_000.0).sin_cos();
            (re, im) = (re + tapered * cos, im + tapered * sin);
        }
        re * re + im * im
    };
    samples.chunks_exact(WINDOW).map(power).sum()
}

fn frame(dir: &Sandbox, organism: &str, flags: &str) -> RgbImage {
    dir.run(&format!("frame {organism} {flags} --size 240x135 -o frame.png --force")).ok();
    image::open(dir.path("frame.png")).unwrap().into_rgb8()
}

/// How many pixels are plainly not the same.
fn changed(one: &RgbImage, other: &RgbImage) -> usize {
    let differs = |(one, other): &(&image::Rgb<u8>, &image::Rgb<u8>)| {
        (0..3).any(|it| one[it].abs_diff(other[it]) > 12)
    };
    one.pixels().zip(other.pixels()).filter(differs).count()
}

#[test]
fn every_family_moves_with_time_and_sound_and_has_no_seam() {
    let dir = Sandbox::new();
    for organism in ["fern", "dragon", "meander", "julia", "orrery", "labyrinth"] {
        let start = frame(&dir, organism, "--time 0");
        assert!(
            changed(&start, &frame(&dir, organism, "--time 6")) > 300,
            "{organism} stands still"
        );
        assert!(
            changed(&start, &frame(&dir, organism, "--time 0 --levels 0.6,0.6,0.6,0.6")) > 200,
            "{organism} is deaf"
        );
        assert!(changed(&start, &frame(&dir, organism, "--time 19.9999")) < 20, "{organism} jumps");
    }
}

#[test]
fn a_plant_grows_upwards() {
    let dir = Sandbox::new();
    let sprig = preset(&dir, "sprig", "lsystem --name sprig");
    let heights = [0, 3, 12].map(|time| {
        let picture = frame(&dir, &sprig, &format!("--time {time}"));
        let green = picture
            .enumerate_pixels()
            .filter(|(.., it)| it[1] > 70 && it[1] > it[0] && it[1] > it[2]);
        green.map(|(_, row, _)| row).collect::<HashSet<_>>().len()
    });
    assert!(heights[0] + 15 < heights[1] && heights[1] + 15 < heights[2], "{heights:?}");
}
