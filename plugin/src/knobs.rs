//! The table of settings as host parameters.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use nice_plug::prelude::*;
use rorschach_core::{Change, Kind, Setting, Settings};

/// One setting's parameter. A host steps through whole values and sweeps the others.
pub enum Knob {
    Stepped(IntParam),
    Smooth(FloatParam),
}

impl Knob {
    fn new(setting: Setting, moved: &Arc<AtomicBool>) -> Self {
        let definition = setting.definition();
        let (min, max) = definition.kind.range();
        let moved = Arc::clone(moved);
        if definition.kind.is_whole() {
            let range = IntRange::Linear { min: min as i32, max: max as i32 };
            let param = IntParam::new(definition.label, definition.default as i32, range)
                .with_value_to_string(Arc::new(move |value| setting.show(value as f32)))
                .with_string_to_value(Arc::new(move |text| Some(setting.parse(text).ok()? as i32)))
                .with_callback(Arc::new(move |_| moved.store(true, Release)));
            return Self::Stepped(param);
        }
        let range = match setting {
            // Seconds up to an hour: a straight range would leave the useful ones in its first 2%.
            Setting::Period => FloatRange::Skewed { min, max, factor: 0.25 },
            _ => FloatRange::Linear { min, max },
        };
        let param = FloatParam::new(definition.label, definition.default, range)
            .with_value_to_string(Arc::new(move |value| setting.show(value)))
            .with_string_to_value(Arc::new(move |text| setting.parse(text).ok()))
            .with_callback(Arc::new(move |_| moved.store(true, Release)));
        Self::Smooth(param)
    }

    pub fn pointer(&self) -> ParamPtr {
        match self {
            Self::Stepped(param) => param.as_ptr(),
            Self::Smooth(param) => param.as_ptr(),
        }
    }
}

pub struct Knobs {
    knobs: [Knob; Setting::COUNT],
    /// Counts changes of organism. A host learns that its project needs saving only when a
    /// parameter moves.
    pub revision: IntParam,
    moved: Arc<AtomicBool>,
}

impl Knobs {
    pub const REVISION_ID: &str = "revision";
    pub const REVISIONS: i32 = 1000;

    pub fn new() -> Self {
        let moved = Arc::default();
        let revisions = IntRange::Linear { min: 0, max: Self::REVISIONS - 1 };
        Self {
            knobs: Setting::ALL.map(|setting| Knob::new(setting, &moved)),
            revision: IntParam::new("Revision (no effect)", 0, revisions),
            moved,
        }
    }

    pub fn get(&self, setting: Setting) -> &Knob {
        &self.knobs[setting as usize]
    }

    /// The settings as they sound, with a CLAP host's modulation.
    pub fn modulated(&self) -> Settings {
        self.read(IntParam::value, FloatParam::value)
    }

    /// The settings as the user left them.
    pub fn unmodulated(&self) -> Settings {
        self.read(IntParam::unmodulated_plain_value, FloatParam::unmodulated_plain_value)
    }

    fn read(&self, stepped: fn(&IntParam) -> i32, smooth: fn(&FloatParam) -> f32) -> Settings {
        Setting::ALL.into_iter().fold(Settings::default(), |settings, setting| {
            let value = match self.get(setting) {
                Knob::Stepped(param) => stepped(param) as f32,
                Knob::Smooth(param) => smooth(param),
            };
            settings.with(setting, value)
        })
    }

    /// Whether any moved since the last call. Reading them all in each block would show in its cost.
    pub fn take_moved(&self) -> bool {
        self.moved.load(Relaxed) && self.moved.swap(false, Acquire)
    }
}

/// The heading under which a host lists a setting.
pub fn group_of(setting: Setting) -> &'static str {
    let definition = setting.definition();
    match (definition.change, definition.kind) {
        (_, Kind::Gain { .. } | Kind::Switch) => "Mixer",
        (Change::Glides | Change::NewNotes, _) => "Sound",
        (Change::Crossfades, _) => "Piece",
        (Change::Clock, _) => "Clock",
        (Change::Picture, _) => "Picture",
    }
}
