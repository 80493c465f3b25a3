//! Macro definition and expansion, by the rules of the C preprocessor.

use std::cell::Cell;
use std::collections::HashMap;
use std::rc::Rc;
use std::slice;

use crate::library::Library;
use crate::token::{Kind, Origin, Token, lex};
use crate::{DEPTH_LIMIT, ShaderError};

/// The fuel that one expanded token costs on top of its characters.
const TOKEN_COST: usize = 2;

struct Macro<'a> {
    /// `None` for a macro that takes no brackets.
    arity: Option<usize>,
    /// Each token, with the parameter that it names.
    body: Vec<(Token<'a>, Option<usize>)>,
    is_expanding: Cell<bool>,
}

enum Pending<'a> {
    Token(Token<'a>),
    EndOf(Rc<Macro<'a>>),
}

/// Expansions still to be rescanned, in front of the text not yet read.
struct Input<'i, 'a> {
    pending: Vec<Pending<'a>>,
    rest: slice::Iter<'i, Token<'a>>,
    depth: usize,
}

impl<'a> Input<'_, 'a> {
    fn next(&mut self) -> Option<Token<'a>> {
        loop {
            match self.pending.pop() {
                None => return self.rest.next().copied(),
                Some(Pending::Token(token)) => return Some(token),
                Some(Pending::EndOf(finished)) => {
                    finished.is_expanding.set(false);
                    self.depth -= 1;
                }
            }
        }
    }

    fn take_opening(&mut self) -> bool {
        let next = self.next();
        self.pending.extend(next.filter(|token| token.text != "(").map(Pending::Token));
        next.is_some_and(|token| token.text == "(")
    }

    /// `None` where the bracket never closes.
    fn arguments(&mut self) -> Option<Vec<Vec<Token<'a>>>> {
        let (mut arguments, mut current, mut depth) = (Vec::new(), Vec::new(), 0_usize);
        loop {
            let token = self.next()?;
            match (token.text, depth) {
                (",", 0) => arguments.push(std::mem::take(&mut current)),
                (")", 0) => {
                    arguments.push(current);
                    return Some(arguments);
                }
                (text, _) => {
                    depth = depth + usize::from(text == "(") - usize::from(text == ")");
                    current.push(token);
                }
            }
        }
    }
}

#[derive(Default)]
pub struct Macros<'a>(HashMap<&'a str, Rc<Macro<'a>>>);

impl<'a> Macros<'a> {
    /// `line` is what follows `#define`. Gives `None` if it is malformed.
    pub fn define(&mut self, line: &[Token<'a>]) -> Option<()> {
        let (name, mut body) = line.split_first().filter(|(name, _)| name.kind == Kind::Word)?;
        let (mut parameters, mut arity) = (HashMap::new(), None);
        let name_end = name.at + name.text.len() as u32;
        if body.first().is_some_and(|next| next.text == "(" && next.at == name_end) {
            let close = body.iter().position(|token| token.text == ")")?;
            let names = body[1..close].iter().filter(|token| token.kind == Kind::Word);
            parameters.extend(names.clone().enumerate().map(|(slot, name)| (name.text, slot)));
            arity = Some(names.count());
            body = &body[close + 1..];
        }
        let body = body.iter().map(|token| (*token, parameters.get(token.text).copied())).collect();
        self.0.insert(name.text, Rc::new(Macro { arity, body, is_expanding: Cell::new(false) }));
        Some(())
    }

    pub fn undefine(&mut self, name: &str) {
        self.0.remove(name);
    }

    pub fn is_defined(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    pub fn expand(
        &self,
        library: &mut Library<'a>,
        tokens: &[Token<'a>],
        output: &mut Vec<Token<'a>>,
        depth: usize,
    ) -> Result<(), ShaderError> {
        let mut input = Input { pending: Vec::new(), rest: tokens.iter(), depth };
        while let Some(mut name) = input.next() {
            let may_expand = name.kind == Kind::Word && !name.spent;
            let Some(found) = may_expand.then(|| self.0.get(name.text)).flatten() else {
                output.push(name);
                continue;
            };
            name.spent = found.is_expanding.get();
            if name.spent || (found.arity.is_some() && !input.take_opening()) {
                output.push(name);
                continue;
            }
            if input.depth >= DEPTH_LIMIT {
                return Err(library.too_deep("macros", name.at));
            }
            let mut arguments = Vec::new();
            if let Some(arity) = found.arity {
                let fits = |given: &Vec<Vec<Token>>| given.len() == arity.max(1);
                let Some(given) = input.arguments().filter(fits) else {
                    let wanted = format!("{arity} arguments and a closing bracket");
                    library.fail(name.at, format!("the macro {} takes {wanted}", name.text));
                    continue;
                };
                library.spend(given.iter().map(|tokens| tokens.len() + 1).sum(), name.at)?;
                arguments = given;
            }
            let body = self.substitute(library, found, &arguments, name.at, input.depth + 1)?;
            found.is_expanding.set(true);
            input.depth += 1;
            input.pending.push(Pending::EndOf(Rc::clone(found)));
            input.pending.extend(body.into_iter().rev().map(Pending::Token));
        }
        Ok(())
    }

    fn substitute(
        &self,
        library: &mut Library<'a>,
        called: &Macro<'a>,
        arguments: &[Vec<Token<'a>>],
        at: u32,
        depth: usize,
    ) -> Result<Vec<Token<'a>>, ShaderError> {
        let moved = |token: Token<'a>| Token { at, origin: Origin::Expanded, ..token };
        let is_paste =
            |index: usize| called.body.get(index).is_some_and(|(token, _)| token.text == "##");
        let mut expanded: Vec<Option<Vec<Token>>> = vec![None; arguments.len()];
        let mut output = Vec::with_capacity(called.body.len());
        // An empty argument leaves nothing to paste on to.
        let mut has_left_side = false;
        for (index, &(token, slot)) in called.body.iter().enumerate() {
            if is_paste(index) {
                continue;
            }
            let pastes_left = is_paste(index.wrapping_sub(1));
            let own = [moved(token)];
            let mut piece: &[Token] = match slot {
                None => &own,
                Some(slot) if pastes_left || is_paste(index + 1) => &arguments[slot],
                Some(slot) => {
                    if expanded[slot].is_none() {
                        self.expand(
                            library,
                            &arguments[slot],
                            expanded[slot].insert(vec![]),
                            depth,
                        )?;
                    }
                    expanded[slot].as_deref().unwrap_or_default()
                }
            };
            let cost: usize = piece.iter().map(|token| token.text.len() + TOKEN_COST).sum();
            library.spend(cost.max(1), at)?;
            let joins = pastes_left && has_left_side;
            has_left_side = joins || !piece.is_empty();
            if joins
                && let [right, rest @ ..] = piece
                && let Some(left) = output.pop().map(|left: Token| left.text)
            {
                library.spend(left.len(), at)?;
                let joined = library.arena.alloc_str(&[left, right.text].concat());
                output.extend(lex(joined, 0).tokens.into_iter().map(moved));
                piece = rest;
            }
            output.extend_from_slice(piece);
        }
        Ok(output)
    }
}
