//! The views, and the bar that switches between them.

mod arena;
mod bar;
mod controls;
mod gallery;
mod genome;
mod grow;
mod picture;
mod stage;

use egui::{Ui, ViewportCommand};
use rorschach_core::KEY_NAMES;
use rorschach_organism::Organism;
use rorschach_voice::Identity;

use crate::actions::{Action, Reach};
use crate::scene::Scene;
use crate::theme::{BAR_HEIGHT, GAP, GROUND};
use crate::widgets::{Cut, column};

/// A view goes by the action that opens it.
const TABS: [Action; 5] =
    [Action::Stage, Action::Gallery, Action::Arena, Action::Genome, Action::Grow];

#[derive(Default)]
pub struct Views {
    tab: usize,
    is_picture_only: bool,
    /// Whether the view has been told that it is on show.
    is_entered: bool,
    stage: stage::Stage,
    gallery: gallery::Gallery,
    arena: arena::Arena,
    genome: genome::Genome,
    grow: grow::Grow,
}

/// Its key, mode and tempo, such as "D dorian · 68 BPM". A tempo that a host sets is known only
/// once it is `heard`.
fn signature(scene: &mut Scene, organism: &Organism, heard: Option<f64>) -> String {
    let identity = Identity::new(&organism.essence(), &organism.settings);
    let (key, mode) = (KEY_NAMES[usize::from(identity.root)], identity.mode.name());
    let is_own = scene.is_app() || !organism.settings.follows_host_tempo();
    let tempo = heard.or(is_own.then_some(identity.tempo));
    let tempo = tempo.map(|tempo| format!(" · {:.0} BPM", tempo.round())).unwrap_or_default();
    format!("{key} {}{tempo}", mode.replace('-', " "))
}

impl Views {
    pub fn reach(&self) -> Reach {
        match TABS[self.tab] {
            Action::Gallery => Reach::Gallery,
            Action::Arena => Reach::Arena,
            Action::Genome => Reach::Genome,
            Action::Grow => Reach::Grow,
            _ => Reach::Everywhere,
        }
    }

    pub fn is_on_stage(&self) -> bool {
        TABS[self.tab] == Action::Stage
    }

    pub fn show(&mut self, ui: &mut Ui, scene: &mut Scene) {
        let mut rect = ui.max_rect();
        // The plugin's window passes the pointer on to its host wherever egui has claimed nothing.
        ui.expand_to_include_rect(rect);
        if self.is_picture_only {
            return stage::show_picture_only(ui, rect, scene);
        }
        ui.painter().rect_filled(rect, 0.0, GROUND);
        let tab = TABS[self.tab];
        bar::show(ui, rect.cut_top(BAR_HEIGHT), scene, tab);
        rect = rect.with_min_y(rect.top() - GAP + 4.0).shrink(GAP);
        if !std::mem::replace(&mut self.is_entered, true) {
            match tab {
                Action::Gallery => self.gallery.enter(scene),
                Action::Arena => self.arena.enter(scene),
                _ => {}
            }
        }
        column(ui, rect).push_id(self.tab, |ui| match tab {
            Action::Gallery => self.gallery.show(ui, scene),
            Action::Arena => self.arena.show(ui, scene),
            Action::Genome => self.genome.show(ui, scene),
            Action::Grow => self.grow.show(ui, scene),
            _ => self.stage.show(ui, scene),
        });
    }

    pub fn perform(&mut self, scene: &mut Scene, action: Action) {
        let is_about_the_organism =
            action.reach() == Reach::Everywhere && action != Action::Dismiss;
        if TABS[self.tab] == Action::Gallery && is_about_the_organism {
            self.gallery.settle(scene);
        }
        match action {
            Action::Fullscreen => {
                self.switch_to(scene, Action::Stage);
                self.set_picture_only(scene, !self.is_picture_only);
            }
            Action::Dismiss => {
                let had_news = scene.desk.notices.dismiss() | scene.reloader.fault.take().is_some();
                self.set_picture_only(scene, self.is_picture_only && had_news);
            }
            Action::TypeId => {
                self.perform(scene, Action::Stage);
                self.stage.wants_id = true;
            }
            tab if TABS.contains(&tab) => {
                self.switch_to(scene, tab);
                self.set_picture_only(scene, false);
            }
            _ => {}
        }
    }

    fn switch_to(&mut self, scene: &mut Scene, tab: Action) {
        let tab = TABS.iter().position(|other| *other == tab).unwrap_or_default();
        if std::mem::replace(&mut self.tab, tab) != tab {
            self.is_entered = false;
            // At once, since the next key may save whatever has the voice.
            scene.session.give_back(scene.host);
        }
    }

    fn set_picture_only(&mut self, scene: &mut Scene, on: bool) {
        if std::mem::replace(&mut self.is_picture_only, on) != on && scene.is_app() {
            scene.ctx.send_viewport_cmd(ViewportCommand::Fullscreen(on));
        }
    }

    /// Lets go of what holds memory, and of work whose window is gone.
    pub fn close(&mut self) {
        (self.arena, self.genome, self.grow, self.is_entered) = Default::default();
    }
}
