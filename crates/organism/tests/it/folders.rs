use rorschach_organism::Listing;
use tempfile::TempDir;

use crate::{FORM_PRESET, SHADER, assert_says, write};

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
    write(&folder, "vertex", "void main() { gl_Position = vec4(0); }");
    assert_eq!(Listing::of(folder.path()).unwrap().organisms, wanted);
}

#[test]
fn the_tabs_and_libraries_of_a_shader_are_not_organisms_of_their_own() {
    const LIBRARY: &str = "float twice(float x) { return 2.0 * x; }";
    const SOUND: &str = "vec2 mainSound(int s, float t) { return vec2(sin(t)); }";
    let folder = TempDir::new().unwrap();
    let including = |name: &str| format!("#include \"{name}\"\n{SHADER}");
    let wanted = [
        write(&folder, "alone/Buffer A.glsl", SHADER),
        write(&folder, "alone/Sound.glsl", SOUND),
        write(&folder, "base.glsl", including("near.glsl")),
        write(&folder, "cut short.glsl", LIBRARY),
        write(&folder, "lib/example.glsl", SHADER),
        write(&folder, "small/image.glsl", SHADER),
        write(&folder, "small/sound.glsl", SHADER),
        write(&folder, "tabs/Image.glsl", SHADER),
        write(&folder, "variant.glsl", "#define FAST\n#include \"base.glsl\""),
        write(&folder, "works/a.glsl", including("../lib/noise/used.glsl")),
    ];
    write(&folder, "tabs/Buffer A.glsl", SHADER);
    write(&folder, "tabs/Sound.glsl", SOUND);
    write(&folder, "tabs/Cube A.glsl", "void mainCubemap(out vec4 c, vec2 p, vec3 o, vec3 d) {}");
    write(&folder, "small/buffer a.glsl", SHADER);
    for library in ["near.glsl", "lib/noise/used.glsl", "lib/sdf/unused.glsl", "tabs/Common.glsl"] {
        write(&folder, library, LIBRARY);
    }
    assert_eq!(Listing::of(folder.path()).unwrap().organisms, wanted);
}

#[test]
fn every_ordinary_ending_is_taken() {
    let folder = TempDir::new().unwrap();
    let names = "52965.0 a a.fp a.frag a.fragment a.fragmentshader a.frg a.fs a.fsh a.fshader \
        a.glsl a.glslf a.isf a.shader a.shadertoy a.twigl a.txt";
    let wanted = Vec::from_iter(names.split(' ').map(|name| write(&folder, name, SHADER)));
    for accessory in ["a.vs", "a.PNG", ".DS_Store"] {
        write(&folder, accessory, SHADER);
    }
    let listing = Listing::of(folder.path()).unwrap();
    assert_eq!((listing.notice(), listing.organisms), (None, wanted));
}

#[test]
fn what_is_skipped_is_told_in_one_line() {
    let folder = TempDir::new().unwrap();
    let notice = || Listing::of(folder.path()).unwrap().notice().unwrap();
    for name in ["a.glsl", "b.weird", "one.md", "deep/two.md"] {
        write(&folder, name, SHADER);
    }
    assert_says(notice(), &["skipped 2 .md files, ", "b.weird. If one is a shader, name it"]);
    (0..100).for_each(|number| drop(write(&folder, &format!("a.x{number}"), "")));
    assert_says(notice(), &["and 94 more"]);
}

#[cfg(unix)]
#[test]
fn a_link_to_a_folder_is_told_of_and_not_followed() {
    let folder = TempDir::new().unwrap();
    let (shader, link) = (write(&folder, "a.glsl", SHADER), folder.path().join("circle"));
    std::os::unix::fs::symlink(folder.path(), &link).unwrap();
    let listing = Listing::of(&link).unwrap();
    assert_eq!(listing.organisms, [link.join(shader.file_name().unwrap())]);
    assert_eq!(listing.skipped, [link.join("circle")]);
}
