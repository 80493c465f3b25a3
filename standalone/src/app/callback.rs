//! The audio thread, and the mailbox through which it is reached.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use atomic_float::AtomicF64;
use cpal::{FromSample, SizedSample};
use rorschach_core::{Essence, Settings, keys_in};
use rorschach_editor::{Link, Pulse};
use rorschach_organism::Organism;
use rorschach_voice::Engine;
use triple_buffer::{Input, Output, triple_buffer};

const BLOCK: usize = 512;

/// All that the engine is asked for. Only the newest matters.
#[derive(Clone, Copy, Default)]
struct Wish {
    essence: Essence,
    settings: Settings,
    /// A bit for each MIDI note that is down.
    keys: u128,
    rewinds: u32,
}

/// A triple buffer, since even `try_recv` on a channel waits for a sender that is half-way.
#[derive(Default)]
struct Outbox {
    wish: Wish,
    to_stream: Option<Input<Wish>>,
}

/// It outlives any one stream, so that a new device takes up where the last left off.
pub struct Mailbox {
    link: Arc<Link>,
    /// The callback never takes this lock.
    outbox: Mutex<Outbox>,
    beats: AtomicF64,
    pub is_sound_on: AtomicBool,
    /// Set by every callback, so that a device that has died without a word is found out.
    pub is_alive: AtomicBool,
}

impl Mailbox {
    pub fn new(link: Arc<Link>) -> Arc<Self> {
        let (outbox, beats, is_sound_on, is_alive) = Default::default();
        Arc::new(Self { link, outbox, beats, is_sound_on, is_alive })
    }

    pub fn voice(&self, organism: &Organism) {
        let voice = (organism.essence(), organism.settings);
        self.send(|wish| (wish.essence, wish.settings) = voice);
    }

    pub fn hold(&self, keys: u128) {
        self.send(|wish| wish.keys = keys);
    }

    pub fn rewind(&self) {
        self.beats.store(0.0, Relaxed);
        self.send(|wish| wish.rewinds = wish.rewinds.wrapping_add(1));
    }

    fn outbox(&self) -> MutexGuard<'_, Outbox> {
        self.outbox.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn send(&self, change: impl FnOnce(&mut Wish)) {
        let Outbox { wish, to_stream } = &mut *self.outbox();
        change(wish);
        to_stream.iter_mut().for_each(|stream| stream.write(*wish));
    }

    /// What is wished so far, and a line on which it and all later wishes arrive.
    fn subscribe(&self) -> (Wish, Output<Wish>) {
        let Outbox { wish, to_stream } = &mut *self.outbox();
        let (input, output) = triple_buffer(wish);
        to_stream.insert(input).write(*wish);
        (*wish, output)
    }
}

pub struct Callback {
    engine: Engine,
    mailbox: Arc<Mailbox>,
    wishes: Output<Wish>,
    rewinds: u32,
    rate: u32,
    channels: usize,
    is_sound_on: bool,
    mix: [[f32; BLOCK]; 2],
}

impl Callback {
    pub fn new(mailbox: Arc<Mailbox>, rate: u32, channels: usize) -> Self {
        let (Wish { essence, settings, rewinds, .. }, wishes) = mailbox.subscribe();
        let mut engine = Engine::new(rate, &essence, &settings);
        let beats = mailbox.beats.load(Relaxed);
        if beats > 0.0 {
            engine.seek(beats);
        }
        let mix = [[0.0; BLOCK]; 2];
        Self { engine, mailbox, wishes, rewinds, rate, channels, is_sound_on: true, mix }
    }

    pub fn fill<T: SizedSample + FromSample<f32>>(&mut self, interleaved: &mut [T]) {
        self.read_mail();
        let Self { engine, mailbox, rate, channels, mix: [left, right], .. } = self;
        for block in interleaved.chunks_mut(BLOCK * *channels) {
            let frames = block.len() / *channels;
            let (left, right) = (&mut left[..frames], &mut right[..frames]);
            engine.render(left, right);
            for (frame, (&left, &right)) in
                block.chunks_mut(*channels).zip(left.iter().zip(&*right))
            {
                frame.fill(T::EQUILIBRIUM);
                match frame {
                    [first, second, ..] => [*first, *second] = [left, right].map(T::from_sample),
                    [only] => *only = T::from_sample(0.5 * (left + right)),
                    [] => {}
                }
            }
            mailbox.link.publish(left, right, || Pulse {
                rate: *rate,
                peaks: engine.take_peaks(),
                beats: engine.beats(),
                tempo: engine.tempo(),
                playing: engine.is_playing() && self.is_sound_on,
            });
        }
        mailbox.beats.store(engine.beats(), Relaxed);
        mailbox.is_alive.store(true, Relaxed);
    }

    fn read_mail(&mut self) {
        if self.wishes.update() {
            let Wish { essence, settings, keys, rewinds } = self.wishes.output_buffer();
            self.engine.set_organism(essence, settings);
            self.engine.release_keys();
            keys_in(*keys).for_each(|key| self.engine.key_down(key));
            if std::mem::replace(&mut self.rewinds, *rewinds) != *rewinds {
                self.engine.seek(0.0);
            }
        }
        let is_sound_on = self.mailbox.is_sound_on.load(Relaxed);
        if std::mem::replace(&mut self.is_sound_on, is_sound_on) != is_sound_on {
            self.engine.set_sound(is_sound_on);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn mailbox() -> Arc<Mailbox> {
        let mailbox = Mailbox::new(Link::new());
        mailbox.voice(&Organism::default_builtin());
        mailbox.is_sound_on.store(true, Relaxed);
        mailbox
    }

    fn hear(callback: &mut Callback) -> Vec<f32> {
        let mut samples = vec![0.0; 32_000];
        callback.fill(&mut samples);
        samples
    }

    #[test]
    fn a_key_that_is_down_when_a_device_opens_is_heard() {
        let play = |before: u128, after: u128| {
            let mailbox = mailbox();
            mailbox.hold(before);
            let mut callback = Callback::new(mailbox.clone(), 16_000, 1);
            if after != before {
                mailbox.hold(after);
            }
            hear(&mut callback)
        };
        let chord = 0b1001001 << 61;
        assert!(play(chord, chord) == play(0, chord));
        assert!(play(chord, chord) != play(0, 0));
        assert!(play(chord, 0) == play(0, 0));
    }

    #[test]
    fn a_rewind_acts_once_and_a_new_device_takes_up_the_place() {
        let mailbox = mailbox();
        let mut callback = Callback::new(mailbox.clone(), 16_000, 1);
        hear(&mut callback);
        let stretch = callback.engine.beats();
        mailbox.rewind();
        hear(&mut callback);
        mailbox.hold(0);
        hear(&mut callback);
        let mut next = Callback::new(mailbox, 16_000, 1);
        hear(&mut next);
        assert!((next.engine.beats() / stretch - 3.0).abs() < 0.1, "{}", next.engine.beats());
    }
}
