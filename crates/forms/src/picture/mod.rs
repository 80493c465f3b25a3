//! A form's shader, and the images that it reads.
//!
//! The genome is read from these shaders, so a change to their code changes saved presets' music.

pub(crate) mod lines;
pub(crate) mod plate;
mod textures;

use std::collections::BTreeMap;

use image::DynamicImage;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use lines::Lines;

use crate::{Chain, Complex, EscapeSet, Form, Reacted};

const COMMON: &str = include_str!("../../shaders/common.glsl");
const LINES: &str = include_str!("../../shaders/lines.glsl");
const PLANT: &str = include_str!("../../shaders/plant.glsl");
const CURVE: &str = include_str!("../../shaders/curve.glsl");
const WALK: &str = include_str!("../../shaders/walk.glsl");
const EPICYCLES: &str = include_str!("../../shaders/epicycles.glsl");
const ESCAPE: &str = include_str!("../../shaders/escape.glsl");
const REACTION: &str = include_str!("../../shaders/reaction.glsl");

/// The steps of an orbit that its shader shows.
const ORBIT_SHOWN: usize = 12;

pub(crate) fn shader(form: &Form) -> String {
    match form {
        Form::Plant(plant) if plant.has_branches => [COMMON, LINES, PLANT].join("\n"),
        Form::Plant(_) => [COMMON, LINES, CURVE].join("\n"),
        Form::Trail(_) => [COMMON, LINES, WALK].join("\n"),
        Form::Chain(chain) => [COMMON, LINES, &circles(chain), EPICYCLES].join("\n"),
        Form::Escape(set) => [COMMON, &plane(set), ESCAPE].join("\n"),
        Form::Reacted(reacted) => [COMMON, &grid(reacted), REACTION].join("\n"),
    }
}

pub(crate) fn images(form: &Form) -> BTreeMap<String, Vec<u8>> {
    let of_lines = |lines: Lines| {
        let (lines, halo) = textures::lines_and_halo(lines);
        vec![("lines.png", lines.into()), ("halo.png", halo.into())]
    };
    let images: Vec<(&str, DynamicImage)> = match form {
        Form::Plant(plant) => of_lines(Lines::Plant(plant)),
        Form::Trail(trail) => of_lines(Lines::Trail(trail)),
        Form::Chain(chain) => of_lines(Lines::Trace(chain)),
        Form::Escape(_) => Vec::new(),
        Form::Reacted(reacted) => vec![("flipbook.png", textures::flipbook(reacted).into())],
    };
    // These never leave memory, so speed matters and size does not.
    let file = |image| png(&image, CompressionType::Fast, FilterType::Up);
    images.into_iter().map(|(name, image)| (name.to_owned(), file(image))).collect()
}

pub(crate) fn png(
    image: &DynamicImage,
    compression: CompressionType,
    filter: FilterType,
) -> Vec<u8> {
    let mut bytes = Vec::new();
    let encoder = PngEncoder::new_with_quality(&mut bytes, compression, filter);
    image.write_with_encoder(encoder).expect("eight-bit pixels always encode");
    bytes
}

fn vec2([x, y]: Complex) -> String {
    format!("vec2({x:.8}, {y:.8})")
}

fn circles(chain: &Chain) -> String {
    let extent = chain.extent();
    let mut rows: Vec<String> = (chain.turning())
        .map(|circle| (circle.radius / extent, circle.frequency, circle.phase))
        .map(|(radius, frequency, phase)| format!("vec3({radius:.5}, {frequency}, {phase:.4})"))
        .collect();
    if rows.is_empty() {
        rows.push("vec3(0)".to_owned());
    }
    let span: f64 = chain.turning().map(|circle| circle.radius / extent).sum();
    format!(
        "const int CIRCLES = {};\nconst float SPAN = {span:.4};\n\
         // Radius, frequency and phase.\nconst vec3 CIRCLE[CIRCLES] = vec3[](\n    {});\n",
        rows.len(),
        rows.join(",\n    ")
    )
}

fn plane(set: &EscapeSet) -> String {
    let orbit = set.orbit_in_sight();
    format!(
        "const bool JULIA = {};\nconst vec2 C = {};\nconst vec2 CENTRE = {};\n\
         const float RADIUS = {:.8};\nconst int ITERATIONS = {};\n\
         const vec2 FOLLOWED = {};\nconst int ORBIT = {};\n",
        set.c.is_some(),
        vec2(set.c.unwrap_or_default()),
        vec2(set.view.centre),
        set.view.radius(),
        set.view.iterations,
        vec2(set.view.orbit.unwrap_or(set.view.centre)),
        (orbit.len() - 1).min(ORBIT_SHOWN),
    )
}

fn grid(reacted: &Reacted) -> String {
    format!(
        "const int SIZE = {};\nconst int SIDE = {};\n",
        reacted.field.size(),
        textures::FLIPBOOK_SIDE
    )
}
