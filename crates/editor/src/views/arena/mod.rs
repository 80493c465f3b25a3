//! The Arena: two organisms, and a pick.

mod deal;
mod standings;

use egui::{Align, Align2, Event, Rect, Ui, vec2};
use rorschach_organism::Organism;

use self::deal::{Dealer, Pool};
use super::signature;
use crate::actions::Action;
use crate::scene::Scene;
use crate::store::{Contestant, Entry, Record, StoreError};
use crate::task::Task;
use crate::theme::{DIM, Face, GAP, PANEL, PAPER, RADIUS, ROW};
use crate::widgets::{Cut, Look, button, chip, strip, text};

const CAPTION_HEIGHT: f32 = 60.0;

#[derive(Default)]
pub struct Arena {
    loading: Option<Task<Result<Record, StoreError>>>,
    /// `None` while it loads, and where it cannot be added to.
    record: Option<Record>,
    dealer: Dealer,
    pair: Option<[Organism; 2]>,
    /// The side that has the voice.
    heard: usize,
    /// It keeps the voice until the next pair is ready.
    voiced: Option<Organism>,
    /// The pairs picked from in this sitting, and their picks.
    picked: Vec<([Organism; 2], [Contestant; 2])>,
}

impl Arena {
    pub fn enter(&mut self, scene: &mut Scene) {
        let home = scene.home.clone();
        self.loading = Some(Task::spawn(&scene.ctx, move || Record::load(&home)));
        (self.record, self.voiced) = (None, None);
        scene.rescan();
        if self.dealer.pool == Pool::Ids {
            self.restart(Pool::Ids);
        }
    }

    fn restart(&mut self, pool: Pool) {
        (self.dealer, self.pair) = (Dealer::new(pool), None);
    }

    pub fn show(&mut self, ui: &mut Ui, scene: &mut Scene) {
        self.take_record(scene);
        let mut rect = ui.max_rect();
        self.header(ui, rect.cut_top(ROW), scene);
        rect.cut_top(GAP);
        let table = rect.cut_bottom((rect.height() * 0.2).clamp(128.0, 206.0).round());

        let mut stall = None;
        if self.pair.is_none()
            && let Some(record) = &mut self.record
        {
            match self.dealer.deal(scene, record) {
                Ok(pair) => self.pair = pair,
                Err(reason) => stall = Some(reason),
            }
        } else if self.record.is_none() && self.loading.is_none() {
            stall = Some("The arena is closed, since no pick could be kept.");
        }
        if let Some(reason) = stall {
            self.voiced = None;
            text(ui, rect, Align2::CENTER_CENTER, reason, Face::Heading, DIM);
        } else {
            self.sides(ui, rect, scene);
        }
        if let Some(record) = &self.record {
            standings::show(ui, table, scene, record);
        }
        self.obey(scene);
        if let Some(pair) = &self.pair {
            self.voiced = Some(pair[self.heard].clone());
        }
        if let Some(voiced) = &self.voiced {
            scene.session.lend(scene.host, voiced);
        }
    }

    fn take_record(&mut self, scene: &mut Scene) {
        match Task::finish(&mut self.loading) {
            Some(Ok(record)) => {
                if record.unread_lines > 0 {
                    let count = record.unread_lines;
                    scene.desk.notices.tell(format!("Damaged lines in the arena's record: {count}. They stay in the file and are not counted."));
                }
                self.record = Some(record);
            }
            Some(Err(error)) => {
                self.pair = None;
                scene.report(error);
            }
            None => {}
        }
    }

