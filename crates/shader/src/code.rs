//! GLSL for the driver, which knows where its literals are and where its lines came from.

use std::fmt::Write;
use std::ops::Range;

use crate::documents::Documents;
use crate::port::PREFIX;
use crate::{Allele, MOST_ALLELES, Problem};

/// One error often causes dozens more.
const MOST_PROBLEMS: usize = 5;

#[derive(Clone, Debug, Default)]
pub struct Code {
    pub(crate) text: String,
    /// For each line, the position of the user's token that starts it.
    pub(crate) origins: Vec<Option<u32>>,
    /// Each float literal in the text, with where the user wrote it.
    pub(crate) literals: Vec<(Range<u32>, u32)>,
    /// The start of the line after `#version` and `#extension`.
    pub(crate) declarations: usize,
}

impl Code {
    pub(crate) fn fixed(text: String) -> Self {
        Self { text, ..Self::default() }
    }

    /// The text with each allele `x` written as `(x * u_gene[i])`; with none, the pristine text.
    /// Its `#version` is lowered to `newest`, since few shaders need all of the one they name.
    pub fn instrumented(&self, alleles: &[Allele], newest: u32) -> String {
        let gene_at = |at: u32| alleles.iter().position(|allele| allele.at == at);
        let sites = self.literals.iter().filter_map(|(span, at)| Some((span, gene_at(*at)?)));
        let (mut text, mut copied) = (String::with_capacity(self.text.len() + 512), 0);
        for (span, gene) in sites {
            if copied == 0 {
                // On the same line as what follows, so that no line number moves.
                let header = &self.text[..self.declarations];
                _ = write!(text, "{header}uniform float u_gene[{MOST_ALLELES}]; ");
                copied = self.declarations;
            }
            let (start, end) = (span.start as usize, span.end as usize);
            let (before, literal) = (&self.text[copied..start], &self.text[start..end]);
            _ = write!(text, "{before}({literal} * u_gene[{gene}])");
            copied = end;
        }
        text += &self.text[copied..];
        let version = "#version ".len().."#version 330".len();
        if text
            .get(version.clone())
            .and_then(|it| it.parse().ok())
            .is_some_and(|own: u32| own > newest)
        {
            text.replace_range(version, &newest.to_string());
        }
        text
    }

    pub(crate) fn explain(&self, documents: &Documents, log: &str) -> Vec<Problem> {
        let lines = log.lines().map(str::trim).filter(|line| !line.is_empty());
        let errors: Vec<&str> = lines.clone().filter(|line| !is_warning(line)).collect();
        let told = if errors.is_empty() { lines.collect() } else { errors };
        let mut problems: Vec<Problem> = Vec::new();
        for entry in told {
            let (line, message) = split_entry(entry).unwrap_or((0, entry));
            let at = self.origins.get(line.wrapping_sub(1)).copied().flatten();
            let problem = documents.problem(at, message.replace(PREFIX, ""));
            let is_new = |told: &Problem| (&told.file, told.line) != (&problem.file, problem.line);
            if problems.iter().all(is_new) {
                problems.push(problem);
            }
            if problems.len() == MOST_PROBLEMS {
                break;
            }
        }
        problems
    }
}

fn is_warning(entry: &str) -> bool {
    entry.starts_with("WARNING") || entry.contains(": warning")
}

/// The line and message of `0:12(5): error: ..` (Mesa), `0(12) : error C1008: ..` (NVIDIA) or
/// `ERROR: 0:12: ..` (AMD, Apple and Intel).
fn split_entry(entry: &str) -> Option<(usize, &str)> {
    let entry = entry.strip_prefix("ERROR: ").unwrap_or(entry);
    let rest = entry.strip_prefix("0:").or_else(|| entry.strip_prefix("0("))?;
    let digits = rest.find(|character: char| !character.is_ascii_digit())?;
    let message = rest.split_once(": ")?.1;
    Some((rest[..digits].parse().ok()?, message.strip_prefix("error: ").unwrap_or(message)))
}
