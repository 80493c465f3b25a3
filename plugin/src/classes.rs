//! The two plugins that a host lists. The framework falls silent when a host turns auxiliary
//! outputs off, so the stems cannot be optional outputs of one plugin.

use nice_plug::prelude::*;
use rorschach_core::Stem;

/// Saved projects find their plugin by these ids, so they never change.
pub trait Class: Send + 'static {
    const NAME: &'static str;
    const CLAP_ID: &'static str;
    const VST3_ID: [u8; 16];
    const LAYOUTS: &'static [AudioIOLayout];
}

const fn outputs(channels: u32) -> AudioIOLayout {
    AudioIOLayout {
        main_output_channels: NonZeroU32::new(channels),
        ..AudioIOLayout::const_default()
    }
}

pub struct Stereo;

impl Class for Stereo {
    const NAME: &'static str = "Rorschach";
    const CLAP_ID: &'static str = "rorschach.stereo";
    const VST3_ID: [u8; 16] = *b"RorschachStereo.";
    const LAYOUTS: &'static [AudioIOLayout] = &[outputs(2), outputs(1)];
}

/// The same plugin for VST3. Ardour before 7.4 asks for mono and then passes two channels, at which
/// the framework ends the host. A VST3 host that is refused mono makes do with stereo.
pub struct StereoOnly;

impl Class for StereoOnly {
    const NAME: &'static str = Stereo::NAME;
    const CLAP_ID: &'static str = Stereo::CLAP_ID;
    const VST3_ID: [u8; 16] = Stereo::VST3_ID;
    const LAYOUTS: &'static [AudioIOLayout] = &[outputs(2)];
}

/// Eight stereo stems and no mix, so a host that sums its outputs hears nothing twice.
pub struct MultiOut;

impl Class for MultiOut {
    const NAME: &'static str = "Rorschach Multi-Out";
    const CLAP_ID: &'static str = "rorschach.multi-out";
    const VST3_ID: [u8; 16] = *b"RorschachStems..";
    const LAYOUTS: &'static [AudioIOLayout] = &[AudioIOLayout {
        aux_output_ports: &[new_nonzero_u32(2); Stem::COUNT - 1],
        names: PortNames {
            layout: Some("Stems"),
            // The framework names the main output after the main input.
            main_input: Some(Stem::NAMES[0]),
            main_output: Some(Stem::NAMES[0]),
            aux_inputs: &[],
            aux_outputs: Stem::NAMES.split_at(1).1,
        },
        ..outputs(2)
    }];
}
