//! Follows a value back through assignments and parameters to the literals that it is made of.

use std::collections::HashSet;
use std::ops::Range;

use crate::outline::{Home, Outline, is_assignment};

pub struct Flow<'o, 'a> {
    outline: &'o Outline<'a>,
    /// For each variable, the expressions that are ever given to it.
    given: Vec<Vec<Range<usize>>>,
}

impl<'o, 'a> Flow<'o, 'a> {
    pub fn new(outline: &'o Outline<'a>) -> Self {
        let mut given = vec![Vec::new(); outline.variables.len()];
        for index in outline.reached().flat_map(|(_, body)| body) {
            let Some(variable) = outline.meaning(index) else { continue };
            let operator = outline.after_accessors(index);
            if is_assignment(outline.text(operator)) {
                given[variable].push(outline.clause(operator + 1));
            }
        }
        Self { outline, given }
    }

    /// For each token, whether it goes into one of the expressions other than through a call to
    /// one of `barriers`.
    pub fn upstream(&self, mut unread: Vec<Range<usize>>, barriers: &[&str]) -> Vec<bool> {
        let outline = self.outline;
        let mut is_upstream = vec![false; outline.len()];
        let mut is_followed = vec![false; outline.variables.len()];
        let mut followed_parameters = HashSet::new();
        while let Some(Range { start: mut index, end }) = unread.pop() {
            while index < end.min(outline.len()) {
                if std::mem::replace(&mut is_upstream[index], true) {
                    index = outline.clause(index).end.max(index + 1);
                    continue;
                }
                if outline.call(index).is_some_and(|name| barriers.contains(&name)) {
                    index = outline.skip(index + 1);
                    continue;
                }
                if let Some(variable) = outline.meaning(index)
                    && !std::mem::replace(&mut is_followed[variable], true)
                {
                    unread.extend(self.given[variable].iter().cloned());
                    let parameter = self.parameter(variable);
                    if let Some((family, slot)) =
                        parameter.filter(|it| followed_parameters.insert(*it))
                    {
                        let calls = outline.functions.families[family].calls.iter();
                        unread
                            .extend(calls.filter_map(|call| outline.arguments(call + 1).nth(slot)));
                    }
                }
                index += 1;
            }
        }
        is_upstream
    }

    /// The family of functions that the variable is a parameter of, and which one it is.
    fn parameter(&self, variable: usize) -> Option<(usize, usize)> {
        /// No real function has more.
        const MOST_PARAMETERS: usize = 64;
        let variables = &self.outline.variables;
        let home @ Home::Parameter(function) = variables[variable].home else { return None };
        let earlier = variables[..variable].iter().rev().take(MOST_PARAMETERS);
        let slot = earlier.take_while(|other| other.home == home).count();
        Some((self.outline.functions.list[function].family, slot))
    }
}
