//! A shader's files cut into rows, with the alleles and one feature's evidence marked on them.

use std::collections::HashMap;
use std::ops::Range;

use rorschach_core::{Band, Feature};
use rorschach_shader::Shader;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ink {
    Code,
    Comment,
    Evidence,
    Allele { band: Band, sensitivity: f32 },
}

pub enum Row {
    /// The name of the file that follows.
    File(String),
    /// A line, or as much of one as fits. Only its first row has the number.
    Code { number: Option<usize>, runs: Vec<(String, Ink)> },
}

#[derive(Default)]
pub struct Listing {
    pub rows: Vec<Row>,
    /// The rows that hold evidence, and those that hold an allele.
    pub places: Vec<usize>,
    pub alleles: Vec<usize>,
    pub allele_count: usize,
}

/// Characters of one line, by file and line number.
type Marks = HashMap<(String, usize), Vec<(Range<usize>, Ink)>>;

impl Listing {
    pub fn new(shader: &Shader, seed: u64, feature: Feature, columns: usize) -> Self {
        let mut marks = Marks::new();
        let mut mark = |file: &str, line: u32, column: u32, text: &str, ink: Ink| {
            let start = (column as usize).saturating_sub(1);
            let span = start..start + text.chars().count();
            marks.entry((file.into(), line as usize)).or_default().push((span, ink));
        };
        for found in shader.evidence(feature) {
            mark(&found.file, found.line, found.column, &found.text, Ink::Evidence);
        }
        let alleles = shader.alleles(seed);
        for allele in &alleles {
            let ink = Ink::Allele { band: allele.band, sensitivity: allele.sensitivity };
            mark(&allele.file, allele.line, allele.column, &allele.text, ink);
        }

        let mut listing = Self { allele_count: alleles.len(), ..Self::default() };
        let has_many = shader.files().nth(1).is_some();
        for (file, text) in shader.files() {
            listing.rows.extend(has_many.then(|| Row::File(file.into())));
            let mut in_comment = false;
            for (line, number) in text.lines().zip(1..) {
                let mut letters = inked(line, &mut in_comment);
                for (span, ink) in marks.remove(&(file.into(), number)).unwrap_or_default() {
                    letters
                        .iter_mut()
                        .take(span.end)
                        .skip(span.start)
                        .for_each(|letter| letter.1 = ink);
                }
                listing.add_line(number, &letters, columns);
            }
        }
        listing
    }

    fn add_line(&mut self, number: usize, letters: &[(char, Ink)], columns: usize) {
        let shown = letters.iter().flat_map(|&(letter, ink)| match letter {
            '\t' => std::iter::repeat_n((' ', ink), 4),
            _ if letter.is_control() => std::iter::repeat_n((' ', ink), 1),
            _ => std::iter::repeat_n((letter, ink), 1),
        });
        let shown: Vec<(char, Ink)> = shown.collect();
        let hanging =
            (shown.iter().take_while(|letter| letter.0 == ' ').count() + 4).min(columns / 3);
        let (mut rest, mut number) = (&shown[..], Some(number));
        while !rest.is_empty() || number.is_some() {
            // A long line breaks after a space in its second half, and goes on indented.
            let indent = if number.is_some() { 0 } else { hanging };
            let room = columns - indent;
            let space = || (room / 2..room).rfind(|&at| rest[at].0 == ' ').map(|at| at + 1);
            let end = if rest.len() <= room { rest.len() } else { space().unwrap_or(room) };
            let row;
            (row, rest) = rest.split_at(end);
            if row.iter().any(|letter| letter.1 == Ink::Evidence) {
                self.places.push(self.rows.len());
            }
            if row.iter().any(|letter| matches!(letter.1, Ink::Allele { .. })) {
                self.alleles.push(self.rows.len());
            }
            let run = |run: &[(char, Ink)]| (run.iter().map(|letter| letter.0).collect(), run[0].1);
            let runs = row.chunk_by(|one, other| one.1 == other.1).map(run);
            let runs = [(" ".repeat(indent), Ink::Code)].into_iter().chain(runs).collect();
            self.rows.push(Row::Code { number: number.take(), runs });
        }
    }
}

/// Tells comments from code. `in_comment` carries a block comment from line to line.
fn inked(line: &str, in_comment: &mut bool) -> Vec<(char, Ink)> {
    let mut letters = Vec::new();
    let mut rest = line;
    while !rest.is_empty() {
        let block_end = |from: usize| rest[from..].find("*/").map(|at| from + at + 2);
        let (end, ink) = if *in_comment || rest.starts_with("/*") {
            let end = block_end(if *in_comment { 0 } else { 2 });
            *in_comment = end.is_none();
            (end, Ink::Comment)
        } else if rest.starts_with("//") {
            (None, Ink::Comment)
        } else {
            (rest.match_indices('/').map(|(at, _)| at).find(|&at| at > 0), Ink::Code)
        };
        let piece;
        (piece, rest) = rest.split_at(end.unwrap_or(rest.len()));
        letters.extend(piece.chars().map(|letter| (letter, ink)));
    }
    letters
}
