//! The code, with each allele lit by its band.

use egui::text::LayoutJob;
use egui::{Align, Align2, Color32, Rect, Role, ScrollArea, Sense, Stroke, Ui, WidgetInfo, vec2};
use rorschach_core::{Band, Feature, Levels};
use rorschach_organism::Organism;

use super::listing::{Ink, Listing, Row};
use crate::actions::Action;
use crate::scene::Scene;
use crate::studio::Subject;
use crate::task::Task;
use crate::theme::{
    ACCENT, DIM, FAINT, Face, GAP, GROUND, LINE, PANEL, PAPER, RADIUS, RAISED, ROW, band_colour,
};
use crate::widgets::{Cut, Look, button, column, paint_meter, paint_text, paragraph, strip, text};

const ROW_HEIGHT: f32 = 19.0;
const GUTTER: f32 = 50.0;

#[derive(Default)]
pub struct Source {
    made_for: Option<(Subject, Feature, usize)>,
    making: Option<Task<Listing>>,
    listing: Listing,
    /// The row that was last stepped to.
    cursor: Option<usize>,
    /// Another shader or feature was chosen, whose first place is to be shown.
    is_seeking: bool,
}

impl Source {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        scene: &mut Scene,
        organism: &Organism,
        feature: Feature,
    ) {
        let Some(shader) = organism.code() else { return };
        ui.painter().rect_filled(rect, RADIUS, PANEL);
        let mut inside = rect.shrink2(vec2(GAP, 6.0));
        let (mut head, mut foot) = (inside.cut_top(ROW + 4.0), inside.cut_bottom(ROW + 4.0));
        ui.painter().hline(rect.x_range(), foot.top(), Stroke::new(1.0, LINE));
        let letter = ui.fonts_mut(|fonts| fonts.glyph_width(&Face::Code.font(), '0'));
        let columns = ((inside.width() - GUTTER - 8.0) / letter).max(20.0) as usize;
        let is_fresh = self.prepare(scene, organism, feature, columns);

        let tools = &mut strip(ui, head.cut_right(210.0).translate(vec2(6.0, -2.0)), Align::Max);
        let places = match shader.evidence(feature).len() {
            0 => format!("No {} here", feature.name()),
            1 => "1 place  ↓".into(),
            count => format!("{count} places  ↓"),
        };
        scene.bind(
            button(tools, &places, Look::lit_if(!self.listing.places.is_empty())),
            Action::NextPlace,
        );
        let title = format!("{} · {}", shader.sources().name, shader.dialect().name());
        text(ui, head.translate(vec2(0.0, -2.0)), Align2::LEFT_CENTER, &title, Face::Strong, PAPER);

        let levels = scene.desk.ear.levels();
        foot = foot.translate(vec2(0.0, 3.0));
        let tools = &mut strip(ui, foot.cut_right(100.0).translate(vec2(6.0, 0.0)), Align::Max);
        let alleles = match self.listing.allele_count {
            0 => "No allele".into(),
            1 => "1 allele  ↓".into(),
            count => format!("{count} alleles  ↓"),
        };
        scene.bind(button(tools, &alleles, Look::Quiet), Action::NextAllele);
        for (mut key, band) in
            foot.cut_left(foot.width().min(440.0)).cells(4, 1, 16.0).zip(Band::ALL)
        {
            text(
                ui,
                key.cut_left(34.0),
                Align2::LEFT_CENTER,
                band.name(),
                Face::Small,
                band_colour(band),
            );
            paint_meter(ui.painter(), key.band(4.0), levels.get(band), band_colour(band));
        }

        let ui = &mut column(ui, inside.with_max_x(rect.right() - 4.0));
        for notice in shader.notices().iter().take(2) {
            paragraph(ui, notice, Face::Small, ACCENT);
        }
        let mut area = ScrollArea::vertical().id_salt("source").auto_shrink(false);
        if let Some(row) = self.step(scene, is_fresh) {
            area = area
                .vertical_scroll_offset((row as f32 * ROW_HEIGHT - inside.height() / 3.0).max(0.0));
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        area.show_rows(ui, ROW_HEIGHT, self.listing.rows.len(), |ui, rows| {
            for row in rows {
                paint_row(ui, &self.listing.rows[row], self.cursor == Some(row), levels);
            }
        });
    }

    /// Returns whether a new listing has just arrived.
    fn prepare(
        &mut self,
        scene: &Scene,
        organism: &Organism,
        feature: Feature,
        columns: usize,
    ) -> bool {
        let made = Task::finish(&mut self.making).map(|listing| self.listing = listing);
        let wanted = (Subject(organism.clone()), feature, columns);
        if self.making.is_none()
            && self.made_for.as_ref() != Some(&wanted)
            && let Some(shader) = organism.code().cloned()
        {
            // A save or a resize leaves the reader where they were.
            let is_new =
                |before: &(Subject, _, _)| before.0.0.name != organism.name || before.1 != feature;
            self.is_seeking |= self.made_for.as_ref().is_none_or(is_new);
            (self.made_for, self.cursor) = (Some(wanted), None);
            let seed = organism.id().seed();
            self.making = Some(Task::spawn(&scene.ctx, move || {
                Listing::new(&shader, seed, feature, columns)
            }));
        }
        made.is_some() && self.making.is_none()
    }

    /// The row to scroll to, if any was asked for.
    fn step(&mut self, scene: &Scene, is_fresh: bool) -> Option<usize> {
        let is_seeking = is_fresh && std::mem::take(&mut self.is_seeking);
        let rows = match () {
            () if scene.is_asked(Action::NextAllele) => &self.listing.alleles,
            () if scene.is_asked(Action::NextPlace) || is_seeking => &self.listing.places,
            () => return None,
        };
        self.cursor = rows.iter().find(|&&row| Some(row) > self.cursor).or(rows.first()).copied();
        self.cursor
    }
}

