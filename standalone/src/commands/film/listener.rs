//! Hears a take as the live window would: its levels, and the shader time that they push along.

use std::collections::VecDeque;

use rorschach_core::{Band, Essence, Settings};
use rorschach_visual::ShaderClock;
use rorschach_voice::{Analyser, End, Length, Take, TakePlan};

use super::encoding::SOUND_RATE;

/// The clock moves with each step of the analyser, so every frame rate shows the same motion.
pub const STEP_FRAMES: u64 = SOUND_RATE as u64 / 60;
/// A short loop goes round many times, and each new take of it would pay for a pre-roll.
const LONGEST_KEPT_LAP: u64 = 30 * SOUND_RATE as u64;

pub struct Listener {
    essence: Essence,
    settings: Settings,
    plan: TakePlan,
    take: Take,
    is_leading_in: bool,
    lap: [Vec<f32>; 2],
    waiting: [VecDeque<f32>; 2],
    heard: u64,
    analyser: Analyser,
    clock: ShaderClock,
}

impl Listener {
    /// It hears `lead_in` frames of what comes before the take, then the take. A loop goes round
    /// for as long as it is listened to; any other take is followed by silence.
    pub fn new(essence: Essence, settings: Settings, plan: TakePlan, lead_in: u64) -> Self {
        let seconds = lead_in as f64 / f64::from(SOUND_RATE);
        let (from_seconds, length) = (plan.from_seconds - seconds, Length::Seconds(seconds));
        let before = TakePlan { from_seconds, length, end: End::Cut, ..plan };
        Self {
            take: Take::new(&essence, &settings, if lead_in > 0 { &before } else { &plan }),
            is_leading_in: lead_in > 0,
            essence,
            settings,
            plan,
            lap: Default::default(),
            waiting: Default::default(),
            heard: 0,
            analyser: Analyser::new(SOUND_RATE),
            clock: ShaderClock::default(),
        }
    }

    /// Listens on up to a frame of sound, and gives the shader's time there.
    pub fn hear_until(&mut self, frame: u64) -> f64 {
        while self.heard < frame {
            let count = (frame - self.heard).min(STEP_FRAMES - self.heard % STEP_FRAMES);
            let level = self.analyser.levels().get(Band::Level);
            self.clock.advance(count as f64 / f64::from(SOUND_RATE), level);
            while self.waiting[0].len() < count as usize {
                self.render();
            }
            let [left, right] =
                self.waiting.each_mut().map(|side| Vec::from_iter(side.drain(..count as usize)));
            self.analyser.feed(&left, &right);
            self.heard += count;
        }
        self.clock.time()
    }

    pub fn analyser(&self) -> &Analyser {
        &self.analyser
    }

    fn render(&mut self) {
        let is_looped = self.plan.end == End::Loop;
        let keeps_lap = is_looped && self.take.frames() <= LONGEST_KEPT_LAP;
        let mix = match self.take.next_chunk() {
            Some(chunk) => {
                if keeps_lap {
                    self.lap.iter_mut().zip(chunk.mix).for_each(|(lap, side)| lap.extend(side));
                }
                chunk.mix
            }
            None if keeps_lap => self.lap.each_ref().map(Vec::as_slice),
            None if is_looped || self.is_leading_in => {
                self.is_leading_in = false;
                self.take = Take::new(&self.essence, &self.settings, &self.plan);
                return;
            }
            None => [&[0.0; STEP_FRAMES as usize][..]; 2],
        };
        self.waiting.iter_mut().zip(mix).for_each(|(waiting, side)| waiting.extend(side));
    }
}
