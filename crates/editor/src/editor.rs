//! One frame of the editor, from start to finish.

use std::sync::Arc;

use egui::{Event, Ui};

use crate::actions::{Action, Reach};
use crate::jobs::Job;
use crate::scene::{Desk, Scene};
use crate::session::{Reloader, Session};
use crate::sheets::Sheets;
use crate::task::{Task, wake};
use crate::views::Views;
use crate::{Home, Host, Link, notices, theme};

/// The longest wait for a frame while sound runs and no picture asks for one sooner.
const METER_SECONDS: f32 = 0.04;
/// How soon a window at rest notices that sound has started.
const IDLE_SECONDS: f32 = 0.2;

pub struct Editor {
    bench: Bench,
    views: Views,
    sheets: Sheets,
    is_themed: bool,
}

/// What a [`Scene`] borrows.
struct Bench {
    link: Arc<Link>,
    home: Home,
    desk: Option<Desk>,
    session: Option<Session>,
    reloader: Reloader,
    jobs: Vec<Job>,
}

impl Editor {
    /// The window's size in points, at first and at the least.
    pub const SIZE: [f32; 2] = [1180.0, 760.0];
    pub const MIN_SIZE: [f32; 2] = [880.0, 600.0];

    /// Touches no file and starts no thread: the first frame does.
    pub fn new(link: Arc<Link>, home: Home) -> Self {
        let (desk, session, reloader, jobs) = Default::default();
        let bench = Bench { link, home, desk, session, reloader, jobs };
        Self { bench, views: Views::default(), sheets: Sheets::default(), is_themed: false }
    }

    pub fn ui(&mut self, ui: &mut Ui, host: &mut dyn Host) {
        if self.bench.desk.as_ref().is_some_and(|desk| desk.ctx != *ui.ctx()) {
            self.close();
        }
        if !std::mem::replace(&mut self.is_themed, true) {
            // Fonts and styles take hold on the next pass.
            theme::install(ui.ctx());
            ui.ctx().request_discard("theme");
            return wake(ui.ctx());
        }
        let scene = &mut self.bench.begin(ui.ctx(), host, true);
        if !self.sheets.is_open() {
            let app = if scene.is_app() { Reach::App } else { Reach::Everywhere };
            scene.actions =
                Action::pressed(ui.ctx(), &[Reach::Everywhere, app, self.views.reach()]);
            receive(scene);
        }
        scene.desk.studio.lend_window(ui);
        self.views.show(ui, scene);
        notices::show(scene, self.views.is_on_stage());
        self.sheets.show(scene);
        for action in std::mem::take(&mut scene.actions) {
            self.views.perform(scene, action);
            self.sheets.perform(scene, action);
            scene.perform(action);
            wake(ui.ctx());
        }
        scene.heed_gesture();
        scene.session.end_frame(scene.host, ui.input(|input| input.pointer.any_down()));
        let Desk { studio, ear, preferences, .. } = scene.desk;
        studio.submit(ear, preferences.full_resolution);
        ui.request_repaint_after_secs(if ear.is_sounding() { METER_SECONDS } else { IDLE_SECONDS });
    }

    /// Stands in for [`Self::ui`] while nothing is drawn, so that saved files are still followed.
    /// Returns why the last save was not taken.
    pub fn tend(&mut self, ctx: &egui::Context, host: &mut dyn Host) -> Option<String> {
        let scene = self.bench.begin(ctx, host, false);
        scene.desk.studio.submit(&scene.desk.ear, false);
        scene.reloader.fault.clone()
    }

    /// Lets it be drawn even if it was on show when a run died: the user has asked for it by name.
    pub fn forgive(&self, organism: &rorschach_organism::Organism) {
        organism
            .code()
            .inspect(|code| crate::store::Quarantine::new(&self.bench.home).release(code));
    }

    /// Ends every thread but those of exports, and frees every texture. The view and the undo
    /// history wait for the next window.
    pub fn close(&mut self) {
        self.is_themed = false;
        self.sheets.close();
        self.views.close();
        self.bench.reloader.close();
        self.bench.session.iter_mut().for_each(Session::close);
        self.bench.desk = None;
    }
}

impl Bench {
    /// Takes in whatever has happened since the last frame.
    fn begin<'a>(
        &'a mut self,
        ctx: &egui::Context,
        host: &'a mut dyn Host,
        is_drawn: bool,
    ) -> Scene<'a> {
        let desk = self.desk.get_or_insert_with(|| Desk::open(ctx, &self.link, &self.home));
        let session = self.session.get_or_insert_with(|| Session::new(host));
        session.refresh(host);
        if is_drawn {
            desk.ear.listen(ctx.input(|input| input.time));
        }
        desk.studio.collect();
        for trouble in desk.library.collect().into_iter().chain(host.take_warning()) {
            desk.notices.report(trouble);
        }
        match Task::finish(&mut desk.arriving) {
            Some(Ok(organism)) => {
                desk.studio.release(&organism);
                session.choose(host, organism);
            }
            Some(Err(error)) => desk.notices.report(error),
            None => {}
        }
        self.jobs.retain(|job| {
            let tell = |ending| match ending {
                Ok(news) => desk.notices.tell(news),
                Err(error) => desk.notices.report(error),
            };
            job.ending().map(tell).is_none()
        });
        let can_build = is_drawn || !desk.studio.needs_window();
        self.reloader.tend(ctx, session, &mut desk.studio, host, can_build);
        let (home, reloader, jobs) = (&self.home, &mut self.reloader, &mut self.jobs);
        Scene { ctx: ctx.clone(), host, home, desk, session, reloader, jobs, actions: Vec::new() }
    }
}

/// Opens what was dropped on the window or pasted into it.
fn receive(scene: &mut Scene) {
    let ctx = scene.ctx.clone();
    if ctx.input(|input| !input.raw.hovered_files.is_empty()) {
        scene
            .desk
            .notices
            .tell("Drop a shader or a preset to play it, or a folder to add it to the gallery.");
    }
    let dropped = ctx.input(|input| input.raw.dropped_files.first().map(|file| file.path().into()));
    let pasted = ctx.input(|input| {
        input.events.iter().find_map(|event| match event {
            Event::Paste(text) => Some(text.clone()),
            // A plugin's window hands the clipboard over as if it had been typed.
            Event::Text(text) if text.chars().nth(8).is_some() => Some(text.clone()),
            _ => None,
        })
    });
    let shown = match (dropped, pasted.filter(|_| !ctx.text_edit_focused())) {
        (Some(path), _) => scene.open(path),
        (None, Some(text)) => scene.paste(text),
        (None, None) => return,
    };
    scene.actions.push(shown);
}
