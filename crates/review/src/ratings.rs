//! The file of ratings that the page exports. It holds each piece's preset, so it needs no other.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use rorschach_core::Id;
use rorschach_organism::Organism;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;

/// The newest format that this release reads. `page/transfer.js` writes it.
const FORMAT: f64 = 1.0;
/// No browser can make a longer text.
const LARGEST_FILE: u64 = 1 << 30;

#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct RatingsError {
    path: PathBuf,
    cause: String,
}

#[derive(Deserialize)]
struct Heading {
    format: Number,
}

/// Some tools write every number with a point, and those that convert a sheet put it in quotes.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "Value")]
struct Number(f64);

impl TryFrom<Value> for Number {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        let from_text = |text: &str| match text.trim() {
            "" => Some(0.0),
            text => text.parse().ok().filter(|number: &f64| number.is_finite()),
        };
        let number = value.as_f64().or_else(|| from_text(value.as_str()?));
        number.map(Self).ok_or_else(|| format!("{:.40} is not a number", value.to_string()))
    }
}

#[derive(Deserialize)]
pub struct Ratings {
    ratings: Vec<Rating>,
    #[serde(skip)]
    path: PathBuf,
}

#[derive(Deserialize)]
struct Rating {
    id: IdText,
    genome: Option<IgnoredAny>,
    /// A piece can have tags and no stars.
    stars: Option<Number>,
    preset: Option<String>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "an id must be text or a whole number")]
enum IdText {
    Text(String),
    Number(u64),
}

impl Ratings {
    pub fn open(path: &Path) -> Result<Self, RatingsError> {
        let read = Self::read(path).map_err(|cause| RatingsError { path: path.into(), cause })?;
        Ok(Self { path: path.into(), ..read })
    }

    fn read(path: &Path) -> Result<Self, String> {
        let unreadable = |error| format!("it cannot be read: {error}");
        let file = File::open(path).map_err(unreadable)?;
        if file.metadata().map_err(unreadable)?.len() > LARGEST_FILE {
            return Err("it is over 1 GiB, so it is not a file of ratings".into());
        }
        let mut bytes = Vec::new();
        file.take(LARGEST_FILE).read_to_end(&mut bytes).map_err(unreadable)?;
        let text = encoding_rs::UTF_8.decode(&bytes).0;
        let foreign = |error| {
            format!("it is not a file of ratings ({error}); export one from a review's index.html")
        };
        match serde_json::from_str(&text).map_err(foreign)? {
            Heading { format: Number(format) } if format > FORMAT => Err(format!(
                "it holds ratings of format {format}, and this rorschach reads up to format \
                 {FORMAT}; update rorschach to open it"
            )),
            _ => serde_json::from_str(&text).map_err(foreign),
        }
    }

    /// The organisms with at least this many stars, in the file's order.
    pub fn keepers(self, min_stars: u8) -> Result<Vec<Organism>, RatingsError> {
        let refuse = |cause| RatingsError { path: self.path.clone(), cause };
        let stars = |rating: &Rating| rating.stars.map_or(0.0, |Number(stars)| stars);
        let best = self.ratings.iter().map(stars).fold(0.0, f64::max);
        if best < f64::from(min_stars) {
            return Err(refuse(match best {
                0.0 => "nothing in it has any stars; rate some pieces and export again".into(),
                _ => {
                    format!("nothing has {min_stars} stars or more; try --min-stars {}", best as u8)
                }
            }));
        }
        let keepers = self.ratings.iter().filter(|rating| stars(rating) >= f64::from(min_stars));
        keepers.map(|rating| rating.organism().map_err(refuse)).collect()
    }
}

impl Rating {
    fn organism(&self) -> Result<Organism, String> {
        let id = match &self.id {
            IdText::Text(text) => Id::new(text),
            IdText::Number(number) => Id::from(*number),
        };
        match (&self.preset, &self.genome) {
            (Some(preset), _) => {
                Organism::from_preset(preset).map_err(|error| format!("id {id}: {error}"))
            }
            (None, None) => Ok(Organism::bare(id)),
            (None, Some(_)) => Err(format!(
                "id {id} has a genome but no preset; export the ratings again from the review's folder"
            )),
        }
    }
}
