/// A gain that moves between 0 and 1 over a span of frames.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fade {
    pub from: i64,
    pub frames: f32,
}

impl Fade {
    pub const NEVER: Self = Self { from: i64::MAX / 2, frames: 1.0 };
    pub const LONG_AGO: Self = Self { from: i64::MIN / 2, frames: 1.0 };

    pub fn progress(self, frame: i64) -> f32 {
        ((frame - self.from) as f32 / self.frames).clamp(0.0, 1.0)
    }

    /// With its mirror image it keeps the power of two unrelated sounds constant.
    pub fn rising(self, frame: i64) -> f32 {
        quarter_sine(self.progress(frame))
    }

    pub fn falling(self, frame: i64) -> f32 {
        quarter_sine(1.0 - self.progress(frame))
    }

    /// Level at first and again at the end, and quick between, like a damper.
    pub fn dying(self, frame: i64) -> f32 {
        let left = 1.0 - self.progress(frame);
        (left * left * (3.0 - 2.0 * left)).powi(2)
    }

    pub fn is_over(self, frame: i64) -> bool {
        frame >= self.from && (frame - self.from) as f32 >= self.frames
    }
}

fn quarter_sine(x: f32) -> f32 {
    x * (1.5625 - x * x * (0.625 - 0.0625 * x * x))
}
