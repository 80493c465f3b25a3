//! Dials, faders and fields for the settings, all made from the one table.

use egui::{Align2, Color32, CursorIcon, Key, Rect, Response, Role, Sense, Ui, WidgetInfo, vec2};
use rorschach_core::{Kind, Setting};

use crate::scene::Scene;
use crate::theme::{ACCENT, DIM, FAINT, Face, PAPER, ROW};
use crate::widgets::{
    Cut, Icon, Look, Turn, Typing, button_at, grip, menu, paint_dial, paint_fader, paint_meter,
    paint_text, text, typed,
};

/// Points of drag from one end of a dial to the other.
const DIAL_TRAVEL: f32 = 180.0;

/// A fader's scale is bent so that the decibels near 0 get most of its length.
fn bend(kind: Kind) -> f32 {
    if matches!(kind, Kind::Gain { .. }) { 2.0 } else { 1.0 }
}

fn place_of(kind: Kind, value: f32) -> f32 {
    let (low, high) = kind.range();
    ((value - low) / (high - low)).clamp(0.0, 1.0).powf(bend(kind))
}

fn value_at(kind: Kind, place: f32) -> f32 {
    let (low, high) = kind.range();
    let tenth = step_of(kind) / if matches!(kind, Kind::Gain { .. }) { 5.0 } else { 1.0 };
    ((low + (high - low) * place.powf(1.0 / bend(kind))) / tenth).round() * tenth
}

fn step_of(kind: Kind) -> f32 {
    match kind {
        Kind::Fraction => 0.01,
        Kind::Gain { .. } => 0.5,
        Kind::Number { whole: false, zero: None, .. } => 0.05,
        _ => 1.0,
    }
}

