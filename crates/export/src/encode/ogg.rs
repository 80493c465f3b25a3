//! Ogg Vorbis.

use std::io::{self, BufWriter, IntoInnerError, Write};
use std::num::NonZero;

use vorbis_rs::{
    VorbisBitrateManagementStrategy, VorbisEncoder, VorbisEncoderBuilder, VorbisError,
};

use super::Layout;

/// libvorbis moves all that it holds after each of its blocks, so it is fed little at a time.
const FEED_FRAMES: usize = 2048;

pub struct Ogg<W: Write>(VorbisEncoder<BufWriter<W>>);

impl<W: Write> Ogg<W> {
    pub fn new(layout: &Layout, out: W) -> io::Result<Self> {
        let rate = NonZero::new(layout.rate).ok_or(io::ErrorKind::InvalidInput)?;
        let stereo = const { NonZero::new(2).unwrap() };
        let out = BufWriter::with_capacity(64 << 10, out);
        VorbisEncoderBuilder::new_with_serial(rate, stereo, out, layout.seed as i32)
            .bitrate_management_strategy(VorbisBitrateManagementStrategy::QualityVbr {
                target_quality: layout.ogg_quality,
            })
            .comment_tags(layout.tags.vorbis_comments(layout.frames))
            .and_then(VorbisEncoderBuilder::build)
            .map(Self)
            .map_err(failed)
    }

    pub fn write(&mut self, [left, right]: [&[f32]; 2]) -> io::Result<()> {
        let mut feeds = left.chunks(FEED_FRAMES).zip(right.chunks(FEED_FRAMES));
        feeds.try_for_each(|(left, right)| self.0.encode_audio_block([left, right])).map_err(failed)
    }

    pub fn finish(self) -> io::Result<W> {
        self.0.finish().map_err(failed)?.into_inner().map_err(IntoInnerError::into_error)
    }
}

fn failed(error: VorbisError) -> io::Error {
    match error {
        VorbisError::Io(error) => error,
        other => io::Error::other(format!("the Vorbis encoder failed: {other}")),
    }
}
