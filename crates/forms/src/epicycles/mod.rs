//! Epicycles: the turning circles that together draw an outline.

mod shapes;
mod svg;
mod tour;
mod vetting;

use std::f64::consts::TAU;
use std::ops::RangeInclusive;

use rorschach_core::{Contour, Feature, Measures};
use serde::{Deserialize, Serialize};
pub use shapes::Shape;

use crate::error::within;
use crate::{Fact, FormError, share};

/// How many points of an outline are taken.
pub const SAMPLES: usize = 128;

/// What is left of a coefficient that should have cancelled.
const NEGLIGIBLE: f64 = 1e-9;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, expecting = "outline must be a shape's name or a list of [x, y] points")]
pub enum Outline {
    Shape(Shape),
    /// A drawing's own samples, y upwards, so that a preset needs no other file.
    Points(Vec<[f64; 2]>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Epicycles {
    /// Frequencies from minus this to plus this are kept.
    pub harmonics: u32,
    pub outline: Outline,
}

impl Default for Epicycles {
    fn default() -> Self {
        Self { harmonics: 12, outline: Outline::Shape(Shape::Flower) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Circle {
    /// Turns anticlockwise for each trip round the outline.
    pub frequency: i32,
    pub radius: f64,
    /// Radians at the start.
    pub phase: f64,
}

impl Circle {
    /// Undoes the frequency's rotation at each sample, and averages the arrows.
    pub fn measure(samples: &[[f64; 2]], frequency: i32) -> Self {
        let count = samples.len() as f64;
        let mut sum = [0.0, 0.0];
        for ([x, y], index) in samples.iter().zip(0..) {
            let (sin, cos) = libm::sincos(TAU * (f64::from(frequency * index) % count) / count);
            sum = [sum[0] + x * cos + y * sin, sum[1] + y * cos - x * sin];
        }
        let [x, y] = sum.map(|part| if part.abs() < NEGLIGIBLE { 0.0 } else { part / count });
        Self { frequency, radius: libm::hypot(x, y), phase: libm::atan2(y, x) }
    }

    /// Its arrow when `time` trips have been made.
    pub fn arrow(&self, time: f64) -> [f64; 2] {
        let (sin, cos) = libm::sincos(TAU * f64::from(self.frequency) * time + self.phase);
        [self.radius * cos, self.radius * sin]
    }
}

impl Epicycles {
    /// The samples hold no higher frequency.
    pub const HARMONICS: RangeInclusive<u32> = 0..=SAMPLES as u32 / 2;

    pub fn grow(&self) -> Result<Chain, FormError> {
        within("harmonics", self.harmonics, Self::HARMONICS)?;
        let samples = match &self.outline {
            Outline::Shape(shape) => shape.samples(),
            Outline::Points(points) => points.clone(),
        };
        if samples.len() != SAMPLES {
            let problem = format!("an outline needs {SAMPLES} points, not {}", samples.len());
            return Err(FormError::Outline(problem));
        }
        for &part in samples.as_flattened() {
            within("each coordinate of the outline", part, -1e6..=1e6)?;
        }
        let highest = self.harmonics as i32;
        // At half the number of samples, the two directions are one and the same circle.
        let lowest = (-highest).max(1 - SAMPLES as i32 / 2);
        let mut circles: Vec<Circle> = (lowest..=highest)
            .map(|frequency| Circle::measure(&samples, frequency))
            .filter(|circle| circle.radius > NEGLIGIBLE)
            .collect();
        circles.sort_by(|one, other| other.radius.total_cmp(&one.radius));
        Ok(Chain { circles, samples })
    }
}

/// Circles set tip to tail.
#[derive(Clone, Debug)]
pub struct Chain {
    /// Largest first. Those of no size are left out.
    pub circles: Vec<Circle>,
    /// The outline that they aim at.
    pub samples: Vec<[f64; 2]>,
}

impl Chain {
    /// Where the last tip is when `time` trips have been made.
    pub fn tip(&self, time: f64) -> [f64; 2] {
        let arrows = self.circles.iter().map(|circle| circle.arrow(time));
        arrows.fold([0.0, 0.0], |tip, arrow| [tip[0] + arrow[0], tip[1] + arrow[1]])
    }

    /// Where the first turning circle stands.
    pub(crate) fn pivot(&self) -> [f64; 2] {
        let fixed = self.circles.iter().find(|circle| circle.frequency == 0);
        fixed.map_or([0.0, 0.0], |circle| circle.arrow(0.0))
    }

    /// How far from the pivot the tip goes.
    pub(crate) fn extent(&self) -> f64 {
        let pivot = self.pivot();
        let tips = (0..SAMPLES).map(|index| self.tip(index as f64 / SAMPLES as f64));
        tips.map(|[x, y]| libm::hypot(x - pivot[0], y - pivot[1])).fold(NEGLIGIBLE, f64::max)
    }

    pub(crate) fn turning(&self) -> impl Iterator<Item = &Circle> {
        self.circles.iter().filter(|circle| circle.frequency != 0)
    }

    /// The circles that turn n times, either way, are the pad's nth partial.
    pub(crate) fn contour(&self) -> Contour {
        let partials = std::array::from_fn(|index| {
            let pair = self.turning().filter(|circle| circle.frequency.abs() == index as i32 + 1);
            // Radii fall away far faster than a timbre's partials do, so the root lifts them.
            pair.fold(0.0, |sum, circle| sum + circle.radius).sqrt()
        });
        Contour { partials: share::weights(partials), ..Contour::default() }
    }

    /// The shader's own loop already counts the circles.
    pub(crate) fn measures(&self) -> Measures {
        let radii: f64 = self.turning().map(|circle| circle.radius).sum();
        let speed = |circle: &Circle| circle.radius * f64::from(circle.frequency.abs());
        let mean_frequency = self.turning().map(speed).sum::<f64>() / radii.max(NEGLIGIBLE);
        let size = share::doublings(self.turning().count() as f64);
        share::measures([
            (Feature::Oscillation, 0.6 * size),
            (Feature::Colour, mean_frequency),
            (Feature::Detail, 3.0 * size),
        ])
    }

    pub(crate) fn facts(&self) -> Vec<Fact> {
        let miss = |(index, [x, y]): (usize, &[f64; 2])| {
            let tip = self.tip(index as f64 / SAMPLES as f64);
            libm::hypot(tip[0] - x, tip[1] - y)
        };
        let worst = self.samples.iter().enumerate().map(miss).fold(0.0, f64::max);
        let mut facts = vec![Fact::new("circles", self.circles.len())];
        for (label, circle) in ["largest", "second", "third"].into_iter().zip(&self.circles) {
            let Circle { frequency, radius, .. } = circle;
            facts.push(Fact::new(label, format!("radius {radius:.3}, frequency {frequency}")));
        }
        facts.push(Fact::new("worst miss", format!("{worst:.3}")));
        facts
    }
}