impl Scene<'_> {
    fn value(&self, setting: Setting) -> f32 {
        self.chosen().settings.get(setting)
    }

    fn handle(&self, ui: &Ui, rect: Rect, setting: Setting) -> Response {
        let definition = setting.definition();
        let response = ui.interact(rect, ui.unique_id().with(setting), Sense::click_and_drag());
        response
            .widget_info(|| WidgetInfo::slider(true, self.value(setting).into(), definition.label));
        response.on_hover_cursor(CursorIcon::ResizeVertical).on_hover_text(definition.help)
    }

    /// `from` is where steps start: the value itself, unless that only says "the organism's own".
    fn turn(&mut self, setting: Setting, turn: Option<Turn>, from: f32) {
        let definition = setting.definition();
        let value = match (turn, definition.kind) {
            (None, _) => return,
            (Some(Turn::Reset), _) => definition.default,
            (Some(Turn::To(place)), kind) => value_at(kind, place),
            (Some(Turn::Steps(steps)), Kind::Number { min, zero: Some(_), .. })
                if steps < 0.0 && from + steps < min =>
            {
                0.0
            }
            (Some(Turn::Steps(steps)), kind) => from + steps * step_of(kind),
        };
        self.set(setting, value);
    }

    /// Lets the value be typed over `rect`. Returns whether it is being typed.
    fn type_over(
        &mut self,
        ui: &mut Ui,
        control: &Response,
        rect: Rect,
        setting: Setting,
        is_clicked: bool,
    ) -> bool {
        let is_entered = control.has_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        let start = (is_clicked || is_entered).then(|| setting.show(self.value(setting)));
        match typed(ui, control, rect, setting.definition().label, start) {
            Typing::Idle => return false,
            Typing::Busy => return true,
            Typing::Done(words) => match setting.parse(&words) {
                Ok(value) => self.set(setting, value),
                Err(error) => self.report(error),
            },
        }
        false
    }

    /// The words under a dial or a fader. A click on them types a value.
    fn readout(
        &mut self,
        ui: &mut Ui,
        control: &Response,
        rect: Rect,
        setting: Setting,
        words: &str,
    ) {
        let is_clicked = ui.interact(rect, control.id.with("readout"), Sense::CLICK).clicked();
        let field = Rect::from_center_size(rect.center(), vec2(68.0, 24.0));
        let is_changed = self.value(setting) != setting.definition().default;
        text(
            ui,
            rect,
            Align2::CENTER_CENTER,
            words,
            Face::Small,
            if is_changed { ACCENT } else { DIM },
        );
        self.type_over(ui, control, field, setting, is_clicked);
    }

    pub fn dial(&mut self, ui: &mut Ui, mut rect: Rect, setting: Setting) {
        let definition = setting.definition();
        let (readout, label) = (rect.cut_bottom(15.0), rect.cut_bottom(15.0));
        let response = self.handle(ui, rect.union(label), setting);
        let value = self.value(setting);
        let turn = grip(ui, &response, place_of(definition.kind, value), DIAL_TRAVEL);
        self.turn(setting, turn, value);

        let value = self.value(setting);
        let is_hot = response.hovered() || response.dragged();
        paint_dial(
            ui.painter(),
            rect.cut_bottom(rect.height().min(52.0)),
            place_of(definition.kind, value),
            0.0,
            is_hot,
        );
        paint_text(ui, label, Align2::CENTER_CENTER, definition.label, Face::Small, PAPER);
        self.readout(ui, &response, readout, setting, &setting.show(value));
    }

    /// A fader that rides on the meter of what it controls.
    pub fn fader(
        &mut self,
        ui: &mut Ui,
        mut rect: Rect,
        setting: Setting,
        peak: f32,
        colour: Color32,
    ) {
        let definition = setting.definition();
        let readout = rect.cut_top(16.0);
        let track = Rect::from_center_size(rect.center(), vec2(5.0, rect.height() - 14.0));
        let response = self.handle(ui, rect, setting);
        let value = self.value(setting);
        let turn = grip(ui, &response, place_of(definition.kind, value), track.height());
        self.turn(setting, turn, value);

        let value = self.value(setting);
        let [place, rest] =
            [value, definition.default].map(|value| place_of(definition.kind, value));
        // The meter runs from -60 dB up to full scale.
        paint_meter(ui.painter(), track, 1.0 + peak.max(1e-6).log10() / 3.0, colour);
        paint_fader(ui.painter(), track, place, rest, response.hovered() || response.dragged());
        let words = match value {
            _ if place == 0.0 => "off".into(),
            0.0 => "0".into(),
            _ => format!("{value:+.1}").replace('-', "−"),
        };
        self.readout(ui, &response, readout, setting, &words);
    }

    /// A labelled menu or number. `own` is what plays while the setting leaves it to the organism.
    pub fn field(&mut self, ui: &mut Ui, mut rect: Rect, setting: Setting, own: Option<f32>) {
        let definition = setting.definition();
        let face = rect.cut_bottom(ROW);
        // Without a host there is no other tempo.
        let label =
            if setting == Setting::Tempo && self.is_app() { "Tempo" } else { definition.label };
        paint_text(ui, rect.cut_bottom(18.0), Align2::LEFT_TOP, label, Face::Small, DIM);
        let (response, ink) = button_at(ui, face, label, Look::Plain);
        let response = response.on_hover_text(definition.help);
        let value = self.value(setting);
        let is_changed = value != definition.default;
        let playing = own.filter(|_| !is_changed).unwrap_or(value);
        let mut inside = face.shrink2(vec2(9.0, 0.0));
        if let Kind::Choice(names) = definition.kind {
            Icon::Down.paint(ui.painter(), inside.cut_right(10.0).center(), DIM);
            let names: Vec<String> = names.iter().map(|name| name.replace('-', " ")).collect();
            if let Some(picked) = menu(&response, &names, Some(value as usize)) {
                self.set(setting, picked as f32);
            }
        } else if self.type_over(ui, &response, face, setting, response.clicked()) {
            return;
        } else if definition.kind.is_whole() {
            for (icon, steps) in [(Icon::Next, 1.0), (Icon::Previous, -1.0)] {
                let place = inside.cut_right(22.0).translate(vec2(7.0, 0.0));
                let stepper = ui.interact(place, response.id.with(icon), Sense::CLICK);
                let name = || format!("{label} {steps:+}");
                stepper.widget_info(|| WidgetInfo::labeled(Role::Button, true, name()));
                icon.paint(
                    ui.painter(),
                    place.center(),
                    if stepper.hovered() { PAPER } else { FAINT },
                );
                self.turn(setting, stepper.clicked().then_some(Turn::Steps(steps)), value);
            }
        }
        if !egui::Popup::is_any_open(ui.ctx()) {
            let turn = grip(ui, &response, 0.0, 1.0).filter(|_| !response.double_clicked());
            self.turn(setting, turn, playing);
        }
        let words = setting.show(playing).replace('-', " ");
        text(
            ui,
            inside,
            Align2::LEFT_CENTER,
            &words,
            Face::Body,
            if is_changed { ACCENT } else { ink },
        );
    }
}
