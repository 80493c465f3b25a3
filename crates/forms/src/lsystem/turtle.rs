//! Reads a string as straight segments.

use kurbo::{Point, Vec2};

use super::grammar::Symbols;

/// One stroke of the turtle, in pixels from its start. As on a screen, y grows downwards.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Segment {
    pub from: Point,
    pub to: Point,
    /// Degrees anticlockwise from the right. The turtle sets off at 90.
    pub heading: f64,
    /// How many brackets the turtle was inside.
    pub depth: u32,
    /// How many steps lie between the root and `from`.
    pub from_root: u32,
}

/// All that a branch must remember.
#[derive(Clone, Copy, Default)]
struct Pose {
    place: Point,
    /// Counted rather than summed, so that a million turns do not drift.
    turns: i32,
    reversed: bool,
    from_root: u32,
}

#[derive(Clone, Debug)]
pub(super) struct Turtle {
    pub turn: f64,
    pub stride: f64,
    pub drawing: Symbols,
}

/// Forms use few headings, so their sines are remembered.
const REMEMBERED: usize = 256;

impl Turtle {
    /// Returns how deep the stack went.
    pub fn read(&self, string: &[u8], mut draw: impl FnMut(Segment)) -> u32 {
        let mut known = [(0, self.movement(0)); REMEMBERED];
        let mut step = |pose: &mut Pose| {
            let slot = &mut known[pose.turns as usize % REMEMBERED];
            if slot.0 != pose.turns {
                *slot = (pose.turns, self.movement(pose.turns));
            }
            pose.place += if pose.reversed { -slot.1 } else { slot.1 };
            pose.from_root += 1;
        };
        let (mut pose, mut stack, mut deepest) = (Pose::default(), Vec::new(), 0);
        for &symbol in string {
            match symbol {
                b'+' => pose.turns += 1,
                b'-' => pose.turns -= 1,
                b'[' => {
                    stack.push(pose);
                    deepest = deepest.max(stack.len() as u32);
                }
                b']' => pose = stack.pop().unwrap_or(pose),
                b'|' => pose.reversed = !pose.reversed,
                _ if self.drawing[usize::from(symbol)] => {
                    let Pose { place: from, from_root, .. } = pose;
                    step(&mut pose);
                    let heading = self.heading(pose.turns) + 180.0 * f64::from(pose.reversed);
                    let depth = stack.len() as u32;
                    draw(Segment { from, to: pose.place, heading, depth, from_root });
                }
                b'f' => step(&mut pose),
                _ => {}
            }
        }
        deepest
    }

    fn heading(&self, turns: i32) -> f64 {
        90.0 + f64::from(turns) * self.turn
    }

    /// Whole quarter turns are taken out first, so a straight stalk has an exact height.
    fn movement(&self, turns: i32) -> Vec2 {
        let quarters = (self.heading(turns) / 90.0).round();
        let (sin, cos) = libm::sincos((self.heading(turns) - 90.0 * quarters).to_radians());
        let (right, up) = match quarters as i64 & 3 {
            0 => (cos, sin),
            1 => (-sin, cos),
            2 => (-cos, -sin),
            _ => (sin, -cos),
        };
        Vec2::new(right, -up) * self.stride
    }
}
