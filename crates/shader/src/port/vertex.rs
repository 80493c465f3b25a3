//! The vertex shader that gives a fragment shader whatever varyings it declares.

use std::fmt::Write;

use crate::Code;

pub const SURFACE: &str = "rorschach_surface";
/// Where each of the four vertices lies, from 0 to 1.
pub const CORNER: &str = "vec2(gl_VertexID & 1, gl_VertexID >> 1)";

pub fn placement() -> String {
    format!("gl_Position = vec4({CORNER} * 2. - 1., 0, 1);")
}

pub fn supplying(version: u32, varyings: &[(&str, String)]) -> Code {
    let mut text = format!("#version {version} core\nuniform vec2 {SURFACE};\n");
    let mut body = placement();
    for (type_name, name) in varyings {
        let lower = name.to_ascii_lowercase();
        let value = match lower.as_str() {
            "surfaceposition" => format!("vec4(({CORNER} - .5) * {SURFACE}, 0, 1)"),
            _ if lower.contains("pos") => "gl_Position".to_owned(),
            _ if lower.contains("color") => "vec4(1)".to_owned(),
            _ => format!("vec4({CORNER}, 0, 1)"),
        };
        _ = writeln!(text, "out {type_name} {name};");
        _ = write!(body, " {name} = {type_name}({value});");
    }
    Code::fixed(format!("{text}void main() {{ {body} }}\n"))
}
