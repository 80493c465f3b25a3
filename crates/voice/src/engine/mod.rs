//! The engine: one code path from an organism to samples, for plugin, app and bounce.

mod clock;
mod conductor;
mod drum;
mod dynamics;
mod echo;
mod fade;
mod filter;
mod glide;
mod graph;
mod lanes;
mod midi;
mod mixer;
mod partials;
mod performance;
mod room;
mod stage;
mod transport;
mod voice;
mod voices;

use std::ops::RangeInclusive;

use conductor::Conductor;
pub(crate) use echo::LONGEST_SECONDS as LONGEST_ECHO_SECONDS;
use glide::Glide;
use graph::{GLIDE_SECONDS, Graph};
use lanes::{QUANTUM, SILENCE};
pub use midi::MidiEvent;
use performance::Macros;
pub use room::Room;
use rorschach_core::{Essence, Layer, Setting, Settings, Stem};
use stage::Stage;
use transport::FURTHEST_BEATS;
pub use transport::HostTime;
use voices::Layers;

use crate::identity::Trait;
use crate::score::{Note, Pitches, Score};

/// Plays organisms. Only [`Engine::new`] allocates: every other method is safe in an audio callback.
///
/// What is set takes effect at the next frame rendered, and is heard [`Engine::LATENCY`] frames later.
pub struct Engine {
    conductor: Conductor,
    stage: Box<Stage>,
    layers: Box<Layers>,
    graph: Box<Graph>,
    /// Brightness and Motion, once they have been read.
    macros: Option<[Glide; 2]>,
    /// Frames since it woke. A silent engine sleeps, and wakes as if it were new.
    frame: i64,
    is_awake: bool,
    glide_pace: f32,
    rate: f64,
}

impl Engine {
    /// A quantum to collect what happens in it, and another for the limiter to look ahead.
    pub const LATENCY: usize = 2 * QUANTUM;
    pub const RATES: RangeInclusive<u32> = 8_000..=384_000;

    /// It plays from the start on its own clock, until [`Self::set_host`] gives it a timeline.
    /// A rate outside [`Self::RATES`] is taken as the nearest inside.
    pub fn new(rate: u32, essence: &Essence, settings: &Settings) -> Self {
        Self::playing(rate, essence, settings, Score::new(essence, settings))
    }

    pub(crate) fn playing(rate: u32, essence: &Essence, settings: &Settings, score: Score) -> Self {
        let rate = rate.clamp(*Self::RATES.start(), *Self::RATES.end());
        let conductor = Conductor::new(essence, settings, rate.into());
        let mut graph = Box::new(Graph::new(rate));
        graph.set(settings);
        Self {
            stage: Box::new(Stage::new(conductor.performance(score, 0.0, None, 0), rate as f32)),
            conductor,
            layers: Box::new(Layers { sound: [SILENCE; 6], active: [false; 6] }),
            graph,
            macros: None,
            frame: 0,
            is_awake: false,
            glide_pace: Glide::pace(GLIDE_SECONDS, rate as f32),
            rate: rate.into(),
        }
    }

    /// Crossfades to another organism at once. The one already voiced changes nothing.
    pub fn set_organism(&mut self, essence: &Essence, settings: &Settings) {
        self.set_settings(settings);
        if *essence != self.conductor.essence {
            self.conductor.essence = *essence;
            (self.conductor.is_stale, self.conductor.is_urgent) = (true, true);
        }
    }

    /// Each setting glides or crossfades. Changes during a crossfade wait for it, and the latest wins.
    pub fn set_settings(&mut self, settings: &Settings) {
        if *settings != self.conductor.settings {
            (self.conductor.settings, self.conductor.is_stale) = (*settings, true);
            self.graph.set(settings);
        }
    }

    /// Call it before each block that has a timeline.
    pub fn set_host(&mut self, host: HostTime) {
        self.conductor.transport.set_host(host);
    }

    pub fn key_down(&mut self, key: u8) {
        self.conductor.keys = self.conductor.keys.with(key.into());
    }

    pub fn key_up(&mut self, key: u8) {
        self.conductor.keys = self.conductor.keys.without(key.into());
    }

    pub fn release_keys(&mut self) {
        self.conductor.keys = Pitches::default();
    }

    /// Off pauses the piece and lets its tail ring out.
    pub fn set_sound(&mut self, on: bool) {
        self.conductor.transport.sound = on;
    }

    /// Moves the piece's own clock. It has no effect while a host's timeline is followed.
    pub fn seek(&mut self, beats: f64) {
        self.conductor.seek = Some(beats).filter(|beats| beats.abs() < FURTHEST_BEATS);
    }

    /// Makes a jump start held notes afresh, so that every pass of a loop is the same.
    pub(crate) fn forget_held_at_jumps(&mut self) {
        self.stage.forgets_held = true;
    }

    /// Plays one note of the voiced identity's instruments, now, whether or not the piece is playing.
    /// Says whether the budget of voices had room for it.
    pub fn strike(&mut self, note: Note) -> bool {
        self.is_awake = true;
        self.conductor.conduct(&mut self.stage, self.frame);
        self.stage.schedule(self.frame);
        note.velocity > 0.0 && self.stage.strike(Note { velocity: note.velocity.min(1.0), ..note })
    }

