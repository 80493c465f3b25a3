//! Constant expressions: `#if` conditions, loop bounds, array sizes and the sizes of ISF buffers.

use crate::DEPTH_LIMIT;
use crate::token::{Kind, Token};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Number {
    pub value: f64,
    pub is_integer: bool,
}

impl Number {
    pub fn integer(value: f64) -> Self {
        Self { value: value.trunc(), is_integer: true }
    }

    pub fn float(value: f64) -> Self {
        Self { value, is_integer: false }
    }

    fn truth(holds: bool) -> Self {
        Self::integer(f64::from(u8::from(holds)))
    }
}

/// How tightly a binary operator binds; higher is tighter.
pub fn precedence(operator: &str) -> Option<u8> {
    Some(match operator {
        "||" => 1,
        "^^" => 2,
        "&&" => 3,
        "|" => 4,
        "^" => 5,
        "&" => 6,
        "==" | "!=" => 7,
        "<" | ">" | "<=" | ">=" => 8,
        "<<" | ">>" => 9,
        "+" | "-" => 10,
        "*" | "/" | "%" => 11,
        _ => return None,
    })
}

/// `named` gives the value of the word at an index of `tokens`, if it has one.
pub fn evaluate(tokens: &[Token], named: &dyn Fn(usize) -> Option<Number>) -> Option<Number> {
    let mut parser = Parser { tokens, named, next: 0 };
    let number = parser.choice(0)?;
    (parser.next == tokens.len() && number.value.is_finite()).then_some(number)
}

struct Parser<'p, 'a> {
    tokens: &'p [Token<'a>],
    named: &'p dyn Fn(usize) -> Option<Number>,
    next: usize,
}

impl Parser<'_, '_> {
    fn take(&mut self, text: &str) -> Option<()> {
        (self.tokens.get(self.next)?.text == text).then(|| self.next += 1)
    }

    fn choice(&mut self, depth: usize) -> Option<Number> {
        let condition = self.binary(1, depth)?;
        if self.take("?").is_none() {
            return Some(condition);
        }
        let then = self.choice(depth + 1)?;
        self.take(":")?;
        let otherwise = self.choice(depth + 1)?;
        Some(if condition.value == 0.0 { otherwise } else { then })
    }

    fn binary(&mut self, loosest: u8, depth: usize) -> Option<Number> {
        let mut left = self.unary(depth)?;
        while let Some(operator) = self.tokens.get(self.next).map(|token| token.text)
            && let Some(binding) = precedence(operator).filter(|&binding| binding >= loosest)
        {
            self.next += 1;
            left = apply(operator, left, self.binary(binding + 1, depth + 1)?);
        }
        Some(left)
    }

    fn unary(&mut self, depth: usize) -> Option<Number> {
        let index = self.next;
        let token = *self.tokens.get(index).filter(|_| depth <= 2 * DEPTH_LIMIT)?;
        self.next += 1;
        match (token.kind, token.text) {
            (Kind::Integer, _) => token.number().map(Number::integer),
            (Kind::Float, _) => token.number().map(Number::float),
            (Kind::Word, name) if self.take("(").is_some() => {
                let first = self.choice(depth + 1)?;
                let second = self.take(",").and_then(|()| self.choice(depth + 1));
                self.take(")")?;
                call(name, first, second)
            }
            (_, truth @ ("true" | "false")) => Some(Number::truth(truth == "true")),
            (Kind::Word, _) => (self.named)(index),
            (_, "(") => self.choice(depth + 1).filter(|_| self.take(")").is_some()),
            (_, "+") => self.unary(depth + 1),
            (_, "-") => self.unary(depth + 1).map(|of| Number { value: -of.value, ..of }),
            (_, "!") => self.unary(depth + 1).map(|of| Number::truth(of.value == 0.0)),
            (_, "~") => self.unary(depth + 1).map(|of| Number::integer(-1.0 - of.value)),
            _ => None,
        }
    }
}

fn apply(operator: &str, left: Number, right: Number) -> Number {
    let (a, b) = (left.value, right.value);
    let typed = if left.is_integer && right.is_integer { Number::integer } else { Number::float };
    let bits = |combine: fn(i64, i64) -> i64| Number::integer(combine(a as i64, b as i64) as f64);
    match operator {
        "+" => typed(a + b),
        "-" => typed(a - b),
        "*" => typed(a * b),
        "/" => typed(a / b),
        "%" => typed(a % b),
        "<<" => bits(|a, b| a.wrapping_shl(b as u32)),
        ">>" => bits(|a, b| a.wrapping_shr(b as u32)),
        "&" => bits(|a, b| a & b),
        "^" => bits(|a, b| a ^ b),
        "|" => bits(|a, b| a | b),
        "<" => Number::truth(a < b),
        ">" => Number::truth(a > b),
        "<=" => Number::truth(a <= b),
        ">=" => Number::truth(a >= b),
        "==" => Number::truth(a == b),
        "!=" => Number::truth(a != b),
        "&&" => Number::truth(a != 0.0 && b != 0.0),
        "^^" => Number::truth((a != 0.0) != (b != 0.0)),
        _ => Number::truth(a != 0.0 || b != 0.0),
    }
}

/// Through `libm`, since a loop's count must be the same on every platform.
fn call(name: &str, first: Number, second: Option<Number>) -> Option<Number> {
    let x = first.value;
    let same_type = |value: f64| Some(Number { value, ..first });
    let value = match (name, second.map(|second| second.value)) {
        ("int" | "uint", None) => return Some(Number::integer(x)),
        ("abs", None) => return same_type(x.abs()),
        ("min", Some(y)) => return same_type(x.min(y)),
        ("max", Some(y)) => return same_type(x.max(y)),
        ("float", None) => x,
        ("floor", None) => x.floor(),
        ("ceil", None) => x.ceil(),
        ("round", None) => x.round(),
        ("sqrt", None) => x.sqrt(),
        ("radians", None) => x.to_radians(),
        ("acos", None) => libm::acos(x),
        ("asin", None) => libm::asin(x),
        ("atan", None) => libm::atan(x),
        ("exp2", None) => libm::exp2(x),
        ("pow", Some(y)) => libm::pow(x, y),
        _ => return None,
    };
    Some(Number::float(value))
}
