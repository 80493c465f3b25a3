use std::fs::File;
use std::path::PathBuf;

use rorschach_organism::Organism;
use tempfile::TempDir;

use crate::{FORM_PRESET, SHADER, SHADER_PRESET, assert_same, assert_says, write};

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
fn includes_and_images_are_found_as_on_windows_and_macos() {
    let folder = TempDir::new().unwrap();
    let library = write(&folder, "lib/cafe\u{301}.glsl", "float wave(float x) { return sin(x); }");
    write(&folder, "art/grain.png", "pixels");
    let open = |[first, second, image]: [&str; 3]| {
        let main = "void main() { gl_FragColor = texture(iChannel0, vec2(wave(1.5))); }";
        let text =
            format!("#include \"{first}\"\n#include \"{second}\"\n#iChannel0 \"{image}\"\n{main}");
        Organism::open(write(&folder, "a.glsl", text)).unwrap()
    };
    let clean = open(["lib/cafe\u{301}.glsl", "lib/cafe\u{301}.glsl", "art/grain.png"]);
    let loose = open(["Lib\\CAF\u{c9}.glsl", "./lib/caf\u{e9}.GLSL", "Art\\\\Grain.PNG"]);
    for organism in [&loose, &Organism::from_preset(&loose.to_preset()).unwrap()] {
        let code = organism.code().unwrap();
        assert_eq!((code.fault(), organism.essence()), (None, clean.essence()));
        assert!(code.sources().images.values().eq([b"pixels"]));
    }
    assert_eq!(loose.files()[1].canonicalize().unwrap(), library.canonicalize().unwrap());
}

#[cfg(target_os = "linux")]
#[test]
fn a_name_that_two_files_share_but_for_case_must_be_exact() {
    let folder = TempDir::new().unwrap();
    write(&folder, "lib.glsl", "#define ONE");
    write(&folder, "LIB.glsl", "#define TWO");
    let open = |text: &str| Organism::open(write(&folder, "a.glsl", format!("{text}\n{SHADER}")));
    assert_says(open("#include \"Lib.glsl\"").unwrap_err(), &["lib.glsl", "LIB.glsl"]);
    let both = "#include \"lib.glsl\"\n#include \"LIB.glsl\"\n#if !defined ONE || !defined TWO\n#error\n#endif";
    assert_eq!(open(both).unwrap().code().unwrap().fault(), None);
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
fn code_copied_from_a_chat_loses_its_fence_and_keeps_its_lines() {
    let read = |text: &str| Organism::from_text("a.glsl", text).unwrap();
    let pasted = read(&format!("\n```glsl\n{SHADER}```\n"));
    assert_same(&pasted, &read(&format!("\n\n{SHADER}")));
}

#[test]
fn the_kind_of_a_form_may_be_typed_in_capitals() {
    let typed = Organism::from_preset(&FORM_PRESET.replace("lsystem", "LSystem")).unwrap();
    assert_same(&typed, &Organism::from_preset(FORM_PRESET).unwrap());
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
    assert_eq!(rorschach_organism::Listing::of(folder.path()).unwrap().organisms, [including]);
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
