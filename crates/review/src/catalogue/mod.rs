//! All the pieces of a review together: as JSON, as CSV and as a page.

mod likeness;
mod map;
mod page;
mod table;

use std::io::{self, Write};

use rorschach_organism::WholeFile;
use serde::Serialize;

use crate::Entry;
use crate::entry::rounded;
use crate::folder::{FORMAT, Folder};

#[derive(Clone, Debug, Serialize)]
pub struct Catalogue {
    format: u32,
    pub organisms: Vec<Listed>,
    /// The organisms that would not load, each with its cause.
    pub failures: Vec<String>,
    /// How many pieces other shards have yet to make.
    pub pending: usize,
}

/// An entry and its place among the others. Numbers count from 0 in the catalogue's order.
#[derive(Clone, Debug, Serialize)]
pub struct Listed {
    #[serde(flatten)]
    pub entry: Entry,
    pub shortlisted: bool,
    /// The pieces most like it, the nearest first.
    pub similar: Vec<usize>,
    /// The nearest, where the two are hard to tell apart.
    pub twin: Option<usize>,
    /// Its place on the page's map, each from 0 to 1.
    pub map: [f32; 2],
}

impl Catalogue {
    pub fn new(
        entries: Vec<Entry>,
        failures: Vec<String>,
        pending: usize,
        shortlist: usize,
    ) -> Self {
        let points: Vec<&[f32]> = entries.iter().map(|entry| &entry.traits[..]).collect();
        let (neighbours, picked) =
            (likeness::neighbours(&points), likeness::most_varied(&points, shortlist));
        let places = map::lay_out(&points, &neighbours);
        let list = |((entry, near), map): ((Entry, likeness::Near), [f32; 2])| Listed {
            entry,
            shortlisted: false,
            similar: near.iter().map(|(_, other)| *other).collect(),
            twin: near
                .first()
                .filter(|(apart, _)| *apart < likeness::TWINS)
                .map(|(_, other)| *other),
            map: map.map(|it| rounded(it, 4) as f32),
        };
        let mut organisms: Vec<_> =
            entries.into_iter().zip(neighbours).zip(places).map(list).collect();
        picked.into_iter().for_each(|index| organisms[index].shortlisted = true);
        Self { format: FORMAT, organisms, failures, pending }
    }

    pub(crate) fn write(&self, folder: &Folder) -> io::Result<()> {
        let [json, csv, html] =
            ["catalogue.json", "catalogue.csv", "index.html"].map(|it| folder.create(it));
        let mut files = [json?, csv?, html?];
        serde_json::to_writer_pretty(&mut files[0], self)?;
        writeln!(files[0])?;
        table::write(self, &mut files[1])?;
        page::write(self, &folder.name, &mut files[2])?;
        WholeFile::commit_all(files)
    }
}
