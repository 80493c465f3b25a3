//! What the catalogue says of one piece by itself.

use rorschach_core::{Feature, Genome, Layer};
use serde::{Deserialize, Serialize};

/// The length of a piece "in full": previews come from within it, and keepers are this long.
pub const FULL_SECONDS: f64 = 300.0;

/// Paths are relative to the review's folder.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub id: String,
    pub name: String,
    /// Its file or built-in name. A bare id has none.
    pub source: Option<String>,
    pub rating_key: String,
    pub audio: String,
    pub thumbnail: String,
    pub spectrogram: String,
    pub preset: String,
    /// The preset again as a script, which is all that a page without a server can load.
    pub preset_script: String,
    /// Bounces it in full, from the review's folder.
    pub command: String,
    /// Where in the piece the preview starts, in seconds.
    pub from: f64,
    pub seconds: f64,
    pub mode: String,
    /// A pitch class from C, and its name.
    pub root: u8,
    pub key: String,
    pub tempo: f64,
    #[serde(with = "by_layer")]
    pub levels: [f32; Layer::ALL.len()],
    /// The instruments of drone, pad and melody.
    pub timbres: [String; 3],
    pub genome: Option<Genes>,
    /// Of the preview's file. A silent one has none.
    pub lufs: Option<f64>,
    pub true_peak_db: Option<f64>,
    /// What matching the preview's loudness added.
    pub gain_db: f64,
    /// The centre of the magnitude spectrum, in hertz.
    pub brightness: f32,
    /// Melody and percussion notes a minute.
    pub density: f32,
    /// Its place in a space where pieces that sound alike lie close together.
    pub traits: Vec<f32>,
    /// Why its shader could not be drawn.
    pub notice: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Genes(#[serde(with = "by_feature")] pub [f32; Feature::ALL.len()]);

impl Genes {
    pub(crate) fn of(genome: Genome) -> Self {
        Self(Feature::ALL.map(|feature| rounded(genome.get(feature), 4) as f32))
    }
}

impl Entry {
    /// Its name, and its id where that says more.
    pub fn label(&self) -> String {
        if self.name == self.id { self.name.clone() } else { format!("{} {}", self.name, self.id) }
    }

    pub(crate) fn files(&self) -> [&str; 5] {
        [&self.audio, &self.thumbnail, &self.spectrogram, &self.preset, &self.preset_script]
    }
}

/// An array in memory, and an object with a name for each number in JSON.
macro_rules! named_numbers {
    ($module:ident, $names:ident) => {
        mod $module {
            use std::collections::HashMap;

            use rorschach_core::$names;
            use serde::{Deserialize, Deserializer, Serializer};

            type Numbers = [f32; $names::ALL.len()];

            pub fn serialize<S: Serializer>(numbers: &Numbers, out: S) -> Result<S::Ok, S::Error> {
                out.collect_map($names::ALL.map($names::name).into_iter().zip(numbers))
            }

            pub fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<Numbers, D::Error> {
                let named = HashMap::<String, f32>::deserialize(input)?;
                Ok($names::ALL.map(|each| named.get(each.name()).copied().unwrap_or_default()))
            }
        }
    };
}
named_numbers!(by_layer, Layer);
named_numbers!(by_feature, Feature);

/// More digits than were measured only make the catalogue longer.
pub(crate) fn rounded(value: impl Into<f64>, decimals: i32) -> f64 {
    let scale = 10_f64.powi(decimals);
    (value.into() * scale).round() / scale + 0.0
}
