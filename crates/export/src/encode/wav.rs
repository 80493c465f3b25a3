//! WAV, and RF64 (EBU Tech 3306) where its 32-bit sizes run out.

use std::io::{self, Write};

use super::Layout;
use super::pcm::Pcm;
use crate::Bits;
use crate::tags::SOFTWARE;

/// Few enough system calls, from a buffer that still fits the processor's cache.
const WRITE_BYTES: usize = 256 << 10;

pub struct Wav<W> {
    out: W,
    pcm: Pcm,
    pending: Vec<u8>,
}

impl<W: Write> Wav<W> {
    pub fn new(layout: &Layout, out: W) -> Self {
        Self { out, pcm: Pcm::new(layout.bits, layout.seed), pending: header(layout) }
    }

    pub fn write(&mut self, channels: [&[f32]; 2]) -> io::Result<()> {
        self.pcm.append(channels, &mut self.pending);
        // Whole pages spare the file system from zeroing and then refilling a part of one.
        let ready = self.pending.len() / WRITE_BYTES * WRITE_BYTES;
        if ready > 0 {
            self.out.write_all(&self.pending[..ready])?;
            self.pending.drain(..ready);
        }
        Ok(())
    }

    pub fn finish(mut self) -> io::Result<W> {
        self.out.write_all(&self.pending).map(|()| self.out)
    }
}

/// Every chunk, up to the first byte of sound.
fn header(layout: &Layout) -> Vec<u8> {
    let mut chunks = format(layout);
    if layout.bits == Bits::Float32 {
        chunks.extend(chunk(b"fact", &words(&[layout.frames.try_into().unwrap_or(u32::MAX)])));
    }
    chunks.extend(info(layout));
    if let (true, Ok(frames)) = (layout.tags.looped, layout.frames.try_into()) {
        chunks.extend(sampler_loop(layout, frames));
        chunks.extend(acid_loop(layout));
    }
    let data_bytes = layout.frames * layout.bits.frame_bytes() as u64;
    let riff_bytes = (b"WAVE".len() + chunks.len() + 8) as u64 + data_bytes;
    if let Ok(riff_bytes) = u32::try_from(riff_bytes) {
        let (riff_size, data_size) = (riff_bytes.to_le_bytes(), (data_bytes as u32).to_le_bytes());
        return [b"RIFF", &riff_size[..], b"WAVE", &chunks, b"data", &data_size].concat();
    }
    const DS64_BYTES: u64 = 36;
    let sizes = [riff_bytes + DS64_BYTES, data_bytes, layout.frames].map(u64::to_le_bytes);
    let ds64 = chunk(b"ds64", &[sizes.as_flattened(), &words(&[0])].concat());
    let see_ds64 = u32::MAX.to_le_bytes();
    [b"RF64", &see_ds64[..], b"WAVE", &ds64, &chunks, b"data", &see_ds64].concat()
}

fn format(layout: &Layout) -> Vec<u8> {
    const CHANNELS: u32 = 2;
    let is_float = layout.bits == Bits::Float32;
    let (coding, frame_bytes) = (if is_float { 3 } else { 1 }, layout.bits.frame_bytes() as u32);
    let mut body = words(&[
        halves(coding, CHANNELS),
        layout.rate,
        layout.rate * frame_bytes,
        halves(frame_bytes, layout.bits as u32),
    ]);
    if is_float {
        // Any coding but integers states the size of an extension, here none.
        body.extend([0, 0]);
    }
    chunk(b"fmt ", &body)
}

fn info(layout: &Layout) -> Vec<u8> {
    let text = |name, text: &str| chunk(name, &[text.as_bytes(), &[0]].concat());
    let fields = [
        b"INFO".to_vec(),
        text(b"INAM", &layout.tags.title),
        text(b"ICMT", &layout.tags.comment()),
        text(b"ISFT", SOFTWARE),
    ];
    chunk(b"LIST", &fields.concat())
}

/// Loop points for samplers and game engines: forwards for ever, the last frame included.
fn sampler_loop(layout: &Layout, frames: u32) -> Vec<u8> {
    let nanoseconds_a_frame = 1_000_000_000 / layout.rate;
    let sampler = [0, 0, nanoseconds_a_frame, root_note(layout), 0, 0, 0, 1, 0];
    let one_loop = [0, 0, 0, frames.saturating_sub(1), 0, 0];
    chunk(b"smpl", &[words(&sampler), words(&one_loop)].concat())
}

/// The beats and root by which a DAW fits a loop to its project.
fn acid_loop(layout: &Layout) -> Vec<u8> {
    const HAS_ROOT_AND_STRETCHES: u32 = 0b110;
    let tempo = layout.tags.tempo;
    let beats = (layout.frames as f64 / f64::from(layout.rate) * tempo / 60.0).round() as u32;
    let (root, metre) = (halves(root_note(layout), 0x8000), halves(4, 4));
    let body = [HAS_ROOT_AND_STRETCHES, root, 0, beats, metre, (tempo as f32).to_bits()];
    chunk(b"acid", &words(&body))
}

fn root_note(layout: &Layout) -> u32 {
    60 + u32::from(layout.tags.root)
}

fn chunk(name: &[u8; 4], body: &[u8]) -> Vec<u8> {
    let padding = &[0][..body.len() % 2];
    [name, &(body.len() as u32).to_le_bytes()[..], body, padding].concat()
}

fn words(values: &[u32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

/// Two 16-bit fields in a row, as one word.
fn halves(first: u32, second: u32) -> u32 {
    first | second << 16
}