fn paint_row(ui: &mut Ui, row: &Row, is_cursor: bool, levels: Levels) {
    let size = vec2(ui.available_width(), ROW_HEIGHT);
    let (mut rect, response) = ui.allocate_exact_size(size, Sense::hover());
    let (number, runs) = match row {
        Row::File(name) => {
            text(ui, rect, Align2::LEFT_CENTER, name, Face::Caption, ACCENT);
            return;
        }
        Row::Code { number, runs } => (number, runs),
    };
    if is_cursor {
        ui.painter().rect_filled(rect, 3.0, RAISED);
    }
    let gutter = rect.cut_left(GUTTER).cut_left(GUTTER - 14.0);
    if let Some(number) = number {
        paint_text(
            ui,
            gutter.expand2(vec2(8.0, 0.0)).translate(vec2(-8.0, 0.0)),
            Align2::RIGHT_CENTER,
            &number.to_string(),
            Face::Code,
            FAINT,
        );
    }
    let mut job = LayoutJob::default();
    let mut alleles = Vec::new();
    for (words, ink) in runs {
        let (colour, background) = match *ink {
            Ink::Code => (PAPER.lerp_to_gamma(DIM, 0.45), Color32::TRANSPARENT),
            Ink::Comment => (FAINT, Color32::TRANSPARENT),
            Ink::Evidence => (ACCENT, ACCENT.gamma_multiply(0.13)),
            Ink::Allele { band, sensitivity } => {
                let (name, percent) = (band.name(), 100.0 * sensitivity);
                alleles.push(format!("{words} follows {name}, at {percent:.0}% sensitivity"));
                // In a few steps, since each shade is a row that has to be laid out afresh.
                let glow = (levels.get(band) * 8.0).round() / 8.0;
                (GROUND, PANEL.lerp_to_gamma(band_colour(band), 0.72 + 0.28 * glow))
            }
        };
        let mut format = Face::Code.format(colour);
        format.background = background;
        job.append(words, 0.0, format);
    }
    let galley = ui.painter().layout_job(job);
    response.widget_info(|| {
        let alleles = alleles.iter().map(|allele| format!(" ({allele})"));
        WidgetInfo::labeled(
            Role::Label,
            true,
            galley.text().to_owned() + &alleles.collect::<String>(),
        )
    });
    ui.painter().galley(
        Align2::LEFT_CENTER.align_size_within_rect(galley.size(), rect).min,
        galley,
        PAPER,
    );
    if !alleles.is_empty() {
        response.on_hover_text_at_pointer(alleles.join("\n"));
    }
}
