//! From the six layers to the output: faders, sends, echo, room and the master chain.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8};
use rorschach_core::{Layer, Setting, Settings, Stem};

use super::dynamics::{Dynamics, Reading};
use super::echo::Echo;
use super::filter::{Filter, State};
use super::glide::Glide;
use super::lanes::{QUANTUM, Row, SILENCE, Stereo, VECTORS, load, peaks, ramp, row, splat, store};
use super::mixer::{Buses, fade};
use super::room::Room;
use super::voices::Layers;

const HIGHPASS_HZ: f64 = 25.0;
/// How much of the echo goes on into the room. Nothing comes back the other way.
const ECHO_BLEED: f32 = 0.6;
pub const GLIDE_SECONDS: f32 = 0.03;

/// The gains that glide: the six faders, then these.
const ECHO_SEND: usize = 6;
const REVERB_SEND: usize = 7;
const OUTPUT: usize = 8;

/// The mix, then the stems.
pub type Tracks = [Stereo; 1 + Stem::COUNT];

#[repr(C, align(64))]
pub struct Graph {
    /// The finished quantum. Its stems are only kept up while they are asked for.
    pub output: Tracks,
    /// The two quanta before the master's gain: the one held back and the newest, by turns.
    pending: [Tracks; 2],
    buses: Buses,
    /// Each stem's peaks since they were last taken, lane by lane.
    peaks: [Row; Stem::COUNT],
    highpass: Filter,
    states: [State; 1 + Stem::COUNT],
    newest: usize,
    pub echo: Echo,
    room: Room,
    dynamics: Dynamics,
    targets: [f32; 9],
    glides: Option<[Glide; 9]>,
    pace: f32,
    level: Level,
    rate: f32,
}

impl Graph {
    pub fn new(rate: u32) -> Self {
        Self {
            output: [SILENCE; _],
            pending: [[SILENCE; _]; 2],
            buses: Buses::SILENT,
            highpass: Filter::butterworth_highpass(HIGHPASS_HZ, rate.into()),
            states: Default::default(),
            newest: 0,
            peaks: Default::default(),
            echo: Echo::new(rate as f32),
            room: Room::new(rate),
            dynamics: Dynamics::new(rate as f32),
            targets: [0.0; _],
            glides: None,
            pace: Glide::pace(GLIDE_SECONDS, rate as f32),
            level: Level::new(),
            rate: rate as f32,
        }
    }

    pub fn set(&mut self, settings: &Settings) {
        for layer in Layer::ALL {
            self.targets[layer as usize] = settings.layer_gain(layer);
        }
        // Scaled so that, at the middle of the knob, an identity's send of 1 returns as loud as it went.
        self.targets[ECHO_SEND] = std::f32::consts::SQRT_2 * settings.get(Setting::Echo);
        self.targets[REVERB_SEND] = settings.get(Setting::Space);
        self.targets[OUTPUT] = settings.gain(Setting::Output);
    }

    pub fn take_peaks(&mut self) -> [f32; Stem::COUNT] {
        std::mem::take(&mut self.peaks).map(|lanes| lanes.into_iter().fold(0.0, f32::max))
    }

    pub fn is_silent(&self) -> bool {
        self.echo.is_silent() && self.room.is_silent() && self.states[0] == State::default()
    }

    pub fn clear(&mut self) {
        self.output.fill(SILENCE);
        self.pending.as_flattened_mut().fill(SILENCE);
        (self.states, self.glides, self.dynamics) =
            (Default::default(), None, Dynamics::new(self.rate));
        self.echo.clear();
        self.room.clear();
    }

    /// Takes the quantum that starts at `frame`, and finishes the one before. `sends` are the identity's own.
    pub fn run(&mut self, frame: i64, layers: &mut Layers, sends: [f32; 2], with_stems: bool) {
        dispatch!(self.level, simd => self.run_with(simd, frame, layers, sends, with_stems));
    }

