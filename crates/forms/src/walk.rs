//! The noise walk: smooth noise steers a heading, one unit step at a time.

use std::f64::consts::{FRAC_PI_2, TAU};
use std::ops::RangeInclusive;

use kurbo::{Point, Rect, Vec2};
use rorschach_core::{Contour, Draws, Feature, Measures, Stream};
use serde::{Deserialize, Serialize};

use crate::error::within;
use crate::{Count, Fact, FormError, share};

/// Perlin noise at the fraction `across` of the way between two gradients.
pub fn noise_between(left: f64, right: f64, across: f64) -> f64 {
    let fade = across * across * across * (across * (6.0 * across - 15.0) + 10.0);
    let (from_left, from_right) = (left * across, right * (across - 1.0));
    2.0 * (from_left + fade * (from_right - from_left))
}

/// One-dimensional Perlin noise from -1 to 1, for positions from 0 up.
pub fn noise(seed: u64, position: f64) -> f64 {
    let gradient = |at: u64| f64::from(Draws::new(seed, Stream::Growth, at).between(-1.0, 1.0));
    let left = position as u64;
    noise_between(gradient(left), gradient(left + 1), position - left as f64)
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Walk {
    pub steps: u32,
    /// How hard the noise steers.
    pub amplitude: f64,
    /// How far one step moves through the noise.
    pub frequency: f64,
}

impl Default for Walk {
    fn default() -> Self {
        Self { steps: 700, amplitude: 0.4, frequency: 0.012 }
    }
}

impl Walk {
    pub const STEPS: RangeInclusive<u32> = 1..=2_000_000;
    pub const AMPLITUDE: RangeInclusive<f64> = -100.0..=100.0;
    pub const FREQUENCY: RangeInclusive<f64> = 0.0..=100.0;

    /// The radians by which one value of the noise turns the walk.
    pub fn turn(&self, noise: f64) -> f64 {
        0.4 * self.amplitude * noise
    }

    pub fn grow(&self, seed: u64) -> Result<Trail, FormError> {
        within("steps", self.steps, Self::STEPS)?;
        within("amplitude", self.amplitude, Self::AMPLITUDE)?;
        within("frequency", self.frequency, Self::FREQUENCY)?;
        let (mut place, mut heading) = (Point::ORIGIN, -FRAC_PI_2);
        let points = vec![place];
        let mut trail =
            Trail { walk: *self, points, bounds: Rect::ZERO, bends: [0.0; 7], turning: 0.0 };
        for step in 0..self.steps {
            let turn = self.turn(noise(seed, f64::from(step) * self.frequency));
            heading += turn;
            let (sin, cos) = libm::sincos(heading);
            place += Vec2::new(cos, sin);
            trail.points.push(place);
            trail.bounds = trail.bounds.union_pt(place);
            trail.bends[(7 * step / self.steps) as usize] += turn;
            trail.turning += turn.abs();
        }
        Ok(trail)
    }
}

#[derive(Clone, Debug)]
pub struct Trail {
    walk: Walk,
    /// From the start, at the origin. As on a screen, y grows downwards.
    pub points: Vec<Point>,
    pub bounds: Rect,
    /// How far each seventh of the walk turns, in radians clockwise.
    bends: [f64; 7],
    /// All turns together, whichever way they go.
    turning: f64,
}

impl Trail {
    /// The melody rises where the walk curls anticlockwise.
    pub(crate) fn contour(&self) -> Contour {
        // Squashed, so that one tight spiral does not flatten the other six notes.
        let heights = self.bends.map(|bend| -libm::atan(bend / TAU));
        Contour { motif: Some(share::motif(heights, 2.5)), ..Contour::default() }
    }

    pub(crate) fn measures(&self) -> Measures {
        let steps = f64::from(self.walk.steps);
        let waves = share::doublings(steps * self.walk.frequency);
        let extent = self.bounds.width().max(self.bounds.height());
        share::measures([
            (Feature::Iterations, (0.2 * share::doublings(steps)).round()),
            (Feature::Oscillation, 0.6 * share::doublings(self.turning / TAU)),
            (Feature::Softness, 3.0 / (1.0 + 30.0 * self.walk.frequency)),
            (Feature::Space, 6.0 * extent / steps),
            (Feature::Detail, 4.0 * waves),
        ])
    }

    pub(crate) fn facts(&self) -> Vec<Fact> {
        let size = format!("{:.1} by {:.1} steps", self.bounds.width(), self.bounds.height());
        vec![
            Fact::new("points", Count::from(self.points.len())),
            Fact::new("turning", format!("{:.1} full turns in all", self.turning / TAU)),
            Fact::new("size", size),
        ]
    }
}
