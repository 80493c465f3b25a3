//! rorschach as a CLAP and VST3 instrument. It translates between a host and the engine, and
//! holds no musical logic.

mod audio;
mod classes;
mod instrument;
mod knobs;
mod project;
mod state;
mod window;

use classes::{MultiOut, Stereo, StereoOnly};
use instrument::Instrument;
use nice_plug::{nice_export_clap, nice_export_vst3};

nice_export_clap!(Instrument<Stereo>, Instrument<MultiOut>);
nice_export_vst3!(Instrument<StereoOnly>, Instrument<MultiOut>);
