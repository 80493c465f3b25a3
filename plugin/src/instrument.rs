//! The framework's traits, for either class.

use std::marker::PhantomData;
use std::sync::Arc;

use nice_plug::prelude::*;
use rorschach_core::Setting;
use rorschach_editor::Link;
use rorschach_voice::Engine;
use triple_buffer::TripleBuffer;

use crate::audio::Player;
use crate::classes::Class;
use crate::knobs::{Knob, group_of};
use crate::project::Project;
use crate::state;
use crate::window::{Errand, Window};

pub struct Instrument<C> {
    project: Arc<Project>,
    link: Arc<Link>,
    player: Player,
    class: PhantomData<C>,
}

impl<C> Default for Instrument<C> {
    fn default() -> Self {
        let (cues_in, cues) = TripleBuffer::default().split();
        let (project, link) = (Arc::new(Project::new(cues_in)), Link::new());
        let player = Player::new(Arc::clone(&project), cues, Arc::clone(&link));
        Self { project, link, player, class: PhantomData }
    }
}

impl<C: Class> Plugin for Instrument<C> {
    const NAME: &'static str = C::NAME;
    const VENDOR: &'static str = "Rorschach";
    const URL: &'static str = "";
    const EMAIL: &'static str = "";
    const VERSION: &'static str = env!("CARGO_PKG_VERSION");
    const AUDIO_IO_LAYOUTS: &'static [AudioIOLayout] = C::LAYOUTS;
    /// Controllers bring the sustain pedal and a host's "all notes off".
    const MIDI_INPUT: MidiConfig = MidiConfig::MidiCCs;
    const MIDI_OUTPUT: MidiConfig = MidiConfig::Basic;
    const SAMPLE_ACCURATE_AUTOMATION: bool = true;
    /// Ardour sends all 2,080 controllers in its first block, and a full queue would allocate.
    const INPUT_EVENT_CAPACITY: usize = 4096;

    type Editor = Window;
    type SysExMessage = ();
    type BackgroundTask = Errand;

    fn task_executor(&mut self) -> TaskExecutor<Self> {
        Box::new(|errand| errand())
    }

    fn params(&self) -> Arc<dyn Params> {
        self.project.clone()
    }

    fn editor(&mut self, executor: AsyncExecutor<Self>) -> Option<Window> {
        let on_main_thread = Box::new(move |errand| executor.execute_gui(errand));
        Some(Window::new(Arc::clone(&self.project), Arc::clone(&self.link), on_main_thread))
    }

    fn filter_state(state: &mut PluginState) {
        state::settle_parameters(state);
    }

    fn activate(
        &mut self,
        _layout: &AudioIOLayout,
        config: &BufferConfig,
        context: &mut impl ActivateContext<Self>,
    ) -> bool {
        context.set_latency_samples(Engine::LATENCY as u32);
        self.player.activate(config.sample_rate.round() as u32);
        true
    }

    fn reset(&mut self) {
        self.player.reset();
    }

    fn process(
        &mut self,
        main: &mut Buffer,
        aux: &mut AuxiliaryBuffers,
        context: &mut impl ProcessContext<Self>,
    ) -> ProcessStatus {
        self.player.play(main, aux.outputs, context);
        // A host must not put it to sleep: it starts to sound with no event to wake it.
        ProcessStatus::KeepAlive
    }
}

impl<C: Class> ClapPlugin for Instrument<C> {
    const CLAP_ID: &'static str = C::CLAP_ID;
    const CLAP_DESCRIPTION: Option<&'static str> = Some("Plays the piece that a shader implies");
    const CLAP_MANUAL_URL: Option<&'static str> = None;
    const CLAP_SUPPORT_URL: Option<&'static str> = None;
    const CLAP_FEATURES: &'static [ClapFeature] =
        &[ClapFeature::Instrument, ClapFeature::Synthesizer, ClapFeature::Stereo];

    /// Pages of knobs for a hardware controller.
    fn remote_controls(&self, context: &mut impl RemoteControlsContext) {
        context.add_section("Rorschach", |section| {
            for group in ["Sound", "Piece", "Mixer", "Clock"] {
                section.add_page(group, |page| {
                    for setting in Setting::ALL.into_iter().filter(|s| group_of(*s) == group) {
                        match self.project.knobs.get(setting) {
                            Knob::Stepped(param) => page.add_param(param),
                            Knob::Smooth(param) => page.add_param(param),
                        }
                    }
                });
            }
        });
    }
}

impl<C: Class> Vst3Plugin for Instrument<C> {
    const VST3_CLASS_ID: [u8; 16] = C::VST3_ID;
    const VST3_SUBCATEGORIES: &'static [Vst3SubCategory] =
        &[Vst3SubCategory::Instrument, Vst3SubCategory::Synth];
}
