//! The ranking under the arena. A click on a line puts that organism on the Stage.

use egui::{Align, Align2, Rect, ScrollArea, Ui, vec2};
use rorschach_core::Id;
use rorschach_organism::Organism;

use crate::actions::Action;
use crate::scene::Scene;
use crate::store::{Contestant, Record, Standing};
use crate::theme::{ACCENT, ALARM, DIM, FAINT, Face, PAPER};
use crate::widgets::{Cut, Look, button_at, column, paint_meter, paint_text, panel, strip, text};

const LINE_HEIGHT: f32 = 26.0;
const LEAST_WIDTH: f32 = 380.0;

pub fn show(ui: &mut Ui, rect: Rect, scene: &mut Scene, record: &Record) {
    let title = match record.picks().len() {
        0 => "Ranking".into(),
        1 => "Ranking · 1 pick".into(),
        picks => format!("Ranking · {picks} picks"),
    };
    let mut inside = panel(ui, rect, &title);
    let ranking = record.ranking();
    if ranking.is_empty() {
        let words = "Pick the one that you would rather hear again. Every pick is kept.";
        text(ui, inside, Align2::CENTER_CENTER, words, Face::Body, DIM);
        return;
    }
    let corner = rect.shrink2(vec2(6.0, 0.0)).cut_top(38.0);
    scene.button(&mut strip(ui, corner, Align::Max), Action::ExportRanking, Look::Quiet);

    inside.cut_top(4.0);
    let inside = inside.expand2(vec2(6.0, 0.0));
    let columns = (inside.width() / LEAST_WIDTH).max(1.0) as usize;
    let ui = &mut column(ui, inside);
    ui.spacing_mut().item_spacing.y = 0.0;
    let area = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0);
    area.show_rows(ui, LINE_HEIGHT, ranking.len().div_ceil(columns), |ui, rows| {
        for row in rows {
            let cells =
                ui.allocate_space(vec2(inside.width(), LINE_HEIGHT)).1.cells(columns, 1, 36.0);
            for (cell, (place, standing)) in
                cells.zip(ranking.iter().enumerate().skip(row * columns))
            {
                line(ui, cell, scene, place + 1, standing);
            }
        }
    });
}

fn line(ui: &Ui, rect: Rect, scene: &mut Scene, rank: usize, standing: &Standing) {
    let Standing { contestant, score, wins, losses, strikes } = standing;
    let title = contestant.title();
    let (response, _) = button_at(ui, rect, &format!("{rank}. {title}"), Look::Quiet);
    let mut rect = rect.shrink2(vec2(6.0, 0.0));
    paint_text(ui, rect.cut_left(28.0), Align2::LEFT_CENTER, &rank.to_string(), Face::Small, FAINT);
    let (tally, colour) = match strikes {
        0 => (format!("won {wins} of {}", wins + losses), DIM),
        1 => ("1 strike".into(), ALARM),
        _ => (format!("{strikes} strikes"), ALARM),
    };
    paint_text(ui, rect.cut_right(80.0), Align2::RIGHT_CENTER, &tally, Face::Small, colour);
    paint_meter(ui.painter(), rect.cut_right(72.0).band(4.0), *score as f32 / 100.0, ACCENT);
    rect.cut_right(8.0);
    paint_text(ui, rect, Align2::LEFT_CENTER, &title, Face::Body, PAPER);
    if response.clicked() {
        let (contestant, chosen) = (contestant.clone(), scene.chosen().clone());
        let shown = scene.bring(move || recall(&contestant, chosen));
        scene.actions.push(shown);
    }
}

fn recall(contestant: &Contestant, chosen: Organism) -> Result<Organism, String> {
    let Contestant { name, id, file } = contestant;
    let ours = Contestant::of(&chosen);
    let organism = match (file, Organism::builtin(name)) {
        _ if (&ours.name, &ours.file) == (name, file) => chosen,
        (Some(file), _) => Organism::open(file).map_err(|error| error.to_string())?,

        (None, Some(builtin)) => builtin,
        (None, None) if id.parse::<u64>().is_ok() && name == id => Organism::bare(Id::new(id)),
        (None, None) => {
            return Err(format!("{name} was never saved, so it cannot be opened again."));
        }
    };
    organism.with_id(Id::new(id)).map_err(|error| error.to_string())
}
