//! The Grow view: a form's sliders, its picture, its facts and what it gives the music.

mod knobs;
mod nursery;
mod report;

use egui::{Align, CursorIcon, Rect, Role, ScrollArea, Sense, Ui, WidgetInfo};
use rorschach_forms::View;
use rorschach_organism::Organism;

use self::knobs::Knobs;
use self::nursery::Nursery;
use crate::actions::Action;
use crate::scene::Scene;
use crate::theme::{GAP, ROW};
use crate::widgets::{Cut, Look, column, panel, strip};

const KNOBS_WIDTH: f32 = 316.0;
/// A pause in typing or nudging this long hands the form over, as one step to undo.
const REST_SECONDS: f64 = 0.35;

#[derive(Default)]
pub struct Grow {
    knobs: Knobs,
    nursery: Nursery,
    /// The chosen organism as last seen, to notice an undo or a preset that was opened.
    followed: Option<Organism>,
    /// When the recipe was last changed, until that change has been chosen.
    changed_at: Option<f64>,
}

fn dive(ui: &Ui, sketch: Rect, view: &mut View) {
    let response = ui.interact(sketch, ui.unique_id().with("dive"), Sense::CLICK);
    let response = response.on_hover_cursor(CursorIcon::ZoomIn);
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, "Dive"));
    if let Some(at) = response.interact_pointer_pos().filter(|_| response.clicked()) {
        let [pixel, size] = [at - sketch.min, sketch.size()].map(|it| [it.x.into(), it.y.into()]);
        view.centre = view.point_at(pixel, size);
        view.zoom = (2.0 * view.zoom).min(*View::ZOOM.end());
    }
}

impl Grow {
    pub fn show(&mut self, ui: &mut Ui, scene: &mut Scene) {
        self.follow(scene.chosen());
        let mut rect = ui.max_rect();
        let side = rect.cut_left(KNOBS_WIDTH);
        rect.cut_left(GAP + 2.0);
        let foot = rect.cut_bottom((rect.height() * 0.36).clamp(210.0, 340.0).round());
        rect.cut_bottom(GAP + 2.0);

        let (before, sketch) = (self.knobs.recipe().clone(), report::sketch_place(foot));
        self.recipe_panel(ui, side, scene);
        if let Some(view) = self.knobs.view() {
            dive(ui, sketch, view);
        }
        if *self.knobs.recipe() != before {
            self.changed_at = Some(scene.now());
        }
        self.nursery.tend(&scene.ctx, self.knobs.recipe(), scene.chosen().id(), sketch.size());
        self.choose_at_rest(scene);
        report::show(ui, foot, &self.nursery);

        let chosen = scene.chosen().clone();
        match self.nursery.sprout().filter(|_| chosen.recipe().is_none()) {
            Some(sprout) => scene.moving_picture(ui, rect, &sprout.organism, false),
            None => scene.picture(ui, rect, &chosen),
        };
    }

    fn follow(&mut self, chosen: &Organism) {
        let was = self.followed.replace(chosen.clone());
        if let Some(recipe) = chosen.recipe()
            && was.is_none_or(|was| was.recipe() != Some(recipe))
        {
            self.knobs.adopt(recipe);
            self.changed_at = None;
        }
    }

    fn recipe_panel(&mut self, ui: &mut Ui, rect: Rect, scene: &mut Scene) {
        let mut inside = panel(ui, rect, "Recipe");
        // Merely looking at this view must not change the music.
        if scene.chosen().recipe().is_none() {
            let foot = &mut strip(ui, inside.cut_bottom(ROW), Align::Min);
            scene.button(foot, Action::PlayForm, Look::Primary);
            if scene.is_asked(Action::PlayForm) {
                self.changed_at = Some(f64::NEG_INFINITY);
            }
            inside.cut_bottom(GAP);
        }
        let area = ScrollArea::vertical().id_salt("recipe").auto_shrink(false);
        // The scroll bar goes in the panel's margin, clear of the fields.
        area.show(&mut column(ui, inside.with_max_x(inside.right() + 9.0)), |ui| {
            ui.set_max_width(inside.width());
            self.knobs.show(ui, scene);
        });
    }

    fn choose_at_rest(&mut self, scene: &mut Scene) {
        let Some(changed_at) = self.changed_at else { return };
        let wait = changed_at + REST_SECONDS - scene.now();
        if wait > 0.0 {
            return scene.ctx.request_repaint_after_secs(wait as f32);
        }
        let is_held = scene.ctx.input(|input| input.pointer.any_down());
        let Some(sprout) = self.nursery.latest().filter(|_| !is_held) else { return };
        self.changed_at = None;
        let (chosen, mut organism) = (scene.chosen(), scene.session.fitted(&sprout.organism));
        if let Some(recipe) = chosen.recipe() {
            organism.settings = chosen.settings;
            if recipe.name() == organism.name {
                organism.name.clone_from(&chosen.name);
            }
        }
        if chosen.recipe() != organism.recipe() {
            self.followed = Some(organism.clone());
            scene.choose(organism);
        }
    }
}
