//! The moment that each picture of a film shows.

use rorschach_core::Settings;
use rorschach_organism::Organism;
use rorschach_visual::Moment;
use rorschach_voice::{Analyser, End, TakePlan};

use super::encoding::SOUND_RATE;
use super::frame_rate::FrameRate;
use super::listener::{Listener, STEP_FRAMES};

const SETTLING_FRAMES: u64 = (Analyser::MEMORY_SECONDS * SOUND_RATE) as u64;
const DISSOLVE_SECONDS: f64 = 1.5;
/// The most that a loop's motion is hurried or slowed to last whole periods of its shader.
const LARGEST_STRETCH: f64 = 1.25;

pub struct Timeline {
    /// Pictures in the film.
    pub pictures: u64,
    /// A loop draws this many more, ahead of the first, for its end to dissolve into.
    pub opening: u64,
    fps: FrameRate,
    settings: Settings,
    listener: Listener,
    /// Where the first picture drawn lies, in the listener's frames and on its clock.
    first_frame: u64,
    first_time: f64,
    stretch: f64,
}

impl Timeline {
    /// `frames` is the length of the take that `plan` gives.
    pub fn new(organism: &Organism, plan: &TakePlan, frames: u64, fps: FrameRate) -> Self {
        let settings = organism.settings;
        let listen = |lead_in| Listener::new(organism.essence(), settings, *plan, lead_in);
        let pictures = fps.pictures_in(frames);
        let (mut listener, first_frame, opening, stretch) = if plan.end == End::Loop {
            let opening = ((DISSOLVE_SECONDS * fps.per_second()) as u64).min(pictures / 2);
            let early = fps.frame_of(opening);
            let first_frame = (SETTLING_FRAMES + early).next_multiple_of(frames) - early;
            let stretch =
                settings.period().map_or(1.0, |period| stretch(listen(0), frames, period.into()));
            (listen(0), first_frame, opening, stretch)
        } else {
            // In step with an analyser that had run from the start of the piece.
            let from = (plan.from_seconds * f64::from(SOUND_RATE)).round() as u64;
            let lead_in = from.min(SETTLING_FRAMES + from % STEP_FRAMES);
            (listen(lead_in), lead_in, 0, 1.0)
        };
        let first_time = listener.hear_until(first_frame);
        Self { pictures, opening, fps, settings, listener, first_frame, first_time, stretch }
    }

    /// The moment of a picture, counted from the first drawn. Ask in order.
    pub fn moment(&mut self, drawn: u64) -> Moment<'_> {
        let time = self.listener.hear_until(self.first_frame + self.fps.frame_of(drawn));
        let analyser = self.listener.analyser();
        Moment {
            spectrum: analyser.spectrum(),
            waveform: analyser.waveform(),
            // A window would drop steps of a feedback shader to keep up. A film has the time.
            max_steps: u32::MAX,
            ..Moment::new(
                (time - self.first_time) * self.stretch,
                analyser.levels(),
                &self.settings,
            )
        }
    }
}

/// What makes a lap last whole periods, so that a periodic shader meets itself and no dissolve shows.
fn stretch(mut listener: Listener, lap_frames: u64, period: f64) -> f64 {
    let start = listener.hear_until(SETTLING_FRAMES);
    let periods = (listener.hear_until(SETTLING_FRAMES + lap_frames) - start) / period;
    let stretch = periods.round() / periods;
    if (1.0 / LARGEST_STRETCH..=LARGEST_STRETCH).contains(&stretch) { stretch } else { 1.0 }
}
