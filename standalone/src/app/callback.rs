//! The audio thread, and the mailbox through which it is reached.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, Mutex, PoisonError};

use cpal::{FromSample, SizedSample};
use crossbeam_channel::{Receiver, Sender, bounded};
use rorschach_core::{Essence, Settings};
use rorschach_editor::{Link, Pulse};
use rorschach_organism::Organism;
use rorschach_voice::Engine;

const BLOCK: usize = 512;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    KeyDown(u8),
    KeyUp(u8),
    ReleaseKeys,
    Rewind,
}

type Voice = (Essence, Settings);

/// It outlives any one stream, so that a new device takes up where the last left off.
pub struct Mailbox {
    link: Arc<Link>,
    /// For the next engine. The callback never touches it.
    latest: Mutex<Voice>,
    voices: (Sender<Voice>, Receiver<Voice>),
    events: (Sender<Event>, Receiver<Event>),
    beats: AtomicU64,
    pub is_sound_on: AtomicBool,
    /// Set by every callback, so that a device that has died without a word is found out.
    pub is_alive: AtomicBool,
}

impl Mailbox {
    pub fn new(link: Arc<Link>) -> Arc<Self> {
        let (latest, beats, is_sound_on, is_alive) = Default::default();
        let (voices, events) = (bounded(1), bounded(512));
        Arc::new(Self { link, latest, voices, events, beats, is_sound_on, is_alive })
    }

    /// Only the newest matters, so one that still waits is taken back.
    pub fn voice(&self, organism: &Organism) {
        let voice = (organism.essence(), organism.settings);
        *self.latest.lock().unwrap_or_else(PoisonError::into_inner) = voice;
        while self.voices.0.try_send(voice).is_err() {
            let _ = self.voices.1.try_recv();
        }
    }

    /// The queue is full only while no stream runs, and a new stream starts it afresh.
    pub fn post(&self, event: Event) {
        let _ = self.events.0.try_send(event);
    }

    pub fn set_beats(&self, beats: f64) {
        self.beats.store(beats.to_bits(), Relaxed);
    }
}

pub struct Callback {
    engine: Engine,
    mailbox: Arc<Mailbox>,
    rate: u32,
    channels: usize,
    is_sound_on: bool,
    mix: [[f32; BLOCK]; 2],
}

impl Callback {
    pub fn new(mailbox: Arc<Mailbox>, rate: u32, channels: usize) -> Self {
        let (essence, settings) = *mailbox.latest.lock().unwrap_or_else(PoisonError::into_inner);
        let mut engine = Engine::new(rate, &essence, &settings);
        let beats = f64::from_bits(mailbox.beats.load(Relaxed));
        if beats > 0.0 {
            engine.seek(beats);
        }
        mailbox.events.1.try_iter().for_each(drop);
        Self { engine, mailbox, rate, channels, is_sound_on: true, mix: [[0.0; BLOCK]; 2] }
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
        mailbox.set_beats(engine.beats());
        mailbox.is_alive.store(true, Relaxed);
    }

    fn read_mail(&mut self) {
        if let Ok((essence, settings)) = self.mailbox.voices.1.try_recv() {
            self.engine.set_organism(&essence, &settings);
            self.engine.set_settings(&settings);
        }
        let is_sound_on = self.mailbox.is_sound_on.load(Relaxed);
        if std::mem::replace(&mut self.is_sound_on, is_sound_on) != is_sound_on {
            self.engine.set_sound(is_sound_on);
        }
        for event in self.mailbox.events.1.try_iter() {
            match event {
                Event::KeyDown(key) => self.engine.key_down(key),
                Event::KeyUp(key) => self.engine.key_up(key),
                Event::ReleaseKeys => self.engine.release_keys(),
                Event::Rewind => self.engine.seek(0.0),
            }
        }
    }
}
