//! Multiples of pi. A turn that is not whole leaves a seam.

use std::f64::consts::PI;

use crate::outline::Outline;
use crate::token::Kind;

/// `3.14` is this far from pi, and a little more.
const TOLERANCE: f64 = 6e-4;
/// How many factors away `PI` may stand, as in `2. * x * PI`.
const REACH: usize = 3;

fn is_pi_like(value: f64) -> bool {
    let value = value.abs();
    let half_turns = value / (PI / 2.0);
    let nearest = half_turns.round().clamp(1.0, 16.0) / 2.0;
    let shares = [nearest, 1.0 / 3.0, 2.0 / 3.0, 1.0 / 4.0, 1.0 / 6.0, 1.0 / 8.0, 1.0 / 180.0];
    let inverses = [1.0 / PI, 0.5 / PI, 180.0 / PI];
    // 11 is as close to 3.5 pi as 3.14 is to pi, but nobody means it so.
    value.fract() != 0.0
        && (shares.map(|share| share * PI).into_iter().chain(inverses))
            .any(|exact| (value / exact - 1.0).abs() < TOLERANCE)
}

/// Whether the literal is a multiple of pi, makes one, or is a factor of one.
pub fn is_multiple(outline: &Outline, literal: usize) -> bool {
    let signed = if outline.before(literal) == "-" { literal - 1 } else { literal };
    let is_sole_argument = outline.before(signed) == "(" && outline.text(literal + 1) == ")";
    if is_pi(outline, literal) || (is_sole_argument && is_pi(outline, signed.wrapping_sub(2))) {
        return true;
    }
    let joins = |index: usize| matches!(outline.text(index), "*" | "/");
    let (mut start, mut end) = (literal, literal + 1);
    (0..REACH).any(|_| {
        if joins(start.wrapping_sub(1)) {
            start = factor_ending_at(outline, start.saturating_sub(2));
        }
        let next = joins(end).then_some(end + 1);
        if let Some(next) = next {
            let is_call = outline.call(next).is_some();
            end = outline.after_accessors(outline.skip(next + usize::from(is_call)) - 1);
        }
        is_pi(outline, start) || next.is_some_and(|next| is_pi(outline, next))
    })
}

/// The first token of a name, swizzle, call or bracketed group.
fn factor_ending_at(outline: &Outline, last: usize) -> usize {
    let start = if outline.before(last) == "." { last.saturating_sub(2) } else { last };
    let start = outline.partner(start).min(start);
    let is_call =
        outline.call(start.wrapping_sub(1)).is_some() && outline.before(start) != "return";
    start - usize::from(is_call)
}

/// Whether the factor that starts here is a multiple of pi.
fn is_pi(outline: &Outline, start: usize) -> bool {
    /// Enough for `(2. * acos(-1.))`.
    const LONGEST: usize = 12;
    if start >= outline.len() {
        return false;
    }
    let group = start..outline.skip(start + usize::from(outline.call(start).is_some()));
    let value = match outline.variable(start) {
        Some(variable) => variable.value,
        None if outline.is(start, Kind::Word) && matches!(outline.text(start), "PI" | "PI2") => {
            return true;
        }
        None if group.len() <= LONGEST => outline.constant(group),
        None => None,
    };
    value.is_some_and(|number| is_pi_like(number.value))
}
