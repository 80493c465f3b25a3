//! Which tokens are the organism's own, for the genome and the alleles alike.

use super::Project;
use crate::token::Origin;

impl Project<'_> {
    /// For each stage, the indices of the tokens that make up the organism's body: code shared
    /// between passes once, and of included files only the functions that are called.
    pub fn bodies(&self) -> impl Iterator<Item = Vec<usize>> {
        let mut counted = vec![false; self.library.documents.end()];
        self.stages.iter().map(move |stage| {
            let outline = &stage.outline;
            let mut is_called = vec![false; outline.len()];
            outline.reached().for_each(|(function, _)| is_called[function.span.clone()].fill(true));
            let belongs = |&index: &usize| {
                let token = &outline.tokens[index];
                token.origin != Origin::Implied
                    && !counted[token.at as usize]
                    && (is_called[index] || self.library.volume_at(token.at).is_pass)
            };
            let body: Vec<usize> = (0..outline.len()).filter(belongs).collect();
            body.iter().for_each(|&index| counted[outline.tokens[index].at as usize] = true);
            body
        })
    }
}
