use std::fs::{self, File};
use std::path::PathBuf;

use rorschach_organism::{Organism, organisms_in};
use tempfile::TempDir;

use crate::{FORM_PRESET, SHADER_PRESET, assert_same, assert_says};

const SHADER: &str = "void main() { gl_FragColor = vec4(sin(gl_FragCoord.x * 0.3)); }\n";

fn write(folder: &TempDir, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
    let path = folder.path().join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, content).unwrap();
    path
}

#[test]
fn the_id_is_the_name_without_its_extension_whatever_that_is() {
    let folder = TempDir::new().unwrap();
    let open = |name| Organism::open(write(&folder, name, SHADER)).unwrap().essence();
    for name in ["42.FRAG", "42.txt", "42", "deep/42.glsl"] {
        assert_eq!(open(name), open("42.glsl"));
    }
    assert_eq!(open("42.glsl").seed, 42);
    assert_eq!(open("cafe\u{301}.glsl"), open("caf\u{e9}.glsl"));
}

#[test]
fn a_preset_is_known_under_another_extension() {
    let folder = TempDir::new().unwrap();
    let opened = Organism::open(write(&folder, "reed.toml.txt", FORM_PRESET)).unwrap();
    assert_same(&opened, &Organism::from_preset(FORM_PRESET).unwrap());
}

#[test]
fn a_preset_outlives_the_files_that_it_came_from() {
    let folder = TempDir::new().unwrap();
    let fixture = Organism::from_preset(SHADER_PRESET).unwrap();
    let sources = fixture.code().unwrap().sources();
    let mut files = vec![
        write(&folder, "tide.glsl", sources.text.replace('\n', "\r\n")),
        write(&folder, "lib/ripple.glsl", &sources.includes["lib/ripple.glsl"]),
        write(&folder, "grain.png", &sources.images["grain.png"]),
    ];
    let organism = Organism::open(&files[0]).unwrap();
    let mut watched = organism.files().to_vec();
    watched.sort();
    files.sort();
    assert_eq!(watched, files);

    let preset = organism.to_preset();
    assert!(!preset.contains(folder.path().to_str().unwrap()), "it names the user's folder");
    drop(folder);
    let reopened = Organism::from_preset(&preset).unwrap();
    assert_same(&organism, &reopened);
    assert_eq!(reopened.essence().genome, fixture.essence().genome);
    assert_eq!(reopened.code().unwrap().sources().images, sources.images);
}

#[test]
fn a_missing_include_is_watched_for() {
    let folder = TempDir::new().unwrap();
    let path = write(&folder, "a.glsl", format!("#include \"later.glsl\"\n{SHADER}"));
    assert_eq!(Organism::open(&path).unwrap().files(), [path, folder.path().join("later.glsl")]);
}

#[test]
fn a_pasted_shader_is_heard_without_its_includes() {
    let pasted = Organism::from_text("pasted", &format!("#include \"far.glsl\"\n{SHADER}"));
    assert_says(pasted.unwrap().code().unwrap().fault().unwrap(), &["far.glsl"]);
}

#[test]
fn a_preset_in_latin_1_never_plays_another_id() {
    let folder = TempDir::new().unwrap();
    let open = |text: &[u8]| Organism::open(write(&folder, "a.toml", text));
    assert_says(open(b"format = 1\nid = '\xe9tang'").unwrap_err(), &["a.toml", "UTF-8"]);
    assert_eq!(open(b"format = 1\nid = 7 # \xe9tang").unwrap().essence().seed, 7);
}

#[test]
fn an_empty_shader_has_a_genome_of_zeros_and_a_bare_id_has_none() {
    let empty = Organism::from_text("7.glsl", "").unwrap();
    assert_eq!(empty.essence().genome, Some(Default::default()));
    assert_eq!(Organism::bare(7.into()).essence().genome, None);
}