    fn header(&mut self, ui: &mut Ui, rect: Rect, scene: &mut Scene) {
        let left = &mut strip(ui, rect, Align::Min);
        left.spacing_mut().item_spacing.x = 2.0;
        let ids = match scene.chosen().code() {
            Some(_) => format!("Ids of {}", scene.chosen().name),
            None => "Bare ids".into(),
        };
        for (pool, words) in [(Pool::Gallery, "The gallery"), (Pool::Ids, &ids)] {
            let chip = chip(left, words, pool == self.dealer.pool);
            if pool != self.dealer.pool {
                scene.bind(chip, Action::NextPool);
            }
        }
        left.add_space(GAP);
        left.label(Face::Small.job("point to hear, click to pick", DIM));
        let right = &mut strip(ui, rect, Align::Max);
        scene.button(right, Action::Skip, Look::Plain);
        let can_take_back = !self.picked.is_empty();
        right.add_enabled_ui(can_take_back, |ui| scene.button(ui, Action::TakeBack, Look::Quiet));
    }

    fn sides(&mut self, ui: &mut Ui, rect: Rect, scene: &mut Scene) {
        let places: Vec<Rect> = rect.cells(2, 1, GAP + 4.0).collect();
        let is_moved = ui.input(|input| {
            input.events.iter().any(|event| matches!(event, Event::PointerMoved(_)))
        });
        // A resting pointer leaves the voice to the keys, but it does choose the first side heard.
        let is_heeded = is_moved || self.voiced.is_none();
        let under = places.iter().position(|place| is_heeded && ui.rect_contains_pointer(*place));
        let by_key =
            [Action::HearLeft, Action::HearRight].iter().position(|key| scene.is_asked(*key));
        self.heard = by_key.or(under).unwrap_or(self.heard);

        for (side, mut frame) in places.into_iter().enumerate() {
            let mut caption = frame.cut_bottom(CAPTION_HEIGHT).band(40.0).shrink2(vec2(2.0, 0.0));
            let Some(organism) = self.pair.as_ref().map(|pair| &pair[side]) else {
                ui.painter().rect_filled(frame, RADIUS, PANEL);
                continue;
            };
            let pick = [Action::PickLeft, Action::PickRight][side];
            let is_heard = side == self.heard;
            // The second click of a double one would pick from a pair that was never heard.
            let picture = scene.moving_picture(ui, frame, organism, is_heard);
            if picture.clicked() && !picture.double_clicked() {
                scene.actions.push(pick);
            }
            let look = if is_heard { Look::Primary } else { Look::Plain };
            let corner = &mut strip(ui, caption.cut_right(130.0), Align::Max);
            scene.bind(button(corner, pick.label(), look), pick);
            let title = Contestant::of(organism).title();
            text(ui, caption.cut_top(22.0), Align2::LEFT_CENTER, &title, Face::Heading, PAPER);
            text(
                ui,
                caption,
                Align2::LEFT_CENTER,
                &signature(scene, organism, None),
                Face::Small,
                DIM,
            );
        }
    }

    fn obey(&mut self, scene: &mut Scene) {
        for action in scene.actions.clone() {
            match action {
                Action::PickLeft => self.pick(scene, 0),
                Action::PickRight => self.pick(scene, 1),
                Action::PickHeard => self.pick(scene, self.heard),
                Action::Skip => self.pair = None,
                Action::TakeBack => self.take_back(scene),
                Action::NextPool if self.dealer.pool == Pool::Ids => self.restart(Pool::Gallery),
                Action::NextPool => self.restart(Pool::Ids),
                _ => {}
            }
        }
    }

    fn pick(&mut self, scene: &mut Scene, side: usize) {
        let (Some(pair), Some(record)) = (&self.pair, &mut self.record) else { return };
        let pick = [side, 1 - side].map(|side| Contestant::of(&pair[side]));
        let [winner, loser] = pick.clone();
        match record.add(scene.home, Entry::Pick { winner, loser }) {
            Ok(()) => self.picked.extend(self.pair.take().map(|pair| (pair, pick))),
            Err(error) => scene.report(error),
        }
    }

    fn take_back(&mut self, scene: &mut Scene) {
        let (Some((_, pick)), Some(record)) = (self.picked.last(), &mut self.record) else {
            return;
        };
        let [winner, loser] = pick.clone();
        match record.add(scene.home, Entry::TakeBack { winner, loser }) {
            Ok(()) => self.pair = self.picked.pop().map(|(pair, _)| pair),
            Err(error) => scene.report(error),
        }
    }
}
