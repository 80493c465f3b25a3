//! The Gallery: a wall of organisms, voiced by pointing.

mod tile;

use egui::{Align, Align2, Event, Id, Rect, ScrollArea, Ui, vec2};
use rorschach_organism::Organism;

use self::tile::{LABEL_HEIGHT, MARGIN, tile};
use crate::actions::Action;
use crate::library::Item;
use crate::paths;
use crate::scene::Scene;
use crate::theme::{DIM, Face, GAP, ROW};
use crate::widgets::{Cut, Look, column, dropdown, line_edit, strip, text};

const LEAST_TILE_WIDTH: f32 = 210.0;

#[derive(Default)]
pub struct Gallery {
    /// 0 for everything, then the library's shelves.
    shelf: usize,
    search: String,
    /// The items on show, and what they were picked by.
    shown: Vec<usize>,
    picked_by: Option<(u32, usize, String)>,
    /// A place in `shown`.
    pointed: Option<usize>,
    /// It keeps the voice while the next one is being read.
    voiced: Option<Organism>,
}

impl Gallery {
    pub fn enter(&mut self, scene: &mut Scene) {
        (self.pointed, self.voiced, self.picked_by) = (None, None, None);
        scene.rescan();
    }

    /// In the app, the one that was last pointed at keeps the voice for good.
    pub fn settle(&mut self, scene: &mut Scene) {
        self.pointed = None;
        if let Some(voiced) = self.voiced.take().filter(|_| scene.is_app()) {
            scene.choose(voiced);
        }
    }

    pub fn show(&mut self, ui: &mut Ui, scene: &mut Scene) {
        let mut rect = ui.max_rect();
        self.header(ui, rect.cut_top(ROW), scene);
        self.sift(scene);
        rect = rect.with_min_y(rect.top() + GAP).expand(MARGIN).with_max_y(rect.bottom() + GAP);
        if self.shown.is_empty() && !scene.desk.library.is_scanning() {
            text(ui, rect, Align2::CENTER_CENTER, "No shader or preset here", Face::Heading, DIM);
        }
        let least_width = LEAST_TILE_WIDTH.max(rect.width() / 6.5);
        let columns = (rect.width() / least_width).max(1.0) as usize;
        let width = rect.width() / columns as f32;
        let cell =
            vec2(width, ((width - 2.0 * MARGIN) / 1.6).round() + 2.0 * MARGIN + LABEL_HEIGHT);
        let is_moved = self.follow_keys(scene, columns);

        let area = ScrollArea::vertical().auto_shrink(false).animated(false);
        area.show_viewport(&mut column(ui, rect), |ui, seen| {
            let origin = ui.max_rect().min;
            let place_of = |index: usize| {
                let place = vec2((index % columns) as f32, (index / columns) as f32);
                Rect::from_min_size(origin + cell * place, cell)
            };
            ui.set_height(self.shown.len().div_ceil(columns) as f32 * cell.y);
            let rows = (seen.top() / cell.y) as usize..(seen.bottom() / cell.y) as usize + 1;
            let in_sight = rows.start * columns..(rows.end * columns).min(self.shown.len());
            // A resting pointer leaves the voice to the keys.
            let is_a_move =
                |event: &Event| matches!(event, Event::PointerMoved(_) | Event::PointerGone);
            if ui.input(|input| input.is_scrolling() || input.events.iter().any(is_a_move)) {
                let under =
                    in_sight.clone().find(|&index| ui.rect_contains_pointer(place_of(index)));
                let under = under.filter(|_| ui.input(|input| input.pointer.has_pointer()));
                self.pointed = under.or(self.pointed.filter(|_| scene.is_app()));
            }
            if let Some(pointed) = self.pointed.filter(|_| is_moved) {
                ui.scroll_to_rect(place_of(pointed), None);
            }
            self.give_voice(scene);
            for index in in_sight {
                let item = scene.desk.library.items[self.shown[index]].clone();
                if tile(ui, place_of(index), scene, &item, self.pointed == Some(index)) {
                    self.pointed = Some(index);
                    scene.actions.push(Action::Choose);
                }
            }
        });
        if scene.is_asked(Action::Choose) {
            self.choose(scene);
        }
    }

