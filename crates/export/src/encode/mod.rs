//! Stereo samples into the bytes of a file. The length is known first, so no format needs to seek.

mod flac;
mod ogg;
mod pcm;
mod wav;

use std::io::{self, Seek, Write};

use crate::{Bits, Format, Tags};

/// Everything that a header states.
#[derive(Clone, Debug)]
pub struct Layout {
    pub format: Format,
    pub bits: Bits,
    pub rate: u32,
    pub frames: u64,
    pub tags: Tags,
    /// Picks the dither and the Ogg serial number, so that the same piece gives the same bytes.
    pub seed: u64,
    /// Vorbis's own scale, from -0.1 to 1.
    pub ogg_quality: f32,
}

enum Codec<W: Write> {
    Wav(wav::Wav<W>),
    Flac(Box<flac::Flac<W>>),
    Ogg(Box<ogg::Ogg<W>>),
}

pub struct Encoder<W: Write> {
    codec: Codec<W>,
    gain: f32,
    scaled: [Vec<f32>; 2],
}

impl<W: Write> Encoder<W> {
    /// Every sample will be multiplied by `gain`.
    pub fn new(layout: &Layout, gain: f32, out: W) -> io::Result<Self> {
        let codec = match layout.format {
            Format::Wav => Codec::Wav(wav::Wav::new(layout, out)),
            Format::Flac => Codec::Flac(Box::new(flac::Flac::new(layout, out)?)),
            Format::Ogg => Codec::Ogg(Box::new(ogg::Ogg::new(layout, out)?)),
        };
        Ok(Self { codec, gain, scaled: Default::default() })
    }

    /// Takes the next few thousand frames.
    pub fn write(&mut self, channels: [&[f32]; 2]) -> io::Result<()> {
        let mut channels = channels;
        if self.gain != 1.0 {
            for (scaled, samples) in self.scaled.iter_mut().zip(channels) {
                scaled.clear();
                scaled.extend(samples.iter().map(|sample| sample * self.gain));
            }
            channels = self.scaled.each_ref().map(Vec::as_slice);
        }
        match &mut self.codec {
            Codec::Wav(wav) => wav.write(channels),
            Codec::Flac(flac) => flac.write(channels),
            Codec::Ogg(ogg) => ogg.write(channels),
        }
    }

    /// Ends a stream that cannot go back, which leaves FLAC without its optional checksum.
    pub fn finish_stream(self) -> io::Result<()> {
        self.finish_with(|_, _| Ok(())).map(drop)
    }

    pub fn finish(self) -> io::Result<W>
    where
        W: Seek,
    {
        self.finish_with(|out, header| out.rewind().and_then(|()| out.write_all(header)))
    }

    fn finish_with(self, rewrite: fn(&mut W, &[u8]) -> io::Result<()>) -> io::Result<W> {
        let mut out = match self.codec {
            Codec::Wav(wav) => wav.finish()?,
            Codec::Ogg(ogg) => ogg.finish()?,
            Codec::Flac(flac) => {
                let (mut out, header) = flac.finish()?;
                rewrite(&mut out, &header)?;
                out
            }
        };
        out.flush().map(|()| out)
    }
}
