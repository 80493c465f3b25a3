//! The functions of a pass, and which of them the entry point reaches.

use std::collections::HashMap;
use std::ops::Range;

use super::Syntax;
use crate::token::Kind;

pub struct Function {
    /// From the return type to past the closing brace.
    pub span: Range<usize>,
    pub name: usize,
    /// The opening brace; `None` for a prototype.
    pub body: Option<usize>,
    pub family: usize,
    pub is_reached: bool,
}

/// Overloads with the same number of parameters. Telling them apart would need types.
#[derive(Default)]
pub struct Family {
    pub members: Vec<usize>,
    /// The indices of the name where reached code calls it.
    pub calls: Vec<usize>,
}

pub struct Functions<'a> {
    pub list: Vec<Function>,
    pub families: Vec<Family>,
    /// `main`, or failing that `mainImage`.
    pub entry: Option<usize>,
    by_signature: HashMap<(&'a str, usize), usize>,
}

impl<'a> Functions<'a> {
    pub fn find(syntax: &Syntax<'a>) -> Self {
        let (list, families, by_signature) = Default::default();
        let mut functions = Self { list, families, entry: None, by_signature };
        let mut item_start = 0;
        for index in syntax.level(0..syntax.len()) {
            if matches!(syntax.before(index), ";" | "}") {
                item_start = index;
            }
            let after = syntax.skip(index + 1);
            let has_type =
                syntax.is(index.wrapping_sub(1), Kind::Word) || syntax.before(index) == "]";
            let is_statement = matches!(syntax.before(index), "else" | "do" | "return");
            if let Some(name) = syntax.call(index)
                && has_type
                && !is_statement
                && matches!(syntax.text(after), "{" | ";")
            {
                let signature = (name, syntax.arguments(index + 1).count());
                let span = item_start..syntax.skip(after).min(syntax.len());
                functions.add(signature, span, index, (syntax.text(after) == "{").then_some(after));
            }
        }
        let named = |name: &str| {
            let is_it = |found: &Function| found.body.is_some() && syntax.text(found.name) == name;
            functions.list.iter().position(is_it)
        };
        functions.entry = named("main").or_else(|| named("mainImage"));
        functions.reach(syntax);
        functions
    }

    fn add(&mut self, key: (&'a str, usize), span: Range<usize>, name: usize, body: Option<usize>) {
        let family = *self.by_signature.entry(key).or_insert(self.families.len());
        self.families.resize_with(self.by_signature.len(), Family::default);
        self.families[family].members.push(self.list.len());
        self.list.push(Function { span, name, body, family, is_reached: false });
    }

    /// The family of the user's function that is called at this token.
    pub fn called(&self, syntax: &Syntax<'a>, index: usize) -> Option<usize> {
        let signature = (syntax.call(index)?, syntax.arguments(index + 1).count());
        self.by_signature.get(&signature).copied()
    }

    /// The stretches outside every function, where global variables get their first values.
    pub fn between(&self, end: usize) -> impl Iterator<Item = Range<usize>> {
        let starts = [0].into_iter().chain(self.list.iter().map(|function| function.span.end));
        let ends = self.list.iter().map(|function| function.span.start).chain([end]);
        starts.zip(ends).map(|(start, end)| start..end)
    }

    fn reach(&mut self, syntax: &Syntax<'a>) {
        let mut unread: Vec<Range<usize>> = self.between(syntax.len()).collect();
        let enter = |function: &mut Function, unread: &mut Vec<Range<usize>>| {
            if !std::mem::replace(&mut function.is_reached, true) {
                unread.extend(function.body.map(|open| syntax.inside(open)));
            }
        };
        if let Some(entry) = self.entry {
            enter(&mut self.list[entry], &mut unread);
        }
        while let Some(range) = unread.pop() {
            for index in range {
                let Some(family) = self.called(syntax, index) else { continue };
                let Family { members, calls } = &mut self.families[family];
                if calls.is_empty() {
                    members.iter().for_each(|&member| enter(&mut self.list[member], &mut unread));
                }
                calls.push(index);
            }
        }
    }
}
