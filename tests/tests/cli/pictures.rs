//! `frame` and `check`.

use rorschach_organism::builtins;
use rorschach_tests::Sandbox;
use serde_json::json;

const RAMP: &str = "void mainImage(out vec4 c, vec2 p) {\n    c = vec4(p.y / iResolution.y, iTime / float(50), .5, 0);\n}";
const BROKEN: &str = "void mainImage(out vec4 c, vec2 p) {\n    c = colour;\n}";

/// The top left pixel of a frame of 6 by 4.
fn corner(dir: &Sandbox, arguments: &str) -> [u8; 4] {
    dir.run(&format!("frame {arguments} --size 6x4 -o f.png --force")).ok();
    let image = image::open(dir.path("f.png")).unwrap().into_rgba8();
    assert_eq!(image.dimensions(), (6, 4));
    image[(0, 0)].0
}

#[test]
fn a_frame_is_upright_opaque_and_at_the_time_asked() {
    let dir = Sandbox::new();
    dir.write("a.glsl", RAMP);
    let [red, green, _, alpha] = corner(&dir, "a.glsl --time 40");
    assert_eq!([red, green, alpha], [223, 204, 255]);
}

#[test]
fn levels_bend_a_frame_unless_it_is_pristine() {
    let dir = Sandbox::new();
    dir.write("a.glsl", RAMP);
    let blue = |flags: &str| corner(&dir, &format!("a.glsl {flags}"))[2];
    assert!(blue("--levels 1,1,1,1") > blue("") + 3);
    assert_eq!(blue("--levels 1,1,1,1 --pristine"), blue(""));
    assert_eq!(blue("--levels 1,1,1,1 --set depth=0"), blue(""));
}

#[test]
fn a_frame_of_feedback_is_run_from_zero() {
    let dir = Sandbox::new();
    dir.write("a.glsl", "o.r = texture(b, FC.xy / r).r + 1. / 255.;");
    assert_eq!(corner(&dir, "a.glsl --time 2.5")[0], 151);
}

#[test]
fn a_saved_preset_draws_without_its_files() {
    let dir = Sandbox::new();
    let body = "void mainImage(out vec4 c, vec2 p) { c = half_of(texture(iChannel0, p)); }";
    dir.write("art/a.glsl", format!("#include \"../lib.glsl\"\n#iChannel0 \"red.png\"\n{body}"));
    dir.write("lib.glsl", "vec4 half_of(vec4 c) { return c * .5; }");
    image::RgbImage::from_pixel(2, 2, image::Rgb([200, 0, 0]))
        .save(dir.path("art/red.png"))
        .unwrap();
    dir.run("save art/a.glsl -o a.toml").ok();
    std::fs::remove_dir_all(dir.path("art")).unwrap();
    std::fs::remove_file(dir.path("lib.glsl")).unwrap();
    assert_eq!(corner(&dir, "a.toml"), [100, 0, 0, 255]);
}

#[test]
fn a_frame_that_fails_says_why_and_writes_nothing() {
    let dir = Sandbox::new();
    dir.write("a.glsl", RAMP);
    dir.write("b.glsl", BROKEN);
    dir.write("kept.png", "mine");
    dir.run("frame b.glsl -o f.png").fails(1, &["shader error", "b.glsl:2", "c = colour;"]);
    dir.run("frame a.glsl -o kept.png").fails(1, &["kept.png", "--force"]);
    dir.run("frame a.glsl -o a.glsl --force").fails(2, &[".png"]);
    dir.run("frame a.glsl --size 9000x1 -o f.png").fails(2, &["8192"]);
    dir.run("frame a.glsl --levels 1,1,2,1 -o f.png").fails(2, &["four numbers"]);
    dir.run("frame --id 7 -o f.png").fails(2, &["no picture"]);
    assert_eq!(dir.files(), ["a.glsl", "b.glsl", "kept.png"]);
    assert_eq!(dir.read("kept.png"), b"mine");
}

#[test]
#[cfg(target_os = "linux")]
fn without_opengl_it_says_what_to_install() {
    let dir = Sandbox::new();
    for line in ["frame inkblot -o f.png", "check inkblot"] {
        // The EGL dispatcher then finds no driver.
        let mut command = dir.command();
        command.env("__EGL_VENDOR_LIBRARY_FILENAMES", dir.path("none.json")).args(line.split(' '));
        rorschach_tests::Outcome::of(&mut command).fails(1, &["no OpenGL", "libegl-mesa0"]);
    }
}

#[test]
fn check_reports_each_organism_and_fails_if_one_does() {
    let dir = Sandbox::new();
    dir.write("a.glsl", RAMP);
    dir.write("b.glsl", BROKEN);
    dir.write("c.glsl", "o++;");
    let passed = dir.run("check a.glsl c.glsl --json").json();
    let expected = json!([
        {"organism": "a.glsl", "status": "instrumented", "alleles": 1, "error": null, "notices": []},
        {"organism": "c.glsl", "status": "no-alleles", "alleles": 0, "error": null, "notices": []},
    ]);
    assert_eq!(passed, expected);

    let report = dir.run("check b.glsl gone.glsl a.glsl").fails(1, &["2 of 3"]).stdout;
    let report = String::from_utf8(report).unwrap();
    for words in
        ["failed       b.glsl", "b.glsl:2", "no such file", "instrumented a.glsl (1 allele)"]
    {
        assert!(report.contains(words), "{report}");
    }
    dir.write("d.wgsl", "");
    dir.run("check .").fails(1, &["1 of 3", "note: skipped", "d.wgsl"]);
}

#[test]
fn every_built_in_shader_builds_instrumented() {
    let shaders = builtins().filter(|builtin| builtin.load().recipe().is_none());
    let names: Vec<_> = shaders.map(|builtin| builtin.name).collect();
    let verdicts = Sandbox::new().run(&format!("check --json {}", names.join(" "))).json();
    assert!(names.len() >= 16);
    for verdict in verdicts.as_array().unwrap() {
        assert_eq!(verdict["status"], "instrumented", "{verdict}");
        assert_eq!(verdict["notices"], json!([]), "{verdict}");
    }
}
