//! The app as the editor's host.

use std::sync::Arc;

use rorschach_core::Setting;
use rorschach_editor::{Host, Link, Rig, RigState, Wiring};
use rorschach_organism::Organism;

use super::callback::Mailbox;
use super::last::Keeper;
use super::rig::Devices;

pub struct Player {
    chosen: Organism,
    lent: Option<Organism>,
    mailbox: Arc<Mailbox>,
    devices: Devices,
    keeper: Option<Keeper>,
    pub warnings: Vec<String>,
}

impl Player {
    pub fn new(
        chosen: Organism,
        link: Arc<Link>,
        keeper: Option<Keeper>,
        warnings: Vec<String>,
    ) -> Self {
        let mailbox = Mailbox::new(link);
        let devices = Devices::new(mailbox.clone());
        let mut player = Self { chosen, lent: None, mailbox, devices, keeper, warnings };
        player.changed();
        player
    }

    fn voice(&self) {
        self.mailbox.voice(self.lent.as_ref().unwrap_or(&self.chosen));
    }

    fn changed(&mut self) {
        self.voice();
        if let Some(keeper) = &mut self.keeper {
            keeper.keep(&self.chosen);
        }
    }
}

impl Host for Player {
    fn organism(&self) -> Organism {
        self.chosen.clone()
    }

    fn choose(&mut self, organism: &Organism) {
        self.chosen = organism.clone();
        self.changed();
    }

    fn preview(&mut self, organism: Option<&Organism>) {
        self.lent = organism.cloned();
        self.voice();
    }

    fn set(&mut self, setting: Setting, value: f32) {
        self.chosen.settings.set(setting, value);
        self.changed();
    }

    fn take_warning(&mut self) -> Option<String> {
        self.warnings.pop().or_else(|| self.keeper.as_ref()?.take_trouble())
    }

    fn rig(&mut self) -> Option<&mut dyn Rig> {
        Some(self)
    }
}

impl Rig for Player {
    fn connect(&mut self, wiring: &Wiring) {
        self.devices.connect(wiring);
    }

    fn scan(&mut self) {
        self.devices.scan();
    }

    fn rewind(&mut self) {
        self.mailbox.rewind();
    }

    fn state(&self) -> RigState {
        self.devices.state()
    }
}
