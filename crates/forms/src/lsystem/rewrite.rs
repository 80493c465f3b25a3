//! Parallel rewriting, done depth first so that no generation but the last is ever held.

use std::ops::Range;

use rorschach_core::{Draws, Stream};

use super::CHARACTER_LIMIT;
use super::grammar::Grammar;

/// Choices that erase or stall can do any amount of work and write nothing.
const REWRITE_LIMIT: usize = 2 * CHARACTER_LIMIT;

/// `None` if choices take the string past the limit.
pub(super) fn rewrite(grammar: &Grammar, generations: usize, seed: u64) -> Option<Vec<u8>> {
    let mut rules = [const { &[] as &[Vec<u8>] }; 128];
    for (&symbol, productions) in &grammar.rules {
        rules[usize::from(symbol)] = productions;
    }
    let mut rewriter = Rewriter {
        rules,
        draws: (0..generations).map(|step| Draws::new(seed, Stream::Growth, step as u64)).collect(),
        settled: vec![[const { None }; 128]; generations],
        choices: 0,
        rewrites: 0,
        string: Vec::new(),
    };
    rewriter.write(&grammar.axiom, 0)?;
    Some(rewriter.string)
}

struct Rewriter<'a> {
    rules: [&'a [Vec<u8>]; 128],
    /// One stream for each generation, so that an older plant is the same plant.
    draws: Vec<Draws>,
    /// Where the string already holds what a generation's symbol becomes, if no choice shaped it.
    settled: Vec<[Option<Range<usize>>; 128]>,
    choices: usize,
    rewrites: usize,
    string: Vec<u8>,
}

impl Rewriter<'_> {
    fn write(&mut self, symbols: &[u8], generation: usize) -> Option<()> {
        if generation == self.settled.len() {
            self.string.extend_from_slice(symbols);
        } else {
            for &symbol in symbols {
                self.write_symbol(symbol, generation)?;
            }
        }
        (self.string.len() <= CHARACTER_LIMIT).then_some(())
    }

    fn write_symbol(&mut self, symbol: u8, generation: usize) -> Option<()> {
        let productions = self.rules[usize::from(symbol)];
        if productions.is_empty() {
            self.string.push(symbol);
            return Some(());
        }
        self.rewrites += 1;
        if self.rewrites > REWRITE_LIMIT || self.string.len() > CHARACTER_LIMIT {
            return None;
        }
        if let Some(written) = &self.settled[generation][usize::from(symbol)] {
            self.string.extend_from_within(written.clone());
            return Some(());
        }
        let (start, choices) = (self.string.len(), self.choices);
        let mut chosen = 0;
        if productions.len() > 1 {
            self.choices += 1;
            chosen = self.draws[generation].below(productions.len());
        }
        self.write(&productions[chosen], generation + 1)?;
        if self.choices == choices {
            self.settled[generation][usize::from(symbol)] = Some(start..self.string.len());
        }
        Some(())
    }
}
