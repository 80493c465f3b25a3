//! The main thread's half of the host.

use std::collections::HashMap;
use std::ffi::CString;

use clack_extensions::audio_ports::{AudioPortInfoBuffer, PluginAudioPorts};
use clack_extensions::audio_ports_config::PluginAudioPortsConfig;
use clack_extensions::gui::{GuiSize, HostGui, HostGuiImpl};
use clack_extensions::latency::PluginLatency;
use clack_extensions::params::{ParamInfoBuffer, PluginParams};
use clack_extensions::state::PluginState;
use clack_host::extensions::{Extension, PluginExtensionSide};
use clack_host::prelude::*;
use rorschach_core::Setting;

use super::{Deck, state_of};

pub struct Handlers;

impl HostHandlers for Handlers {
    type Shared<'a> = Self;
    type MainThread<'a> = ();
    type AudioProcessor<'a> = ();

    fn declare_extensions(extensions: &mut HostExtensions<Self>, _: &Self) {
        extensions.register::<HostGui>();
    }
}

impl SharedHandler<'_> for Handlers {
    fn request_restart(&self) {}
    fn request_process(&self) {}
    fn request_callback(&self) {}
}

impl HostGuiImpl for Handlers {
    fn resize_hints_changed(&self) {}
    fn closed(&self, _was_destroyed: bool) {}

    fn request_resize(&self, _size: GuiSize) -> Result<(), HostError> {
        Ok(())
    }

    fn request_show(&self) -> Result<(), HostError> {
        Ok(())
    }

    fn request_hide(&self) -> Result<(), HostError> {
        Ok(())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Stereo,
    Mono,
    MultiOut,
}

pub struct Instance {
    pub plugin: PluginInstance<Handlers>,
    /// Each parameter's id, found by its label.
    ids: HashMap<Setting, ClapId>,
}

impl Instance {
    pub fn new(class: Class) -> Self {
        let id =
            if class == Class::MultiOut { c"rorschach.multi-out" } else { c"rorschach.stereo" };
        let host = HostInfo::new("tests", "rorschach", "", "1").expect("plain words");
        let plugin = PluginInstance::new(|()| Handlers, |_| (), &super::loaded().1, id, &host);
        let mut instance = Self { plugin: plugin.expect("an instance"), ids: HashMap::new() };
        let params: PluginParams = instance.extension();
        let configs: PluginAudioPortsConfig = instance.extension();
        let (handle, mut buffer) = (instance.plugin.plugin_handle(), ParamInfoBuffer::new());
        if class == Class::Mono {
            configs.select(&handle, ClapId::new(1)).expect("a mono layout");
        }
        for index in 0..params.count(&handle) {
            let info = params.get_info(&handle, index, &mut buffer).expect("a parameter");
            let is_labelled =
                |setting: &Setting| setting.definition().label.as_bytes() == info.name;
            instance.ids.extend(Setting::ALL.into_iter().find(is_labelled).map(|it| (it, info.id)));
        }
        instance
    }

    /// An instance in a project that holds this preset.
    pub fn with_preset(class: Class, preset: &str) -> Self {
        let mut instance = Self::new(class);
        assert!(instance.load(&state_of(preset)));
        instance
    }

    pub fn extension<E: Extension<ExtensionSide = PluginExtensionSide>>(&self) -> E {
        self.plugin.plugin_shared_handle().get_extension().expect("the plugin has the extension")
    }

    pub fn load(&mut self, mut state: &[u8]) -> bool {
        self.extension::<PluginState>().load(&self.plugin.plugin_handle(), &mut state).is_ok()
    }

    pub fn save(&mut self) -> Vec<u8> {
        let mut state = Vec::new();
        let saved = self.extension::<PluginState>().save(&self.plugin.plugin_handle(), &mut state);
        saved.expect("the state is saved");
        state
    }

    /// A parameter as the host shows it.
    pub fn shown(&mut self, setting: Setting) -> String {
        let (params, id) = (self.extension::<PluginParams>(), self.ids[&setting]);
        let (handle, mut text) = (self.plugin.plugin_handle(), [0; 64]);
        let value = params.get_value(&handle, id).expect("a value");
        let text = params.value_to_text(&handle, id, value, &mut text).expect("its text");
        String::from_utf8_lossy(text).into()
    }

    /// The host's value for what a user types into a parameter.
    pub fn typed(&mut self, setting: Setting, text: &str) -> Option<f64> {
        let (params, text) = (self.extension::<PluginParams>(), CString::new(text).ok()?);
        params.text_to_value(&self.plugin.plugin_handle(), self.ids[&setting], &text)
    }

    /// Each output's name and number of channels.
    pub fn outputs(&mut self) -> Vec<(String, usize)> {
        let ports: PluginAudioPorts = self.extension();
        let (handle, mut buffer) = (self.plugin.plugin_handle(), AudioPortInfoBuffer::new());
        let describe = |index| {
            let port = ports.get(&handle, index, false, &mut buffer).expect("a port");
            (String::from_utf8_lossy(port.name).into(), port.channel_count as usize)
        };
        (0..ports.count(&handle, false)).map(describe).collect()
    }

    pub fn activate(&mut self, rate: u32, promised_block: u32) -> Deck {
        let config = PluginAudioConfiguration {
            sample_rate: rate.into(),
            min_frames_count: 1,
            max_frames_count: promised_block,
        };
        let ports = self.outputs().into_iter().map(|(_, channels)| channels).collect();
        let processor = self.plugin.activate(|_, ()| (), config).expect("it activates");
        let processor = processor.start_processing().expect("it starts");
        let latency = self.extension::<PluginLatency>().get(&self.plugin.plugin_handle());
        Deck::new(processor, self.ids.clone(), rate, ports, latency as usize)
    }

    pub fn deactivate(&mut self, deck: Deck) {
        self.plugin.deactivate(deck.stop());
    }
}

/// clack leaks an instance that is still active.
impl Drop for Instance {
    fn drop(&mut self) {
        self.plugin.try_deactivate().ok();
    }
}
