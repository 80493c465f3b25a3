//! Chooses how many pixels a picture gets, so that a heavy shader stays fluid.

use std::time::Duration;

/// Shares of the full width and height. They are few, since a change restarts feedback buffers.
const SCALES: [f32; 10] = [1.0, 0.75, 0.56, 0.42, 0.32, 0.24, 0.16, 0.1, 0.06, 0.03];
/// The first frame is about this wide, in case the shader is heavy enough to reset the driver.
const FIRST_WIDTH: f32 = 96.0;
/// Beyond this, reading a picture back costs more than its sharpness is worth.
const MOST_PIXELS: f32 = 2560.0 * 1600.0;
/// Narrower than this, a picture gives up frames as well as pixels, or it would turn to mush.
const LEGIBLE_WIDTH: f32 = 720.0;
/// Frames in a row that are too slow before a settled picture is made coarser.
const PATIENCE: u32 = 5;

#[derive(Debug, Default)]
pub struct Governor {
    step: Option<usize>,
    full_width: f32,
    frames: u32,
    slow_frames: u32,
    /// The slowest frame since the last decision.
    slowest: Duration,
}

impl Governor {
    pub fn is_new(&self) -> bool {
        self.frames == 0
    }

    pub fn size(&mut self, full: [u32; 2]) -> [u32; 2] {
        let [width, height] = full.map(|side| side as f32);
        self.full_width = width;
        let first = || SCALES.iter().rposition(|scale| scale * width >= FIRST_WIDTH).unwrap_or(0);
        let scale = SCALES[*self.step.get_or_insert_with(first)];
        let scale = scale.min((MOST_PIXELS / (width * height)).sqrt());
        [width, height].map(|side| (side * scale).round().max(1.0) as u32)
    }

    /// A narrow picture may take longer than `budget`, but never longer than `limit`.
    pub fn observe(&mut self, took: Duration, budget: Duration, limit: Duration) {
        let Some(step) = self.step else { return };
        self.frames += 1;
        // A driver may finish compiling inside the first draw.
        if self.frames == 1 {
            return;
        }
        self.slowest = self.slowest.max(took);
        let allowed = |scale: f32| {
            budget.mul_f32((LEGIBLE_WIDTH / (scale * self.full_width)).max(1.0)).min(limit)
        };
        self.slow_frames = if took > allowed(SCALES[step]) { self.slow_frames + 1 } else { 0 };
        let fitting = |took: Duration| {
            let fits = |&scale: &f32| {
                took.mul_f32((scale / SCALES[step]).powi(2)) <= allowed(scale).mul_f32(0.8)
            };
            SCALES.iter().position(fits).unwrap_or(SCALES.len() - 1)
        };
        let is_settling = self.frames < 8;
        let next = if self.slow_frames >= PATIENCE || took > 3 * limit {
            fitting(took).min(step + 2)
        } else if is_settling || self.frames.is_multiple_of(20) {
            fitting(self.slowest).min(step)
        } else {
            return;
        };
        (self.step, self.slow_frames, self.slowest) = (Some(next), 0, Duration::ZERO);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const BUDGET: Duration = Duration::from_millis(30);

    fn run(governor: &mut Governor, nanos_a_pixel: u64, frames: usize) -> Vec<[u32; 2]> {
        let frame = |_| {
            let size = governor.size([1600, 900]);
            let took = Duration::from_nanos(u64::from(size[0] * size[1]) * nanos_a_pixel);
            governor.observe(took + Duration::from_millis(1), BUDGET, 8 * BUDGET);
            size
        };
        (0..frames).map(frame).collect()
    }

    #[test]
    fn a_light_shader_is_sharp_within_five_frames() {
        assert_eq!(run(&mut Governor::default(), 2, 5)[4], [1600, 900]);
    }

    #[test]
    fn a_heavy_shader_settles_on_a_legible_picture_at_over_12_frames_a_second() {
        let sizes = run(&mut Governor::default(), 400, 200);
        assert!(sizes.iter().all(|[width, height]| width * height * 400 < 80_000_000));
        assert!(sizes[10..].iter().all(|size| *size == sizes[10]));
        assert!(sizes[10][0] >= 350, "{:?} wastes the budget", sizes[10]);
    }

    #[test]
    fn it_follows_a_shader_that_turns_heavy_and_light_again() {
        let mut governor = Governor::default();
        run(&mut governor, 2, 30);
        assert!(run(&mut governor, 400, 20)[19][0] < 600);
        assert_eq!(run(&mut governor, 2, 60)[59], [1600, 900]);
    }
}
