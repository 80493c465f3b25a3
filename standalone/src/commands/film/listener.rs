//! Hears a take as the live window would: its levels, and the shader time that they push along.

use std::collections::VecDeque;

use rorschach_core::{Band, Essence, Settings};
use rorschach_visual::ShaderClock;
use rorschach_voice::{Analyser, End, Length, Take, TakePlan};

use super::encoding::SOUND_RATE;

/// The clock moves with each step of the analyser, so every frame rate shows the same motion.
pub const STEP_FRAMES: u64 = SOUND_RATE as u64 / 60;

pub struct Listener {
    essence: Essence,
    settings: Settings,
    plan: TakePlan,
    take: Take,
    is_leading_in: bool,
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
        let mix = match self.take.next_chunk() {
            Some(chunk) => chunk.mix,
            None if self.is_leading_in || self.plan.end == End::Loop => {
                self.is_leading_in = false;
                self.take = Take::new(&self.essence, &self.settings, &self.plan);
                return;
            }
            None => [&[0.0; STEP_FRAMES as usize][..]; 2],
        };
        self.waiting.iter_mut().zip(mix).for_each(|(waiting, side)| waiting.extend(side));
    }
}
