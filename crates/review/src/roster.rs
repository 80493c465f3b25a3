//! Every piece of a review, in an order on which all its shards agree. Pieces load when asked for.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use rorschach_core::{Change, Feature, Id, mix_seeds};
use rorschach_export::file_stem;
use rorschach_organism::{Organism, organisms_in};

use crate::error::at;
use crate::folder::Folder;
use crate::selection::MOST_PIECES;
use crate::{Review, ReviewError};

pub(crate) struct Piece {
    pub(crate) organism: Organism,
    /// The way to its file from the review's folder, or its built-in name.
    pub(crate) source: Option<String>,
    /// The name of each of its files, less the extension.
    pub(crate) stem: String,
    pub(crate) rating_key: String,
    pub(crate) preset: String,
    /// Changes with anything that its files are made from.
    pub(crate) fingerprint: String,
}

pub(crate) struct Roster<'a> {
    review: &'a Review<'a>,
    /// Each path as the user knows it, and as the review's folder does.
    sources: Vec<(PathBuf, String)>,
    ids: Vec<&'a Id>,
}

/// The source that was loaded last, since all its ids come in a row.
#[derive(Default)]
pub(crate) struct LastLoaded(Option<(usize, Result<Organism, String>)>);

/// The files and built-in names that the arguments stand for.
pub(crate) fn find(arguments: &[PathBuf]) -> Result<Vec<PathBuf>, ReviewError> {
    let mut found = Vec::new();
    for argument in arguments {
        if argument.is_dir() {
            let mut files = organisms_in(argument).map_err(at(argument))?;
            // Unless a review's own presets are what was asked for.
            files.retain(|file| file.parent() == Some(argument) || !Folder::made(file));
            if files.is_empty() {
                return Err(ReviewError::Empty(argument.clone()));
            }
            found.extend(files);
        } else if !argument.exists()
            && let Err(mistyped) = Organism::named(argument)
        {
            return Err(ReviewError::Missing(mistyped.to_string()));
        } else {
            found.push(argument.clone());
        }
    }
    Ok(found)
}

pub(crate) fn check_size(sources: usize, ids: usize) -> Result<(), ReviewError> {
    let pieces = sources.max(1).saturating_mul(ids.max(1));
    if pieces > MOST_PIECES { Err(ReviewError::TooMany(pieces)) } else { Ok(()) }
}

impl<'a> Roster<'a> {
    pub(crate) fn new(review: &'a Review, found: Vec<PathBuf>, folder: &Folder) -> Self {
        let known_as = |path: &Path| {
            if path.exists() { folder.way_to(path) } else { path.to_string_lossy().to_lowercase() }
        };
        let mut sources: Vec<_> =
            found.into_iter().map(|path| (path.clone(), known_as(&path))).collect();
        let (mut seen_sources, mut seen_ids) = (HashSet::new(), HashSet::new());
        sources.retain(|(path, known)| {
            seen_sources.insert((known.clone(), path.file_name().map(ToOwned::to_owned)))
        });
        let ids = review.ids.iter().filter(|id| seen_ids.insert(*id)).collect();
        Self { review, sources, ids }
    }

    pub(crate) fn count(&self) -> usize {
        self.sources.len().max(1) * self.ids.len().max(1)
    }

    /// The error is a whole message, which names the file.
    pub(crate) fn load(&self, place: usize, last: &mut LastLoaded) -> Result<Piece, String> {
        let per_source = self.ids.len().max(1);
        let (index, id) = (place / per_source, self.ids.get(place % per_source).copied().cloned());
        let Some((path, source)) = self.sources.get(index) else {
            let id = id.ok_or("nothing: name an organism, a folder or some ids")?;
            return Ok(self.piece(Organism::bare(id), None, &[]));
        };
        last.0.take_if(|(loaded, _)| *loaded != index);
        let open = || (index, Organism::named(path).map_err(|error| error.to_string()));
        let mut organism = last.0.get_or_insert_with(open).1.clone()?;
        if let Some(id) = id {
            organism = organism.with_id(id).map_err(|error| error.to_string())?;
        }
        // Names that are not Unicode can differ in bytes alone.
        let file_name = path.file_name().unwrap_or_default().as_encoded_bytes();
        Ok(self.piece(organism, Some(source), file_name))
    }

    fn piece(&self, mut organism: Organism, source: Option<&String>, file_name: &[u8]) -> Piece {
        let rating_key = rating_key(&organism);
        (self.review.adjust)(&mut organism.settings);
        let id = organism.id();
        let stem = if source.is_none() && Id::from(id.seed()) == *id {
            id.text().into()
        } else {
            let way = source.map_or("", String::as_str);
            let unique = digest(&[way.as_bytes(), file_name, id.text().as_bytes()]);
            format!("{}-{}", plain_name(&organism), &unique[..10])
        };
        let preset = organism.to_preset();
        let Review { seconds, format, .. } = self.review;
        let recipe =
            format!("{} {seconds} {format:?} {:?}", env!("CARGO_PKG_VERSION"), organism.essence());
        let fingerprint = digest(&[recipe.as_bytes(), preset.as_bytes()]);
        Piece { organism, source: source.cloned(), stem, rating_key, preset, fingerprint }
    }
}

/// Its name, and its id where that says more, fit for a file.
pub(crate) fn plain_name(organism: &Organism) -> String {
    let (name, id) = (file_stem(&organism.name), file_stem(organism.id().text()));
    if name == id { name } else { format!("{name}-{id}") }
}

/// Id and genome together, so a rating follows its music through renames and reformatting, and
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
