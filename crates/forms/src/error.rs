use std::fmt::Display;
use std::ops::RangeInclusive;

use crate::lsystem::{CHARACTER_LIMIT, Count};

/// Why a form could not be grown. Each message says what to change.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum FormError {
    #[error("{setting} must be from {low} to {high}, not {value}")]
    OutOfRange { setting: &'static str, value: String, low: String, high: String },
    /// `position` counts the characters of `text`, as it was typed, from 1.
    #[error("{part} `{text}`, position {position}: {problem}")]
    Grammar { part: &'static str, text: String, position: usize, problem: String },
    #[error("the grammar is {characters} characters long and the limit is {limit}: shorten it")]
    GrammarTooLong { characters: usize, limit: usize },
    #[error(
        "generation {generation} would hold {characters} characters and the limit is {}: \
         ask for {last_that_fits} generations or fewer",
        Count::from(CHARACTER_LIMIT)
    )]
    TooLong { generation: u32, characters: Count, last_that_fits: u32 },
    #[error(
        "this id's choices take generation {generation} past the limit of {} characters (the \
         census expects {expected}): ask for fewer generations, or try another id",
        Count::from(CHARACTER_LIMIT)
    )]
    Outgrown { generation: u32, expected: Count },
    #[error("{0}")]
    Outline(String),
}

/// Refuses a setting outside its range, and so also one that is not a number.
pub(crate) fn within<T: PartialOrd + Display>(
    setting: &'static str,
    value: T,
    range: RangeInclusive<T>,
) -> Result<(), FormError> {
    if range.contains(&value) {
        return Ok(());
    }
    let [value, low, high] = [&value, range.start(), range.end()].map(T::to_string);
    Err(FormError::OutOfRange { setting, value, low, high })
}
