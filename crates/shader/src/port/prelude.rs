//! What a host puts around a shader: declarations before it and the true `main` after it.

use std::collections::HashSet;
use std::fmt::Write;

use super::zero::is_numeric;
use super::{PREFIX, Port, Side, vertex};
use crate::Dialect;
use crate::outline::{Home, Storage};
use crate::uniforms::uniform;

/// What WebGL 2 and lenient drivers have, and version 330 lacks. An unknown one is only a warning.
const EXTENSIONS: [&str; 2] =
    ["GL_ARB_shading_language_packing", "GL_ARB_shading_language_420pack"];
const ISF_COORDINATE: &str = "isf_FragNormCoord";
/// Helpers, each under a comment `// for NAME` that says which names call for it.
const TWIGL: &str = include_str!("twigl.glsl");
const SHADERTOY: &str = include_str!("shadertoy.glsl");
const ISF: &str = include_str!("isf.glsl");
const ANY_SHAPE: &str = include_str!("any_shape.glsl");

impl Port<'_, '_> {
    pub(super) fn directives(&self) -> String {
        let mut text = format!("#version {} core\n", self.version());
        let header = &self.stage.header;
        // It turns an `int` into a `uint` unasked, as desktop drivers do.
        let lenient = header.is_desktop.then_some(&"GL_ARB_gpu_shader5");
        EXTENSIONS
            .iter()
            .chain(lenient)
            .chain(&header.extensions)
            .for_each(|name| _ = writeln!(text, "#extension {name} : enable"));
        text
    }

    /// The varying that the dialect declares for the shader.
    pub(super) fn implied_varying(&self) -> Option<&'static str> {
        let is_declared =
            self.stage.outline.asks_for(ISF_COORDINATE).is_some_and(|it| it.variable.is_some());
        (self.project.dialect == Dialect::Isf && !is_declared).then_some(ISF_COORDINATE)
    }

    pub(super) fn prelude(&self) -> String {
        let (outline, dialect) = (&self.stage.outline, self.project.dialect);
        let globals = outline.variables.iter().filter(|variable| variable.home == Home::Global);
        let own = globals.map(|variable| variable.name);
        let own = own.chain(outline.functions.list.iter().map(|function| function.name));
        let mut declared: HashSet<&str> = own.map(|name| outline.text(name)).collect();
        let mut text = String::new();
        for input in self.project.inputs.iter().filter(|input| declared.insert(&input.name)) {
            let (type_name, name) = (input.type_name, self.names.variable(&input.name));
            let parts: Vec<String> = input.value.iter().map(|part| format!("{part:?}")).collect();
            _ = writeln!(text, "{type_name} {name} = {type_name}({});", parts.join(", "));
        }
        for (name, shape) in self.stage.shapes.iter().filter(|(name, _)| declared.insert(name)) {
            _ = writeln!(text, "uniform {shape} {};", self.names.variable(name));
        }
        for outside in outline.outside.iter().filter(|outside| !declared.contains(outside.name)) {
            let name = outside.name;
            if let Some(found) = uniform(outside, dialect) {
                _ = writeln!(text, "uniform {} {name};", found.type_name);
            } else if dialect.supplies_sampler(name) {
                _ = writeln!(text, "uniform sampler2D {name};");
            } else if dialect == Dialect::Isf {
                text += &image_property(name).unwrap_or_default();
            }
        }
        if self.side == Side::Fragment && !self.names.declares_output {
            _ = writeln!(text, "layout(location = 0) out vec4 {};", self.names.output);
        }
        if outline.asks_for("gl_FragData").is_some() {
            _ = writeln!(text, "vec4 {PREFIX}data[4];");
        }
        if let Some(name) = self.implied_varying() {
            let direction = if self.side == Side::Vertex { "out" } else { "in" };
            _ = writeln!(text, "{direction} vec2 {name};\n#define vv_FragNormCoord {name}");
        }
        if self.side == Side::Vertex {
            let body = format!("{} {ISF_COORDINATE} = {};", vertex::placement(), vertex::CORNER);
            _ = writeln!(text, "void isf_vertShaderInit() {{ {body} }}");
            text += "#define vv_vertShaderInit isf_vertShaderInit\n";
        }
        if self.names.has_shapeless_samplers() && self.side == Side::Fragment {
            text += ANY_SHAPE;
        }
        match dialect {
            Dialect::Shadertoy => text + &self.helpers(SHADERTOY, &declared),
            Dialect::Isf => text + &self.helpers(ISF, &declared),
            Dialect::Twigl => text + &self.helpers(TWIGL, &declared),
            _ => text,
        }
    }

    /// The helpers that the shader mentions and does not define.
    fn helpers(&self, all: &str, declared: &HashSet<&str>) -> String {
        let tokens = &self.stage.outline.tokens;
        let is_wanted =
            |name: &str| !declared.contains(name) && tokens.iter().any(|it| it.text == name);
        let helpers = all.split("// for ").skip(1).filter_map(|helper| helper.split_once('\n'));
        let wanted = helpers.filter(|(names, _)| names.split_whitespace().any(is_wanted));
        wanted.map(|(_, code)| code).collect()
    }

    /// All on one line.
    pub(super) fn entry_point(&self) -> String {
        let (outline, output) = (&self.stage.outline, &self.names.output);
        let mut body = String::new();
        if self.side == Side::Fragment {
            let outputs = outline.variables.iter().filter(|variable| {
                (variable.home, variable.storage, variable.array)
                    == (Home::Global, Storage::Out, None)
                    && is_numeric(variable.type_name)
            });
            for variable in outputs {
                let name = self.names.variable(outline.text(variable.name));
                _ = write!(body, "{name} = {}(0); ", variable.type_name);
            }
            if !self.names.declares_output {
                _ = write!(body, "{output} = vec4(0); ");
            }
        }
        if outline.entry_name() == Some("mainImage") {
            _ = write!(body, "vec4 {PREFIX}pixel = vec4(0); vec2 {PREFIX}at = gl_FragCoord.xy; ");
            _ = write!(body, "mainImage({PREFIX}pixel, {PREFIX}at); {output} = {PREFIX}pixel;");
        } else if outline.asks_for("gl_FragData").is_some() {
            _ = write!(
                body,
                "{PREFIX}data[0] = vec4(0); {PREFIX}main(); {output} = {PREFIX}data[0];"
            );
        } else {
            _ = write!(body, "{PREFIX}main();");
        }
        format!("void main() {{ {body} }}\n")
    }
}

/// ISF hosts describe each image in variables such as `_inputImage_imgRect`.
fn image_property(name: &str) -> Option<String> {
    let value = match name.strip_prefix('_')?.rsplit_once('_')? {
        (image, "imgRect") => format!("vec4(0, 0, textureSize({image}, 0))"),
        (image, "imgSize") => format!("vec2(textureSize({image}, 0))"),
        (_, "flip") => "false".to_owned(),
        _ => return None,
    };
    Some(format!("#define {name} {value}\n"))
}
