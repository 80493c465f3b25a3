//! The column of controls beside the picture.

use egui::{Align, Align2, Rect, Ui, vec2};
use rorschach_core::{Band, Layer, Mode, Setting};
use rorschach_voice::Identity;

use crate::actions::Action;
use crate::scene::Scene;
use crate::theme::{DIM, FAINT, Face, GAP, PAPER, band_colour, layer_colour};
use crate::widgets::{Cut, Icon, Look, button_at, paint_meter, paint_text, panel, strip, text};

const PIECE_HEIGHT: f32 = 148.0;
const MIXER_LEAST: f32 = 164.0;
const MIXER_MOST: f32 = 300.0;
const REROLL_HEIGHT: f32 = 148.0;
const PICTURE_HEIGHT: f32 = 132.0;

pub fn show(ui: &mut Ui, mut rect: Rect, scene: &mut Scene) {
    let identity = Identity::new(&scene.chosen().essence(), &scene.chosen().settings);
    let character_height = if rect.height() > 640.0 { 230.0 } else { 200.0 };
    let mut next = |height: f32| rect.cut_top(height + GAP).cut_top(height);
    piece(ui, next(PIECE_HEIGHT), scene, &identity);
    character(ui, next(character_height), scene);

    // A tall window also shows what is otherwise under "More settings".
    let mut spare = |height: f32| {
        let fits = rect.height() >= MIXER_LEAST.max(MIXER_MOST - 80.0) + GAP + height;
        fits.then(|| rect.cut_bottom(height + GAP).cut_bottom(height))
    };
    let (picture_place, reroll_place) = (spare(PICTURE_HEIGHT), spare(REROLL_HEIGHT));
    mixer(ui, rect, scene, &identity);
    if let Some(place) = reroll_place {
        use Setting::{RerollForm, RerollHarmony, RerollMotif, RerollRhythm};
        let cells = panel(ui, place, "Reroll").cells(2, 2, 6.0);
        for (cell, setting) in cells.zip([RerollHarmony, RerollMotif, RerollRhythm, RerollForm]) {
            scene.field(ui, cell, setting, None);
        }
    }
    if let Some(place) = picture_place {
        picture(ui, place, scene);
    }
}

fn piece(ui: &mut Ui, rect: Rect, scene: &mut Scene, identity: &Identity) {
    let inside = panel(ui, rect, "Piece");
    let corner = rect.shrink2(vec2(6.0, 0.0)).cut_top(38.0);
    scene.icon_button(&mut strip(ui, corner, Align::Max), Icon::Sliders, Action::Settings);
    // In a host it is the pace that sets the tempo, unless the piece keeps its own.
    let follows_host = !scene.is_app() && scene.chosen().settings.follows_host_tempo();
    let mode = Mode::ALL.iter().position(|mode| *mode == identity.mode).unwrap_or_default();
    let speed = if follows_host {
        (Setting::Pace, None)
    } else {
        (Setting::Tempo, Some(identity.tempo.round() as f32))
    };
    let rows = [
        [
            (Setting::Key, Some(f32::from(identity.root) + 1.0)),
            (Setting::Mode, Some(mode as f32 + 1.0)),
        ],
        [speed, (Setting::Variation, None)],
    ];
    for (mut row, [left, right]) in inside.cells(1, 2, 6.0).zip(rows) {
        scene.field(ui, row.cut_left(116.0), left.0, left.1);
        row.cut_left(6.0);
        scene.field(ui, row, right.0, right.1);
    }
}

fn character(ui: &mut Ui, rect: Rect, scene: &mut Scene) {
    use Setting::{Brightness, Density, Echo, Genome, Motion, Space};
    let cells = panel(ui, rect, "Character").cells(3, 2, 8.0);
    for (cell, setting) in cells.zip([Density, Brightness, Motion, Echo, Space, Genome]) {
        scene.dial(ui, cell, setting);
    }
}

fn mixer(ui: &mut Ui, rect: Rect, scene: &mut Scene, identity: &Identity) {
    let inside = panel(ui, rect, "Mixer").expand2(vec2(6.0, 0.0));
    let mut strips = inside.with_max_y(inside.bottom() + 4.0).cells(7, 1, 0.0);
    for (layer, mut strip) in Layer::ALL.into_iter().zip(&mut strips) {
        let (foot, mute) = (strip.cut_bottom(24.0), Setting::mute_of(layer));
        let is_muted = scene.chosen().settings.get(mute) != 0.0;
        let is_absent = identity.levels[layer as usize] == 0.0;
        let peak = scene.desk.ear.meters[layer as usize];
        ui.push_id(layer, |ui| {
            ui.set_opacity(if is_muted || is_absent { 0.4 } else { 1.0 });
            scene.fader(ui, strip, Setting::level_of(layer), peak, layer_colour(layer));
        });

        let (switch, _) = button_at(ui, foot, mute.definition().label, Look::Quiet);
        let colour = if is_muted || is_absent { FAINT } else { layer_colour(layer) };
        let room = foot.expand2(vec2(4.0, 0.0));
        let name = paint_text(ui, room, Align2::CENTER_CENTER, layer.name(), Face::Small, colour);
        if is_muted {
            ui.painter().hline(name.x_range(), name.center().y + 1.0, (1.0, DIM));
        }
        let timbre = if is_absent { "silent in this piece" } else { identity.timbre(layer) };
        let deed = if is_muted { "unmute" } else { "mute" };
        if switch.on_hover_text(format!("{}: {timbre}. Click to {deed}.", layer.name())).clicked() {
            scene.set(mute, f32::from(!is_muted));
        }
    }
    for mut strip in strips {
        paint_text(ui, strip.cut_bottom(24.0), Align2::CENTER_CENTER, "out", Face::Small, PAPER);
        scene.fader(ui, strip, Setting::Output, scene.desk.ear.mix_meter, PAPER);
    }
}

fn picture(ui: &mut Ui, rect: Rect, scene: &mut Scene) {
    let mut inside = panel(ui, rect, "Picture");
    scene.dial(ui, inside.cut_left(86.0), Setting::Depth);
    inside.cut_left(GAP);
    let levels = scene.desk.ear.levels();
    for (mut line, band) in inside.cells(1, 4, 0.0).zip(Band::ALL) {
        text(ui, line.cut_left(40.0), Align2::LEFT_CENTER, band.name(), Face::Small, DIM);
        paint_meter(ui.painter(), line.band(4.0), levels.get(band), band_colour(band));
    }
}
