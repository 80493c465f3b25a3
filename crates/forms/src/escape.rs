//! Julia and Mandelbrot sets: square, add c, and see who leaves.

use std::ops::RangeInclusive;

use rorschach_core::{Contour, Feature, Measures};
use serde::{Deserialize, Serialize};

use crate::error::within;
use crate::{Fact, FormError, share};

/// The real and imaginary parts of a number.
pub type Complex = [f64; 2];

pub(crate) fn square_and_add([re, im]: Complex, c: Complex) -> Complex {
    [re * re - im * im + c[0], 2.0 * re * im + c[1]]
}

pub(crate) fn squared_size([re, im]: Complex) -> f64 {
    re * re + im * im
}

/// Which part of the plane is shown, and whose orbit is followed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct View {
    pub centre: Complex,
    pub zoom: f64,
    pub iterations: u32,
    /// Left out, it is the centre.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub orbit: Option<Complex>,
}

impl View {
    pub const COORDINATE: RangeInclusive<f64> = -100.0..=100.0;
    /// A shader's floats run out of digits beyond this.
    pub const ZOOM: RangeInclusive<f64> = 0.1..=10_000.0;
    pub const ITERATIONS: RangeInclusive<u32> = 0..=10_000;

    /// The point of the plane at a pixel, counted from the top left of a picture of this size.
    pub fn point_at(&self, [x, y]: [f64; 2], [width, height]: [f64; 2]) -> Complex {
        let scale = 2.0 * self.radius() / height.min(width * 0.75);
        [self.centre[0] + (x - width / 2.0) * scale, self.centre[1] - (y - height / 2.0) * scale]
    }

    /// Half the height of the plane that is shown.
    pub(crate) fn radius(&self) -> f64 {
        1.25 / self.zoom
    }
}

/// One c, and every starting point.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Julia {
    pub c: Complex,
    pub view: View,
}

/// Every c, starting from zero.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mandelbrot {
    pub view: View,
}

const WHOLE: View = View { centre: [0.0, 0.0], zoom: 1.0, iterations: 200, orbit: None };

impl Default for Julia {
    fn default() -> Self {
        Self { c: [-0.8, 0.156], view: WHOLE }
    }
}

impl Default for Mandelbrot {
    fn default() -> Self {
        Self { view: View { centre: [-0.7, 0.0], ..WHOLE } }
    }
}

impl Julia {
    /// Within this, a point that is more than 2 from the origin never comes back.
    pub const C: RangeInclusive<f64> = -2.0..=2.0;

    pub fn grow(&self) -> Result<EscapeSet, FormError> {
        self.c.into_iter().try_for_each(|part| within("each part of c", part, Self::C))?;
        EscapeSet::new(Some(self.c), self.view)
    }
}

impl Mandelbrot {
    pub fn grow(&self) -> Result<EscapeSet, FormError> {
        EscapeSet::new(None, self.view)
    }
}

#[derive(Clone, Debug)]
pub struct EscapeSet {
    /// A Julia set's constant. In the Mandelbrot set each point is its own.
    pub c: Option<Complex>,
    pub view: View,
    /// From the start, for every iteration or until the numbers are too large to hold.
    pub orbit: Vec<Complex>,
    /// The first step of the orbit that is more than 2 from the origin.
    pub escapes_at: Option<usize>,
}

impl EscapeSet {
    fn new(c: Option<Complex>, view: View) -> Result<Self, FormError> {
        within("zoom", view.zoom, View::ZOOM)?;
        within("iterations", view.iterations, View::ITERATIONS)?;
        let followed = view.orbit.unwrap_or(view.centre);
        for (setting, point) in
            [("each part of centre", view.centre), ("each part of orbit", followed)]
        {
            point.into_iter().try_for_each(|part| within(setting, part, View::COORDINATE))?;
        }
        let mut set = Self { c, view, orbit: Vec::new(), escapes_at: None };
        let (start, c) = set.start_and_constant(followed);
        set.orbit = std::iter::successors(Some(start), |&z| Some(square_and_add(z, c)))
            .take(view.iterations as usize + 1)
            .take_while(|z| z.iter().all(|part| part.is_finite()))
            .collect();
        set.escapes_at = set.orbit.iter().position(|&z| squared_size(z) > 4.0);
        Ok(set)
    }

    /// The two roles that a point of the plane can play.
    pub(crate) fn start_and_constant(&self, point: Complex) -> (Complex, Complex) {
        self.c.map_or(([0.0, 0.0], point), |c| (point, c))
    }

    /// The orbit up to and including the step that escapes.
    pub(crate) fn orbit_in_sight(&self) -> &[Complex] {
        &self.orbit[..self.escapes_at.map_or(self.orbit.len(), |step| step + 1)]
    }

    /// Seven steps of the orbit, crowded at its start, since many orbits soon settle.
    pub(crate) fn contour(&self) -> Contour {
        let orbit = self.orbit_in_sight();
        let spare = orbit.len().saturating_sub(8);
        let heights = std::array::from_fn(|note| {
            let [re, im] = orbit[(1 + note + spare * note.pow(4) / 6usize.pow(4)) % orbit.len()];
            libm::atan(re + im)
        });
        Contour { motif: Some(share::motif(heights, 2.0)), ..Contour::default() }
    }

    /// The shader's own loop already counts the iterations.
    pub(crate) fn measures(&self) -> Measures {
        let orbit = self.orbit_in_sight();
        let hop = |pair: &[Complex]| libm::hypot(pair[1][0] - pair[0][0], pair[1][1] - pair[0][1]);
        let restlessness = orbit.windows(2).map(hop).sum::<f64>() / orbit.len() as f64;
        let magnification = share::doublings(self.view.zoom);
        share::measures([
            (Feature::Oscillation, 2.0 * restlessness.min(2.0)),
            (Feature::Tiling, 0.15 * magnification),
            (Feature::Detail, 3.0 * magnification + share::doublings(orbit.len() as f64)),
        ])
    }

    pub(crate) fn facts(&self) -> Vec<Fact> {
        let written = |[re, im]: Complex| format!("{re:.4} {im:+.4}i");
        let fate = match self.escapes_at {
            Some(step) => format!("escapes at step {step}"),
            None => format!("still near after {} steps", self.view.iterations),
        };
        vec![
            Fact::new("orbit of", written(self.view.orbit.unwrap_or(self.view.centre))),
            Fact::new("its fate", fate),
            Fact::new("view", format!("{:.4} high", 2.0 * self.view.radius())),
        ]
    }
}
