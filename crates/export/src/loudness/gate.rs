//! Integrated loudness. `ebur128`'s own gating would sum every sample four times, once for each
//! block that holds it.

use super::weighting::Weighting;

const STEPS_A_SECOND: u32 = 10;
/// Makes a 997 Hz tone read its own level, which the weighting lifts.
const OFFSET_DB: f64 = -0.691;
const ABSOLUTE_GATE_LUFS: f64 = -70.0;
const RELATIVE_GATE_LU: f64 = -10.0;
const BINS_A_UNIT: f64 = 50.0;
const BINS: usize = 80 * BINS_A_UNIT as usize;

pub(super) struct Gate {
    weighting: Weighting,
    step_frames: usize,
    frames_into_step: usize,
    step_energy: f64,
    /// The power of the last steps, up to the four of a block.
    steps: Vec<f64>,
    /// The count and the summed power of the blocks at each loudness.
    histogram: Vec<(u32, f64)>,
}

impl Gate {
    pub(super) fn new(rate: u32) -> Self {
        Self {
            weighting: Weighting::new(rate),
            step_frames: (rate / STEPS_A_SECOND) as usize,
            frames_into_step: 0,
            step_energy: 0.0,
            steps: Vec::new(),
            histogram: vec![(0, 0.0); BINS],
        }
    }

    pub(super) fn feed(&mut self, mut channels: [&[f32]; 2]) {
        while !channels[0].is_empty() {
            let frames = channels[0].len().min(self.step_frames - self.frames_into_step);
            self.step_energy += self.weighting.energy(channels.map(|it| &it[..frames]));
            channels = channels.map(|it| &it[frames..]);
            self.frames_into_step = (self.frames_into_step + frames) % self.step_frames;
            if self.frames_into_step == 0 {
                self.close_step();
            }
        }
    }

    fn close_step(&mut self) {
        self.steps.push(std::mem::take(&mut self.step_energy) / self.step_frames as f64);
        if self.steps.len() == 4 {
            let power = self.steps.iter().sum::<f64>() / 4.0;
            self.steps.remove(0);
            if loudness(power) >= ABSOLUTE_GATE_LUFS {
                let (count, sum) = &mut self.histogram[bin(loudness(power))];
                (*count, *sum) = (*count + 1, *sum + power);
            }
        }
    }

    pub(super) fn lufs(&self) -> Option<f64> {
        let mean_above = |gate_lufs| {
            let add = |all: (u32, f64), bin: &(u32, f64)| (all.0 + bin.0, all.1 + bin.1);
            let (count, sum) = self.histogram[bin(gate_lufs)..].iter().fold((0, 0.0), add);
            (count > 0).then(|| loudness(sum / f64::from(count)))
        };
        mean_above(mean_above(ABSOLUTE_GATE_LUFS)? + RELATIVE_GATE_LU)
    }
}

fn loudness(power: f64) -> f64 {
    10.0 * power.log10() + OFFSET_DB
}

fn bin(lufs: f64) -> usize {
    (((lufs - ABSOLUTE_GATE_LUFS) * BINS_A_UNIT) as usize).min(BINS - 1)
}
