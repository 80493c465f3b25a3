//! A number of characters, which a few generations take past any machine word.

use std::cmp::Ordering;
use std::fmt;
use std::ops::Add;

use serde::{Serialize, Serializer};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Count {
    Exact(u128),
    /// Too large to count, or an average over choices.
    About {
        log10: f64,
    },
}

/// A guess with more digits than this is written as a power of ten.
const PLAIN_DIGITS: f64 = 15.0;

impl Count {
    pub(super) fn log10(self) -> f64 {
        match self {
            Self::Exact(count) => libm::log10(count as f64),
            Self::About { log10 } => log10,
        }
    }

    pub(super) fn times(self, factor: u32) -> Self {
        match self {
            Self::Exact(count) if let Some(product) = count.checked_mul(factor.into()) => {
                Self::Exact(product)
            }
            _ => Self::About { log10: self.log10() + libm::log10(factor.into()) },
        }
    }

    /// The average, which stays exact if all agree.
    pub(super) fn mean(counts: &[Self]) -> Self {
        if counts.iter().all(|count| *count == counts[0]) {
            return counts[0];
        }
        let total = counts.iter().copied().fold(Self::Exact(0), Add::add);
        Self::About { log10: total.log10() - libm::log10(counts.len() as f64) }
    }

    pub(super) fn compare(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Exact(count), Self::Exact(other)) => count.cmp(other),
            _ => self.log10().total_cmp(&other.log10()),
        }
    }

    /// The nearest whole number, where all its digits mean something.
    pub fn whole(self) -> Option<u128> {
        match self {
            Self::Exact(count) => Some(count),
            Self::About { log10 } => {
                (log10 < PLAIN_DIGITS).then(|| libm::exp10(log10).round() as u128)
            }
        }
    }

    fn scientific(self) -> String {
        let exponent = self.log10().floor();
        format!("{:.3}e{exponent}", libm::exp10(self.log10() - exponent))
    }
}

impl From<usize> for Count {
    fn from(count: usize) -> Self {
        Self::Exact(count as u128)
    }
}

impl Add for Count {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        match (self, other) {
            (Self::Exact(one), Self::Exact(other)) if let Some(sum) = one.checked_add(other) => {
                Self::Exact(sum)
            }
            _ => {
                let (one, other) = (self.log10(), other.log10());
                let ratio = libm::exp10(-(one - other).abs());
                Self::About { log10: one.max(other) + libm::log10(1.0 + ratio) }
            }
        }
    }
}

impl fmt::Display for Count {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if matches!(self, Self::About { .. }) {
            formatter.write_str("about ")?;
        }
        let Some(whole) = self.whole() else { return formatter.write_str(&self.scientific()) };
        let digits = whole.to_string();
        for (index, digit) in digits.char_indices() {
            let starts_group = index > 0 && (digits.len() - index).is_multiple_of(3);
            write!(formatter, "{}{digit}", if starts_group { "," } else { "" })?;
        }
        Ok(())
    }
}

/// A whole number if it can be, else a float, and past the largest float a string.
impl Serialize for Count {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match (self.whole(), libm::exp10(self.log10())) {
            (Some(whole), _) => serializer.serialize_u128(whole),
            (None, float) if float.is_finite() => serializer.serialize_f64(float),
            (None, _) => serializer.serialize_str(&self.scientific()),
        }
    }
}
