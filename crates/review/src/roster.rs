//! Every piece of a review, in an order on which all its shards agree. Pieces load when asked for.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use rorschach_core::Id;
use rorschach_organism::{Listing, Organism, OrganismError};

use crate::error::at;
use crate::folder::Folder;
use crate::piece::Piece;
use crate::selection::MOST_PIECES;
use crate::{Review, ReviewError};

/// A file or a built-in name.
pub(crate) struct Source {
    path: PathBuf,
    /// Reviews get passed around, so the folders above an absolute argument are left out.
    shown: String,
}

pub(crate) struct Roster<'a> {
    review: &'a Review<'a>,
    /// Each with the way to it from the review's folder.
    sources: Vec<(Source, Vec<u8>)>,
    ids: Vec<&'a Id>,
}

/// The source that was loaded last, since all its ids come in a row.
#[derive(Default)]
pub(crate) struct LastLoaded(Option<(usize, Result<Organism, String>)>);

/// Everything that a review's arguments stand for. What its folders hold besides goes to `notices`.
pub(crate) fn find(review: &Review, notices: &mut Vec<String>) -> Result<Vec<Source>, ReviewError> {
    let mut sources = Vec::new();
    for argument in &review.organisms {
        let above = argument.parent().filter(|_| argument.is_absolute()).unwrap_or(Path::new("."));
        for path in paths_for(argument, notices)? {
            let shown = path.strip_prefix(above).unwrap_or(&path).display().to_string();
            sources.push(Source { path, shown });
        }
    }
    let pieces = sources.len().max(1).saturating_mul(review.ids.len().max(1));
    if pieces > MOST_PIECES { Err(ReviewError::TooMany(pieces)) } else { Ok(sources) }
}

fn paths_for(argument: &Path, notices: &mut Vec<String>) -> Result<Vec<PathBuf>, ReviewError> {
    if !argument.exists() {
        // Either a built-in name or a slip of the finger.
        Organism::named(argument)?;
    }
    if !argument.is_dir() {
        return Ok(vec![argument.into()]);
    }
    let mut listing = Listing::of(argument).map_err(at(argument))?;
    listing.skipped.retain(|file| !file.ancestors().any(Folder::is_review));
    notices.extend(listing.notice().map(|notice| format!("note: {notice}")));
    let mut files = listing.organisms;
    // Unless a review's own presets are what was asked for.
    files.retain(|file| file.parent() == Some(argument) || !Folder::made(file));
    if files.is_empty() { Err(ReviewError::Empty(argument.into())) } else { Ok(files) }
}

impl<'a> Roster<'a> {
    pub(crate) fn new(review: &'a Review, found: Vec<Source>, folder: &Folder) -> Self {
        let with_way = |source: Source| {
            let way =
                folder.way_to(&source.path).unwrap_or_else(|| source.shown.to_lowercase().into());
            (source, way)
        };
        let (mut seen_ways, mut seen_ids) = (HashSet::new(), HashSet::new());
        let sources =
            found.into_iter().map(with_way).filter(|(_, way)| seen_ways.insert(way.clone()));
        let ids = review.ids.iter().filter(|id| seen_ids.insert(*id));
        Self { review, sources: sources.collect(), ids: ids.collect() }
    }

    pub(crate) fn count(&self) -> usize {
        self.sources.len().max(1) * self.ids.len().max(1)
    }

    /// The error is a whole message, which names the file.
    pub(crate) fn load(&self, place: usize, last: &mut LastLoaded) -> Result<Piece, String> {
        let per_source = self.ids.len().max(1);
        let (index, id) = (place / per_source, self.ids.get(place % per_source).copied().cloned());
        let Some((source, way)) = self.sources.get(index) else {
            let id = id.ok_or("nothing: name an organism, a folder or some ids")?;
            return Ok(Piece::new(Organism::bare(id), None, &[], self.review));
        };
        let explain = |error| OrganismError { origin: source.shown.clone(), ..error }.to_string();
        last.0.take_if(|(loaded, _)| *loaded != index);
        let open = || (index, Organism::named(&source.path).map_err(explain));
        let mut organism = last.0.get_or_insert_with(open).1.clone()?;
        if let Some(id) = id {
            organism = organism.with_id(id).map_err(explain)?;
        }
        Ok(Piece::new(organism, Some(source.shown.clone()), way, self.review))
    }
}
