use std::fmt::Display;

/// One line of what there is to know about a form, worded for people.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fact {
    pub label: &'static str,
    pub value: String,
}

impl Fact {
    pub(crate) fn new(label: &'static str, value: impl Display) -> Self {
        Self { label, value: value.to_string() }
    }
}
