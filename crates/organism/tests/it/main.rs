mod files;
mod folders;
mod forms;
mod fuzz;
mod presets;
mod whole_file;

use std::fs;
use std::path::PathBuf;

use rorschach_organism::Organism;
use tempfile::TempDir;

const SHADER_PRESET: &str = include_str!("../fixtures/format-1-shader.toml");
const FORM_PRESET: &str = include_str!("../fixtures/format-1-form.toml");
const SHADER: &str = "void main() { gl_FragColor = vec4(sin(gl_FragCoord.x * 0.3)); }\n";

fn write(folder: &TempDir, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
    let path = folder.path().join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, content).unwrap();
    path
}

/// Everything that decides the sound and the picture is the same.
#[track_caller]
fn assert_same(a: &Organism, b: &Organism) {
    assert_eq!((&a.name, a.id(), a.settings), (&b.name, b.id(), b.settings));
    assert_eq!((a.essence(), a.recipe()), (b.essence(), b.recipe()));
    let [a, b] = [a, b].map(|organism| organism.code().map(|code| code.sources()));
    let [a, b] = [a, b].map(|it| it.map(|it| (&it.name, &it.text, &it.includes, &it.images)));
    assert_eq!(a, b);
}

#[track_caller]
fn assert_says(error: impl ToString, words: &[&str]) {
    let message = error.to_string();
    for word in words {
        assert!(message.contains(word), "{word:?} is not in: {message}");
    }
}