    fn header(&mut self, ui: &mut Ui, rect: Rect, scene: &mut Scene) {
        let folders = scene.desk.preferences.folders.clone();
        let mut shelves = vec!["Everything".to_owned(), "Built in".to_owned()];
        shelves.extend(folders.iter().map(|folder| paths::name(folder)));
        self.shelf = (self.shelf + scene.times_asked(Action::NextShelf)) % shelves.len();

        if let Some(added) = scene.desk.added_folder.take() {
            self.shelf = folders.iter().position(|it| *it == added).map_or(0, |place| place + 2);
            self.search.clear();
        }

        let left = &mut strip(ui, rect, Align::Min);
        self.shelf = dropdown(left, "Folder", 170.0, &shelves, self.shelf).unwrap_or(self.shelf);
        let search = line_edit(&mut self.search, Id::unique("search"), 180.0).hint_text("Search");
        let search = left.add(search).accessible_name("Search");
        if scene.is_asked(Action::Search) {
            search.request_focus();
        }
        let mut between = rect.with_min_x(left.min_rect().right() + GAP);

        let right = &mut strip(ui, rect, Align::Max);
        scene.button(right, Action::AddFolder, Look::Plain);
        if let Some(folder) = self.shelf.checked_sub(2).and_then(|place| folders.get(place)) {
            scene.button(right, Action::RemoveFolder, Look::Quiet);
            if scene.is_asked(Action::RemoveFolder) {
                scene.prefer(|preferences| preferences.folders.retain(|other| other != folder));
                scene.rescan();
                self.shelf = 0;
            }
        }
        between.set_right(right.min_rect().left() - GAP);
        text(ui, between, Align2::LEFT_CENTER, &self.remark(scene), Face::Small, DIM);
    }

    /// About the one that is pointed at, or else about them all.
    fn remark(&self, scene: &mut Scene) -> String {
        let item =
            self.pointed.and_then(|pointed| scene.desk.library.items.get(self.shown[pointed]));
        if let Some(item) = item {
            return item.description.clone();
        }
        let manner = if scene.is_app() {
            "point to hear, click to open"
        } else {
            "point to preview, click to choose"
        };
        let skipped = self.shelf.checked_sub(1).and_then(|it| scene.desk.library.skipped.get(&it));
        format!("{} shown  ·  {}", self.shown.len(), skipped.map_or(manner, String::as_str))
    }

    fn sift(&mut self, scene: &Scene) {
        let library = &scene.desk.library;
        let search = self.search.trim().to_lowercase();
        let picked_by = Some((library.edition, self.shelf, search.clone()));
        if picked_by == self.picked_by {
            return;
        }
        let is_wanted = |item: &Item| {
            let is_about = |words: &String| words.to_lowercase().contains(&search);
            (self.shelf == 0 || item.shelf + 1 == self.shelf)
                && (is_about(&item.name) || (item.shelf == 0 && is_about(&item.description)))
        };
        let shown =
            (0..library.items.len()).filter(|&index| is_wanted(&library.items[index])).collect();
        if std::mem::replace(&mut self.shown, shown) != self.shown {
            self.pointed = None;
        }
        self.picked_by = picked_by;
    }

    /// Returns whether a key moved the pointing.
    fn follow_keys(&mut self, scene: &Scene, columns: usize) -> bool {
        let before = self.pointed;
        for action in &scene.actions {
            let step = match action {
                Action::Left => -1,
                Action::Right => 1,
                Action::Up => -(columns as isize),
                Action::Down => columns as isize,
                _ => continue,
            };
            let next = self.pointed.map_or(0, |now| now.checked_add_signed(step).unwrap_or(now));
            self.pointed = self.shown.len().checked_sub(1).map(|last| next.min(last));
        }
        self.pointed != before
    }

    fn give_voice(&mut self, scene: &mut Scene) {
        if let Some(pointed) = self.pointed {
            let origin = scene.desk.library.items[self.shown[pointed]].origin.clone();
            if let Some(Ok(organism)) = scene.desk.library.organism(&origin) {
                self.voiced = Some(scene.session.fitted(&organism));
            }
        } else if !scene.is_app() {
            self.voiced = None;
        }
        if let Some(voiced) = &self.voiced {
            scene.session.lend(scene.host, voiced);
        }
    }

    fn choose(&mut self, scene: &mut Scene) {
        let Some(pointed) = self.pointed.take() else { return };
        let origin = scene.desk.library.items[self.shown[pointed]].origin.clone();
        match scene.desk.library.organism(&origin) {
            Some(Ok(organism)) => scene.choose(scene.session.fitted(&organism)),
            Some(Err(error)) => return scene.report(error),
            None => drop(scene.bring(move || origin.load())),
        }
        self.voiced = None;
        scene.actions.push(Action::Stage);
    }
}
