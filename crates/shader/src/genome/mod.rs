//! Reads the ten features from the tokens of every pass.

mod loops;

use std::collections::BTreeSet;
use std::sync::Arc;

use rorschach_core::{Feature, Measures};

use crate::Feed;
use crate::documents::{Documents, Place};
use crate::outline::Outline;
use crate::project::Project;
use crate::token::{Kind, lex};
use crate::uniforms::uniform;

/// Enough to hold any one token of ordinary code.
const TOKEN_BYTES: u32 = 64;

/// A piece of code that raised a feature. Where a macro brought it, this is the macro's name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Evidence {
    pub file: Arc<str>,
    /// From 1, as is the column, which counts characters.
    pub line: u32,
    pub column: u32,
    pub text: String,
}

#[derive(Clone, Debug, Default)]
pub struct Reading {
    pub measures: Measures,
    positions: [Vec<u32>; Feature::ALL.len()],
}

impl Reading {
    pub fn new(project: &Project) -> Self {
        let (mut reading, mut characters) = (Self::default(), 0);
        for (stage, body) in project.stages.iter().zip(project.bodies()) {
            let outline = &stage.outline;
            let is_time = |outside| {
                uniform(outside, project.dialect).is_some_and(|found| found.feed == Feed::Time)
            };
            let clocks: BTreeSet<&str> =
                outline.outside.iter().filter(|it| is_time(it)).map(|it| it.name).collect();
            let defined = outline.functions.list.iter().filter(|function| function.body.is_some());
            let mut names = defined.map(|function| function.name).peekable();
            for index in body {
                let token = &outline.tokens[index];
                characters += token.text.len();
                while names.next_if(|&name| name < index).is_some() {}
                let feature = if names.peek() == Some(&index) {
                    (!matches!(token.text, "main" | "mainImage")).then_some(Feature::Functions)
                } else {
                    feature_at(outline, index, &clocks)
                };
                let Some(feature) = feature else { continue };
                let is_loop = feature == Feature::Iterations;
                reading.measures[feature] +=
                    if is_loop { loops::trips(outline, index) } else { 1.0 };
                reading.positions[feature as usize].push(token.at);
            }
        }
        for feature in Feature::ALL.into_iter().filter(|feature| feature.is_density()) {
            reading.measures[feature] *= 1000.0 / characters.max(1) as f64;
        }
        reading
    }

    pub fn evidence(&self, feature: Feature, documents: &Documents) -> Vec<Evidence> {
        let mut positions = self.positions[feature as usize].clone();
        positions.sort_unstable();
        positions.dedup();
        let places = documents.places(positions.iter().copied());
        let quote = |(Place { file, line, column }, &at): (Place, &u32)| {
            let nearby = documents.text(at..u32::MAX);
            let nearby = &nearby[..nearby.floor_char_boundary(TOKEN_BYTES as usize)];
            let text = lex(nearby, 0).tokens.first().map_or("", |token| token.text).to_owned();
            Evidence { file, line, column, text }
        };
        places.zip(&positions).map(quote).collect()
    }
}

fn feature_at(outline: &Outline, index: usize, clocks: &BTreeSet<&str>) -> Option<Feature> {
    let token = &outline.tokens[index];
    if token.kind == Kind::Float {
        return Some(Feature::Detail);
    }
    Some(match outline.call(index) {
        Some("for") => Feature::Iterations,
        Some(
            "sin" | "cos" | "tan" | "asin" | "acos" | "atan" | "sinh" | "cosh" | "tanh" | "asinh"
            | "acosh" | "atanh",
        ) => Feature::Oscillation,
        Some("fract" | "mod" | "floor") => Feature::Tiling,
        Some("step" | "abs" | "sign" | "min" | "max" | "if") => Feature::Edges,
        Some("smoothstep" | "mix" | "exp" | "pow") => Feature::Softness,
        Some("length" | "distance" | "dot" | "cross" | "normalize" | "reflect") => Feature::Space,
        Some("vec3" | "vec4") => Feature::Colour,
        _ if matches!(token.text, "?" | "case") => Feature::Edges,
        _ if clocks.contains(token.text) && outline.is_from_outside(index) => Feature::Motion,
        _ => return None,
    })
}