    #[inline(always)]
    fn run_with<S: Simd>(
        &mut self,
        simd: S,
        frame: i64,
        layers: &mut Layers,
        sends: [f32; 2],
        with_stems: bool,
    ) {
        let mut targets = self.targets;
        targets[ECHO_SEND] *= sends[0];
        targets[REVERB_SEND] *= sends[1];
        let mut gains = [[0.0; 2]; 9];
        for (index, glide) in
            self.glides.get_or_insert_with(|| targets.map(Glide)).iter_mut().enumerate()
        {
            gains[index] = glide.towards(targets[index], self.pace);
        }

        self.newest ^= 1;
        let [sum, stems @ ..] = &mut self.pending[self.newest];
        let [faded @ .., echo, reverb] = stems;
        let mut highest = [splat(simd, 0.0); Stem::COUNT];
        for (layer, sound) in layers.sound.iter_mut().enumerate() {
            if layers.active[layer] {
                if gains[layer] != [1.0; 2] {
                    fade(simd, &{ *sound }, gains[layer], sound);
                }
                highest[layer] = peaks(simd, sound);
            }
            if with_stems {
                faded[layer] = if layers.active[layer] { *sound } else { SILENCE };
            }
        }
        self.buses.mix(simd, layers);

        let Buses { sum: dry, to_echo, to_room } = &mut self.buses;
        for vector in 0..VECTORS {
            store(
                load(simd, to_echo, vector) * ramp(simd, gains[ECHO_SEND], vector),
                to_echo,
                vector,
            );
        }
        self.echo.run(simd, frame, to_echo, echo);
        for vector in 0..VECTORS {
            let repeats = load(simd, &echo[0], vector) + load(simd, &echo[1], vector);
            let send = repeats.mul_add(ECHO_BLEED, load(simd, to_room, vector));
            store(send * ramp(simd, gains[REVERB_SEND], vector), to_room, vector);
        }
        self.room.process(to_room, reverb);
        for side in 0..2 {
            for vector in 0..VECTORS {
                let wet = load(simd, &echo[side], vector) + load(simd, &reverb[side], vector);
                store(load(simd, &dry[side], vector) + wet, &mut sum[side], vector);
            }
        }
        [highest[Stem::ECHO], highest[Stem::REVERB]] = [peaks(simd, echo), peaks(simd, reverb)];
        self.master(simd, &highest, gains[OUTPUT][1], if with_stems { 1 + Stem::COUNT } else { 1 });
    }

    /// Highpasses the newest quantum's first `tracks`, and gives those of the one before their gain.
    #[inline(always)]
    fn master<S: Simd>(
        &mut self,
        simd: S,
        stem_peaks: &[f32x8<S>; Stem::COUNT],
        fader: f32,
        tracks: usize,
    ) {
        for (sound, state) in
            self.pending[self.newest].iter_mut().zip(&mut self.states).take(tracks)
        {
            self.highpass.run(simd, state, sound);
        }
        let sum = &self.pending[self.newest][0];
        let mut power = splat(simd, 0.0);
        for vector in 0..VECTORS {
            let (left, right) = (load(simd, &sum[0], vector), load(simd, &sum[1], vector));
            power += left.mul_add(left, right * right);
        }
        // Stems can cancel in the mix, and each must keep under the ceiling too.
        let mut highest = peaks(simd, sum);
        for stem in stem_peaks {
            highest = stem.max(highest);
        }
        let reading = Reading {
            power: power.reduce_sum() / (2 * QUANTUM) as f32,
            peak: highest.reduce_max(),
        };
        let gains = self.dynamics.gains(reading, fader);
        for (sound, out) in self.pending[self.newest ^ 1].iter().zip(&mut self.output).take(tracks)
        {
            fade(simd, sound, gains, out);
        }
        for (kept, stem) in self.peaks.iter_mut().zip(stem_peaks) {
            *kept = row(simd, kept).max(*stem * gains[1]).to_array();
        }
    }
}
