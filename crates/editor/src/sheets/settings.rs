//! The settings that have no place on the Stage.

use egui::{Align, Ui};
use rorschach_core::Setting::{self, *};

use super::line;
use crate::scene::Scene;
use crate::widgets::{Cut, caption, chip, strip};

fn group(ui: &mut Ui, scene: &mut Scene, title: &str, settings: &[Setting]) -> egui::Rect {
    ui.add_space(6.0);
    caption(ui, title);
    let mut cells = line(ui, 48.0).cells(4, 1, 8.0);
    for (&setting, cell) in settings.iter().zip(&mut cells) {
        scene.field(ui, cell, setting, None);
    }
    cells.reduce(egui::Rect::union).unwrap_or(egui::Rect::NOTHING)
}

pub fn show(ui: &mut Ui, scene: &mut Scene) {
    group(ui, scene, "Reroll one part", &[RerollHarmony, RerollMotif, RerollRhythm, RerollForm]);
    group(ui, scene, "Span", &[StartBar, EndBar]);
    if !scene.is_app() {
        group(ui, scene, "Clock", &[Run, Sync, Pace, Tempo]);
    }
    let rest = group(ui, scene, "Picture", &[Depth, Period]).cut_bottom(crate::theme::ROW);
    let is_full = scene.desk.preferences.full_resolution;
    let switches = &mut strip(ui, rest, Align::Min);
    switches.spacing_mut().item_spacing.x = 2.0;
    let choices = [
        (false, "Keep it fluid", "A heavy shader is drawn with fewer pixels"),
        (true, "Keep it sharp", "Every pixel is drawn, however slowly"),
    ];
    for (full, words, help) in choices {
        if chip(switches, words, full == is_full).on_hover_text(help).clicked() {
            scene.prefer(|preferences| preferences.full_resolution = full);
        }
    }
}
