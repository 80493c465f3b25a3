//! Presets, and shaders however an editor saved them.

use std::fs::{self, File};

use rorschach_tests::{Outcome, Sandbox};
use serde_json::Value;

use crate::inspect::WAVES;

fn score(dir: &Sandbox, organism: &str) -> Value {
    dir.run(&format!("score {organism} --seconds 90 --json")).json()
}

#[test]
fn how_a_shader_was_saved_does_not_change_its_music() {
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{WAVES}").encode_utf16().flat_map(bytes).collect::<Vec<u8>>()
    };
    let variants: [(&str, Vec<u8>); 10] = [
        ("bom", format!("\u{feff}{WAVES}").into()),
        ("crlf", WAVES.replace('\n', "\r\n").into()),
        ("cr", WAVES.replace('\n', "\r").into()),
        ("utf-16le", utf16(u16::to_le_bytes)),
        ("utf-16be", utf16(u16::to_be_bytes)),
        ("latin-1", WAVES.chars().map(|letter| letter as u8).collect()),
        ("terminated", format!("{WAVES}\0").into()),
        ("tabs", WAVES.replace("    ", "\t").trim_end().into()),
        ("spread", WAVES.replace('(', " (\n ").replace(';', " ; /* sin(1.0) */\n").into()),
        ("minified", WAVES.replace(", ", ",").replace(" * ", "*").replace("\n ", "").into()),
    ];
    let dir = Sandbox::new();
    dir.write("waves.glsl", WAVES);
    let genome = |path: &str| dir.run(&format!("inspect {path} --json")).json()["genome"].clone();
    let clean = (genome("waves.glsl"), score(&dir, "waves.glsl"));
    for (variant, bytes) in variants {
        let path = format!("{variant}/waves.glsl");
        dir.write(&path, bytes);
        assert!((genome(&path), score(&dir, &path)) == clean, "{variant}");
        dir.run(&format!("save {path} -o {variant}.toml")).ok();
        assert!(score(&dir, &format!("{variant}.toml")) == clean.1, "{variant}, as a preset");
    }
    dir.write("edited/waves.glsl", WAVES.replace("12", "200"));
    assert_ne!(score(&dir, "edited/waves.glsl"), clean.1);
}

#[test]
fn a_preset_sounds_and_draws_as_its_origin_after_that_is_deleted() {
    let dir = Sandbox::new();
    let (library, main) = WAVES.split_at(WAVES.find("void").unwrap());
    dir.write("art/lib/swell.glsl", library);
    let textured = main.replace("abs(height)", "abs(height) + texture(iChannel0, p).r");
    dir.write(
        "art/waves.glsl",
        format!("#include \"lib/swell.glsl\"\n#iChannel0 \"grain.png\"\n{textured}"),
    );
    let grain = image::GrayImage::from_fn(4, 4, |x, y| image::Luma([(x * 50 + y * 9) as u8]));
    grain.save(dir.path("art/grain.png")).unwrap();

    let render = |organism: &str| {
        dir.run(&format!("bounce {organism} --seconds 3 --force -o a.wav")).ok();
        let frame = "--time 2 --size 64x36 --levels 1,1,1,1 --force -o a.png";
        dir.run(&format!("frame {organism} {frame}")).ok();
        (dir.read("a.wav"), dir.read("a.png"))
    };
    let origin = "art/waves.glsl --id 7 --key F# --tempo 81.5 --set space=0.8 --set depth=2.5";
    let before = render(origin);
    dir.run(&format!("save {origin} -o kept.toml")).ok();
    fs::remove_dir_all(dir.path("art")).unwrap();
    assert!(render("kept.toml") == before);
}

#[test]
fn flags_change_a_preset_and_leave_the_rest_of_it() {
    let dir = Sandbox::new();
    dir.run("save inkblot --id 9 --key E --tempo 50 -o a.toml").ok();
    assert_eq!(score(&dir, "a.toml --tempo 90"), score(&dir, "inkblot --id 9 --key E --tempo 90"));
    assert_eq!(score(&dir, "a.toml --key own --id 3"), score(&dir, "inkblot --id 3 --tempo 50"));
}

#[test]
fn a_preset_goes_through_a_pipe() {
    let dir = Sandbox::new();
    let piped = dir.write("piped", dir.run("save inkblot --id 9 -o -").text());
    let mut command = dir.command();
    command.args(["score", "-", "--seconds", "90", "--json"]).stdin(File::open(piped).unwrap());
    assert_eq!(Outcome::of(&mut command).json(), score(&dir, "inkblot --id 9"));
}

#[test]
fn a_file_that_exists_is_kept_unless_forced() {
    let dir = Sandbox::new();
    for (call, name) in [("save inkblot", "a.toml"), ("score inkblot --seconds 9", "a.mid")] {
        dir.write(name, "mine");
        dir.run(&format!("{call} -o {name}")).fails(1, &[name, "--force"]);
        assert_eq!(dir.read(name), b"mine");
        dir.run(&format!("{call} -o {name} --force")).ok();
        assert_ne!(dir.read(name), b"mine");
    }
    dir.write("waves.glsl", WAVES);
    dir.run("save waves.glsl -o waves.glsl --force").fails(2, &[".toml"]);
    assert_eq!(dir.read("waves.glsl"), WAVES.as_bytes());
}

#[test]
fn a_newer_preset_is_refused_and_left_untouched() {
    let dir = Sandbox::new();
    dir.write("new.toml", "format = 7");
    dir.run("save new.toml -o new.toml --force").fails(1, &["new.toml", "format 7", "update"]);
    assert_eq!(dir.read("new.toml"), b"format = 7");
}
