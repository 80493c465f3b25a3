//! The motif, and the ways in which it is developed.

use arrayvec::ArrayVec;
use rorschach_core::{Draws, Stream};

use super::pitch::Scale;
use crate::identity::{Identity, Trait};

/// A note of a figure: its height in scale degrees, and the eighths until the next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Step {
    pub degree: i32,
    pub eighths: i64,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Figure(pub ArrayVec<Step, 16>);

const LONGEST_MOTIF_EIGHTHS: i64 = 15;

impl Figure {
    /// Four to seven notes that tend to climb and then fall, or a grown form's own line.
    pub fn motif(identity: &Identity, scale: Scale, seed: u64) -> Self {
        let mut draws = Draws::new(seed, Stream::Motif, 0);
        let span = (identity.get(Trait::MelodicRange) * 0.6 * scale.degrees() as f32 / 12.0).round()
            as i32;
        let drawn_count = draws.pick([4, 4, 5, 5, 6, 6, 7]);
        let traced = identity.contour.motif.and_then(|heights| traced(heights, span));
        let count = traced.as_ref().map_or(drawn_count, ArrayVec::len);
        let rhythm = rhythm(count, &mut draws);
        let degrees = traced.unwrap_or_else(|| arch(count, span, scale, &mut draws));
        Self(
            degrees
                .into_iter()
                .zip(rhythm)
                .map(|(degree, eighths)| Step { degree, eighths })
                .collect(),
        )
    }

    pub fn eighths(&self) -> i64 {
        self.0.iter().map(|step| step.eighths).sum()
    }

    pub fn last_degree(&self) -> i32 {
        self.0.last().map_or(0, |step| step.degree)
    }

    fn changed(&self, change: impl Fn(Step) -> Step) -> Self {
        Self(self.0.iter().copied().map(change).collect())
    }

    pub fn transposed(&self, degrees: i32) -> Self {
        self.changed(|step| Step { degree: step.degree + degrees, ..step })
    }

    /// Upside down, over the same heights.
    pub fn inverted(&self) -> Self {
        let (low, high) = self.bounds();
        self.changed(|step| Step { degree: low + high - step.degree, ..step })
    }

    pub fn stretched(&self) -> Self {
        self.changed(|step| Step { eighths: 2 * step.eighths, ..step })
    }

    pub fn head(&self, notes: usize) -> Self {
        Self(self.0.iter().copied().take(notes).collect())
    }

    /// This figure, then as much of the next as ends within `room` eighths.
    pub fn then(mut self, next: &Self, room: i64) -> Self {
        for &step in &next.0 {
            if self.eighths() + step.eighths > room || self.0.try_push(step).is_err() {
                break;
            }
        }
        self
    }

    pub fn bounds(&self) -> (i32, i32) {
        let degrees = || self.0.iter().map(|step| step.degree);
        (degrees().min().unwrap_or(0), degrees().max().unwrap_or(0))
    }
}

/// Mostly steps. A leap is followed by a step, and nothing wanders out of the span.
fn arch(count: usize, span: i32, scale: Scale, draws: &mut Draws) -> ArrayVec<i32, 7> {
    let peak = draws.whole(1, count as i32 - 2);
    let fourths = if scale.degrees() == 7 { 0.1 * span as f32 } else { 0.0 };
    let (mut degree, mut size) = (0_i32, 0);
    let next = |place: i32| {
        let this = degree;
        size = if size == 3 {
            1
        } else {
            1 + draws.weighted(&[1.5, 0.2 * span as f32, fourths]) as i32
        };
        let turns_aside = place > 0 && draws.chance(0.2);
        let step = if (place < peak) != turns_aside { size } else { -size };
        degree += if (-2..=span - 1).contains(&(degree + step)) { step } else { -step.signum() };
        this
    };
    (0..count as i32).map(next).collect()
}

/// A form's heights as degrees, with wide leaps narrowed. A flat line is no motif.
fn traced(heights: [u8; 7], span: i32) -> Option<ArrayVec<i32, 7>> {
    let (low, high) = (i32::from(*heights.iter().min()?), i32::from(*heights.iter().max()?));
    // A gentle form keeps a narrow line, but one that still moves.
    let span = (span * (high - low) / 200).clamp(2, span.max(2));
    let mut degrees = ArrayVec::<i32, 7>::new();
    let mut last = None;
    for height in heights {
        let level =
            (2 * (i32::from(height) - low) * span + high - low).checked_div(2 * (high - low))?;
        let step = level - last.replace(level).unwrap_or(level);
        degrees.push(degrees.last().map_or(0, |degree| degree + step.clamp(-2, 2)));
    }
    Some(degrees)
}

/// Long and short notes, never all alike, ending on a long one.
fn rhythm(count: usize, draws: &mut Draws) -> ArrayVec<i64, 7> {
    let mut eighths: ArrayVec<i64, 7> =
        (1..count).map(|_| 1 + draws.weighted(&[3.0, 4.0, 2.5, 1.5]) as i64).collect();
    if eighths.iter().all(|&length| length == eighths[0]) {
        eighths[draws.below(count - 1)] += 1;
    }
    eighths.push(4);
    while eighths.iter().sum::<i64>() > LONGEST_MOTIF_EIGHTHS {
        if let Some(longest) = eighths[..count - 1].iter_mut().max() {
            *longest -= 1;
        }
    }
    eighths
}
