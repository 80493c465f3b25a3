//! GLSL for the driver, which knows where its literals are and where its lines came from.

use std::fmt::Write;
use std::ops::Range;

use crate::{Allele, MOST_ALLELES};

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
}
