//! The controls of each family. A value that is typed may go past the end of its slider.

use std::mem::discriminant;
use std::ops::RangeInclusive;

use egui::emath::Numeric;
use egui::{Id, Slider, SliderClamping, TextEdit, Ui, vec2};
use rorschach_forms::{
    Epicycles, Julia, Lsystem, Mandelbrot, Outline, Reaction, Recipe, Shape, View, Walk,
};

use crate::actions::Action;
use crate::scene::Scene;
use crate::theme::{ACCENT, DIM, FAINT, Face, LINE, ROW};
use crate::widgets::{Cut, Look, button, button_at, dropdown, line_edit, paint_text, paragraph};

const FAMILIES: [&str; 6] = ["L-system", "Walk", "Julia", "Mandelbrot", "Epicycles", "Reaction"];
const VALUE_WIDTH: f32 = 76.0;

/// A recipe for each family, so that a look at another loses nothing.
pub struct Knobs {
    recipes: [Recipe; 6],
    family: usize,
}

impl Default for Knobs {
    fn default() -> Self {
        let recipes = [
            Recipe::Lsystem(Lsystem::classic("weed").expect("the weed is a classic")),
            Recipe::Walk(Walk::default()),
            Recipe::Julia(Julia::default()),
            Recipe::Mandelbrot(Mandelbrot::default()),
            Recipe::Epicycles(Epicycles::default()),
            Recipe::Reaction(Reaction::default()),
        ];
        Self { recipes, family: 0 }
    }
}

impl Knobs {
    pub fn recipe(&self) -> &Recipe {
        &self.recipes[self.family]
    }

    pub fn adopt(&mut self, recipe: &Recipe) {
        let is_kin = |other: &Recipe| discriminant(other) == discriminant(recipe);
        self.family = self.recipes.iter().position(is_kin).unwrap_or_default();
        self.recipes[self.family] = recipe.clone();
    }

    /// The part of the plane on show, if the form is an escape set.
    pub fn view(&mut self) -> Option<&mut View> {
        match &mut self.recipes[self.family] {
            Recipe::Julia(Julia { view, .. }) | Recipe::Mandelbrot(Mandelbrot { view }) => {
                Some(view)
            }
            _ => None,
        }
    }

    pub fn show(&mut self, ui: &mut Ui, scene: &mut Scene) {
        let tabs = ui.allocate_space(vec2(ui.available_width(), 2.0 * ROW + 4.0)).1;
        for (family, (cell, name)) in tabs.cells(3, 2, 4.0).zip(FAMILIES).enumerate() {
            let (response, ink) = button_at(ui, cell, name, Look::lit_if(family == self.family));
            paint_text(ui, cell, egui::Align2::CENTER_CENTER, name, Face::Body, ink);
            if response.clicked() {
                self.family = family;
            }
        }
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.push_id(self.family, |ui| match &mut self.recipes[self.family] {
            Recipe::Lsystem(recipe) => lsystem(ui, recipe),
            Recipe::Walk(recipe) => walk(ui, recipe),
            Recipe::Julia(Julia { c: [re, im], view }) => {
                slider(ui, "c, real part", re, -1.5..=0.6, Scale::Even);
                slider(ui, "c, imaginary part", im, -1.1..=1.1, Scale::Even);
                plane(ui, view);
            }
            Recipe::Mandelbrot(Mandelbrot { view }) => plane(ui, view),
            Recipe::Epicycles(recipe) => epicycles(ui, recipe, scene),
            Recipe::Reaction(recipe) => reaction(ui, recipe),
        });
    }
}

fn lsystem(ui: &mut Ui, recipe: &mut Lsystem) {
    let names = Lsystem::classics().map(|(name, _)| name);
    if let Some(classic) = named(ui, "Grammar", names, recipe.classic_name()) {
        *recipe = Lsystem::classic(classic).unwrap_or_else(|| recipe.clone());
    }
    label(ui, "Axiom");
    let axiom = line_edit(&mut recipe.axiom, Id::unique("axiom"), f32::INFINITY);
    ui.add(axiom.font(Face::Code.font())).accessible_name("Axiom");
    label(ui, "Rules, one a line");
    let mut rules = recipe.rules.join("\n");
    let edit = TextEdit::multiline(&mut rules).font(Face::Code.font()).margin(8.0).desired_rows(3);
    if ui.add(edit.desired_width(f32::INFINITY)).accessible_name("Rules").changed() {
        recipe.rules = rules.split('\n').map(str::to_owned).collect();
    }
    slider(ui, "Generations", &mut recipe.generations, 0..=16, Scale::Even);
    slider(ui, "Turn, in degrees", &mut recipe.turn, -180.0..=180.0, Scale::Even);
    label(ui, "Letters that draw");
    let mut letters = recipe.draw.clone().unwrap_or_default();
    let edit = line_edit(&mut letters, Id::unique("drawing letters"), f32::INFINITY);
    let edit = edit.font(Face::Code.font()).hint_text("F, or all if there is no F");
    if ui.add(edit).accessible_name("Letters that draw").changed() {
        recipe.draw = Some(letters).filter(|letters| !letters.trim().is_empty());
    }
    hint(
        ui,
        "+ and - turn, and [ ] is a branch. Two rules for one letter are a choice that the id makes.",
    );
}

