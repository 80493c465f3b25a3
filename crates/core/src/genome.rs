//! The ten features that are read from a shader.

use std::ops::{Index, IndexMut};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Feature {
    Iterations,
    Functions,
    Oscillation,
    Tiling,
    Edges,
    Softness,
    Space,
    Motion,
    Colour,
    Detail,
}

/// Each feature's name, what it counts, and the `k` of its curve `1 - exp(-x / k)`.
/// Each `k` puts the median of 248 public shaders at 0.5. Changing one changes every saved piece.
const FEATURES: [(&str, &str, f64); 10] = [
    ("iterations", "loop iterations", 7.2),
    ("functions", "functions", 4.3),
    ("oscillation", "trigonometric calls", 2.5),
    ("tiling", "calls of fract, mod and floor", 1.9),
    ("edges", "branches and calls of step, abs, sign, min and max", 6.3),
    ("softness", "calls of smoothstep, mix, exp and pow", 1.9),
    ("space", "calls of length, distance, dot, cross, normalize and reflect", 2.9),
    ("motion", "uses of time", 0.64),
    ("colour", "vec3 and vec4 constructors", 6.4),
    ("detail", "float literals", 44.0),
];

impl Feature {
    pub const ALL: [Self; 10] = [
        Self::Iterations,
        Self::Functions,
        Self::Oscillation,
        Self::Tiling,
        Self::Edges,
        Self::Softness,
        Self::Space,
        Self::Motion,
        Self::Colour,
        Self::Detail,
    ];

    pub fn name(self) -> &'static str {
        FEATURES[self as usize].0
    }

    /// What is counted, as a plural noun phrase.
    pub fn counts(self) -> &'static str {
        FEATURES[self as usize].1
    }

    /// Whether the count is taken per 1000 characters of tokens.
    pub fn is_density(self) -> bool {
        !matches!(self, Self::Iterations | Self::Functions)
    }
}

/// The `x` of each feature before its curve: a count, or a count per 1000 characters.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Measures(pub [f64; 10]);

impl Measures {
    pub fn genome(&self) -> Genome {
        let saturate =
            |feature: Feature| 1.0 - libm::exp(-self[feature] / FEATURES[feature as usize].2);
        let counts = Counts {
            iterations: self[Feature::Iterations] as u64,
            functions: self[Feature::Functions] as u32,
        };
        Genome::new(Feature::ALL.map(saturate), counts)
    }
}

impl Index<Feature> for Measures {
    type Output = f64;

    fn index(&self, feature: Feature) -> &f64 {
        &self.0[feature as usize]
    }
}

impl IndexMut<Feature> for Measures {
    fn index_mut(&mut self, feature: Feature) -> &mut f64 {
        &mut self.0[feature as usize]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    pub iterations: u64,
    /// Enough functions restore a silent percussive voice.
    pub functions: u32,
}

/// Ten features from 0 up to 1, held in 16 bits so that every platform plays the same score.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Genome {
    features: [u16; 10],
    pub counts: Counts,
}

const STEPS: f64 = 65536.0;

impl Genome {
    pub fn new(features: [f64; 10], counts: Counts) -> Self {
        Self { features: features.map(|value| (value * STEPS) as u16), counts }
    }

    pub fn get(&self, feature: Feature) -> f32 {
        (f64::from(self.features[feature as usize]) / STEPS) as f32
    }

    /// Where the code lies from dark (0) to bright (1). It chooses the mode.
    pub fn brightness(&self) -> f32 {
        let light = self.get(Feature::Colour) + self.get(Feature::Softness);
        let shade = self.get(Feature::Edges) + self.get(Feature::Iterations);
        (0.5 + 0.75 * (light - shade)).clamp(0.0, 1.0)
    }
}
