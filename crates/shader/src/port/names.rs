//! Respells the names that desktop GLSL has dropped, or has taken for itself.

use std::collections::HashSet;

use super::PREFIX;
use crate::Dialect;
use crate::outline::{Home, Outline, Storage};
use crate::project::{Project, Stage};

/// As in GLSL. A longer one must not be written out for every `gl_FragColor`.
const LONGEST_NAME: usize = 1024;

/// Reserved in version 330 or later, but free in WebGL 1 or on lenient drivers.
fn is_later_keyword(name: &str) -> bool {
    matches!(
        name,
        "smooth"
            | "flat"
            | "noperspective"
            | "centroid"
            | "layout"
            | "common"
            | "partition"
            | "active"
            | "filter"
            | "sample"
            | "patch"
            | "subroutine"
            | "resource"
            | "buffer"
            | "shared"
            | "precise"
            | "coherent"
            | "restrict"
            | "readonly"
            | "writeonly"
            | "uint"
            | "case"
            | "row_major"
            | "packed"
            | "image1D"
            | "image2D"
            | "image3D"
            | "input"
            | "output"
            | "long"
            | "short"
            | "half"
            | "fixed"
            | "class"
            | "union"
            | "enum"
            | "template"
            | "this"
            | "inline"
            | "static"
            | "public"
            | "external"
            | "interface"
            | "cast"
            | "namespace"
            | "using"
            | "sizeof"
    )
}

/// Functions that later GLSL builds in. A shader's own may mean something else.
fn is_later_function(name: &str) -> bool {
    matches!(
        name,
        "round"
            | "roundEven"
            | "trunc"
            | "modf"
            | "isnan"
            | "isinf"
            | "inverse"
            | "transpose"
            | "determinant"
            | "outerProduct"
            | "sinh"
            | "cosh"
            | "tanh"
            | "asinh"
            | "acosh"
            | "atanh"
            | "fma"
            | "frexp"
            | "ldexp"
            | "bitCount"
            | "bitfieldExtract"
            | "bitfieldReverse"
            | "noise1"
            | "noise2"
            | "noise3"
            | "noise4"
            | "texture"
            | "textureLod"
            | "textureGrad"
            | "textureProj"
            | "textureSize"
            | "textureOffset"
            | "texelFetch"
            | "texture3D"
            | "texture1D"
            | "packHalf2x16"
            | "unpackHalf2x16"
            | "packUnorm4x8"
            | "unpackUnorm4x8"
            | "packSnorm4x8"
            | "unpackSnorm4x8"
    )
}

fn modern_call(name: &str) -> &str {
    match name {
        "texture1D" | "texture2D" | "texture3D" | "textureCube" | "texture2DRect" => "texture",
        "texture1DLod" | "texture2DLod" | "texture3DLod" | "textureCubeLod" | "texture2DLodEXT"
        | "textureCubeLodEXT" => "textureLod",
        "texture2DGradEXT" | "textureCubeGradEXT" | "texture2DGrad" => "textureGrad",
        "texture2DProj" => "textureProj",
        _ => name,
    }
}

pub struct Names<'p> {
    outline: &'p Outline<'p>,
    /// The shader's own names that need our prefix.
    variables: HashSet<&'p str>,
    functions: HashSet<&'p str>,
    /// Samplers that may be meant as cubes or volumes, for all that the file says.
    shapeless: HashSet<&'p str>,
    is_twigl: bool,
    /// The variable that holds the pixel's colour.
    pub output: String,
    pub declares_output: bool,
}

impl<'p> Names<'p> {
    pub fn new(project: &'p Project, stage: &'p Stage) -> Self {
        let outline = &stage.outline;
        let is_twigl = project.dialect == Dialect::Twigl;
        let declared = outline.variables.iter().map(|variable| outline.text(variable.name));
        let supplied = project.inputs.iter().map(|input| input.name.as_str());
        let supplied = supplied.chain(stage.shapes.iter().map(|(name, _)| name.as_str()));
        let is_taken = |name: &&str| is_later_keyword(name) || is_later_function(name);
        // From version 130 on, a function named like a built-in one is meant to overload it.
        let overloads = stage.header.is_desktop && stage.header.version >= 130;
        let defined = outline.functions.list.iter().map(|function| outline.text(function.name));
        let clashes = |name: &&str| {
            let is_overload = overloads && !name.starts_with("noise");
            *name == "main" || is_later_keyword(name) || (is_later_function(name) && !is_overload)
        };
        let shaped: HashSet<&str> = stage.shapes.iter().map(|(name, _)| name.as_str()).collect();
        let shapeless = outline.outside.iter().filter(|outside| {
            outside.variable.is_none()
                && outside.name.starts_with("iChannel")
                && !shaped.contains(outside.name)
        });
        let own_output = outline
            .variables
            .iter()
            .find(|variable| variable.home == Home::Global && variable.storage == Storage::Out)
            .filter(|variable| outline.text(variable.name).len() <= LONGEST_NAME);
        let twigl_output =
            ["o", "o0"].into_iter().find(|name| is_twigl && outline.asks_for(name).is_some());
        let mut names = Self {
            outline,
            variables: declared.chain(supplied).filter(is_taken).collect(),
            functions: defined.filter(clashes).collect(),
            shapeless: shapeless.map(|outside| outside.name).collect(),
            is_twigl,
            output: String::new(),
            declares_output: own_output.is_some(),
        };
        let output = own_output.map(|variable| outline.text(variable.name)).or(twigl_output);
        names.output = output.map_or_else(|| format!("{PREFIX}colour"), |it| names.variable(it));
        names
    }

    pub fn variable(&self, name: &str) -> String {
        if self.variables.contains(name) { format!("{PREFIX}{name}") } else { name.to_owned() }
    }

    pub fn has_shapeless_samplers(&self) -> bool {
        !self.shapeless.is_empty()
    }

    pub fn write(&self, index: usize, text: &mut String) {
        let outline = self.outline;
        let word = outline.text(index);
        let (is_ours, word) = if outline.call(index).is_none() {
            let word = match word {
                "highp" | "mediump" | "lowp" => "",
                "gl_FragColor" => &self.output,
                "gl_FragData" => return text.extend([PREFIX, "data"]),
                "gl_FragDepthEXT" => "gl_FragDepth",
                "FC" if self.is_twigl && outline.is_from_outside(index) => "gl_FragCoord",
                _ => word,
            };
            let is_qualifier = outline.is(index + 1, crate::token::Kind::Word);
            (!is_qualifier && !self.variables.is_empty() && self.variables.contains(word), word)
        } else if self.functions.contains(word) {
            (true, word)
        } else {
            let modern = modern_call(word);
            if matches!(modern, "texture" | "textureLod")
                && self.shapeless.contains(outline.text(index + 2))
            {
                return text.extend([PREFIX, "any_", modern]);
            }
            (false, modern)
        };
        text.extend([if is_ours { PREFIX } else { "" }, word]);
    }
}
