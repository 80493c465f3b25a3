//! What the editor's views ask of the plugin, carried out through the host.

use std::sync::Arc;
use std::time::{Duration, Instant};

use nice_plug::context::gui::GuiContext;
use nice_plug::prelude::*;
use rorschach_core::Setting;
use rorschach_editor::Host;
use rorschach_organism::Organism;

use super::Kept;
use crate::knobs::{Knob, Knobs};

/// How long a host may take to hand an edit back as a parameter's value.
const ROUND_TRIP: Duration = Duration::from_millis(500);

#[derive(Clone, Copy)]
enum Gesture {
    Begin,
    Set(f32),
    End,
}

pub struct Desk {
    kept: Arc<Kept>,
    context: GuiContext,
    /// Edits on their way through the host. The views see them at once.
    travelling: Vec<(Setting, f32, Instant)>,
    /// Controls that are being dragged.
    grabbed: Vec<Setting>,
    /// A newly chosen organism borrows the voice until its settings have arrived, so that it
    /// never sounds with the last one's.
    is_arriving: bool,
}

impl Desk {
    pub fn new(kept: Arc<Kept>, context: GuiContext) -> Self {
        let (travelling, grabbed) = Default::default();
        Self { kept, context, travelling, grabbed, is_arriving: false }
    }

    /// Forgets the edits that have arrived. Returns whether any are still on their way.
    pub fn settle(&mut self) -> bool {
        let settings = self.kept.project.knobs.unmodulated();
        self.travelling.retain(|&(setting, value, since)| {
            settings.get(setting) != value && since.elapsed() < ROUND_TRIP
        });
        if self.is_arriving && self.travelling.is_empty() {
            self.preview(None);
        }
        !self.travelling.is_empty()
    }

    /// A window may close in the middle of a drag or a preview.
    pub fn let_go(&mut self) {
        while let Some(&setting) = self.grabbed.last() {
            self.end_edit(setting);
        }
        self.is_arriving = false;
        self.kept.project.lend_voice(None);
    }

    /// On Linux the window has a thread of its own, and VST3 takes edits on the host's only.
    fn tell_host(&self, edit: impl FnOnce(&Knobs, ParamSetter) + Send + 'static) {
        let (project, context) = (Arc::clone(&self.kept.project), self.context.clone());
        (self.kept.on_main_thread)(Box::new(move || edit(&project.knobs, context.param_setter())));
    }

    fn perform(&self, setting: Setting, gesture: Gesture) {
        self.tell_host(move |knobs, setter| match (knobs.get(setting), gesture) {
            (Knob::Stepped(param), Gesture::Begin) => setter.begin_set_parameter(param),
            (Knob::Smooth(param), Gesture::Begin) => setter.begin_set_parameter(param),
            (Knob::Stepped(param), Gesture::Set(value)) => {
                setter.set_parameter(param, value as i32)
            }
            (Knob::Smooth(param), Gesture::Set(value)) => setter.set_parameter(param, value),
            (Knob::Stepped(param), Gesture::End) => setter.end_set_parameter(param),
            (Knob::Smooth(param), Gesture::End) => setter.end_set_parameter(param),
        });
    }
}

impl Host for Desk {
    fn organism(&self) -> Organism {
        let mut organism = self.kept.project.organism();
        for &(setting, value, _) in &self.travelling {
            organism.settings.set(setting, value);
        }
        organism
    }

    fn choose(&mut self, organism: &Organism) {
        let before = self.organism().settings;
        self.kept.project.choose(organism);
        self.preview(Some(organism));
        self.is_arriving = true;
        for setting in Setting::ALL {
            let value = organism.settings.get(setting);
            if value != before.get(setting) {
                self.begin_edit(setting);
                self.set(setting, value);
                self.end_edit(setting);
            }
        }
        self.tell_host(|knobs, setter| {
            let revision = &knobs.revision;
            setter.begin_set_parameter(revision);
            setter.set_parameter(revision, (revision.value() + 1) % Knobs::REVISIONS);
            setter.end_set_parameter(revision);
        });
    }

    fn preview(&mut self, organism: Option<&Organism>) {
        let is_still_arriving = self.is_arriving && !self.travelling.is_empty();
        if organism.is_some() || !is_still_arriving {
            self.is_arriving = false;
            self.kept.project.lend_voice(organism);
        }
    }

    fn begin_edit(&mut self, setting: Setting) {
        self.grabbed.push(setting);
        self.perform(setting, Gesture::Begin);
    }

    fn set(&mut self, setting: Setting, value: f32) {
        let value = setting.definition().kind.conform(value);
        self.travelling.retain(|edit| edit.0 != setting);
        self.travelling.push((setting, value, Instant::now()));
        self.perform(setting, Gesture::Set(value));
    }

    fn end_edit(&mut self, setting: Setting) {
        self.grabbed.retain(|grabbed| *grabbed != setting);
        self.perform(setting, Gesture::End);
    }

    fn take_warning(&mut self) -> Option<String> {
        self.kept.project.take_warning()
    }
}
