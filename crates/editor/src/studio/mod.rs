//! Pictures for the views. A view asks for one each frame and gets the latest that is ready.

mod easel;
mod governor;
mod painter;
mod press;
mod subject;

use egui::{Rect, TextureHandle};
use rorschach_core::Levels;
use rorschach_organism::Organism;
use rorschach_visual::{Mouse, ShaderClock, Size};

use self::easel::{Batch, Order};
pub use self::press::Plate;
use self::press::Press;
pub use self::subject::{Failure, Subject};
use crate::ear::Ear;
use crate::store::{Home, Quarantine};

const STILL_SIZE: [u32; 2] = [384, 240];
/// Late enough for a picture that fades in. A moving picture starts there too, without a jump.
const STILL_TIME: f64 = 4.0;
/// Several screens of thumbnails: 110 MB at the most.
const KEPT_STILLS: usize = 300;
const KEPT_MOVING: usize = 8;

pub struct Studio {
    ctx: egui::Context,
    quarantine: Quarantine,
    moving: Press,
    /// Started with the first thumbnail.
    stills: Option<Press>,
    orders: Vec<Order>,
    had_orders: bool,
    stills_ordered: Vec<Subject>,
    /// By name, so that time runs on through a reload or a change of id.
    clocks: Vec<(String, ShaderClock)>,
    /// What each place showed last, which stands in while its next picture builds.
    shown: Vec<(Rect, TextureHandle)>,
    frame: u64,
}

impl Studio {
    pub fn new(ctx: &egui::Context, home: &Home) -> Self {
        let quarantine = Quarantine::new(home);
        Self {
            ctx: ctx.clone(),
            moving: Press::new(ctx, &quarantine),
            quarantine,
            stills: None,
            orders: Vec::new(),
            had_orders: false,
            stills_ordered: Vec::new(),
            clocks: Vec::new(),
            shown: Vec::new(),
            frame: 1,
        }
    }

    pub fn collect(&mut self) {
        self.frame += 1;
        self.moving.collect(&self.ctx, KEPT_MOVING, self.frame);
        if let Some(stills) = &mut self.stills {
            stills.collect(&self.ctx, KEPT_STILLS, self.frame);
            self.stills_ordered
                .retain(|subject| stills.plates.get(subject).is_some_and(Plate::is_due));
        }
    }

    /// The moving picture for a place on the screen.
    pub fn moving(
        &mut self,
        organism: &Organism,
        rect: Rect,
        levels: Levels,
        mouse: Mouse,
    ) -> Plate {
        let subject = Subject(organism.clone());
        let mut plate = self.moving.plate(&subject, self.frame);
        let before = self.shown.iter().position(|(place, _)| *place == rect);
        let before = before.map(|place| self.shown.remove(place).1);
        if plate.has_failed() {
            return plate;
        }
        plate.texture = plate.texture.or(before);
        self.shown.extend(plate.texture.clone().map(|texture| (rect, texture)));
        self.shown.drain(..self.shown.len().saturating_sub(2));

        let time = STILL_TIME + self.advance(organism, levels);
        let size = Some(self.pixels(rect));
        self.orders.push(Order { subject, size, time, levels, mouse });
        plate
    }

    fn pixels(&self, rect: Rect) -> [u32; 2] {
        let size = (rect.size() * self.ctx.pixels_per_point()).round();
        Size::fit([size.x as u32, size.y as u32])
    }

    fn advance(&mut self, organism: &Organism, levels: Levels) -> f64 {
        let name = if organism.code().is_some() { organism.name.as_str() } else { "" };
        let kept = self.clocks.iter().position(|(owner, _)| owner == name);
        let mut clock = kept.map(|place| self.clocks.remove(place).1).unwrap_or_default();
        let is_advanced = self.orders.iter().any(|order| order.subject.0.name == organism.name);
        let seconds = if is_advanced { 0.0 } else { self.ctx.input(|input| input.unstable_dt) };
        let time = clock.advance(seconds.into(), levels.0[0]);
        self.clocks.push((name.into(), clock));
        self.clocks.drain(..self.clocks.len().saturating_sub(3));
        time
    }

    pub fn still(&mut self, organism: &Organism) -> Plate {
        let subject = Subject(organism.clone());
        let stills = self.stills.get_or_insert_with(|| Press::new(&self.ctx, &self.quarantine));
        let plate = stills.plate(&subject, self.frame);
        // Only two are on order at once, so that those scrolled out of sight are never drawn.
        let has_room = self.stills_ordered.len() < 2 && !self.stills_ordered.contains(&subject);
        if has_room && plate.is_due() {
            self.stills_ordered.push(subject.clone());
            let orders = vec![Order::at_rest(subject, Some(STILL_SIZE))];
            stills.painter.order(Batch { orders, is_still: true, ..Batch::default() });
        }
        plate
    }

    /// Whether it builds, once that is known. Ask each frame until it is.
    pub fn verdict(&mut self, organism: &Organism) -> Option<Result<(), Failure>> {
        let subject = Subject(organism.clone());
        let verdict = self.moving.plate(&subject, self.frame).verdict;
        if verdict.is_none() {
            // What is about to take the place of a moving picture is drawn at once, to save a frame.
            let clock =
                self.clocks.last().filter(|(name, _)| self.had_orders && *name == organism.name);
            let size = clock.and(self.shown.last()).map(|(rect, _)| self.pixels(*rect));
            let time = STILL_TIME + clock.map_or(0.0, |(_, clock)| clock.time());
            self.orders.push(Order { time, ..Order::at_rest(subject, size) });
        }
        verdict
    }

    /// Whether nothing can be built unless a window is being drawn.
    pub fn needs_window(&self) -> bool {
        self.moving.painter.needs_window()
    }

    /// Lets a withheld shader be drawn again.
    pub fn release(&mut self, organism: &Organism) {
        let Some(code) = organism.code() else { return };
        self.quarantine.release(code);
        for press in self.stills.iter_mut().chain([&mut self.moving]) {
            press.plates.retain(|_, plate| plate.verdict != Some(Err(Failure::Withheld)));
        }
    }

    /// Sends this frame's orders off.
    pub fn submit(&mut self, ear: &Ear, full_resolution: bool) {
        let orders = std::mem::take(&mut self.orders);
        // One empty batch tells the easel that nothing is on show any more.
        if std::mem::replace(&mut self.had_orders, !orders.is_empty()) || self.had_orders {
            let heard =
                ear.analyser().map(|heard| (heard.spectrum().into(), heard.waveform().into()));
            let (spectrum, waveform) = heard.unwrap_or_default();
            let batch = Batch { orders, spectrum, waveform, full_resolution, ..Batch::default() };
            self.moving.painter.order(batch);
        }
    }

    pub fn lend_window(&self, ui: &egui::Ui) {
        for press in self.stills.iter().chain([&self.moving]) {
            press.painter.lend_window(ui);
        }
    }
}

impl Order {
    fn at_rest(subject: Subject, size: Option<[u32; 2]>) -> Self {
        Self { subject, size, time: STILL_TIME, levels: Levels::default(), mouse: Mouse::default() }
    }
}
