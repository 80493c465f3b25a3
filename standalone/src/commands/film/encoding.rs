//! What ffmpeg is asked to make: H.264 in the one form that every player and browser takes.

use std::path::Path;

use rorschach_organism::ending;

/// The rate that video is delivered at.
pub const SOUND_RATE: u32 = 48_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Container {
    Mp4,
    /// With PCM sound, which has no padding to break a loop.
    Mov,
}

impl Container {
    pub fn of(path: &Path) -> Option<Self> {
        match ending(path).as_str() {
            "mp4" => Some(Self::Mp4),
            "mov" => Some(Self::Mov),
            _ => None,
        }
    }

    /// Options that take a WAV from standard input.
    pub fn sound_options(self) -> String {
        let codec = match self {
            // At this bit rate the fast coder is also the better one.
            Self::Mp4 => "aac -aac_coder fast -b:a 320k",
            Self::Mov => "pcm_s24le",
        };
        format!("-f wav -i - -c:a {codec}")
    }

    /// Left alone, ffmpeg rounds a film's length up to a millisecond, and a loop has that gap.
    pub fn loop_options(self) -> Option<String> {
        (self == Self::Mov).then(|| format!("-movie_timescale {SOUND_RATE}"))
    }
}

/// Options that take RGBA pictures from standard input.
pub fn picture_input([width, height]: [u32; 2], fps: impl std::fmt::Display) -> String {
    format!("-f rawvideo -pixel_format rgba -video_size {width}x{height} -framerate {fps} -i -")
}

/// Left alone, ffmpeg converts colours as for standard definition and players show them shifted.
pub fn picture_options(crf: u8) -> String {
    format!(
        "-vf scale=out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd,format=yuv420p,\
         setsar=1,setparams=range=tv:color_primaries=bt709:color_trc=bt709:colorspace=bt709 \
         -color_range tv -color_primaries bt709 -color_trc bt709 -colorspace bt709 \
         -c:v libx264 -profile:v high -preset fast -crf {crf} -movflags +faststart"
    )
}
