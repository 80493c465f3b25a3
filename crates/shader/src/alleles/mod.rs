//! Chooses the literals that the sound bends.

mod dead;
mod flow;
mod hashes;
mod pi;
mod rules;

use std::collections::HashSet;
use std::sync::Arc;

use rorschach_core::{Band, Draws, Stream};

use crate::documents::{Documents, Place};
use crate::project::Project;
use crate::token::{Kind, Origin};

pub const MOST_ALLELES: usize = 12;
/// Smaller literals are tolerances, and scaling them moves nothing.
const SMALLEST: f64 = 1e-4;

/// A float literal that is multiplied by an entry of `u_gene`.
#[derive(Clone, Debug, PartialEq)]
pub struct Allele {
    pub file: Arc<str>,
    /// From 1, as is the column, which counts characters.
    pub line: u32,
    pub column: u32,
    pub text: String,
    /// How far it travels, from 0.3 to 1.
    pub sensitivity: f32,
    pub band: Band,
    pub(crate) at: u32,
}

#[derive(Clone, Copy, Debug)]
struct Candidate {
    at: u32,
    length: u32,
    magnitude: f64,
}

/// The literals that may be bent, in twelve equal stretches of the body.
#[derive(Clone, Debug, Default)]
pub struct Candidates([Vec<Candidate>; MOST_ALLELES]);

impl Candidates {
    pub fn find(project: &Project) -> Self {
        let mut buckets = Self::default();
        if project
            .stages
            .iter()
            .any(|stage| stage.outline.tokens.iter().any(|it| it.text == "u_gene"))
        {
            return buckets;
        }
        // A literal can appear many times, through macros and shared code. Each one must be free.
        let mut is_barred = vec![false; project.library.documents.end()];
        let mut runs = is_barred.clone();
        for stage in &project.stages {
            let outline = &stage.outline;
            let is_fixed = rules::fixed_tokens(outline, dead::branches(outline, &project.inputs));
            for index in outline.reached().flat_map(|(_, body)| body) {
                let token = &outline.tokens[index];
                if token.kind == Kind::Float && token.origin == Origin::Written {
                    runs[token.at as usize] = true;
                    is_barred[token.at as usize] |= is_fixed[index] || stage.is_feedback;
                }
            }
            for token in outline.functions.between(outline.len()).flat_map(|it| outline.slice(it)) {
                is_barred[token.at as usize] = true;
            }
        }
        let (still, documents) = (still_lines(project), &project.library.documents);
        let bodies = project.stages.iter().zip(project.bodies());
        let body: Vec<_> = bodies
            .flat_map(|(stage, body)| body.into_iter().map(|it| &stage.outline.tokens[it]))
            .collect();
        for (position, token) in body.iter().enumerate() {
            let at = token.at;
            if std::mem::take(&mut runs[at as usize])
                && !is_barred[at as usize]
                && let Some(magnitude) = token.number().filter(|value| *value >= SMALLEST)
                && !still.contains(&documents.line_around(at).start)
            {
                let candidate = Candidate { at, length: token.text.len() as u32, magnitude };
                buckets.0[position * MOST_ALLELES / body.len()].push(candidate);
            }
        }
        buckets
    }

    /// Walks the buckets round robin, drawing one literal from each. The result is in file order.
    pub fn choose(&self, seed: u64, documents: &Documents) -> Vec<Allele> {
        let mut draws = Draws::new(seed, Stream::Alleles, 0);
        let mut buckets = self.0.clone();
        let mut chosen = Vec::new();
        for turn in 0..MOST_ALLELES * MOST_ALLELES {
            let bucket = &mut buckets[turn % MOST_ALLELES];
            if !bucket.is_empty() && chosen.len() < MOST_ALLELES {
                let Candidate { at, length, magnitude } =
                    bucket.swap_remove(draws.below(bucket.len()));
                let Place { file, line, column } = documents.place(at);
                let text = documents.text(at..at + length).to_owned();
                let sensitivity = draws.between(0.3, 1.0);
                let band = Band::ALL[draws.weighted(&band_weights(magnitude))];
                chosen.push(Allele { file, line, column, text, sensitivity, band, at });
            }
        }
        chosen.sort_by_key(|allele| allele.at);
        chosen
    }
}

/// Large numbers set a picture's shape and follow the bass; small ones set its detail.
fn band_weights(magnitude: f64) -> [f32; 4] {
    let largeness = (0.5 + libm::log10(magnitude) / 2.0).clamp(0.0, 1.0) as f32;
    let smallness = 1.0 - largeness;
    [0.15, 0.05 + largeness * largeness, 0.25, 0.05 + smallness * smallness]
}

/// Where each line with a `rorschach: still` comment starts.
fn still_lines(project: &Project) -> HashSet<u32> {
    let says_still = |text: &str| {
        let text = text.to_ascii_lowercase();
        text.split("rorschach:").skip(1).any(|after| after.trim_start().starts_with("still"))
    };
    let comments = project.library.volumes.iter().flat_map(|volume| &volume.lexed.comments);
    let marks = comments.filter(|comment| says_still(comment.text));
    marks.map(|comment| project.library.documents.line_around(comment.at).start).collect()
}
