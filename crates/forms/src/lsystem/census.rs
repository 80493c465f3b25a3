//! The size of a generation, worked out from counts alone.

use std::collections::BTreeMap;

use serde::Serialize;

use super::Count;
use super::grammar::Grammar;
use crate::Fact;

/// With choices, the counts are averages and the string's length lies between the two bounds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Census {
    pub characters: Count,
    pub segments: Count,
    /// Pairs of brackets.
    pub branches: Count,
    /// Whether choices between productions make the counts a guess.
    pub guess: bool,
    pub fewest_characters: Count,
    pub most_characters: Count,
}

impl Census {
    fn of_one(segments: bool, branches: bool) -> Self {
        Self {
            segments: Count::Exact(segments.into()),
            branches: Count::Exact(branches.into()),
            ..Self::of_length(Count::Exact(1))
        }
    }

    fn of_length(characters: Count) -> Self {
        Self {
            characters,
            segments: Count::Exact(0),
            branches: Count::Exact(0),
            guess: false,
            fewest_characters: characters,
            most_characters: characters,
        }
    }

    /// Of a string whose symbols have grown into `grown`.
    fn of_string(tally: &Tally, grown: &[Self]) -> Self {
        tally.iter().fold(Self::of_length(Count::Exact(0)), |sum, (&symbol, &times)| {
            let part = &grown[usize::from(symbol)];
            Self {
                characters: sum.characters + part.characters.times(times),
                segments: sum.segments + part.segments.times(times),
                branches: sum.branches + part.branches.times(times),
                guess: sum.guess || part.guess,
                fewest_characters: sum.fewest_characters + part.fewest_characters.times(times),
                most_characters: sum.most_characters + part.most_characters.times(times),
            }
        })
    }

    /// Of one of several strings, each as likely as the next.
    fn of_choice(choices: &[Self]) -> Self {
        let each = |count: fn(&Self) -> Count| choices.iter().map(count).collect::<Vec<_>>();
        let fewest = each(|choice| choice.fewest_characters).into_iter().min_by(Count::compare);
        let most = each(|choice| choice.most_characters).into_iter().max_by(Count::compare);
        Self {
            characters: Count::mean(&each(|choice| choice.characters)),
            segments: Count::mean(&each(|choice| choice.segments)),
            branches: Count::mean(&each(|choice| choice.branches)),
            guess: choices.iter().any(|choice| choice.guess || *choice != choices[0]),
            fewest_characters: fewest.unwrap_or(Count::Exact(0)),
            most_characters: most.unwrap_or(Count::Exact(0)),
        }
    }

    pub fn facts(&self) -> Vec<Fact> {
        let mut facts = vec![
            Fact::new("characters", self.characters),
            Fact::new("segments", self.segments),
            Fact::new("branches", self.branches),
        ];
        if self.guess {
            let (fewest, most) = (self.fewest_characters, self.most_characters);
            let range = format!("the rules have choices, which give {fewest} to {most} characters");
            facts.push(Fact::new("a guess", range));
        }
        facts
    }
}

/// How often each symbol stands in a string.
type Tally = BTreeMap<u8, u32>;

fn tally(string: &[u8]) -> Tally {
    let mut tally = Tally::new();
    for &symbol in string {
        *tally.entry(symbol).or_default() += 1;
    }
    tally
}

/// The census of generation 0, then of 1, and so on without end.
pub(super) fn generations(grammar: &Grammar) -> impl Iterator<Item = Census> {
    let axiom = tally(&grammar.axiom);
    let rules: Vec<(u8, Vec<Tally>)> = (grammar.rules.iter())
        .map(|(&symbol, choices)| (symbol, choices.iter().map(|choice| tally(choice)).collect()))
        .collect();
    let seeds: Vec<Census> = (grammar.drawing.iter().zip(0..))
        .map(|(&draws, symbol)| Census::of_one(draws, symbol == b'['))
        .collect();
    let age = move |grown: &Vec<Census>| {
        let mut older = grown.clone();
        for (symbol, choices) in &rules {
            let choices: Vec<_> =
                choices.iter().map(|choice| Census::of_string(choice, grown)).collect();
            older[usize::from(*symbol)] = Census::of_choice(&choices);
        }
        Some(older)
    };
    std::iter::successors(Some(seeds), age).map(move |grown| Census::of_string(&axiom, &grown))
}
