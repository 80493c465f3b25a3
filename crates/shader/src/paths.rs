//! Which files a shader may name. They end up in presets that people share.

use unicode_normalization::UnicodeNormalization;

#[rustfmt::skip]
pub const SHADER_EXTENSIONS: &[&str] = &[
    "glsl", "frag", "fs", "fsh", "fp", "frg", "fshader", "fragment", "fragmentshader", "glslf",
    "shader", "isf", "shadertoy", "twigl", "glsli", "glslinc", "glslh", "inc", "vs", "vert",
];
pub const IMAGE_EXTENSIONS: &[&str] = &["png", "jpg", "jpeg"];

pub fn has_extension(path: &str, extensions: &[&str]) -> bool {
    let extension = path.rsplit_once('.').map_or("", |(_, extension)| extension);
    extensions.iter().any(|allowed| allowed.eq_ignore_ascii_case(extension))
}

/// The key of the file that `written` names from within the file keyed `from`, or why it is barred.
pub fn resolve(from: &str, written: &str, extensions: &[&str]) -> Result<String, String> {
    let is_barred = |character: char| character == ':' || character.is_control();
    if written.starts_with(['/', '\\', '~']) || written.contains(is_barred) {
        return Err(format!("\"{written}\" is not loaded: name the file by a relative path"));
    }
    if !has_extension(written, extensions) {
        let allowed = extensions.join(", .");
        return Err(format!("\"{written}\" is not loaded: its name must end in .{allowed}"));
    }
    let mut parts: Vec<&str> = from.split('/').collect();
    parts.pop();
    for part in written.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|last| *last != "..") => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    Ok(parts.join("/"))
}

/// A name as Windows and macOS compare it: without case, and with accents composed.
pub fn folded(name: &str) -> String {
    name.to_lowercase().nfc().collect()
}

/// How the file keyed `from` names another spelling of itself.
pub(crate) fn way_between(from: &str, to: &str) -> String {
    let [from, to] = [from, to].map(|key| key.trim_start_matches("../"));
    "../".repeat(from.matches('/').count()) + to
}
