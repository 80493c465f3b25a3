//! The Genome: what was read from the code, and what that did to the music.

mod listing;
mod source;

use egui::{Align2, Rect, ScrollArea, Ui, vec2};
use rorschach_core::Feature;
use rorschach_organism::Organism;
use rorschach_voice::{Blended, Identity};

use self::source::Source;
use crate::actions::Action;
use crate::scene::Scene;
use crate::theme::{ACCENT, DIM, FAINT, Face, GAP, PANEL, PAPER};
use crate::widgets::{
    Cut, Look, button_at, column, paint_meter, paint_text, panel, paragraph, text,
};

const FEATURES_HEIGHT: f32 = 282.0;
const STORY_LEAST: f32 = 240.0;

#[derive(Default)]
pub struct Genome {
    /// `None` until one is chosen: the first that the code has is shown.
    feature: Option<usize>,
    source: Source,
}

impl Genome {
    pub fn show(&mut self, ui: &mut Ui, scene: &mut Scene) {
        let mut rect = ui.max_rect();
        let shown = scene.reloader.shown(scene.session);
        let mut side = rect.cut_left((rect.width() * 0.3).clamp(330.0, 480.0).round());
        rect.cut_left(GAP + 2.0);
        if shown.code().is_none() {
            let words = "A bare id has no code, so its seed alone decides the music.";
            text(
                ui,
                rect.union(side).cut_bottom(40.0),
                Align2::CENTER_CENTER,
                words,
                Face::Heading,
                DIM,
            );
            scene.picture(ui, ui.max_rect().with_max_y(rect.bottom() - 48.0), &shown);
            return;
        }
        let spare = side.height() - FEATURES_HEIGHT - STORY_LEAST - 2.0 * GAP;
        if spare >= 110.0 {
            scene.picture(ui, side.cut_top(spare.min(side.width() / 1.6).round()), &shown);
            side.cut_top(GAP);
        }
        let count = Feature::ALL.len();
        let moves = scene.times_asked(Action::NextFeature)
            + (count - 1) * scene.times_asked(Action::PreviousFeature);
        let genome = scene.chosen().essence().genome.unwrap_or_default();
        let first = || Feature::ALL.iter().position(|feature| genome.get(*feature) > 0.0);
        let place = (self.feature.or_else(first).unwrap_or(0) + moves) % count;
        let place = features(ui, side.cut_top(FEATURES_HEIGHT), &genome, place);
        self.feature = Some(place);
        side.cut_top(GAP);
        let feature = Feature::ALL[place];
        story(ui, side, scene.chosen(), feature);
        self.source.show(ui, rect, scene, &shown, feature);
    }
}

/// Returns the place of the chosen one.
fn features(ui: &Ui, rect: Rect, genome: &rorschach_core::Genome, mut chosen: usize) -> usize {
    let inside = panel(ui, rect, "Features").expand2(vec2(6.0, 2.0));
    for (index, line) in inside.cells(1, Feature::ALL.len(), 0.0).enumerate() {
        let (feature, is_chosen) = (Feature::ALL[index], index == chosen);
        if button_at(ui, line, feature.name(), Look::lit_if(is_chosen)).0.clicked() {
            chosen = index;
        }
        let (value, mut line) = (genome.get(feature), line.shrink2(vec2(6.0, 0.0)));
        let [ink, fill] = if is_chosen { [ACCENT; 2] } else { [PAPER, DIM] };
        paint_text(ui, line.cut_left(88.0), Align2::LEFT_CENTER, feature.name(), Face::Body, ink);
        paint_text(
            ui,
            line.cut_right(40.0),
            Align2::RIGHT_CENTER,
            &format!("{value:.2}"),
            Face::Small,
            fill,
        );
        paint_meter(ui.painter(), line.band(4.0), value, fill);
    }
    chosen
}

fn story(ui: &mut Ui, rect: Rect, organism: &Organism, feature: Feature) {
    let inside = panel(ui, rect, &format!("What {} did", feature.name()));
    let identity = Identity::new(&organism.essence(), &organism.settings);
    let measure = organism.measures().unwrap_or_default()[feature];
    let counted = if feature.is_density() {
        format!("{measure:.1} {} in every 1000 characters.", feature.counts())
    } else {
        format!("Counted {}: {measure:.0}.", feature.counts())
    };
    let area = ScrollArea::vertical().id_salt("story").auto_shrink(false);
    area.show(&mut column(ui, inside), |ui| {
        ui.spacing_mut().item_spacing.y = 6.0;
        paragraph(ui, &counted, Face::Small, DIM);
        let mut story = identity.story(feature);
        story.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
        paragraph(ui, &story, Face::Body, PAPER);
        let mut moved = identity.blend();
        moved.retain(|blended| blended.feature == Some(feature));
        for blended in &moved {
            let line = ui.allocate_space(vec2(ui.available_width(), 18.0)).1;
            pull(ui, line, blended);
        }
        if !moved.is_empty() {
            paragraph(ui, "○ the id alone    ● with this code", Face::Small, FAINT);
        }
    });
}

/// How far the code pulled one value from where the id had put it.
fn pull(ui: &Ui, mut rect: Rect, blended: &Blended) {
    let Blended { name, seed, value, min, max, unit, .. } = *blended;
    let name = name.replace(['-', '_'], " ");
    text(ui, rect.cut_left(108.0), Align2::LEFT_CENTER, &name, Face::Small, PAPER);
    let decimals = if value >= 20.0 {
        0
    } else if value >= 2.0 {
        1
    } else {
        2
    };
    let reading = format!("{value:.decimals$} {unit}");
    text(ui, rect.cut_right(96.0), Align2::RIGHT_CENTER, reading.trim_end(), Face::Small, PAPER);
    let track = rect.shrink2(vec2(4.0, 0.0)).band(2.0);
    let at =
        |value: f32| track.lerp_inside(vec2(((value - min) / (max - min)).clamp(0.0, 1.0), 0.5));
    let painter = ui.painter();
    paint_meter(painter, track, 0.0, DIM);
    painter.line_segment([at(seed), at(value)], (2.0, ACCENT));
    painter.circle(at(seed), 3.2, PANEL, (1.2, DIM));
    painter.circle_filled(at(value), 3.6, ACCENT);
}
