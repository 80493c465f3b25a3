//! The literals that must stay as they are: some have to be constant to compile, and bending
//! others makes the picture boil, tear or go black.

use std::collections::HashSet;
use std::ops::Range;

use super::flow::Flow;
use super::{hashes, pi};
use crate::evaluate::precedence;
use crate::outline::{Home, Outline, Storage, is_assignment};
use crate::token::Kind;

/// For each token, whether a literal there is left alone. All those in `fixed` are.
pub fn fixed_tokens(outline: &Outline, fixed: Vec<Range<usize>>) -> Vec<bool> {
    let mut rules = Rules { outline, fixed, exact: Vec::new(), tags: HashSet::new() };
    let constants = outline.variables.iter().filter(|variable| {
        variable.storage == Storage::Const && !matches!(variable.home, Home::Parameter(_))
    });
    rules.fixed.extend(constants.map(|variable| variable.name..variable.end));
    outline.reached().flat_map(|(_, body)| body).for_each(|index| rules.apply(index));

    let Rules { mut fixed, exact, tags, .. } = rules;
    let flow = Flow::new(outline);
    let hashes = hashes::find(outline);
    let is_hashed = flow.upstream(hashes.inputs, hashes::QUANTISERS);
    let is_exact = flow.upstream(exact, &[]);
    fixed.extend(hashes.bodies);
    let mut is_fixed = cover(outline.len(), &fixed);
    for (index, token) in outline.tokens.iter().enumerate().filter(|(_, it)| it.kind == Kind::Float)
    {
        let value = token.number().unwrap_or_default();
        let stands_alone = matches!(outline.before(index), "=" | "," | "(" | "return" | "?" | ":")
            && matches!(outline.text(index + 1), "," | ";" | ")" | ":");
        is_fixed[index] |= is_hashed[index]
            || (is_exact[index] && value.fract() == 0.0)
            || (stands_alone && tags.contains(&value.to_bits()))
            || pi::is_multiple(outline, index);
    }
    is_fixed
}

/// Which tokens lie in any of the ranges, in time that does not depend on how they overlap.
fn cover(length: usize, ranges: &[Range<usize>]) -> Vec<bool> {
    let mut reach = vec![0; length + 1];
    for range in ranges.iter().filter(|range| range.start < length) {
        reach[range.start] = reach[range.start].max(range.end);
    }
    let covered = reach.into_iter().enumerate().scan(0, |end, (index, reach)| {
        *end = reach.max(*end);
        Some(index < *end)
    });
    covered.collect()
}

struct Rules<'o, 'a> {
    outline: &'o Outline<'a>,
    fixed: Vec<Range<usize>>,
    /// Expressions whose whole numbers must stay whole.
    exact: Vec<Range<usize>>,
    /// Values that something is tested for, as the number of a material is.
    tags: HashSet<u64>,
}

impl Rules<'_, '_> {
    fn apply(&mut self, index: usize) {
        let outline = self.outline;
        let arguments = || outline.arguments(index + 1);
        match (outline.text(index), outline.call(index).is_some()) {
            ("for" | "while", true) => self.fixed.push(outline.inside(index + 1)),
            ("[", _) => self.fixed.push(outline.inside(index)),
            ("case", _) => {
                let label =
                    (index + 1..outline.len()).find(|&it| matches!(outline.text(it), ":" | "case"));
                self.fixed.push(index..label.unwrap_or(index));
            }
            ("pow" | "mod", true) => self.exact.extend(arguments().nth(1)),
            ("==" | "!=", _) => {
                self.compare([self.operand_before(index), self.operand_after(index)])
            }
            ("equal" | "notEqual", true) => self.compare(arguments()),
            // As a homogeneous coordinate or as alpha, a last 1 is not a quantity.
            ("vec4", true) => self.fixed.extend(arguments().skip(1).last().filter(|last| {
                last.len() == 1 && outline.tokens[last.start].number() == Some(1.0)
            })),
            (name, true) if name.starts_with("tex") && name.contains("Offset") => {
                self.fixed.extend(arguments().skip(2));
            }
            _ if self.is_output(index) => self.final_alpha(index),
            _ => {}
        }
    }

    fn compare(&mut self, operands: impl IntoIterator<Item = Range<usize>>) {
        for operand in operands {
            let tag = self.outline.constant(operand.clone());
            self.tags.extend(tag.map(|number| number.value.abs().to_bits()));
            self.fixed.push(operand.clone());
            self.exact.push(operand);
        }
    }

    fn ends_operand(&self, index: usize) -> bool {
        let text = self.outline.text(index);
        matches!(text, "" | "," | ";" | "?" | ":" | "{" | "}" | "return")
            || is_assignment(text)
            || precedence(text).is_some_and(|binding| Some(binding) <= precedence("=="))
    }

    fn operand_before(&self, operator: usize) -> Range<usize> {
        let (outline, mut start) = (self.outline, operator);
        while !self.ends_operand(start.wrapping_sub(1))
            && !matches!(outline.before(start), "(" | "[")
        {
            start = outline.partner(start - 1);
        }
        start..operator
    }

    fn operand_after(&self, operator: usize) -> Range<usize> {
        let clause = self.outline.clause(operator + 1);
        let end = self.outline.level(clause.clone()).find(|&index| self.ends_operand(index));
        clause.start..end.unwrap_or(clause.end)
    }

    fn is_output(&self, index: usize) -> bool {
        match self.outline.variable(index) {
            Some(variable) => variable.storage == Storage::Out && variable.type_name == "vec4",
            None => matches!(self.outline.text(index), "gl_FragColor" | "gl_FragData" | "o" | "o0"),
        }
    }

    fn final_alpha(&mut self, output: usize) {
        let outline = self.outline;
        let operator = outline.after_accessors(output);
        if !is_assignment(outline.text(operator)) {
            return;
        }
        let value = outline.clause(operator + 1);
        if matches!(outline.before(operator), "a" | "w") && outline.text(output + 1) == "." {
            self.fixed.push(value);
        } else {
            let own = outline.level(value).take_while(|&index| !is_assignment(outline.text(index)));
            let colours = own.filter(|&index| outline.call(index) == Some("vec4"));
            self.fixed
                .extend(colours.filter_map(|index| outline.arguments(index + 1).skip(1).last()));
        }
    }
}