    /// Drops every sound, key and tail. What follows is what a new engine would play.
    pub fn reset(&mut self) {
        let Conductor { essence, settings, transport, .. } = self.conductor;
        self.conductor = Conductor::new(&essence, &settings, self.rate);
        self.conductor.transport.sound = transport.sound;
        self.sleep();
        self.stage.follow_keys(Pitches::default());
    }

    fn sleep(&mut self) {
        (self.frame, self.is_awake, self.macros) = (0, false, None);
        self.stage.clear(0);
        self.graph.clear();
    }

    pub fn render(&mut self, left: &mut [f32], right: &mut [f32]) {
        self.fill(&mut [left, right], &mut []);
    }

    /// Also renders the six layers, the echo and the reverb, which sum to the mix.
    pub fn render_stems(
        &mut self,
        mut mix: [&mut [f32]; 2],
        stems: &mut [[&mut [f32]; 2]; Stem::COUNT],
    ) {
        self.fill(&mut mix, stems);
    }

    fn fill(&mut self, mix: &mut [&mut [f32]; 2], stems: &mut [[&mut [f32]; 2]]) {
        let frames = mix[0].len().min(mix[1].len());
        self.stage.midi.events.clear();
        if frames == 0 {
            return;
        }
        self.is_awake |= self.conductor.wants_sound();
        self.conductor.conduct(&mut self.stage, self.frame);
        // The frames that are leaving now were lived this long ago.
        let heard_from = self.frame - Self::LATENCY as i64;
        let mut done = 0;
        while done < frames {
            let offset = self.frame as usize % QUANTUM;
            let count = (QUANTUM - offset).min(frames - done);
            let [finished_mix, finished_stems @ ..] = &self.graph.output;
            copy(finished_mix, offset, mix, done..done + count);
            for (finished, stem) in finished_stems.iter().zip(stems.iter_mut()) {
                copy(finished, offset, stem, done..done + count);
            }
            done += count;
            self.conductor.transport.elapsed += count as u64;
            self.stage.midi.deliver(heard_from, heard_from + done as i64);
            if self.is_awake {
                self.frame += count as i64;
                if offset + count == QUANTUM {
                    self.finish_quantum(!stems.is_empty());
                }
            }
        }
    }

    fn finish_quantum(&mut self, with_stems: bool) {
        let targets = [Setting::Brightness, Setting::Motion]
            .map(|setting| self.conductor.settings.get(setting));
        let glides = self.macros.get_or_insert(targets.map(Glide));
        let [brightness, motion] =
            [0, 1].map(|index| glides[index].towards(targets[index], self.glide_pace)[1]);
        self.stage.render(self.frame, Macros { brightness, motion }, &mut self.layers);

        // The sends cross over as the identities do.
        let (mut sends, mut presence) = ([0.0; 2], 0.0);
        for performance in self.stage.performances() {
            let weight = performance.presence() + 1e-6;
            sends[0] += weight * performance.identity().get(Trait::EchoSend);
            sends[1] += weight * performance.identity().get(Trait::ReverbSend);
            presence += weight;
        }
        let (voiced, began) = (self.stage.voiced(), self.frame - QUANTUM as i64);
        self.graph.echo.time(voiced.identity().echo_beats, voiced.clock.tempo, began);
        self.graph.run(began, &mut self.layers, sends.map(|send| send / presence), with_stems);

        self.conductor.revoice(&mut self.stage, self.frame);
        let is_at_rest = !self.stage.is_playing
            && !self.layers.active.contains(&true)
            && self.stage.midi.is_idle();
        if is_at_rest && self.graph.is_silent() {
            self.sleep();
        }
    }

    /// The notes of the block last rendered, a channel to a layer.
    pub fn midi(&self) -> &[MidiEvent] {
        &self.stage.midi.events
    }

    /// Each stem's peak since the last call.
    pub fn take_peaks(&mut self) -> [f32; Stem::COUNT] {
        self.graph.take_peaks()
    }

    /// The position, in beats from the Start bar.
    pub fn beats(&self) -> f64 {
        self.conductor.beats(&self.stage, self.frame)
    }

    pub fn tempo(&self) -> f64 {
        self.conductor.tempo(&self.stage)
    }

    pub fn is_playing(&self) -> bool {
        self.stage.is_playing
    }

    /// It has stopped and its tail has ended, so it costs next to nothing.
    pub fn is_silent(&self) -> bool {
        !self.is_awake
    }

    /// How many notes of a layer are sounding, their releases included.
    pub fn voices(&self, layer: Layer) -> usize {
        self.stage.voices.iter().filter(|voice| voice.note.layer == layer).count()
    }
}

/// Copies part of a quantum to a span of two channels. A channel that is too short is left alone.
#[inline(always)]
fn copy(
    quantum: &lanes::Stereo,
    offset: usize,
    channels: &mut [&mut [f32]; 2],
    span: std::ops::Range<usize>,
) {
    for (from, channel) in quantum.iter().zip(channels) {
        if let Some(to) = channel.get_mut(span.clone()) {
            to.copy_from_slice(&from[offset..offset + span.len()]);
        }
    }
}
