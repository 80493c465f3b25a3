//! FLAC (RFC 9639), a frame at a time. `flacenc`'s own stream writer holds the whole file in memory
//! and stops at 96 kHz, so the stream is put together here.

mod block;
mod predictor;

use std::fmt::Display;
use std::io::{self, Write};

use crc::{CRC_16_UMTS, Crc, Table};
use flacenc::bitsink::MemSink;
use flacenc::component::{BitRepr, FrameHeader, FrameOffset};
use flacenc::source::{Context, Fill};

use super::Layout;
use super::pcm::Pcm;
use crate::Bits;
use crate::tags::SOFTWARE;

const BLOCK_FRAMES: usize = 4096;
static FRAME_CHECK: Crc<u16, Table<16>> = Crc::<u16, Table<16>>::new(&CRC_16_UMTS);

pub struct Flac<W> {
    out: W,
    layout: Layout,
    pcm: Pcm,
    pending: Vec<u8>,
    checksum: Context,
    blocks_written: u32,
}

impl<W: Write> Flac<W> {
    pub fn new(layout: &Layout, mut out: W) -> io::Result<Self> {
        out.write_all(&header(layout, [0; 16]))?;
        Ok(Self {
            out,
            layout: layout.clone(),
            pcm: Pcm::new(layout.bits, layout.seed),
            pending: Vec::new(),
            checksum: Context::new(layout.bits as usize, 2),
            blocks_written: 0,
        })
    }

    pub fn write(&mut self, channels: [&[f32]; 2]) -> io::Result<()> {
        self.pcm.append(channels, &mut self.pending);
        let block_bytes = BLOCK_FRAMES * self.layout.bits.frame_bytes();
        while self.pending.len() >= block_bytes {
            self.write_block(block_bytes)?;
        }
        Ok(())
    }

    /// Also returns the header again, now with the checksum of the sound.
    pub fn finish(mut self) -> io::Result<(W, Vec<u8>)> {
        if !self.pending.is_empty() {
            self.write_block(self.pending.len())?;
        }
        Ok((self.out, header(&self.layout, self.checksum.md5_digest())))
    }

    fn write_block(&mut self, bytes: usize) -> io::Result<()> {
        let (bits, pcm) = (self.layout.bits as usize, &self.pending[..bytes]);
        self.checksum.fill_le_bytes(pcm, bits / 8).map_err(failed)?;
        let samples =
            if self.layout.bits == Bits::Int16 { planar::<2>(pcm) } else { planar::<3>(pcm) };
        self.pending.drain(..bytes);

        let (frames, rate) = (samples[0].len(), self.layout.rate as usize);
        let (pair, channels) = block::best_pair(samples, bits);
        let header =
            FrameHeader::new(frames, pair, bits, rate, FrameOffset::Frame(self.blocks_written));
        self.blocks_written += 1;
        let mut coded = MemSink::with_capacity(8 * bytes);
        header.map_err(failed)?.write(&mut coded).map_err(failed)?;
        channels.iter().for_each(|channel| channel.write(&mut coded));
        let mut frame = vec![0; coded.len().div_ceil(8)];
        coded.write_to_byte_slice(&mut frame);
        self.out.write_all(&frame)?;
        self.out.write_all(&FRAME_CHECK.checksum(&frame).to_be_bytes())
    }
}

fn planar<const BYTES: usize>(pcm: &[u8]) -> [Vec<i32>; 2] {
    let signed = |sample: [u8; BYTES]| {
        let mut word = [0; 4];
        word[4 - BYTES..].copy_from_slice(&sample);
        i32::from_le_bytes(word) >> (32 - 8 * BYTES)
    };
    let frames: &[[_; 2]] = pcm.as_chunks().0.as_chunks().0;
    [0, 1].map(|side| frames.iter().map(|frame| signed(frame[side])).collect())
}

fn header(layout: &Layout, checksum: [u8; 16]) -> Vec<u8> {
    const STREAM_INFO: u8 = 0;
    const COMMENTS_AND_LAST: u8 = 0x84;
    let block_size = (BLOCK_FRAMES as u16).to_be_bytes();
    let unknown_frame_sizes = [0; 6];
    let (rate, channels, bits) = (u64::from(layout.rate), 2, layout.bits as u64);
    let sound =
        (rate << 44 | (channels - 1) << 41 | (bits - 1) << 36 | layout.frames).to_be_bytes();
    let stream_info = [&block_size[..], &block_size, &unknown_frame_sizes, &sound, &checksum];

    let fields = layout.tags.vorbis_comments(layout.frames);
    let counted = |text: &str| [&(text.len() as u32).to_le_bytes(), text.as_bytes()].concat();
    let mut comments = counted(SOFTWARE);
    comments.extend((fields.len() as u32).to_le_bytes());
    comments.extend(fields.iter().flat_map(|(name, text)| counted(&format!("{name}={text}"))));

    let block =
        |kind, body: &[u8]| [&[kind], &(body.len() as u32).to_be_bytes()[1..], body].concat();
    let blocks = [block(STREAM_INFO, &stream_info.concat()), block(COMMENTS_AND_LAST, &comments)];
    [b"fLaC", &blocks.concat()[..]].concat()
}

fn failed(cause: impl Display) -> io::Error {
    io::Error::other(format!("the FLAC encoder failed: {cause}"))
}
