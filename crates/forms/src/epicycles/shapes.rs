//! The built-in outlines.

use std::f64::consts::TAU;

use libm::{cos, sin};
use serde::{Deserialize, Serialize};

use super::SAMPLES;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Shape {
    Flower,
    Heart,
    Star,
    Square,
    Eight,
    Butterfly,
}

impl Shape {
    pub const ALL: [Self; 6] =
        [Self::Flower, Self::Heart, Self::Star, Self::Square, Self::Eight, Self::Butterfly];

    pub fn name(self) -> &'static str {
        ["flower", "heart", "star", "square", "eight", "butterfly"][self as usize]
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|shape| shape.name().eq_ignore_ascii_case(name))
    }

    pub(super) fn samples(self) -> Vec<[f64; 2]> {
        (0..SAMPLES).map(|index| self.at(index as f64 / SAMPLES as f64)).collect()
    }

    fn at(self, turns: f64) -> [f64; 2] {
        let angle = TAU * turns;
        match self {
            Self::Flower => polar(0.73 + 0.2 * cos(5.0 * angle), angle),
            Self::Heart => {
                let side = sin(angle);
                let lobes = 5.0 * cos(2.0 * angle) + 2.0 * cos(3.0 * angle) + cos(4.0 * angle);
                [-side * side * side, (13.0 * cos(angle) - lobes) / 16.0]
            }
            Self::Star => polygon(turns, 10, |corner| [1.0, 0.4][corner % 2], 0.25),
            Self::Square => polygon(turns, 4, |_| 1.0, 0.125),
            Self::Eight => [cos(angle), 0.45 * sin(2.0 * angle)],
            Self::Butterfly => {
                let radius = libm::exp(sin(angle)) - 2.0 * cos(4.0 * angle);
                polar(radius / 4.0, angle)
            }
        }
    }
}

fn polar(radius: f64, angle: f64) -> [f64; 2] {
    [radius * cos(angle), radius * sin(angle)]
}

/// Along straight sides between corners at even angles, the first of them `start` turns round.
fn polygon(turns: f64, corners: usize, radius: fn(usize) -> f64, start: f64) -> [f64; 2] {
    let along = turns * corners as f64;
    let corner = |index: usize| polar(radius(index), TAU * (start + index as f64 / corners as f64));
    let (from, to) = (corner(along as usize), corner(along as usize + 1));
    [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * along.fract())
}
