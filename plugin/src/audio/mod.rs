//! The audio thread. Only [`Player::new`] and [`Player::activate`] may allocate.

mod midi_in;
mod midi_out;
mod outputs;
mod timeline;

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use nice_plug::prelude::*;
use rorschach_editor::Link;
use rorschach_voice::Engine;
use triple_buffer::Output;

use self::midi_in::MidiIn;
use self::midi_out::MidiOut;
use self::outputs::Outputs;
use self::timeline::Timeline;
use crate::project::{Cue, Project};

pub struct Player {
    project: Arc<Project>,
    /// `None` before activation, and at a sample rate that the engine does not take.
    engine: Option<Engine>,
    rate: u32,
    cues: Output<Cue>,
    /// A reset waits for the next block, which brings the state and parameters to start from.
    /// Otherwise a render would begin with a glide from wherever the last one ended.
    is_reset_due: bool,
    midi_in: MidiIn,
    midi_out: MidiOut,
    outputs: Outputs,
    timeline: Timeline,
}

impl Player {
    pub fn new(project: Arc<Project>, cues: Output<Cue>, link: Arc<Link>) -> Self {
        Self {
            project,
            engine: None,
            rate: 0,
            cues,
            is_reset_due: true,
            midi_in: MidiIn::new(),
            midi_out: MidiOut::default(),
            outputs: Outputs::new(link),
            timeline: Timeline::default(),
        }
    }

    pub fn activate(&mut self, rate: u32) {
        self.reset();
        if rate == self.rate {
            return;
        }
        self.rate = rate;
        let organism = self.project.organism();
        let is_playable = Engine::RATES.contains(&rate);
        self.engine =
            is_playable.then(|| Engine::new(rate, &organism.essence(), &organism.settings));
        if !is_playable {
            let (lowest, highest) = Engine::RATES.into_inner();
            self.project.warn(format!(
                "Nothing plays at {rate} Hz. Set the host's sample rate to {lowest} to {highest} Hz."
            ));
        }
    }

    pub fn reset(&mut self) {
        self.is_reset_due = true;
    }

    pub fn play<P: Plugin>(
        &mut self,
        main: &mut Buffer,
        aux: &mut [Buffer],
        context: &mut impl ProcessContext<P>,
    ) {
        self.follow_project();
        self.midi_out.send_owed(context);
        let Some(engine) = &mut self.engine else {
            return main.as_slice().iter_mut().for_each(|channel| channel.fill(0.0));
        };

        let frames = main.samples();
        let block = &*main.as_slice()[0];
        let (start, mut seam) =
            self.timeline.read(context.transport(), context.plugin_api(), block);
        engine.set_host(start);

        let mut event = context.next_event();
        let mut frame = 0;
        while frame < frames {
            // An event past the block's end still counts: it may be a note-off.
            let frame_of = |event: &PluginNoteEvent<P>| (event.timing() as usize).min(frames - 1);
            while let Some(due) = event.take_if(|event| frame_of(event) <= frame) {
                self.midi_in.receive(&due, engine);
                event = context.next_event();
            }
            if let Some(seam) = seam.take_if(|seam| seam.frame <= frame) {
                engine.set_host(seam.time);
            }
            let stops = [event.as_ref().map(frame_of), seam.map(|seam| seam.frame)];
            let end =
                stops.into_iter().flatten().fold(frames.min(frame + outputs::SPAN), usize::min);
            self.outputs.render(engine, self.rate, main, aux, frame..end);
            self.midi_out.send(engine.midi(), frame as u32, context);
            frame = end;
        }
        if engine.is_playing() {
            self.project.was_heard.store(true, Relaxed);
        }
    }

    /// Hands the engine whatever changed since the last block.
    fn follow_project(&mut self) {
        let is_cued = self.cues.update();
        let has_moved = self.project.knobs.take_moved();
        let cue = self.cues.output_buffer();
        let is_reset = std::mem::take(&mut self.is_reset_due);
        if is_reset {
            self.midi_in.reset();
            self.timeline.restart();
            self.midi_out.owe_all();
        }
        let Some(engine) = &mut self.engine else { return };
        let settings = || cue.lent.unwrap_or_else(|| self.project.knobs.modulated());
        if is_cued || is_reset {
            engine.set_organism(&cue.essence, &settings());
            engine.set_sound(!cue.is_muted);
        } else if has_moved {
            engine.set_settings(&settings());
        }
        if is_reset {
            engine.reset();
        }
    }
}
