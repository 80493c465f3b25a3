mod alleles;
mod files;
mod genome;
mod limits;
mod mutation;
mod passes;
mod pasted;

use std::io;

use rorschach_shader::{Shader, ShaderError, Sources};

const PEBBLES: &str = include_str!("../fixtures/pebbles.glsl");

fn read(text: &str) -> Shader {
    Shader::read(Sources::from_text("a.glsl", text)).unwrap()
}

/// Shadertoy statements, after whatever stands outside the entry point.
fn toy(globals: &str, body: &str) -> Shader {
    read(&format!("{globals}\nvoid mainImage(out vec4 c, vec2 p) {{\n{body}\n}}"))
}

/// The first file is the main one.
fn gather(files: &[(&str, &str)]) -> Result<Shader, ShaderError> {
    let mut open = |path: &str| {
        let found = files.iter().find(|(name, _)| *name == path);
        found.map(|(_, text)| text.as_bytes().to_vec()).ok_or(io::ErrorKind::NotFound.into())
    };
    Shader::gather(files[0].0, files[0].1, &mut open)
}