#[test]
fn what_is_no_organism_is_refused_with_its_cause() {
    let folder = TempDir::new().unwrap();
    let refusal = |path: PathBuf| Organism::open(path).unwrap_err();
    assert_says(refusal(folder.path().join("gone.glsl")), &["gone.glsl", "no such file"]);
    assert_says(refusal(folder.path().into()), &["a folder"]);
    assert_says(refusal(write(&folder, "a.glsl", b"RIFF\x24\0\0\0WAVE")), &["a.glsl", "binary"]);
    assert_says(refusal(write(&folder, "b.glsl", [0; 4096])), &["binary"]);
    assert_says(refusal(write(&folder, "c.glsl", Vec::from_iter(1..=255))), &["binary"]);
    assert_says(refusal(write(&folder, "d.glsl", " ".repeat((4 << 20) + 1))), &["4 MiB"]);
    File::create(folder.path().join("e.toml")).unwrap().set_len(65 << 20).unwrap();
    assert_says(refusal(folder.path().join("e.toml")), &["64 MiB"]);
    assert_says(Organism::named("inkbolt").unwrap_err(), &["did you mean inkblot?"]);
}

#[cfg(unix)]
#[test]
fn a_pipe_is_refused_rather_than_waited_for() {
    let folder = TempDir::new().unwrap();
    let pipe = folder.path().join("pipe.glsl");
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    assert_says(Organism::open(&pipe).unwrap_err(), &["pipe.glsl", "a pipe"]);
    let including = write(&folder, "a.glsl", format!("#include \"pipe.glsl\"\n{SHADER}"));
    assert_says(Organism::open(&including).unwrap_err(), &["pipe.glsl", "not an ordinary file"]);
    assert_eq!(organisms_in(folder.path()).unwrap(), [including]);
}

#[cfg(unix)]
#[test]
fn a_link_is_followed_to_a_shader_but_to_no_other_file() {
    let folder = TempDir::new().unwrap();
    let through_link_to = |target: &str, link: &str| {
        let target = write(&folder, target, "// behind the link");
        std::os::unix::fs::symlink(target, folder.path().join(link)).unwrap();
        let shader = write(&folder, "a.glsl", format!("#include \"{link}\"\n{SHADER}"));
        Organism::open(shader).map(|organism| organism.to_preset())
    };
    assert!(
        through_link_to("shared/noise.frag", "noise.glsl").unwrap().contains("behind the link")
    );
    assert_says(through_link_to("diary.txt", "diary.glsl").unwrap_err(), &["diary.glsl", "a link"]);
}

#[test]
fn a_folder_yields_its_shaders_and_presets_alone() {
    let folder = TempDir::new().unwrap();
    let wanted = [
        write(&folder, "a.GLSL", SHADER),
        write(&folder, "b.toml", FORM_PRESET),
        write(&folder, "c.json", r#"{"Shader": {"renderpass": []}}"#),
        write(&folder, "deep/d.frag", SHADER),
        write(&folder, "from notepad.glsl.txt", SHADER),
    ];
    for other in ["._a.glsl", ".git/e.glsl", "notes.txt", "Cargo.toml", "catalogue.json"] {
        write(&folder, other, "name = 'other'");
    }
    assert_eq!(organisms_in(folder.path()).unwrap(), wanted);
}

#[test]
fn the_tabs_and_libraries_of_a_shader_are_not_organisms_of_their_own() {
    const LIBRARY: &str = "float twice(float x) { return 2.0 * x; }";
    let folder = TempDir::new().unwrap();
    let including = |name: &str| format!("#include \"{name}\"\n{SHADER}");
    let wanted = [
        write(&folder, "alone/Buffer A.glsl", SHADER),
        write(&folder, "base.glsl", including("near.glsl")),
        write(&folder, "cut short.glsl", LIBRARY),
        write(&folder, "lib/example.glsl", SHADER),
        write(&folder, "tabs/Image.glsl", SHADER),
        write(&folder, "variant.glsl", "#define FAST\n#include \"base.glsl\""),
        write(&folder, "works/a.glsl", including("../lib/noise/used.glsl")),
    ];
    write(&folder, "tabs/Buffer A.glsl", SHADER);
    for library in ["near.glsl", "lib/noise/used.glsl", "lib/sdf/unused.glsl", "tabs/Common.glsl"] {
        write(&folder, library, LIBRARY);
    }
    assert_eq!(organisms_in(folder.path()).unwrap(), wanted);
}
