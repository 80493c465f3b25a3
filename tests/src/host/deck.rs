//! The audio thread's half of the host.

use std::collections::HashMap;

use clack_host::events::Match;
use clack_host::events::event_types::*;
use clack_host::prelude::*;
use rorschach_core::Setting;

use super::instance::Handlers;
use super::{Recording, Transport};

#[derive(Clone, Copy, Debug)]
pub enum Input {
    /// A parameter, in the host's own units: steps, or 0 to 1.
    Set(Setting, f64),
    Modulate(Setting, f64),
    NoteOn(Pckn),
    NoteOff(Pckn),
    Choke(Pckn),
    Midi([u8; 3]),
    /// A transport event inside a block.
    Move(Transport),
}

impl Input {
    pub fn key_down(key: u8) -> Self {
        Self::NoteOn(Pckn::new(0u16, 0u16, key, Match::All))
    }

    pub fn key_up(key: u8) -> Self {
        Self::NoteOff(Pckn::new(0u16, 0u16, key, Match::All))
    }
}

pub struct Deck {
    pub rate: u32,
    pub latency: usize,
    pub recording: Recording,
    processor: StartedPluginAudioProcessor<Handlers>,
    ids: HashMap<Setting, ClapId>,
    /// The transport when it was last moved, and the frames played since. `None` is a host
    /// without a timeline.
    anchor: Option<(Transport, usize)>,
    buffers: Vec<Vec<Vec<f32>>>,
    ports: AudioPorts,
    events: [EventBuffer; 2],
}

impl Deck {
    pub(super) fn new(
        processor: StartedPluginAudioProcessor<Handlers>,
        ids: HashMap<Setting, ClapId>,
        rate: u32,
        ports: Vec<usize>,
        latency: usize,
    ) -> Self {
        let channels = ports.iter().sum();
        Self {
            rate,
            latency,
            recording: Recording::new(channels),
            processor,
            ids,
            anchor: None,
            buffers: ports.iter().map(|&channels| vec![Vec::new(); channels]).collect(),
            ports: AudioPorts::with_capacity(channels, ports.len()),
            events: Default::default(),
        }
    }

    pub(super) fn stop(self) -> StoppedPluginAudioProcessor<Handlers> {
        self.processor.stop_processing()
    }

    pub fn reset(&mut self) {
        self.processor.reset();
    }

    pub fn locate(&mut self, transport: Transport) {
        self.anchor = Some((transport, 0));
    }

    pub fn transport(&self) -> Option<Transport> {
        self.anchor.map(|(anchor, frames)| anchor.after(frames as f64 / f64::from(self.rate)))
    }

    pub fn frames(&self, seconds: f64) -> usize {
        (seconds * f64::from(self.rate)).round() as usize
    }

    /// What was recorded since the last call.
    pub fn take(&mut self) -> Recording {
        let empty = Recording::new(self.recording.channels.len());
        std::mem::replace(&mut self.recording, empty)
    }

    /// Plays in blocks of the sizes given, over and over. Inputs are in order of their frames.
    pub fn play(&mut self, frames: usize, sizes: &[usize], mut inputs: &[(usize, Input)]) {
        let mut start = 0;
        for size in sizes.iter().cycle() {
            if start == frames {
                break;
            }
            let size = (frames - start).min(*size);
            let due = inputs.split_off(..inputs.partition_point(|input| input.0 < start + size));
            let due = due.into_iter().flatten().map(|&(frame, input)| (frame - start, input));
            self.process(size, due);
            self.recording.add(&self.buffers, size, &self.events[1]);
            start += size;
        }
    }

    /// Plays with no input, in blocks of an ordinary size.
    pub fn run(&mut self, seconds: f64) {
        self.play(self.frames(seconds), &[256], &[]);
    }

    /// Plays one short block that begins with these inputs.
    pub fn send(&mut self, inputs: &[Input]) {
        self.play(256, &[256], &Vec::from_iter(inputs.iter().map(|&input| (0, input))));
    }

    /// One call of the plugin, unrecorded.
    pub fn process(&mut self, frames: usize, inputs: impl IntoIterator<Item = (usize, Input)>) {
        let transport = self.transport().map(|transport| transport.event(0));
        self.anchor = self.anchor.map(|(anchor, played)| (anchor, played + frames));
        let [sent, received] = &mut self.events;
        sent.clear();
        received.clear();
        for (frame, input) in inputs {
            let (at, all) = (frame as u32, Pckn::match_all());
            match input {
                Input::Set(it, value) => {
                    sent.push(&ParamValueEvent::new(at, self.ids[&it], all, value))
                }
                Input::Modulate(it, by) => {
                    sent.push(&ParamModEvent::new(at, self.ids[&it], all, by))
                }
                Input::NoteOn(note) => sent.push(&NoteOnEvent::new(at, note, 0.8)),
                Input::NoteOff(note) => sent.push(&NoteOffEvent::new(at, note, 0.0)),
                Input::Choke(note) => sent.push(&NoteChokeEvent::new(at, note)),
                Input::Midi(bytes) => sent.push(&MidiEvent::new(at, 0, bytes)),
                Input::Move(transport) => {
                    sent.push(&transport.event(at));
                    self.anchor = Some((transport, frames - frame));
                }
            }
        }
        let mut outputs = self.ports.with_output_buffers(self.buffers.iter_mut().map(|port| {
            // A sample that the plugin leaves unwritten shows as a NaN.
            let channels = port.iter_mut().map(|channel| {
                channel.clear();
                channel.resize(frames, f32::NAN);
                channel.as_mut_slice()
            });
            AudioPortBuffer { channels: AudioPortBufferType::f32_output_only(channels), latency: 0 }
        }));
        let (silence, sent, mut received) =
            (InputAudioBuffers::empty(), sent.as_input(), received.as_output());
        let status = self.processor.process(
            &silence,
            &mut outputs,
            &sent,
            &mut received,
            None,
            transport.as_ref(),
        );
        status.expect("the plugin processes");
    }
}
