//! From the six layers to the output: faders, sends, echo, room and the master chain.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use rorschach_core::{Layer, Setting, Settings, Stem};

use super::dynamics::{Dynamics, Reading};
use super::echo::Echo;
use super::filter::{Filter, State};
use super::glide::Glide;
use super::lanes::{Block, QUANTUM, SILENCE, Stereo, VECTORS, load, mix, peak, ramp, splat, store};
use super::room::Room;
use super::voices::Layers;
use crate::instruments::{ECHO_SHARES, REVERB_SHARES};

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
    highpass: Filter,
    states: [[State; 2]; 1 + Stem::COUNT],
    newest: usize,
    pub peaks: [f32; Stem::COUNT],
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
            highpass: Filter::butterworth_highpass(HIGHPASS_HZ, rate.into()),
            states: Default::default(),
            newest: 0,
            peaks: [0.0; _],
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
        self.targets[ECHO_SEND] = 2.0 * settings.get(Setting::Echo);
        self.targets[REVERB_SEND] = 2.0 * settings.get(Setting::Space);
        self.targets[OUTPUT] = settings.gain(Setting::Output);
    }

    pub fn is_silent(&self) -> bool {
        self.echo.is_silent() && self.room.is_silent() && self.states[0] == [State::default(); 2]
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
    pub fn run(&mut self, frame: i64, layers: &Layers, sends: [f32; 2], with_stems: bool) {
        dispatch!(self.level, simd => self.run_with(simd, frame, layers, sends, with_stems));
    }

    #[inline(always)]
    fn run_with<S: Simd>(
        &mut self,
        simd: S,
        frame: i64,
        layers: &Layers,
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
        let mut peaks = [0.0; Stem::COUNT];
        let (mut to_echo, mut to_room) = ([0.0; QUANTUM], [0.0; QUANTUM]);
        *sum = SILENCE;
        for layer in 0..Layer::ALL.len() {
            if layers.active[layer] {
                fade(simd, &layers.sound[layer], gains[layer], &mut stems[layer]);
                let sends =
                    &mut [(&mut to_echo, ECHO_SHARES[layer]), (&mut to_room, REVERB_SHARES[layer])];
                peaks[layer] = route(simd, &stems[layer], sum, sends);
            } else if with_stems {
                stems[layer] = SILENCE;
            }
        }
        // The echo makes two sides of one send and the room doubles its power: a send of 1 returns as loud as it went.
        scale(simd, &mut to_echo, gains[ECHO_SEND], std::f32::consts::FRAC_1_SQRT_2);
        self.echo.run(simd, frame, &to_echo, &mut stems[Stem::ECHO]);
        peaks[Stem::ECHO] = route(simd, &stems[Stem::ECHO], sum, &mut [(&mut to_room, ECHO_BLEED)]);
        scale(simd, &mut to_room, gains[REVERB_SEND], 0.5);
        self.room.process(&to_room, &mut stems[Stem::REVERB]);
        peaks[Stem::REVERB] = route(simd, &stems[Stem::REVERB], sum, &mut []);

        let tracks = if with_stems { 1 + Stem::COUNT } else { 1 };
        for (sound, states) in
            self.pending[self.newest].iter_mut().zip(&mut self.states).take(tracks)
        {
            self.highpass.run(simd, &mut states[0], &mut sound[0]);
            self.highpass.run(simd, &mut states[1], &mut sound[1]);
        }
        let sum = &self.pending[self.newest][0];
        let mut power = splat(simd, 0.0);
        for vector in 0..VECTORS {
            let (left, right) = (load(simd, &sum[0], vector), load(simd, &sum[1], vector));
            power += left.mul_add(left, right * right);
        }
        // Stems can cancel in the mix, and each must keep under the ceiling too.
        let highest = peaks
            .iter()
            .fold(peak(simd, sum), |highest, &peak| if peak > highest { peak } else { highest });
        let reading = Reading { power: power.reduce_sum() / (2 * QUANTUM) as f32, peak: highest };
        let master = self.dynamics.gains(reading, gains[OUTPUT][1]);
        for (sound, out) in self.pending[self.newest ^ 1].iter().zip(&mut self.output).take(tracks)
        {
            fade(simd, sound, master, out);
        }
        store(
            load(simd, &self.peaks, 0).max(load(simd, &peaks, 0) * master[1]),
            &mut self.peaks,
            0,
        );
    }
}

#[inline(always)]
fn fade<S: Simd>(simd: S, sound: &Stereo, gains: [f32; 2], out: &mut Stereo) {
    for vector in 0..VECTORS {
        let gain = ramp(simd, gains, vector);
        store(load(simd, &sound[0], vector) * gain, &mut out[0], vector);
        store(load(simd, &sound[1], vector) * gain, &mut out[1], vector);
    }
}

#[inline(always)]
fn scale<S: Simd>(simd: S, sound: &mut Block, [from, to]: [f32; 2], factor: f32) {
    for vector in 0..VECTORS {
        store(
            load(simd, sound, vector) * ramp(simd, [from * factor, to * factor], vector),
            sound,
            vector,
        );
    }
}

/// Adds a stem to the mix and, in mono, to each send by its share. Gives its peak.
#[inline(always)]
fn route<S: Simd, const N: usize>(
    simd: S,
    stem: &Stereo,
    sum: &mut Stereo,
    sends: &mut [(&mut Block, f32); N],
) -> f32 {
    for vector in 0..VECTORS {
        let (left, right) = (load(simd, &stem[0], vector), load(simd, &stem[1], vector));
        store(left + load(simd, &sum[0], vector), &mut sum[0], vector);
        store(right + load(simd, &sum[1], vector), &mut sum[1], vector);
        for (send, share) in sends.iter_mut() {
            mix(left + right, *share, *send, vector);
        }
    }
    peak(simd, stem)
}
