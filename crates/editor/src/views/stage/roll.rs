//! The piano roll: what has just been played, and what is to come.

use egui::{Align2, Rect, Stroke, Ui, lerp, pos2, remap_clamp, vec2};
use rorschach_core::{Essence, Layer, Setting, Settings};
use rorschach_organism::Organism;
use rorschach_voice::{Note, Score, TICKS_PER_BAR, Tick};

use crate::ear::Ear;
use crate::theme::{DIM, Face, GAP, PANEL, PAPER, RADIUS, RAISED, layer_colour};
use crate::widgets::{Cut, text};

const BAR_WIDTH: f32 = 132.0;
/// Where the present lies, as a share of the width.
const NOW_AT: f32 = 0.25;
/// The pitches that are always shown, so that the rows seldom move.
const USUAL_PITCHES: (u8, u8) = (42, 84);

/// The notes around the present, asked for once a bar.
pub struct Roll {
    of: (Essence, Settings),
    score: Score,
    bars: (Tick, Tick),
    notes: Vec<Note>,
}

impl Roll {
    pub fn of<'a>(kept: &'a mut Option<Self>, organism: &Organism) -> &'a mut Self {
        let of = (organism.essence(), organism.settings);
        kept.take_if(|roll| roll.of != of);
        kept.get_or_insert_with(|| Self {
            of,
            score: Score::new(&of.0, &of.1),
            bars: (0, 0),
            notes: Vec::new(),
        })
    }

    pub fn show(&mut self, ui: &Ui, rect: Rect, ear: &Ear) {
        ui.painter().rect_filled(rect, RADIUS, PANEL);
        let mut field = rect.shrink2(vec2(GAP, 8.0));
        let ruler = field.cut_top(18.0);
        let now = ear.tick();
        let now_x = lerp(field.x_range(), NOW_AT);
        let x_of = |tick: Tick| now_x + (tick - now) as f32 * BAR_WIDTH / TICKS_PER_BAR as f32;
        let bar = now.div_euclid(TICKS_PER_BAR);
        let reach = |width: f32| (width / BAR_WIDTH) as Tick + 2;
        let bars = ((bar - reach(now_x - field.left())).max(0), bar + reach(field.right() - now_x));
        if bars != self.bars {
            self.bars = bars;
            self.notes =
                self.score.heard(bars.0 * TICKS_PER_BAR..bars.1.max(0) * TICKS_PER_BAR).collect();
            // The melody is painted over the chords.
            self.notes.sort_by_key(|note| note.layer);
        }

        let painter = ui.painter_at(field.union(ruler));
        for bar in bars.0..bars.1 {
            painter.vline(x_of(bar * TICKS_PER_BAR), field.y_range(), Stroke::new(1.0, RAISED));
        }
        let drums = field.cut_bottom(12.0);
        let pitched = || {
            self.notes
                .iter()
                .filter(|note| note.layer != Layer::Thump)
                .filter_map(|note| note.pitch)
        };
        let lowest = f32::from(pitched().fold(USUAL_PITCHES.0, u8::min));
        let highest = f32::from(pitched().fold(USUAL_PITCHES.1, u8::max));
        let thickness = (field.height() / 34.0).clamp(2.0, 4.0);
        for note in &self.notes {
            let y = match (note.layer, note.pitch) {
                (Layer::Thump, _) => drums.bottom() - 3.0,
                (_, None) => drums.top() + 3.0,
                (_, Some(pitch)) => remap_clamp(
                    pitch.into(),
                    lowest..=highest,
                    field.bottom() - 3.0..=field.top() + 2.0,
                ),
            };
            let left = x_of(note.start);
            let is_held = matches!(note.layer, Layer::Drone | Layer::Pad | Layer::Melody);
            let width = if is_held { x_of(note.start + note.length) - left - 2.0 } else { 0.0 };
            let bar = Rect::from_min_size(
                pos2(left, y - thickness / 2.0),
                vec2(width.max(3.5), thickness),
            );
            let is_sounding = ear.is_sounding() && bar.left() <= now_x && now_x < bar.right() + 5.0;
            let strength = match () {
                () if self.of.1.layer_gain(note.layer) == 0.0 => 0.1,
                () if is_sounding => 1.0,
                () if bar.right() < now_x => 0.3,
                () => 0.45 + 0.3 * note.velocity,
            };
            let colour = PANEL.lerp_to_gamma(layer_colour(note.layer), strength);
            // Rounded to pixels, slow notes would creep in jerks.
            let shape =
                egui::epaint::RectShape::filled(bar, 1.0, colour).with_round_to_pixels(false);
            painter.add(shape);
        }
        painter.vline(
            now_x,
            field.top()..=drums.bottom(),
            Stroke::new(1.0, PAPER.gamma_multiply(0.7)),
        );

        let first_bar = self.of.1.get(Setting::StartBar) as Tick;
        let place =
            format!("Bar {} · {}", bar.max(0) + first_bar, self.score.section_at(now.max(0)).name);
        text(ui, ruler, Align2::LEFT_TOP, &place, Face::Caption, DIM);
    }
}
