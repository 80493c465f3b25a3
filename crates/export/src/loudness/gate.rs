//! Integrated loudness. `ebur128` weights the sound; its own gating would sum every sample four
//! times, once for each block that holds it, and cost as much again as the filter.

use ebur128::{EbuR128, Mode};

use super::STEREO;

const STEP_MILLISECONDS: u32 = 100;
const ABSOLUTE_GATE_LUFS: f64 = -70.0;
const RELATIVE_GATE_LU: f64 = -10.0;
const BINS_A_UNIT: f64 = 50.0;
const BINS: usize = 80 * BINS_A_UNIT as usize;

pub(super) struct Gate {
    weighting: EbuR128,
    step_frames: usize,
    frames_into_step: usize,
    /// The power of the last steps, up to the four of a block.
    steps: Vec<f64>,
    /// The count and the summed power of the blocks at each loudness.
    histogram: Vec<(u32, f64)>,
}

impl Gate {
    pub(super) fn new(rate: u32) -> Self {
        Self {
            weighting: EbuR128::new(2, rate, Mode::M).expect(STEREO),
            step_frames: (rate * STEP_MILLISECONDS / 1000) as usize,
            frames_into_step: 0,
            steps: Vec::new(),
            histogram: vec![(0, 0.0); BINS],
        }
    }

    pub(super) fn feed(&mut self, mut channels: [&[f32]; 2]) {
        while !channels[0].is_empty() {
            let frames = channels[0].len().min(self.step_frames - self.frames_into_step);
            self.weighting.add_frames_planar_f32(&channels.map(|it| &it[..frames])).expect(STEREO);
            channels = channels.map(|it| &it[frames..]);
            self.frames_into_step = (self.frames_into_step + frames) % self.step_frames;
            if self.frames_into_step == 0 {
                self.close_step();
            }
        }
    }

    fn close_step(&mut self) {
        let lufs = self.weighting.loudness_window(STEP_MILLISECONDS).expect(STEREO);
        self.steps.push(10_f64.powf(lufs / 10.0));
        if self.steps.len() == 4 {
            let power = self.steps.iter().sum::<f64>() / 4.0;
            self.steps.remove(0);
            if decibels(power) >= ABSOLUTE_GATE_LUFS {
                let (count, sum) = &mut self.histogram[bin(decibels(power))];
                (*count, *sum) = (*count + 1, *sum + power);
            }
        }
    }

    pub(super) fn lufs(&self) -> Option<f64> {
        let mean_above = |gate_lufs| {
            let add = |all: (u32, f64), bin: &(u32, f64)| (all.0 + bin.0, all.1 + bin.1);
            let (count, sum) = self.histogram[bin(gate_lufs)..].iter().fold((0, 0.0), add);
            (count > 0).then(|| decibels(sum / f64::from(count)))
        };
        mean_above(mean_above(ABSOLUTE_GATE_LUFS)? + RELATIVE_GATE_LU)
    }
}

fn decibels(power: f64) -> f64 {
    10.0 * power.log10()
}

fn bin(lufs: f64) -> usize {
    (((lufs - ABSOLUTE_GATE_LUFS) * BINS_A_UNIT) as usize).min(BINS - 1)
}
