//! One organism under one id, and the names by which a review knows it.

use rorschach_core::{Change, Feature, Id, mix_seeds};
use rorschach_export::file_stem;
use rorschach_organism::Organism;

use crate::Review;

/// The last release that changed what a preview holds. A review redoes those made before it.
const EDITION: &str = "0.1.0";

pub(crate) struct Piece {
    pub(crate) organism: Organism,
    /// Its file or built-in name, as the catalogue shows it.
    pub(crate) source: Option<String>,
    /// The name of each of its files, less the extension.
    pub(crate) stem: String,
    pub(crate) rating_key: String,
    pub(crate) preset: String,
    /// Changes with anything that its files are made from.
    pub(crate) fingerprint: String,
}

impl Piece {
    /// `way` tells its source from every other. A bare id has neither.
    pub(crate) fn new(
        mut organism: Organism,
        source: Option<String>,
        way: &[u8],
        review: &Review,
    ) -> Self {
        let rating_key = rating_key(&organism);
        (review.adjust)(&mut organism.settings);
        let id = organism.id();
        let stem = if source.is_none() && Id::from(id.seed()) == *id {
            id.text().into()
        } else {
            format!("{}-{}", plain_name(&organism), &digest(&[way, id.text().as_bytes()])[..10])
        };
        let preset = organism.to_preset();
        let recipe = format!("{EDITION} {} {}", review.format.extension(), review.seconds);
        let fingerprint = digest(&[recipe.as_bytes(), preset.as_bytes()]);
        Self { organism, source, stem, rating_key, preset, fingerprint }
    }
}

/// Its name, and its id where that says more, fit for a file.
pub(crate) fn plain_name(organism: &Organism) -> String {
    let (name, id) = (file_stem(&organism.name), file_stem(organism.id().text()));
    if name == id { name } else { format!("{name}-{id}") }
}

/// Id and genome together, so a rating follows its music through moves and reformatting, and
/// no further. A preset's own settings count too: two moods of one shader are two pieces.
/// Browsers hold ratings under these keys, so they must never change.
fn rating_key(organism: &Organism) -> String {
    let essence = organism.essence();
    let mut facts = format!("{}", essence.seed);
    if let Some(genome) = essence.genome {
        facts.extend(Feature::ALL.map(|feature| format!(" {}", genome.get(feature) * 65536.0)));
    }
    let changed = organism.settings.changed();
    let heard = changed.filter(|(setting, _)| setting.definition().change != Change::Picture);
    facts.extend(heard.map(|(setting, value)| format!(" {}={value}", setting.name())));
    let contour = &essence.contour;
    let shapes: [&[u8]; 3] = [
        contour.motif.as_slice().as_flattened(),
        contour.partials.as_slice().as_flattened(),
        contour.accents.as_slice().as_flattened(),
    ];
    digest(&[facts.as_bytes(), &shapes.concat()])
}

/// Sixteen hexadecimal digits that stand for some bytes, the same on every platform.
pub(crate) fn digest(parts: &[&[u8]]) -> String {
    let absorb = |state, part: &&[u8]| {
        let (words, rest) = part.as_chunks();
        let words = words.iter().map(|word| u64::from_le_bytes(*word));
        let rest = rest.iter().map(|&byte| u64::from(byte));
        words.chain(rest).fold(mix_seeds(state, part.len() as u64), mix_seeds)
    };
    format!("{:016x}", parts.iter().fold(0, absorb))
}
