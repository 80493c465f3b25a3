//! Branches that can never run, where an allele would move nothing.

use std::collections::HashMap;
use std::ops::Range;

use crate::evaluate::{Number, evaluate};
use crate::outline::Outline;
use crate::project::isf::Input;

pub fn branches(outline: &Outline, inputs: &[Input]) -> Vec<Range<usize>> {
    let scalars = inputs.iter().filter(|input| input.value.len() == 1);
    let defaults: HashMap<&str, f64> = scalars.map(|it| (it.name.as_str(), it.value[0])).collect();
    let holds = |condition: Range<usize>| {
        let value = evaluate(outline.slice(condition.clone()), &|offset| {
            let index = condition.start + offset;
            let default =
                defaults.get(outline.text(index)).filter(|_| outline.is_from_outside(index));
            default
                .map(|&value| Number::float(value))
                .or_else(|| outline.constant(index..index + 1))
        });
        value.map(|number| number.value != 0.0)
    };
    let (mut dead, mut dead_until) = (Vec::new(), 0);
    for index in outline.reached().flat_map(|(_, body)| body) {
        if index < dead_until || outline.call(index) != Some("if") {
            continue;
        }
        let Some(is_taken) = holds(outline.inside(index + 1)) else { continue };
        let then = outline.skip(index + 1);
        let Some(mut end) = statement_end(outline, then) else { continue };
        let start = if is_taken { end } else { then };
        while is_taken && outline.text(end) == "else" {
            let body = if outline.text(end + 1) == "if" { outline.skip(end + 2) } else { end + 1 };
            let Some(next) = statement_end(outline, body) else { break };
            end = next;
        }
        dead.push(start..end);
        dead_until = end;
    }
    dead
}

/// The index after a block or a simple statement; `None` for one that has statements of its own.
fn statement_end(outline: &Outline, start: usize) -> Option<usize> {
    match outline.text(start) {
        "{" => Some(outline.skip(start)),
        "if" | "for" | "while" | "do" | "switch" => None,
        _ => Some(outline.clause(start).end)
            .filter(|&end| outline.text(end) == ";")
            .map(|end| end + 1),
    }
}
