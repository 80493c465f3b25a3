//! What a file says about its piece.

use rorschach_core::{KEY_NAMES, Mode};
use rorschach_organism::Organism;
use rorschach_voice::Take;

pub(crate) const SOFTWARE: &str = concat!("rorschach ", env!("CARGO_PKG_VERSION"));
/// Some readers give up on a header of more than a few kilobytes.
const LONGEST_TEXT: usize = 200;

#[derive(Clone, Debug, PartialEq)]
pub struct Tags {
    pub title: String,
    pub id: String,
    /// A pitch class from C.
    pub root: u8,
    pub mode: Mode,
    pub tempo: f64,
    /// Whether the whole file is one seamless loop.
    pub looped: bool,
}

impl Tags {
    pub fn new(organism: &Organism, take: &Take, looped: bool) -> Self {
        let identity = take.score().identity();
        Self {
            title: one_line(&organism.name),
            id: one_line(organism.id().text()),
            root: identity.root,
            mode: identity.mode,
            tempo: take.tempo(),
            looped,
        }
    }

    /// Such as `D dorian, 68.5 BPM`.
    pub fn summary(&self) -> String {
        format!("{} {}, {} BPM", self.root_name(), self.mode.name(), self.bpm())
    }

    pub fn comment(&self) -> String {
        format!("{}, id {}", self.summary(), self.id)
    }

    /// The fields of FLAC and Ogg. Game engines read `LOOPSTART` and `LOOPLENGTH`, in frames.
    pub(crate) fn vorbis_comments(&self, frames: u64) -> Vec<(&'static str, String)> {
        let minor = if is_minor(self.mode) { "m" } else { "" };
        let mut comments = vec![
            ("TITLE", self.title.clone()),
            ("COMMENT", self.comment()),
            ("BPM", self.bpm()),
            ("INITIALKEY", format!("{}{minor}", self.root_name())),
            ("ENCODER", SOFTWARE.into()),
        ];
        if self.looped {
            comments.extend([("LOOPSTART", "0".into()), ("LOOPLENGTH", frames.to_string())]);
        }
        comments
    }

    fn root_name(&self) -> &'static str {
        KEY_NAMES[usize::from(self.root)]
    }

    fn bpm(&self) -> String {
        ((self.tempo * 100.0).round() / 100.0).to_string()
    }
}

pub(crate) fn is_minor(mode: Mode) -> bool {
    mode.scale().contains(&3)
}

/// A NUL would end a tag early, and a line break would read as the next one.
pub(crate) fn one_line(text: &str) -> String {
    let printable = |letter: char| if letter.is_control() { ' ' } else { letter };
    text.chars().take(LONGEST_TEXT).map(printable).collect()
}
