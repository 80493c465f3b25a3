//! Recognises hashes and the noise built on them. The least change to a hash, or to what goes
//! into it, redraws the whole field.

use std::ops::Range;

use crate::outline::{Function, Outline};
use crate::token::Kind;

/// What goes into one of these may slide: the cells move, and each keeps its value.
pub const QUANTISERS: &[&str] =
    &["floor", "ceil", "round", "trunc", "step", "sign", "int", "ivec2", "ivec3", "ivec4"];
const NAMES: [&str; 7] = ["hash", "random", "permute", "mod289", "rand", "rnd", "rng"];
/// Longer functions, in tokens, do more than hash or interpolate.
const LONGEST_HASH: usize = 160;
const LONGEST_NOISE: usize = 420;

#[derive(Default)]
pub struct Hashes {
    /// Code whose every literal belongs to a hash or a noise lattice.
    pub bodies: Vec<Range<usize>>,
    /// Expressions that are hashed.
    pub inputs: Vec<Range<usize>>,
}

pub fn find(outline: &Outline) -> Hashes {
    let mut hashes = Hashes::default();
    let mut is_hash = vec![false; outline.functions.families.len()];
    // GLSL declares before use, so a hash is known by the time that its callers are read.
    for (function, body) in outline.reached() {
        let inline: Vec<_> = body.clone().filter_map(|index| inline_hash(outline, index)).collect();
        let is_called_hash =
            |&index: &usize| outline.functions.called(outline, index).is_some_and(|it| is_hash[it]);
        let hashings = inline.len() + body.clone().filter(is_called_hash).count();
        let helper = Helper { outline, function, body: body.clone(), hashings };
        if !matches!(helper.name(), "main" | "mainImage") {
            if helper.is_hash() {
                hashes.bodies.push(body.clone());
                if !std::mem::replace(&mut is_hash[function.family], true) && !helper.quantises() {
                    let calls = &outline.functions.families[function.family].calls;
                    hashes.inputs.extend(calls.iter().map(|call| outline.inside(call + 1)));
                }
            } else if helper.is_noise() {
                hashes.bodies.push(body.clone());
            }
        }
        hashes.bodies.extend(body.filter_map(|index| fade_curve(outline, index)));
        hashes.bodies.extend(inline.iter().cloned());
        hashes.inputs.extend(inline);
    }
    hashes
}

fn count_calls(outline: &Outline, range: Range<usize>, names: &[&str]) -> usize {
    range.filter(|&index| outline.call(index).is_some_and(|name| names.contains(&name))).count()
}

/// `fract(sin(x) * 43758.5)` and its kin, or the `p += dot(p, p.yzx + 33.33)` of a sineless hash.
fn inline_hash(outline: &Outline, index: usize) -> Option<Range<usize>> {
    let name = outline.call(index).filter(|name| matches!(*name, "fract" | "mod" | "dot"))?;
    let inside = outline.inside(index + 1);
    let first = outline.clause(inside.start);
    let largest_in = |range: Range<usize>| {
        let values =
            range.take(LONGEST_HASH).filter(|&it| outline.before(it) != "/").filter_map(|it| {
                outline.tokens[it]
                    .number()
                    .or_else(|| Some(outline.variable(it)?.value?.value.abs()))
            });
        values.fold(0.0, f64::max)
    };
    let is_hash = if name == "dot" {
        outline.before(index) == "+="
            && largest_in(inside.clone()) >= 10.0
            && count_calls(outline, index.saturating_sub(40)..index, &["fract"]) > 0
    } else {
        let start = first.start..first.end.min(first.start + LONGEST_HASH);
        let scatters = count_calls(outline, start, &["sin", "cos", "tan", "dot"]) > 0;
        largest_in(first) >= if scatters { 50.0 } else { 1000.0 }
    };
    is_hash.then_some(inside)
}

/// `3. - 2. * f` ends at 1 only with exactly those numbers; otherwise each cell's edge shows.
fn fade_curve(outline: &Outline, index: usize) -> Option<Range<usize>> {
    let is = |index: usize, value: f64| {
        outline.is(index, Kind::Float) && outline.tokens[index].number() == Some(value)
    };
    if outline.text(index + 1) != "-" {
        None
    } else if is(index, 3.0) && is(index + 2, 2.0) && outline.text(index + 3) == "*" {
        Some(index..index + 3)
    } else {
        (is(index, 6.0) && is(index + 2, 15.0)).then_some(index..index + 6)
    }
}

struct Helper<'h, 'a> {
    outline: &'h Outline<'a>,
    function: &'h Function,
    body: Range<usize>,
    /// Inline hashes and calls of hash functions.
    hashings: usize,
}

impl Helper<'_, '_> {
    fn name(&self) -> &str {
        self.outline.text(self.function.name)
    }

    fn calls(&self, names: &[&str]) -> usize {
        count_calls(self.outline, self.body.clone(), names)
    }

    fn quantises(&self) -> bool {
        self.calls(&["floor"]) > 0 && self.hashings > 0
    }

    fn is_hash(&self) -> bool {
        if self.body.len() > LONGEST_HASH {
            return false;
        }
        let name = self.name().to_ascii_lowercase();
        let is_named = NAMES[..4].iter().any(|word| name.contains(word))
            || NAMES[4..]
                .iter()
                .any(|word| name.trim_start_matches(['n', 'f', 's', '_']).starts_with(word));
        let mut texts = self.outline.slice(self.body.clone()).iter().map(|token| token.text);
        let mixes_bits = texts.any(|text| matches!(text, "^" | "^="));
        let shapes =
            self.calls(&["mix", "smoothstep", "length", "step", "abs", "min", "max", "for"]) > 0;
        let scatters = self.hashings > 0
            || mixes_bits
            || (self.calls(&["fract"]) > 1 && self.calls(&["dot"]) > 0);
        (scatters && !shapes)
            || (is_named && self.calls(&["mix"]) == 0 && self.calls(&["fract", "mod", "floor"]) > 0)
    }

    fn is_noise(&self) -> bool {
        let has_lattice = self.calls(&["floor", "fract"]) > 0;
        let interpolates =
            self.hashings > 0 && self.calls(&["mix"]) > 0 && self.calls(&["floor"]) > 0;
        (has_lattice && self.name().to_ascii_lowercase().contains("noise"))
            || (interpolates && self.hashings > 1 && self.body.len() <= LONGEST_NOISE)
    }
}
