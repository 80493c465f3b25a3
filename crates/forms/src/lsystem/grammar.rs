//! Reads an axiom and rules as people type or paste them.

use std::collections::BTreeMap;

use crate::FormError;

/// Far more than any published grammar, and little enough for the census to be instant.
const GRAMMAR_LIMIT: usize = 4000;

/// Longer spellings come before those that they start with.
const ARROWS: [&str; 12] = ["-->", "->", "==>", "=>", "::=", ":=", "=", ":", "→", "⟶", "⇒", "↦"];

/// A set of symbols, which are printable ASCII.
pub(super) type Symbols = [bool; 128];

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Grammar {
    pub axiom: Vec<u8>,
    /// A symbol with several productions is a choice.
    pub rules: BTreeMap<u8, Vec<Vec<u8>>>,
    pub drawing: Symbols,
}

/// A character that matters, and where it was typed.
#[derive(Clone, Copy)]
struct Mark {
    symbol: char,
    position: usize,
}

/// One piece of typed text, which can say where it is wrong.
struct Typed<'a> {
    part: &'static str,
    text: &'a str,
}

impl Grammar {
    pub fn read(axiom: &str, rules: &[String], draw: Option<&str>) -> Result<Self, FormError> {
        let texts = rules.iter().map(String::as_str).chain([axiom]).chain(draw);
        let characters = texts.map(|text| text.chars().count()).sum();
        if characters > GRAMMAR_LIMIT {
            return Err(FormError::GrammarTooLong { characters, limit: GRAMMAR_LIMIT });
        }

        let typed = Typed { part: "axiom", text: axiom };
        let axiom = typed.string(&typed.marks())?;
        if axiom.is_empty() {
            return Err(typed.fault(1, "it is empty: give a letter to start from, such as F"));
        }
        let mut grammar = Self { axiom, rules: BTreeMap::new(), drawing: [false; 128] };
        for text in rules.iter().flat_map(|rule| rule.lines()) {
            let typed = Typed { part: "rule", text };
            let marks = typed.marks();
            for rule in marks.split(|mark| matches!(mark.symbol, ',' | ';')) {
                if let [head, rest @ ..] = without_parentheses(rule) {
                    let (symbol, production) = typed.rule(*head, rest)?;
                    grammar.rules.entry(symbol).or_default().push(production);
                }
            }
        }
        for letter in draw.map_or_else(|| Ok(grammar.usual_drawing()), read_drawing)? {
            grammar.drawing[usize::from(letter)] = true;
        }
        Ok(grammar)
    }

    /// Every symbol of the axiom and the productions.
    pub fn symbols(&self) -> impl Iterator<Item = u8> {
        self.axiom.iter().chain(self.rules.values().flatten().flatten()).copied()
    }

    /// F draws. A grammar without one, such as Sierpinski's, draws with all its letters.
    fn usual_drawing(&self) -> Vec<u8> {
        if self.symbols().any(|symbol| symbol == b'F') {
            return vec![b'F'];
        }
        self.symbols().filter(u8::is_ascii_alphanumeric).collect()
    }
}

/// Textbooks list rules as `(A → AB), (B → A)`.
fn without_parentheses(rule: &[Mark]) -> &[Mark] {
    match rule {
        [Mark { symbol: '(', .. }, inside @ .., Mark { symbol: ')', .. }] => inside,
        _ => rule,
    }
}

fn read_drawing(text: &str) -> Result<Vec<u8>, FormError> {
    let typed = Typed { part: "drawing letters", text };
    let letters = typed.marks().into_iter().filter(|mark| mark.symbol != ',');
    letters
        .map(|mark| match mark.symbol {
            letter if letter.is_ascii_alphanumeric() => Ok(letter as u8),
            _ => Err(typed.fault(mark.position, "only a letter or a digit can draw")),
        })
        .collect()
}

impl Typed<'_> {
    fn fault(&self, position: usize, problem: impl Into<String>) -> FormError {
        let (part, text) = (self.part, self.text.to_owned());
        FormError::Grammar { part, text, position, problem: problem.into() }
    }

    /// Drops what cannot be seen, and undoes what typesetting does to a minus.
    fn marks(&self) -> Vec<Mark> {
        let plain = |symbol: char| match symbol {
            '\u{200b}' | '\u{2060}' | '\u{feff}' => None,
            '−' | '‐' | '‑' | '‒' | '–' | '－' => Some('-'),
            '＋' => Some('+'),
            _ => (!symbol.is_whitespace()).then_some(symbol),
        };
        let numbered = self.text.chars().zip(1..);
        numbered
            .filter_map(|(symbol, position)| Some(Mark { symbol: plain(symbol)?, position }))
            .collect()
    }

    fn rule(&self, head: Mark, rest: &[Mark]) -> Result<(u8, Vec<u8>), FormError> {
        let spelt: String = rest.iter().map(|mark| mark.symbol).collect();
        let Some(arrow) = ARROWS.into_iter().find(|arrow| spelt.starts_with(arrow)) else {
            let position = rest.first().map_or(head.position + 1, |mark| mark.position);
            let problem = "expected = or ->: a rule is one symbol and what it becomes, as in F=F+F";
            return Err(self.fault(position, problem));
        };
        if matches!(head.symbol, '[' | ']') {
            return Err(self.fault(head.position, "a bracket cannot be rewritten"));
        }
        Ok((self.symbol(head)?, self.string(&rest[arrow.chars().count()..])?))
    }

    /// Each string balances by itself, so every generation does.
    fn string(&self, marks: &[Mark]) -> Result<Vec<u8>, FormError> {
        let string = marks.iter().map(|mark| self.symbol(*mark)).collect::<Result<_, _>>()?;
        let mut open = Vec::new();
        for mark in marks {
            match mark.symbol {
                '[' => open.push(mark.position),
                ']' if open.pop().is_none() => {
                    let problem = "this bracket closes nothing: remove it, or add a [ before it";
                    return Err(self.fault(mark.position, problem));
                }
                _ => {}
            }
        }
        match open.pop() {
            Some(position) => Err(self.fault(position, "this bracket is never closed: add a ]")),
            None => Ok(string),
        }
    }

    fn symbol(&self, mark: Mark) -> Result<u8, FormError> {
        let problem = match mark.symbol {
            '=' | '>' | '→' | '⟶' | '⇒' | '↦' => {
                "an arrow cannot stand here: give each rule its own line, or part them with commas"
            }
            '(' | ')' => "symbols take no parameters: remove the parentheses",
            '—' => "a long dash may be one minus or two: type - or --",
            symbol if symbol.is_ascii_graphic() => return Ok(symbol as u8),
            _ => "this is not a symbol: use ASCII letters, digits and + - [ ]",
        };
        Err(self.fault(mark.position, problem))
    }
}
