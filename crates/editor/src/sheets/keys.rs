//! The list of keys.

use egui::{Align2, Ui, vec2};

use super::line;
use crate::actions::{Action, Reach};
use crate::scene::Scene;
use crate::theme::{DIM, Face, PAPER, RAISED};
use crate::widgets::{Cut, paint_text, paragraph, text};

const LINE_HEIGHT: f32 = 22.0;
const LINES: f32 = 16.0;

enum Line {
    Title(&'static str),
    Key(Action),
    Blank,
}

pub fn show(ui: &mut Ui, scene: &mut Scene) {
    let is_app = scene.is_app();
    let keys = |reach: Reach| {
        let is_with = move |own: Reach| {
            own == reach || (is_app && (own, reach) == (Reach::App, Reach::Everywhere))
        };
        Action::ALL
            .iter()
            .filter(move |action| is_with(action.reach()))
            .map(|action| Line::Key(*action))
    };
    let group =
        |title: &'static str, reach: Reach| [Line::Title(title)].into_iter().chain(keys(reach));
    let mut first: Vec<Line> = group("Everywhere", Reach::Everywhere).collect();
    let mut second = first.split_off(first.len().div_ceil(2));
    second.insert(0, Line::Blank);
    let third =
        group("Gallery", Reach::Gallery).chain([Line::Blank]).chain(group("Genome", Reach::Genome));
    let fourth =
        group("Arena", Reach::Arena).chain([Line::Blank]).chain(group("Grow", Reach::Grow));
    let columns = [first, second, third.collect(), fourth.collect()];

    let table = line(ui, LINE_HEIGHT * LINES);
    for (mut place, lines) in table.cells(columns.len(), 1, 10.0).zip(columns) {
        for line in lines {
            let mut rect = place.cut_top(LINE_HEIGHT);
            match line {
                Line::Blank => {}
                Line::Title(title) => {
                    text(ui, rect, Align2::LEFT_CENTER, title, Face::Caption, DIM);
                }
                Line::Key(action) => {
                    let cap = rect.cut_left(48.0).shrink2(vec2(0.0, 2.0)).cut_left(41.0);
                    ui.painter().rect_filled(cap, 4.0, RAISED);
                    paint_text(
                        ui,
                        cap,
                        Align2::CENTER_CENTER,
                        action.key_name(),
                        Face::Small,
                        PAPER,
                    );
                    text(ui, rect, Align2::LEFT_CENTER, action.label(), Face::Small, PAPER);
                }
            }
        }
    }
    let words = "Tab reaches every control. On one, the arrows turn it, Enter types a value and Delete \
                 resets it. With the pointer: drag or scroll, hold Shift to go finely, double-click to reset.";
    paragraph(ui, words, Face::Small, DIM);
}
