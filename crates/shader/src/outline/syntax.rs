//! Tokens with their brackets matched. Every question is answered without a search, and an index
//! out of range reads as nothing, so broken code needs no special care.

use std::ops::Range;

use crate::DEPTH_LIMIT;
use crate::token::{Kind, Token};

pub struct Syntax<'a> {
    pub tokens: Vec<Token<'a>>,
    partners: Vec<u32>,
    clause_ends: Vec<u32>,
}

impl<'a> Syntax<'a> {
    /// Fails with the position of a bracket that is nested too deeply.
    pub fn new(tokens: Vec<Token<'a>>) -> Result<Self, u32> {
        let end = tokens.len() as u32;
        let mut partners: Vec<u32> = (0..end).collect();
        let mut open = Vec::new();
        for (index, token) in tokens.iter().enumerate() {
            match token.text {
                "(" | "[" | "{" if open.len() == DEPTH_LIMIT => return Err(token.at),
                "(" | "[" | "{" => {
                    partners[index] = end;
                    open.push(index);
                }
                ")" | "]" | "}" => {
                    let opening = open.pop().unwrap_or(index);
                    (partners[opening], partners[index]) = (index as u32, opening as u32);
                }
                _ => {}
            }
        }
        let mut clause_ends = vec![end; tokens.len() + 2];
        for (index, token) in tokens.iter().enumerate().rev() {
            clause_ends[index] = match token.text {
                "," | ";" | ")" | "]" | "}" => index as u32,
                _ => clause_ends[partners[index] as usize + 1],
            };
        }
        Ok(Self { tokens, partners, clause_ends })
    }

    pub fn len(&self) -> usize {
        self.tokens.len()
    }

    pub fn text(&self, index: usize) -> &'a str {
        self.tokens.get(index).map_or("", |token| token.text)
    }

    pub fn before(&self, index: usize) -> &'a str {
        self.text(index.wrapping_sub(1))
    }

    pub fn is(&self, index: usize, kind: Kind) -> bool {
        self.tokens.get(index).is_some_and(|token| token.kind == kind)
    }

    pub fn slice(&self, range: Range<usize>) -> &[Token<'a>] {
        self.tokens.get(range).unwrap_or_default()
    }

    /// The other bracket of a pair. Any other token is its own partner.
    pub fn partner(&self, index: usize) -> usize {
        self.partners.get(index).map_or(self.len(), |&partner| partner as usize)
    }

    /// The index after a token, or after the whole group if it opens one.
    pub fn skip(&self, index: usize) -> usize {
        self.partner(index).max(index) + 1
    }

    pub fn inside(&self, open: usize) -> Range<usize> {
        (open + 1).min(self.partner(open))..self.partner(open)
    }

    /// From `start` to the next comma, semicolon or closing bracket of its own level.
    pub fn clause(&self, start: usize) -> Range<usize> {
        let start = start.min(self.len());
        start..self.clause_ends[start] as usize
    }

    /// The indices of a range that are not inside brackets opened within it.
    pub fn level(&self, range: Range<usize>) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(range.start), |&index| Some(self.skip(index)))
            .take_while(move |&index| index < range.end)
    }

    /// The clauses between a pair of brackets; none for `()` and `(void)`.
    pub fn arguments(&self, open: usize) -> impl Iterator<Item = Range<usize>> {
        let first = Some(self.clause(open + 1))
            .filter(|first| !first.is_empty() && self.text(first.start) != "void");
        std::iter::successors(first, |last| {
            (self.text(last.end) == ",").then(|| self.clause(last.end + 1))
        })
    }

    /// The name, if the token is a word with an opening bracket after it and is not a method.
    pub fn call(&self, index: usize) -> Option<&'a str> {
        let is_call =
            self.is(index, Kind::Word) && self.text(index + 1) == "(" && self.before(index) != ".";
        is_call.then(|| self.text(index))
    }

    /// The index after a name and its swizzles, fields and subscripts.
    pub fn after_accessors(&self, name: usize) -> usize {
        let mut index = name + 1;
        loop {
            index = match self.text(index) {
                "." => index + 2,
                "[" => self.skip(index),
                _ => return index,
            };
        }
    }
}

pub fn is_assignment(operator: &str) -> bool {
    matches!(operator, "=" | "+=" | "-=" | "*=" | "/=" | "%=" | "&=" | "|=" | "^=" | "<<=" | ">>=")
}
