//! `#if` and its kin.

use super::macros::Macros;
use crate::ShaderError;
use crate::evaluate::{Number, evaluate};
use crate::library::Library;
use crate::token::{Kind, Token};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Branch {
    Taken,
    /// No branch has been taken yet.
    Waiting,
    /// An earlier branch was taken, or the whole group is inside a skipped one.
    Passed,
}

/// The open conditionals of one file, each with where it began.
#[derive(Default)]
pub struct Conditions(Vec<(Branch, u32)>);

impl Conditions {
    pub fn are_met(&self) -> bool {
        self.0.last().is_none_or(|&(branch, _)| branch == Branch::Taken)
    }

    pub fn unclosed(&self) -> Option<u32> {
        self.0.last().map(|&(_, at)| at)
    }

    /// Acts on the directive if it is a conditional one, and says whether it was.
    pub fn follow<'a>(
        &mut self,
        library: &mut Library<'a>,
        macros: &Macros<'a>,
        name: &Token,
        rest: &[Token<'a>],
    ) -> Result<bool, ShaderError> {
        let is_defined = || rest.first().is_some_and(|word| macros.is_defined(word.text));
        let (before, at) = match name.text {
            "if" | "ifdef" | "ifndef" if self.are_met() => (Branch::Waiting, name.at),
            "if" | "ifdef" | "ifndef" => (Branch::Passed, name.at),
            "elif" | "else" | "endif" => self.0.pop().unwrap_or_else(|| {
                library.fail(name.at, format!("#{} has no #if", name.text));
                (Branch::Waiting, name.at)
            }),
            _ => return Ok(false),
        };
        let taken_if = |holds: bool| if holds { Branch::Taken } else { Branch::Waiting };
        let branch = match name.text {
            "endif" => return Ok(true),
            _ if before != Branch::Waiting => Branch::Passed,
            "ifdef" => taken_if(is_defined()),
            "ifndef" => taken_if(!is_defined()),
            "else" => Branch::Taken,
            _ => taken_if(holds(library, macros, rest, name.at)?),
        };
        self.0.push((branch, at));
        Ok(true)
    }
}

fn holds<'a>(
    library: &mut Library<'a>,
    macros: &Macros<'a>,
    mut condition: &[Token<'a>],
    at: u32,
) -> Result<bool, ShaderError> {
    let (mut answered, mut expanded) = (Vec::new(), Vec::new());
    while let [first, rest @ ..] = condition {
        let (asked, rest) = match rest {
            _ if first.text != "defined" => (None, rest),
            [open, name, _, rest @ ..] if open.text == "(" => (Some(name), rest),
            [name, rest @ ..] => (Some(name), rest),
            [] => (None, rest),
        };
        answered.push(asked.map_or(*first, |name| {
            let text = if macros.is_defined(name.text) { "1" } else { "0" };
            Token { text, kind: Kind::Integer, ..*first }
        }));
        condition = rest;
    }
    macros.expand(library, &answered, &mut expanded, 0)?;
    let value = evaluate(&expanded, &|_| Some(Number::integer(0.0)));
    if value.is_none() {
        library.fail(at, "this condition is not a constant expression");
    }
    Ok(value.is_some_and(|number| number.value != 0.0))
}
