//! How many times a `for` loop runs.

use std::ops::Range;

use crate::evaluate::precedence;
use crate::outline::Outline;

/// What a header with no readable constant bound counts as.
const UNREADABLE: f64 = 8.0;
/// No loop finishes more than this in a frame, so a larger bound means "until it breaks".
const MOST_TRIPS: f64 = 1e6;
/// Lets `x < 1.0` in steps of `0.1` count 10, however the decimals round.
const ROUNDING: f64 = 1e-6;

#[derive(Clone, Copy)]
enum Step {
    Add(f64),
    Multiply(f64),
}

/// `keyword` is the index of `for`.
pub fn trips(outline: &Outline, keyword: usize) -> f64 {
    let parts: Vec<_> = split(outline, outline.inside(keyword + 1), ";").collect();
    let [start, condition, step] = parts.as_slice() else { return UNREADABLE };
    let header = Header { outline, start: start.clone(), step: step.clone() };
    // A real header has a handful of tests, and each one rereads the rest of it.
    let tests = split(outline, condition.clone(), "&&").take(8);
    let counts = tests.filter_map(|test| header.trips_until(test));
    counts.reduce(f64::min).map_or(UNREADABLE, |trips| trips.clamp(0.0, MOST_TRIPS))
}

fn split(outline: &Outline, range: Range<usize>, at: &str) -> impl Iterator<Item = Range<usize>> {
    let cuts = outline.level(range.clone()).filter(move |&index| outline.text(index) == at);
    cuts.chain([range.end])
        .scan(range.start, |start, end| Some(std::mem::replace(start, end + 1)..end))
}

struct Header<'o, 'a> {
    outline: &'o Outline<'a>,
    start: Range<usize>,
    step: Range<usize>,
}

impl Header<'_, '_> {
    fn value(&self, range: Range<usize>) -> Option<f64> {
        self.outline.constant(range).map(|number| number.value)
    }

    fn trips_until(&self, mut test: Range<usize>) -> Option<f64> {
        let outline = self.outline;
        while outline.text(test.start) == "(" && outline.skip(test.start) == test.end {
            test = outline.inside(test.start);
        }
        let compares = |&index: &usize| matches!(precedence(outline.text(index)), Some(7 | 8));
        let middle = outline.level(test.clone()).find(compares)?;
        let (left, right, operator) =
            (test.start..middle, middle + 1..test.end, outline.text(middle));
        let (counter, bound, rises) = match self.value(right.clone()) {
            Some(bound) => (left, bound, operator.starts_with('<')),
            None => (right, self.value(left)?, operator.starts_with('>')),
        };
        let texts: Vec<&str> = outline.slice(counter.clone()).iter().map(|it| it.text).collect();
        let unit = |sign: &str| if sign == "++" { 1.0 } else { -1.0 };
        let (name, head_start, step) = match texts[..] {
            [_] => (counter.start, 0.0, None),
            ["float" | "int", "(", _, ")"] => (counter.start + 2, 0.0, None),
            [_, sign @ ("++" | "--")] => (counter.start, 0.0, Some(Step::Add(unit(sign)))),
            [sign @ ("++" | "--"), _] => {
                (counter.start + 1, unit(sign), Some(Step::Add(unit(sign))))
            }
            _ => return None,
        };
        let step = step.or_else(|| self.step_of(outline.text(name)))?;
        // Starts such as `min(iFrame, 0)` are zero in disguise, there to stop unrolling.
        let start = self.start_of(name).or((rises && bound > 0.0).then_some(0.0))? + head_start;
        let strides = match step {
            Step::Add(stride) => (bound - start) / stride,
            Step::Multiply(factor) => libm::log(bound / start) / libm::log(factor),
        };
        let is_inclusive = matches!(operator, "<=" | ">=");
        let trips = if is_inclusive {
            (strides + ROUNDING).floor() + 1.0
        } else {
            (strides - ROUNDING).ceil()
        };
        trips.is_finite().then_some(trips)
    }

    fn start_of(&self, name: usize) -> Option<f64> {
        let outline = self.outline;
        let is_set = |&index: &usize| {
            outline.text(index) == outline.text(name) && outline.text(index + 1) == "="
        };
        if let Some(index) = outline.level(self.start.clone()).find(is_set) {
            return self.value(outline.clause(index + 2));
        }
        let variable = outline.variable(name)?;
        let unset = variable.initialiser.is_none().then_some(0.0);
        unset.or(variable.value.map(|number| number.value))
    }

    fn step_of(&self, name: &str) -> Option<Step> {
        let outline = self.outline;
        split(outline, self.step.clone(), ",").find_map(|clause| {
            let word = |offset: usize| outline.text(clause.start + offset);
            let (operator, amount) = match (word(0), word(1)) {
                (sign @ ("++" | "--"), counter) | (counter, sign @ ("++" | "--"))
                    if counter == name =>
                {
                    (&sign[1..], 1.0)
                }
                (counter, _) if counter != name => return None,
                (_, "=") if word(2) == name => (word(3), self.value(clause.start + 4..clause.end)?),
                (_, "+=") if word(2) == name && clause.len() == 3 => ("*", 2.0),
                (_, operator) => {
                    (operator.strip_suffix('=')?, self.value(clause.start + 2..clause.end)?)
                }
            };
            Some(match operator {
                "+" => Step::Add(amount),
                "-" => Step::Add(-amount),
                "*" => Step::Multiply(amount),
                "/" => Step::Multiply(amount.recip()),
                "<<" => Step::Multiply(libm::exp2(amount)),
                ">>" => Step::Multiply(libm::exp2(-amount)),
                _ => return None,
            })
        })
    }
}
