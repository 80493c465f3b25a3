//! The shape of one preprocessed pass: its functions, its variables and what it asks of its host.
//! It is not a parser, and any sequence of tokens has an outline.

mod functions;
mod scopes;
mod syntax;
mod variables;

use std::collections::HashMap;
use std::ops::{Deref, Range};

use crate::evaluate::{Number, evaluate};
use crate::token::{Origin, Token, lex};
pub use functions::{Function, Functions};
pub use syntax::{Syntax, is_assignment};
pub use variables::{Home, Storage, Variable};

/// A name that the pass leaves to its host: a uniform, an input, or one that it never declares.
#[derive(Clone, Copy, Debug)]
pub struct Outside<'a> {
    pub name: &'a str,
    /// The index of its variable, if it is declared.
    pub variable: Option<usize>,
    /// Whether code that runs mentions it.
    pub is_used: bool,
}

pub struct Outline<'a> {
    syntax: Syntax<'a>,
    pub functions: Functions<'a>,
    pub variables: Vec<Variable<'a>>,
    /// In the order of first mention. Keywords are among the undeclared ones.
    pub outside: Vec<Outside<'a>>,
    /// Whether the text was bare statements, as twigl allows.
    pub is_bare: bool,
    meanings: Vec<Option<u32>>,
}

impl<'a> Deref for Outline<'a> {
    type Target = Syntax<'a>;

    fn deref(&self) -> &Syntax<'a> {
        &self.syntax
    }
}

impl<'a> Outline<'a> {
    /// Fails with the position of a bracket that is nested too deeply.
    pub fn new(tokens: Vec<Token<'a>>) -> Result<Self, u32> {
        let mut syntax = Syntax::new(tokens)?;
        let mut functions = Functions::find(&syntax);
        let is_pixel = |token: &Token| matches!(token.text, "o" | "o0" | "FC" | "gl_FragColor");
        let is_bare = functions.list.is_empty() && syntax.tokens.iter().any(is_pixel);
        if is_bare {
            syntax = Syntax::new(inside_main(&syntax.tokens))?;
            functions = Functions::find(&syntax);
        }
        let variables = variables::find(&syntax, &functions);
        let meanings = scopes::resolve(&syntax, &functions, &variables);
        let mut outline = Self { syntax, functions, variables, outside: vec![], is_bare, meanings };
        for number in 0..outline.variables.len() {
            let Variable { initialiser, type_name, .. } = outline.variables[number].clone();
            let value = initialiser.and_then(|range| outline.constant(range));
            let typed = if type_name == "float" { Number::float } else { Number::integer };
            outline.variables[number].value = value.map(|number| typed(number.value));
        }
        outline.outside = outline.find_outside();
        Ok(outline)
    }

    /// The index of the variable that this token names or declares.
    pub fn meaning(&self, index: usize) -> Option<usize> {
        self.meanings.get(index).copied().flatten().map(|number| number as usize)
    }

    pub fn variable(&self, index: usize) -> Option<&Variable<'a>> {
        self.meaning(index).map(|number| &self.variables[number])
    }

    /// Whether the token reads a value from the host.
    pub fn is_from_outside(&self, index: usize) -> bool {
        match self.variable(index) {
            None => scopes::is_name(self, index),
            Some(variable) => variable.name != index && is_supplied(variable),
        }
    }

    pub fn asks_for(&self, name: &str) -> Option<&Outside<'a>> {
        self.outside.iter().find(|outside| outside.name == name)
    }

    /// The value of an expression made of literals and `const` variables.
    pub fn constant(&self, range: Range<usize>) -> Option<Number> {
        evaluate(self.slice(range.clone()), &|offset| {
            let variable = self.variable(range.start + offset)?;
            variable.value.filter(|_| variable.storage == Storage::Const)
        })
    }

    pub fn entry_name(&self) -> Option<&'a str> {
        self.functions.entry.map(|entry| self.text(self.functions.list[entry].name))
    }

    /// Each function that runs, with the inside of its braces.
    pub fn reached(&self) -> impl Iterator<Item = (&Function, Range<usize>)> {
        let reached = self.functions.list.iter().filter(|function| function.is_reached);
        reached.filter_map(|function| Some((function, self.inside(function.body?))))
    }

    fn find_outside(&self) -> Vec<Outside<'a>> {
        let declared = self.variables.iter().enumerate().filter(|(_, found)| is_supplied(found));
        let mut outside: Vec<Outside> = declared
            .map(|(number, found)| (self.text(found.name), Some(number)))
            .map(|(name, variable)| Outside { name, variable, is_used: false })
            .collect();
        let mut known: HashMap<&str, usize> = outside.iter().map(|it| it.name).zip(0..).collect();
        let functions = self.functions.list.iter().map(|it| (it.span.clone(), it.is_reached));
        let globals = self.functions.between(self.len()).map(|range| (range, true));
        for (range, runs) in globals.chain(functions) {
            for index in range.filter(|&index| self.is_from_outside(index)) {
                let name = self.text(index);
                let slot = *known.entry(name).or_insert_with(|| {
                    outside.push(Outside { name, variable: None, is_used: false });
                    outside.len() - 1
                });
                outside[slot].is_used |= runs;
            }
        }
        outside
    }
}

fn is_supplied(variable: &Variable) -> bool {
    variable.home == Home::Global && matches!(variable.storage, Storage::Uniform | Storage::In)
}

fn inside_main<'a>(body: &[Token<'a>]) -> Vec<Token<'a>> {
    let implied = |text: &'a str, beside: &Token| {
        let at = beside.at;
        lex(text, 0).tokens.into_iter().map(move |it| Token { at, origin: Origin::Implied, ..it })
    };
    let (opening, closing) =
        (implied("void main(){", &body[0]), implied("}", &body[body.len() - 1]));
    opening.chain(body.iter().copied()).chain(closing).collect()
}
