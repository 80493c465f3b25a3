//! The texts of one shader laid end to end, so that one number names a file, line and column.

use std::ops::Range;
use std::sync::Arc;

use crate::Problem;

/// Characters quoted from a line, and how many of them come before the place itself.
const EXCERPT: usize = 160;
const EXCERPT_LEAD: usize = 20;

#[derive(Clone, Debug)]
pub struct Document {
    pub name: Arc<str>,
    pub text: String,
    pub base: u32,
    first_line: usize,
}

#[derive(Clone, Debug, Default)]
pub struct Documents {
    list: Vec<Document>,
    /// Where every line of every document starts.
    lines: Vec<u32>,
    end: u32,
}

/// A position as an editor shows it. Both numbers start at 1, and a column is one character.
pub struct Place {
    pub file: Arc<str>,
    pub line: u32,
    pub column: u32,
}

impl Documents {
    pub fn add(&mut self, name: &str, text: String) -> &Document {
        let (base, first_line) = (self.end, self.lines.len());
        let bytes = text.as_bytes();
        let ends_line = |&index: &usize| {
            bytes[index] == b'\n' || (bytes[index] == b'\r' && bytes.get(index + 1) != Some(&b'\n'))
        };
        self.lines.push(base);
        self.lines.extend((0..bytes.len()).filter(ends_line).map(|index| base + index as u32 + 1));
        // One spare position keeps the end of this text apart from the start of the next.
        self.end += text.len() as u32 + 1;
        self.list.push(Document { name: name.into(), text, base, first_line });
        &self.list[self.list.len() - 1]
    }

    pub fn iter(&self) -> impl Iterator<Item = &Document> {
        self.list.iter()
    }

    /// One past the last position.
    pub fn end(&self) -> usize {
        self.end as usize
    }

    pub fn index_at(&self, at: u32) -> usize {
        self.list.partition_point(|document| document.base <= at) - 1
    }

    fn document_at(&self, at: u32) -> &Document {
        &self.list[self.index_at(at)]
    }

    fn line_index(&self, at: u32) -> usize {
        self.lines.partition_point(|&start| start <= at) - 1
    }

    /// The positions of the line around `at`, with its ending.
    pub fn line_around(&self, at: u32) -> Range<u32> {
        let index = self.line_index(at);
        self.lines[index]..self.lines.get(index + 1).copied().unwrap_or(self.end)
    }

    /// The text of a span within one document.
    pub fn text(&self, span: Range<u32>) -> &str {
        let Document { text, base, .. } = self.document_at(span.start);
        let end = (span.end.saturating_sub(*base) as usize).min(text.len());
        text.get((span.start - base) as usize..end).unwrap_or_default()
    }

    pub fn place(&self, at: u32) -> Place {
        self.place_after(at, None)
    }

    /// Places for ascending positions. Each count of columns carries on from the last, so a
    /// shader minified to one line is not counted over and over.
    pub fn places(&self, ascending: impl Iterator<Item = u32>) -> impl Iterator<Item = Place> {
        ascending.scan(None, |last, at| {
            let place = self.place_after(at, *last);
            *last = Some((at, place.column));
            Some(place)
        })
    }

    fn place_after(&self, at: u32, last: Option<(u32, u32)>) -> Place {
        let (document, index) = (self.document_at(at), self.line_index(at));
        let start = self.lines[index];
        let (from, column) = last.filter(|&(from, _)| from >= start).unwrap_or((start, 1));
        let column = column + self.text(from..at).chars().count() as u32;
        Place {
            file: document.name.clone(),
            line: (index - document.first_line + 1) as u32,
            column,
        }
    }

    /// `file:line`
    pub fn label(&self, at: u32) -> String {
        let Place { file, line, .. } = self.place(at);
        format!("{file}:{line}")
    }

    pub fn problem(&self, at: Option<u32>, message: String) -> Problem {
        let Some(at) = at else {
            let file = self.list[0].name.clone();
            return Problem { file, line: None, text: String::new(), message };
        };
        let Place { file, line, column } = self.place(at);
        let whole = self.text(self.line_around(at));
        let is_long = whole.chars().count() > EXCERPT;
        let skipped = if is_long { (column as usize).saturating_sub(EXCERPT_LEAD) } else { 0 };
        // A control character in a file must not steer the terminal that shows the message.
        let printable = |character: char| if character.is_control() { ' ' } else { character };
        let text: String = whole.chars().skip(skipped).take(EXCERPT).map(printable).collect();
        let message = message.chars().map(printable).collect();
        Problem { file, line: Some(line), text: text.trim().to_owned(), message }
    }
}
