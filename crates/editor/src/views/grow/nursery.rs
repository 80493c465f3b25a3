//! Grows forms off the UI thread, one at a time. Whatever is wanted when one ends is grown next,
//! so a moving slider never builds a queue.

use egui::{ColorImage, Context, TextureHandle, TextureOptions, Vec2};
use rorschach_core::Id;
use rorschach_forms::{Fact, Recipe};
use rorschach_organism::Organism;

use crate::task::Task;

#[derive(Clone, PartialEq)]
struct Order {
    recipe: Recipe,
    id: Id,
    sketch_size: [u32; 2],
    /// While a slider is held, a coarse sketch at once is worth more than a fine one later.
    is_draft: bool,
}

pub struct Sprout {
    pub organism: Organism,
    pub facts: Vec<Fact>,
    pub sketch: TextureHandle,
}

#[derive(Default)]
pub struct Nursery {
    ordered: Option<Order>,
    growing: Option<Task<Result<Sprout, String>>>,
    sprout: Option<Sprout>,
    refusal: Option<String>,
}

impl Nursery {
    pub fn tend(&mut self, ctx: &Context, recipe: &Recipe, id: &Id, sketch_size: Vec2) {
        match Task::finish(&mut self.growing) {
            Some(Ok(sprout)) => (self.sprout, self.refusal) = (Some(sprout), None),
            Some(Err(refusal)) => self.refusal = Some(refusal),
            None => {}
        }
        let pixels = (sketch_size * ctx.pixels_per_point()).round().max(Vec2::splat(1.0));
        let sketch_size = [pixels.x as u32, pixels.y as u32];
        let is_draft = ctx.input(|input| input.pointer.any_down());
        let order = Order { recipe: recipe.clone(), id: id.clone(), sketch_size, is_draft };
        // A press that changes nothing leaves the fine sketch be.
        let is_met =
            |met: &Order| *met == Order { is_draft: is_draft && met.is_draft, ..order.clone() };
        if self.growing.is_some() || self.ordered.as_ref().is_some_and(is_met) {
            return;
        }
        self.ordered = Some(order.clone());
        let last = self.sprout().map(|sprout| &sprout.organism);
        let ready = last.filter(|last| last.recipe() == Some(recipe) && last.id() == id).cloned();
        let theirs = ctx.clone();
        self.growing = Some(Task::spawn(ctx, move || grow(&theirs, order, ready)));
    }

    /// The last form that grew, which stays on show while another grows or is refused.
    pub fn sprout(&self) -> Option<&Sprout> {
        self.sprout.as_ref()
    }

    /// The same, only if it is what is wanted now.
    pub fn latest(&self) -> Option<&Sprout> {
        self.sprout().filter(|_| self.growing.is_none() && self.refusal.is_none())
    }

    pub fn refusal(&self) -> Option<&str> {
        self.refusal.as_deref()
    }
}

/// `ready` is the form, where only its sketch is wanted anew.
fn grow(ctx: &Context, order: Order, ready: Option<Organism>) -> Result<Sprout, String> {
    let Order { recipe, id, sketch_size, is_draft } = order;
    let organism = ready.map_or_else(|| Organism::from_recipe(recipe, id), Ok);
    let organism = organism.map_err(|error| error.cause.to_string())?;
    let grown = organism.grown().expect("it was grown from a recipe");
    let sketch_size = if is_draft { grown.form.draft_size(sketch_size) } else { sketch_size };
    let pixels = grown.form.still(sketch_size).sketch();
    let image = ColorImage::from_rgb(sketch_size.map(|side| side as usize), &pixels);
    let sketch = ctx.load_texture("sketch", image, TextureOptions::LINEAR);
    Ok(Sprout { facts: grown.facts(), organism, sketch })
}
