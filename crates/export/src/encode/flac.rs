//! FLAC (RFC 9639), a frame at a time. `flacenc` codes the frames. Its own stream writer holds the
//! whole file in memory and stops at 96 kHz, so the stream's header is written here.

use std::fmt::Display;
use std::io::{self, Write};

use flacenc::bitsink::ByteSink;
use flacenc::component::{BitRepr, Frame, FrameHeader, FrameOffset, StreamInfo};
use flacenc::config;
use flacenc::error::{Verified, Verify};
use flacenc::source::{Context, Fill, FrameBuf};

use super::Layout;
use super::pcm::Pcm;
use crate::tags::SOFTWARE;

const BLOCK_FRAMES: usize = 4096;
/// The rate that `flacenc` is told. It only copies it into frame headers, which are made anew.
const NOMINAL_RATE: usize = 48_000;

pub struct Flac<W> {
    out: W,
    layout: Layout,
    pcm: Pcm,
    pending: Vec<u8>,
    config: Verified<config::Encoder>,
    nominal: StreamInfo,
    /// The samples of one block, and the running checksum of all.
    block: (FrameBuf, Context),
    blocks_written: u32,
    coded: ByteSink,
}

impl<W: Write> Flac<W> {
    pub fn new(layout: &Layout, mut out: W) -> io::Result<Self> {
        let bits = layout.bits as usize;
        out.write_all(&header(layout, [0; 16]))?;
        Ok(Self {
            out,
            layout: layout.clone(),
            pcm: Pcm::new(layout.bits, layout.seed),
            pending: Vec::new(),
            config: settings().into_verified().map_err(|(_, why)| failed(why))?,
            nominal: StreamInfo::new(NOMINAL_RATE, 2, bits).map_err(failed)?,
            block: (FrameBuf::with_size(2, BLOCK_FRAMES).map_err(failed)?, Context::new(bits, 2)),
            blocks_written: 0,
            coded: ByteSink::new(),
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
        Ok((self.out, header(&self.layout, self.block.1.md5_digest())))
    }

    fn write_block(&mut self, bytes: usize) -> io::Result<()> {
        let bits = self.layout.bits as usize;
        self.block.fill_le_bytes(&self.pending[..bytes], bits / 8).map_err(failed)?;
        self.pending.drain(..bytes);
        let frame = flacenc::encode_fixed_size_frame(&self.config, &self.block.0, 0, &self.nominal);
        let (nominal, subframes) = frame.map_err(failed)?.into_parts();
        let header = FrameHeader::new(
            nominal.block_size(),
            nominal.channel_assignment().clone(),
            bits,
            self.layout.rate as usize,
            FrameOffset::Frame(self.blocks_written),
        );
        let frame = Frame::new(header.map_err(failed)?, subframes.into_iter()).map_err(failed)?;
        self.blocks_written += 1;
        self.coded.clear();
        frame.write(&mut self.coded).map_err(failed)?;
        self.out.write_all(self.coded.as_slice())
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
