use rorschach_core::{Feature, Layer, Mode};
use rorschach_tests::Sandbox;
use serde_json::{Value, json};

pub const WAVES: &str = "\
// Vagues d'été
float swell(vec2 p, float t) { return sin(p.x * 3.5 + t) * cos(p.y * 2.5); }

void mainImage(out vec4 colour, in vec2 pixel) {
    vec2 p = pixel / iResolution.xy;
    float height = 0.0;
    for (int i = 0; i < 12; i++) {
        height += 0.08 * swell(p * float(i), iTime);
    }
    colour = vec4(mix(vec3(0.1, 0.2, 0.4), vec3(0.9), abs(height)), 1.0);
}
";

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is no number"))
}

#[test]
fn json_has_the_fields_that_scripts_rely_on() {
    let dir = Sandbox::new();
    dir.write("42.glsl", WAVES);
    let report = dir.run("inspect 42.glsl --json").json();
    assert_eq!((&report["id"], &report["dialect"]), (&json!("42"), &json!("shadertoy")));
    assert_eq!(report["counts"], json!({"iterations": 12, "functions": 1}));
    for feature in Feature::ALL {
        assert!((0.0..1.0).contains(&number(&report["genome"][feature.name()])));
    }
    let identity = &report["identity"];
    assert!(Mode::NAMES.contains(&identity["mode"].as_str().unwrap()));
    assert!(identity["root"].as_u64().unwrap() < 12);
    for layer in Layer::ALL {
        assert!((0.0..=1.0).contains(&number(&identity["levels"][layer.name()])));
        assert!(identity["timbres"][layer.name()].is_string());
    }

    let blend = report["blend"].as_array().unwrap();
    for scalar in blend {
        let [seed, genome, min, max, value] =
            ["seed", "genome", "min", "max", "value"].map(|field| number(&scalar[field]));
        let expected = (0.6 * genome + 0.4 * seed).clamp(min, max);
        assert!((value - expected).abs() < 1e-5 * (max - min), "{scalar}");
    }
    let tempo = blend.iter().find(|scalar| scalar["name"] == "tempo").unwrap();
    assert!((number(&tempo["value"]) - number(&identity["tempo"])).abs() < 0.01);

    let alleles = report["alleles"].as_array().unwrap();
    assert!(alleles.len() >= 5);
    for allele in alleles {
        let line = WAVES.lines().nth(number(&allele["line"]) as usize - 1).unwrap();
        let text = allele["text"].as_str().unwrap();
        assert!(line[number(&allele["column"]) as usize - 1..].starts_with(text), "{allele}");
        assert!((0.3..=1.0).contains(&number(&allele["sensitivity"])));
        assert!(["level", "bass", "mid", "high"].contains(&allele["band"].as_str().unwrap()));
    }
}

#[test]
fn a_bare_id_has_no_genome_and_no_blend() {
    let report = Sandbox::new().run("inspect --id 42 --json").json();
    let fields = ["genome", "counts", "blend", "alleles"].map(|field| report.get(field).cloned());
    assert_eq!(fields, [json!(null), json!(null), json!([]), json!([])].map(Some));
}

#[test]
fn the_story_names_the_code_and_what_it_did() {
    let dir = Sandbox::new();
    dir.write("waves.glsl", WAVES);
    let story = dir.run("inspect waves.glsl --key Bb --mode dorian --tempo 70").text();
    assert!(story.contains("Bb dorian at 70 BPM"), "{story}");
    let oscillation = story.split("oscillation").nth(1).unwrap().split("tiling").next().unwrap();
    for words in ["cos, sin on line 2", "LFO depth", "melodic range"] {
        assert!(oscillation.contains(words), "{words:?} is not in {oscillation}");
    }
}

#[test]
fn lines_of_several_files_each_name_their_own() {
    let dir = Sandbox::new();
    dir.write("lib.glsl", "float wave(float x) { return cos(x); }");
    let main = "void mainImage(out vec4 c, vec2 p) { c = vec4(sin(wave(p.x))); }";
    dir.write("a.glsl", format!("#include \"lib.glsl\"\n{main}"));
    let story = dir.run("inspect a.glsl").text();
    let line = story.lines().find(|line| line.contains("cos")).unwrap();
    assert!(line.contains("2 of a.glsl") && line.contains("1 of lib.glsl"), "{line}");
}

#[test]
fn a_shader_of_tabs_is_named_by_its_folder_unless_that_is_home() {
    let dir = Sandbox::new();
    dir.write("tides/Image.glsl", WAVES);
    let told = dir.run("inspect tides/Image.glsl --json").json();
    assert_eq!([&told["name"], &told["id"]], ["tides", "Image"]);

    let mut at_home = dir.command();
    at_home.env(if cfg!(windows) { "USERPROFILE" } else { "HOME" }, dir.path("tides"));
    at_home.arg("save").arg(dir.path("tides").join("Image.glsl")).args(["-o", "-"]);
    let preset = String::from_utf8(at_home.output().unwrap().stdout).unwrap();
    assert!(preset.contains("name = \"Image\"") && !preset.contains("tides"), "{preset}");
}

#[cfg(unix)]
#[test]
fn a_home_folder_behind_a_link_names_no_shader() {
    let dir = Sandbox::new();
    dir.write("owner/Image.glsl", WAVES);
    std::os::unix::fs::symlink(dir.path("owner"), dir.path("link")).unwrap();
    let mut save = dir.command();
    save.env("HOME", dir.path("link")).args(["save", "owner/Image.glsl", "-o", "-"]);
    let preset = String::from_utf8(save.output().unwrap().stdout).unwrap();
    assert!(preset.contains("name = \"Image\"") && !preset.contains("owner"), "{preset}");
}

#[test]
fn a_strangers_preset_cannot_steer_the_terminal() {
    let dir = Sandbox::new();
    dir.write("a.toml", "format = 1\nname = \"red\\u001b[31m\"");
    let story = dir.run("inspect a.toml").text();
    assert!(story.starts_with("red") && !story.contains('\u{1b}'));
}
