//! Ties each name to the variable that it means.

use std::collections::HashMap;

use super::{Functions, Home, Syntax, Variable};
use crate::token::Kind;

struct Scope {
    /// How many names were bound when it opened.
    bound: usize,
    /// A `for` or a function holds its names to the end of the statement after its header, which
    /// closes here. `None` for a pair of braces.
    header_end: Option<usize>,
}

#[derive(Default)]
struct Names<'a> {
    visible: HashMap<&'a str, u32>,
    /// Each name in the order of binding, with what it hid.
    bound: Vec<(&'a str, Option<u32>)>,
    scopes: Vec<Scope>,
}

impl Names<'_> {
    fn open(&mut self, header_end: Option<usize>) {
        self.scopes.push(Scope { bound: self.bound.len(), header_end });
    }

    fn close_if(&mut self, is_over: impl Fn(Option<usize>) -> bool) -> bool {
        let Some(scope) = self.scopes.pop_if(|scope| is_over(scope.header_end)) else {
            return false;
        };
        for (name, hidden) in self.bound.drain(scope.bound..).rev() {
            match hidden {
                Some(variable) => self.visible.insert(name, variable),
                None => self.visible.remove(name),
            };
        }
        true
    }
}

/// Whether the token could name a variable.
pub fn is_name(syntax: &Syntax, index: usize) -> bool {
    syntax.is(index, Kind::Word) && syntax.before(index) != "." && syntax.text(index + 1) != "("
}

/// For each token, the variable that it names or declares.
pub fn resolve(syntax: &Syntax, functions: &Functions, variables: &[Variable]) -> Vec<Option<u32>> {
    let mut meanings = vec![None; syntax.len()];
    for (number, variable) in (0..).zip(variables) {
        meanings[variable.name] = Some(number);
    }
    let mut names = Names::default();
    let mut unbound = (0..).zip(variables).peekable();
    let mut function_names = functions.list.iter().map(|function| function.name).peekable();
    for (index, meaning) in meanings.iter_mut().enumerate() {
        // A name is not visible in its own initialiser.
        while let Some((number, variable)) = unbound.next_if(|(_, next)| next.end <= index) {
            if !matches!(variable.home, Home::Field(_)) {
                let name = syntax.text(variable.name);
                names.bound.push((name, names.visible.insert(name, number)));
            }
        }
        let text = syntax.text(index);
        if function_names.next_if_eq(&index).is_some() || text == "for" {
            names.open(Some(syntax.partner(index + 1)));
        } else if text == "{" {
            names.open(None);
        } else if text == "}" || text == ";" {
            if text == "}" {
                while names.close_if(|header_end| header_end.is_some()) {}
                names.close_if(|_| true);
            }
            let goes_on = syntax.text(index + 1) == "else";
            while !goes_on && names.close_if(|header_end| header_end.is_some_and(|end| end < index))
            {
            }
        } else if meaning.is_none() && is_name(syntax, index) {
            *meaning = names.visible.get(text).copied();
        }
    }
    meanings
}