fn walk(ui: &mut Ui, recipe: &mut Walk) {
    slider(ui, "Steps", &mut recipe.steps, 50..=50_000, Scale::Doubling);
    slider(ui, "Amplitude", &mut recipe.amplitude, 0.0..=2.0, Scale::Even);
    slider(ui, "Frequency", &mut recipe.frequency, 0.001..=0.2, Scale::Doubling);
    hint(ui, "The id chooses the noise: press N for another walk.");
}

fn plane(ui: &mut Ui, view: &mut View) {
    slider(ui, "Centre, across", &mut view.centre[0], -2.0..=2.0, Scale::Even);
    slider(ui, "Centre, up", &mut view.centre[1], -1.5..=1.5, Scale::Even);
    slider(ui, "Zoom", &mut view.zoom, 0.5..=*View::ZOOM.end(), Scale::Doubling);
    slider(ui, "Iterations", &mut view.iterations, 10..=1000, Scale::Doubling);
    let mut orbit = view.orbit.unwrap_or(view.centre);
    slider(ui, "Orbit, across", &mut orbit[0], -2.0..=2.0, Scale::Even);
    slider(ui, "Orbit, up", &mut orbit[1], -1.5..=1.5, Scale::Even);
    if orbit != view.orbit.unwrap_or(view.centre) {
        view.orbit = Some(orbit);
    }
    hint(ui, "Click the sketch to dive towards a point.");
}

fn epicycles(ui: &mut Ui, recipe: &mut Epicycles, scene: &mut Scene) {
    let shown = Shape::ALL.into_iter().find(|&shape| recipe.outline == Outline::Shape(shape));
    let picked =
        named(ui, "Outline", Shape::ALL.into_iter().map(Shape::name), shown.map(Shape::name));
    if let Some(shape) = picked.and_then(Shape::named) {
        recipe.outline = Outline::Shape(shape);
    }
    slider(ui, "Harmonics", &mut recipe.harmonics, Epicycles::HARMONICS, Scale::Even);
    ui.add_space(10.0);
    scene.bind(button(ui, "Trace an SVG file…", Look::Plain), Action::Open);
}

fn reaction(ui: &mut Ui, recipe: &mut Reaction) {
    let rates = |reaction: &Reaction| (reaction.feed, reaction.kill);
    let shown = Reaction::patterns().find(|(_, pattern)| rates(pattern) == rates(recipe));
    let names = Reaction::patterns().map(|(name, _)| name);
    let picked = named(ui, "Pattern", names, shown.map(|(name, _)| name));
    if let Some(pattern) = picked.and_then(Reaction::pattern) {
        (recipe.feed, recipe.kill) = rates(&pattern);
    }
    slider(ui, "Feed", &mut recipe.feed, 0.008..=0.06, Scale::Even);
    slider(ui, "Kill", &mut recipe.kill, 0.04..=0.068, Scale::Even);
    slider(ui, "Steps", &mut recipe.steps, 100..=12_000, Scale::Doubling);
    slider(ui, "Grid", &mut recipe.grid, 32..=256, Scale::Doubling);
    hint(
        ui,
        "Patterns live in a narrow band, where more feed wants more kill. The id scatters the first drops.",
    );
}

fn label(ui: &mut Ui, words: &str) {
    ui.add_space(7.0);
    ui.label(Face::Small.job(words, DIM));
}

fn hint(ui: &mut Ui, words: &str) {
    ui.add_space(7.0);
    paragraph(ui, words, Face::Small, FAINT);
}

/// A list of names, which says "your own" while none of them is on show.
fn named(
    ui: &mut Ui,
    title: &str,
    names: impl Iterator<Item = &'static str>,
    shown: Option<&str>,
) -> Option<&'static str> {
    label(ui, title);
    let names: Vec<&str> = names.collect();
    let own = shown.is_none().then_some("your own");
    let lines: Vec<String> = names.iter().copied().chain(own).map(str::to_owned).collect();
    let chosen = names.iter().position(|&name| Some(name) == shown).unwrap_or(names.len());
    names.get(dropdown(ui, title, ui.available_width(), &lines, chosen)?).copied()
}

#[derive(PartialEq)]
enum Scale {
    Even,
    Doubling,
}

fn slider<T: Numeric>(
    ui: &mut Ui,
    name: &str,
    value: &mut T,
    range: RangeInclusive<T>,
    scale: Scale,
) {
    label(ui, name);
    ui.scope(|ui| {
        ui.spacing_mut().slider_width =
            ui.available_width() - VALUE_WIDTH - ui.spacing().item_spacing.x;
        ui.spacing_mut().interact_size = vec2(VALUE_WIDTH, 22.0);
        ui.spacing_mut().button_padding.y = 2.0;
        ui.spacing_mut().slider_rail_height = 4.0;
        ui.visuals_mut().selection.bg_fill = ACCENT.gamma_multiply(0.7);
        ui.visuals_mut().widgets.inactive.bg_fill = LINE;
        let slider = Slider::new(value, range)
            .logarithmic(scale == Scale::Doubling)
            .update_while_editing(false);
        ui.add(slider.clamping(SliderClamping::Never).trailing_fill(true)).accessible_name(name);
    });
}
