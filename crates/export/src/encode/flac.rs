//! FLAC (RFC 9639), a frame at a time. `flacenc` codes the frames. Its own stream writer holds the
//! whole file in memory and stops at 96 kHz, so the stream's header is written here.

use std::fmt::Display;
use std::io::{self, Write};
use std::thread;

use flacenc::bitsink::ByteSink;
use flacenc::component::{BitRepr, Frame, FrameHeader, FrameOffset, StreamInfo};
use flacenc::config;
use flacenc::error::{Verified, Verify};
use flacenc::source::{Context, Fill, FrameBuf};

use super::Layout;
use super::pcm::Pcm;
use crate::tags::SOFTWARE;

const BLOCK_FRAMES: usize = 4096;
/// Coding takes several times as long as the synthesis, so batches of blocks are shared among the cores.
const BATCH_BLOCKS: usize = 32;
/// The rate that `flacenc` is told. It only copies it into frame headers, which are made anew.
const NOMINAL_RATE: usize = 48_000;

pub struct Flac<W> {
    out: W,
    coder: Coder,
    pcm: Pcm,
    pending: Vec<u8>,
    checksum: Context,
    blocks_written: usize,
    cores: usize,
}

impl<W: Write> Flac<W> {
    pub fn new(layout: &Layout, mut out: W) -> io::Result<Self> {
        let bits = layout.bits as usize;
        out.write_all(&header(layout, [0; 16]))?;
        Ok(Self {
            out,
            coder: Coder {
                layout: layout.clone(),
                config: settings().into_verified().map_err(|(_, why)| failed(why))?,
                nominal: StreamInfo::new(NOMINAL_RATE, 2, bits).map_err(failed)?,
            },
            pcm: Pcm::new(layout.bits, layout.seed),
            pending: Vec::new(),
            checksum: Context::new(bits, 2),
            blocks_written: 0,
            cores: thread::available_parallelism().map_or(1, usize::from),
        })
    }

    pub fn write(&mut self, channels: [&[f32]; 2]) -> io::Result<()> {
        self.pcm.append(channels, &mut self.pending);
        let batch_bytes = BATCH_BLOCKS * self.coder.block_bytes();
        while self.pending.len() >= batch_bytes {
            self.write_batch(batch_bytes)?;
        }
        Ok(())
    }

    /// Also returns the header again, now with the checksum of the sound.
    pub fn finish(mut self) -> io::Result<(W, Vec<u8>)> {
        self.write_batch(self.pending.len())?;
        Ok((self.out, header(&self.coder.layout, self.checksum.md5_digest())))
    }

    fn write_batch(&mut self, bytes: usize) -> io::Result<()> {
        let (coder, batch) = (&self.coder, &self.pending[..bytes]);
        let share = BATCH_BLOCKS.div_ceil(self.cores);
        thread::scope(|scope| {
            let shares = batch
                .chunks(share * coder.block_bytes())
                .zip((self.blocks_written..).step_by(share));
            let workers = shares.map(|(pcm, first)| scope.spawn(move || coder.code(pcm, first)));
            let workers: Vec<_> = workers.collect();
            self.checksum.fill_le_bytes(batch, coder.layout.bits as usize / 8).map_err(failed)?;
            workers.into_iter().try_for_each(|worker| {
                self.out.write_all(worker.join().map_err(|_| failed("it panicked"))??.as_slice())
            })
        })?;
        self.pending.drain(..bytes);
        self.blocks_written += BATCH_BLOCKS;
        Ok(())
    }
}

struct Coder {
    layout: Layout,
    config: Verified<config::Encoder>,
    nominal: StreamInfo,
}

impl Coder {
    fn block_bytes(&self) -> usize {
        BLOCK_FRAMES * self.layout.bits.frame_bytes()
    }

    /// A run of blocks, numbered from `first`.
    fn code(&self, pcm: &[u8], first: usize) -> io::Result<ByteSink> {
        let bits = self.layout.bits as usize;
        let mut samples = FrameBuf::with_size(2, BLOCK_FRAMES).map_err(failed)?;
        let mut coded = ByteSink::new();
        for (block, number) in pcm.chunks(self.block_bytes()).zip(first as u32..) {
            samples.fill_le_bytes(block, bits / 8).map_err(failed)?;
            let frame = flacenc::encode_fixed_size_frame(&self.config, &samples, 0, &self.nominal);
            let (nominal, subframes) = frame.map_err(failed)?.into_parts();
            let header = FrameHeader::new(
                nominal.block_size(),
                nominal.channel_assignment().clone(),
                bits,
                self.layout.rate as usize,
                FrameOffset::Frame(number),
            );
            let frame =
                Frame::new(header.map_err(failed)?, subframes.into_iter()).map_err(failed)?;
            frame.write(&mut coded).map_err(failed)?;
        }
        Ok(coded)
    }
}

/// The time goes on fitting predictors, in proportion to their order. On this smooth music a short
/// one also makes smaller files than `flacenc`'s usual ten, and the fixed ones seldom beat it.
fn settings() -> config::Encoder {
    let mut settings = config::Encoder::default();
    settings.subframe_coding.use_fixed = false;
    settings.subframe_coding.qlpc.lpc_order = 6;
    settings.subframe_coding.qlpc.window = config::Window::Tukey { alpha: 0.7 };
    settings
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
