//! Finds declarations. A type followed by a name is all that it takes, so structs need no table.

use std::ops::Range;

use super::{Functions, Syntax};
use crate::evaluate::Number;
use crate::token::Kind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Home {
    Global,
    Local,
    /// Of the function with this index.
    Parameter(usize),
    /// Of the struct or block whose name is at this token.
    Field(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Storage {
    Plain,
    Const,
    Uniform,
    In,
    Out,
    /// Such as `inout` and `buffer`.
    Other,
}

#[derive(Clone, Debug)]
pub struct Variable<'a> {
    pub type_name: &'a str,
    pub storage: Storage,
    pub home: Home,
    /// The tokens before the type.
    pub qualifiers: Range<usize>,
    /// The qualifier that gives the storage, or the type where none does.
    pub keyword: usize,
    pub name: usize,
    /// The opening square bracket, whether it follows the type or the name.
    pub array: Option<usize>,
    pub initialiser: Option<Range<usize>>,
    /// The comma, semicolon or bracket that follows.
    pub end: usize,
    /// The initialiser's value, where it is a constant scalar.
    pub value: Option<Number>,
}

fn qualifier(word: &str) -> Option<Storage> {
    Some(match word {
        "const" => Storage::Const,
        "uniform" => Storage::Uniform,
        "in" | "varying" | "attribute" => Storage::In,
        "out" => Storage::Out,
        "inout" | "buffer" | "shared" => Storage::Other,
        "highp" | "mediump" | "lowp" | "flat" | "smooth" | "noperspective" | "centroid"
        | "invariant" | "precise" | "coherent" | "volatile" | "restrict" | "readonly"
        | "writeonly" => Storage::Plain,
        _ => return None,
    })
}

pub fn find<'a>(syntax: &Syntax<'a>, functions: &Functions) -> Vec<Variable<'a>> {
    let mut variables = Vec::new();
    let mut upcoming = functions.list.iter().enumerate().peekable();
    let mut enclosing: Vec<(usize, Home)> = Vec::new();
    let mut index = 0;
    while index < syntax.len() {
        let mut closed = None;
        while let Some(left) = enclosing.pop_if(|&mut (end, _)| end <= index) {
            closed = Some(left);
        }
        let home = enclosing.last().map_or(Home::Global, |&(_, home)| home);
        let mut type_name = syntax.text(index);
        if let Some((number, function)) = upcoming.next_if(|(_, next)| next.name <= index) {
            enclosing.push((function.span.end - 1, Home::Local));
            enclosing.push((syntax.partner(function.name + 1), Home::Parameter(number)));
        } else if type_name == "{" {
            if home == Home::Global || syntax.text(index.wrapping_sub(2)) == "struct" {
                enclosing.push((syntax.partner(index), Home::Field(index.saturating_sub(1))));
            }
        } else {
            // `struct Ray { .. } ray;` declares a variable as well.
            let ends_struct = if let Some((_, Home::Field(name))) = closed {
                type_name = syntax.text(name);
                syntax.before(name) == "struct"
            } else {
                false
            };
            if ends_struct || could_be_type(syntax, index) {
                index = declaration(syntax, index, type_name, home, &mut variables);
                continue;
            }
        }
        index += 1;
    }
    variables
}

fn could_be_type(syntax: &Syntax, index: usize) -> bool {
    let word = syntax.text(index);
    syntax.is(index, Kind::Word)
        && (syntax.is(index + 1, Kind::Word) || syntax.text(index + 1) == "[")
        && qualifier(word).is_none()
        && !matches!(word, "return" | "else" | "do" | "case" | "struct" | "precision")
}

/// Reads the names that follow the type at `index`, if any do, and returns where to go on.
fn declaration<'a>(
    syntax: &Syntax<'a>,
    index: usize,
    type_name: &'a str,
    home: Home,
    variables: &mut Vec<Variable<'a>>,
) -> usize {
    let bracket = |index: usize| (syntax.text(index) == "[").then_some(index);
    let is_name = |name: usize| {
        syntax.is(name, Kind::Word) && matches!(syntax.text(name + 1), "=" | ";" | "," | ")" | "[")
    };
    let type_array = bracket(index + 1);
    let mut name = type_array.map_or(index + 1, |open| syntax.skip(open));
    let mut resume = index + 1;
    if !is_name(name) {
        return resume;
    }
    let (first, storage, keyword) = qualifiers(syntax, index);
    while is_name(name) {
        let name_array = bracket(name + 1);
        let after = name_array.map_or(name + 1, |open| syntax.skip(open));
        resume = syntax.clause(name).end;
        variables.push(Variable {
            type_name,
            storage,
            home,
            qualifiers: first..index,
            keyword,
            name,
            array: name_array.or(type_array),
            initialiser: (syntax.text(after) == "=").then_some(after + 1..resume),
            end: resume,
            value: None,
        });
        if syntax.text(resume) != "," || matches!(home, Home::Parameter(_)) {
            break;
        }
        name = resume + 1;
    }
    resume
}

/// Where the qualifiers before a type start, what they make of it, and which one says so.
fn qualifiers(syntax: &Syntax, mut first: usize) -> (usize, Storage, usize) {
    let (mut storage, mut keyword) = (Storage::Plain, first);
    loop {
        if let Some(found) = qualifier(syntax.before(first)) {
            first -= 1;
            if found != Storage::Plain {
                (storage, keyword) = (found, first);
            }
        } else if syntax.before(first) == ")"
            && syntax.before(syntax.partner(first - 1)) == "layout"
        {
            first = syntax.partner(first - 1) - 1;
        } else {
            return (first, storage, keyword);
        }
    }
}
