//! Renders into whichever outputs the host chose: mono, stereo or stems.

use std::ops::Range;
use std::sync::Arc;

use nice_plug::prelude::Buffer;
use rorschach_core::Stem;
use rorschach_editor::{Link, Pulse};
use rorschach_voice::Engine;

/// The most frames in one render. A host's promised block size is not relied on, since JACK hosts
/// can exceed it.
pub const SPAN: usize = 512;

pub struct Outputs {
    link: Arc<Link>,
    /// The stereo mix, where the host has no place for it.
    mix: [[f32; SPAN]; 2],
}

impl Outputs {
    pub fn new(link: Arc<Link>) -> Self {
        Self { link, mix: [[0.0; SPAN]; 2] }
    }

    pub fn render(
        &mut self,
        engine: &mut Engine,
        rate: u32,
        main: &mut Buffer,
        aux: &mut [Buffer],
        span: Range<usize>,
    ) {
        let [mut left, mut right] = self.mix.each_mut().map(|side| &mut side[..span.len()]);
        if !aux.is_empty() {
            let mut ports = aux.iter_mut();
            let mut stems: [[&mut [f32]; 2]; Stem::COUNT] = Default::default();
            stems[0] = sides(main, &span);
            stems[1..]
                .fill_with(|| ports.next().map(|port| sides(port, &span)).unwrap_or_default());
            engine.render_stems([left, right], &mut stems);
        } else if let [mono] = main.as_slice() {
            engine.render(left, right);
            for (sample, (left, right)) in mono[span].iter_mut().zip(left.iter().zip(&*right)) {
                *sample = 0.5 * (left + right);
            }
        } else {
            [left, right] = sides(main, &span);
            engine.render(left, right);
        }
        self.link.publish(left, right, || Pulse {
            rate,
            peaks: engine.take_peaks(),
            beats: engine.beats(),
            tempo: engine.tempo(),
            playing: engine.is_playing(),
        });
    }
}

fn sides<'a>(port: &'a mut Buffer, span: &Range<usize>) -> [&'a mut [f32]; 2] {
    match port.as_slice() {
        [left, right] => [&mut left[span.clone()], &mut right[span.clone()]],
        _ => Default::default(),
    }
}
