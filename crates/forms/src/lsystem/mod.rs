//! L-systems: a grammar grows a string, and a turtle reads it as a plant or a curve.

mod census;
mod count;
mod grammar;
mod plant;
mod rewrite;
mod turtle;

use std::ops::RangeInclusive;

pub use census::Census;
pub use count::Count;
use grammar::Grammar;
pub use plant::Plant;
use serde::{Deserialize, Serialize};
pub use turtle::Segment;
use turtle::Turtle;

use crate::FormError;
use crate::error::within;

/// The longest string that is grown.
pub const CHARACTER_LIMIT: usize = 16_000_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lsystem {
    pub axiom: String,
    /// As typed, such as `F=F[+F]F`. Several rules for one symbol are a seeded choice.
    pub rules: Vec<String>,
    pub generations: u32,
    /// Degrees anticlockwise for each `+`.
    pub turn: f64,
    /// Pixels for each segment.
    pub segment: f64,
    /// The letters that draw. Left out, F does, or every letter of a grammar that has no F.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub draw: Option<String>,
}

/// Name, axiom, rules, turn, and a generation that shows it well.
const CLASSICS: [(&str, &str, &[&str], f64, u32); 5] = [
    ("koch", "F", &["F=F+F--F+F"], 60.0, 4),
    ("dragon", "FX", &["X=X+YF+", "Y=-FX-Y"], 90.0, 11),
    ("sierpinski", "A", &["A=B-A-B", "B=A+B+A"], 60.0, 6),
    ("sprig", "F", &["F=F[+F]F[-F]F"], 45.0, 4),
    ("weed", "X", &["X=F[+X]F[-X]+X", "F=FF"], 36.0, 7),
];

impl Lsystem {
    pub const GENERATIONS: RangeInclusive<u32> = 0..=1000;
    pub const TURN: RangeInclusive<f64> = -360.0..=360.0;
    pub const SEGMENT: RangeInclusive<f64> = 0.001..=10_000.0;

    /// A grammar of your own, with the usual settings.
    pub fn new(axiom: &str, rules: &[impl AsRef<str>]) -> Self {
        let rules = rules.iter().map(|rule| rule.as_ref().to_owned()).collect();
        Self {
            axiom: axiom.to_owned(),
            rules,
            generations: 4,
            turn: 45.0,
            segment: 3.0,
            draw: None,
        }
    }

    pub fn classics() -> impl Iterator<Item = (&'static str, Self)> {
        CLASSICS.into_iter().map(|(name, axiom, rules, turn, generations)| {
            (name, Self { turn, generations, ..Self::new(axiom, rules) })
        })
    }

    pub fn classic(name: &str) -> Option<Self> {
        Self::classics()
            .find_map(|(known, lsystem)| known.eq_ignore_ascii_case(name).then_some(lsystem))
    }

    pub fn classic_name(&self) -> Option<&'static str> {
        let same = |classic: &Self| classic.axiom == self.axiom && classic.rules == self.rules;
        Self::classics().find_map(|(name, classic)| same(&classic).then_some(name))
    }

    /// The size of the last generation, without growing it.
    pub fn census(&self) -> Result<Census, FormError> {
        within("generations", self.generations, Self::GENERATIONS)?;
        let grammar = self.grammar()?;
        let census = census::generations(&grammar).nth(self.generations as usize);
        Ok(census.expect("the generations never end"))
    }

    pub fn grow(&self, seed: u64) -> Result<Plant, FormError> {
        within("turn", self.turn, Self::TURN)?;
        within("segment", self.segment, Self::SEGMENT)?;
        let grammar = self.grammar()?;
        let expected = self.expected_characters(&grammar)?;
        let string = rewrite::rewrite(&grammar, self.generations as usize, seed)
            .ok_or(FormError::Outgrown { generation: self.generations, expected })?;
        let turtle = Turtle { turn: self.turn, stride: self.segment, drawing: grammar.drawing };
        let productions = grammar.rules.values().map(Vec::len).sum();
        Ok(Plant::new(string, turtle, productions, self.generations))
    }

    fn grammar(&self) -> Result<Grammar, FormError> {
        Grammar::read(&self.axiom, &self.rules, self.draw.as_deref())
    }

    /// Refuses a string past the limit before any of it is grown.
    fn expected_characters(&self, grammar: &Grammar) -> Result<Count, FormError> {
        let generation = self.generations.min(*Self::GENERATIONS.end());
        let sizes = census::generations(grammar).map(|census| census.characters);
        let sizes: Vec<Count> = sizes.take(generation as usize + 1).collect();
        let fits = |size: &Count| size.compare(&CHARACTER_LIMIT.into()).is_le();
        let characters = sizes[generation as usize];
        if !fits(&characters) {
            let last_that_fits = sizes.iter().take_while(|size| fits(size)).count() as u32 - 1;
            return Err(FormError::TooLong { generation, characters, last_that_fits });
        }
        within("generations", self.generations, Self::GENERATIONS)?;
        Ok(characters)
    }
}
