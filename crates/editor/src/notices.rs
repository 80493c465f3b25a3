//! Messages, progress and trouble, stacked in a corner.

use egui::{Align, Align2, Area, Id, Layout, Order, Ui, vec2};

use crate::actions::Action;
use crate::scene::Scene;
use crate::theme::{self, ACCENT, ALARM, BAR_HEIGHT, DIM, Face, GAP, PAPER};
use crate::widgets::{Icon, Look, icon_button, paint_meter, paragraph};

const WIDTH: f32 = 380.0;
/// Room for a line of code.
const WIDE: f32 = 620.0;
const NEWS_SECONDS: f64 = 4.0;
const MOST: usize = 3;
const LONGEST: usize = 480;

struct Notice {
    words: String,
    /// Bad news stays until it is dismissed.
    is_bad: bool,
    shown_at: Option<f64>,
}

#[derive(Default)]
pub struct Notices(Vec<Notice>);

/// The start of a message that may quote a whole minified line.
pub fn opening(words: &str, lines: usize) -> String {
    let kept = words.lines().take(lines).collect::<Vec<_>>().join("\n");
    let kept: String = kept.chars().take(LONGEST).collect();
    if kept.len() < words.trim_end().len() { kept + "…" } else { kept }
}

impl Notices {
    pub fn tell(&mut self, words: impl ToString) {
        self.add(&words.to_string(), false);
    }

    pub fn report(&mut self, words: impl ToString) {
        self.add(&words.to_string(), true);
    }

    fn add(&mut self, words: &str, is_bad: bool) {
        let words = opening(words, 6);
        self.0.retain(|notice| notice.words != words && notice.is_bad);
        self.0.push(Notice { words, is_bad, shown_at: None });
        self.0.drain(..self.0.len().saturating_sub(MOST));
    }

    /// Returns whether there were any.
    pub fn dismiss(&mut self) -> bool {
        !std::mem::take(&mut self.0).is_empty()
    }
}

/// Returns whether its cross was clicked.
fn card(ui: &mut Ui, width: f32, cross: Option<Action>, content: impl FnOnce(&mut Ui)) -> bool {
    let inside = |ui: &mut Ui| {
        ui.set_width(width);
        ui.spacing_mut().item_spacing.y = 5.0;
        let words = ui.vertical(|ui| {
            ui.set_width(width - if cross.is_some() { 30.0 } else { 0.0 });
            content(ui);
        });
        let corner = words.response.rect.right_top() + vec2(19.0, 9.0);
        let place = egui::Rect::from_center_size(corner, vec2(30.0, 30.0));
        let mut ui = crate::widgets::column(ui, place);
        cross.is_some_and(|action| {
            let button = icon_button(&mut ui, Icon::Close, action.label(), Look::Quiet);
            button.on_hover_text(action.hint()).clicked()
        })
    };
    theme::card().show(ui, inside).inner
}

/// They lie over the Stage's picture, and in any other view in the corner that has no controls.
pub fn show(scene: &mut Scene, is_on_stage: bool) {
    let (ctx, now) = (scene.ctx.clone(), scene.now());
    let trouble = scene.host.rig().and_then(|rig| rig.state().trouble);
    let notices = &mut scene.desk.notices.0;
    notices.retain_mut(|notice| {
        notice.is_bad || now - *notice.shown_at.get_or_insert(now) < NEWS_SECONDS
    });
    if notices.is_empty()
        && scene.jobs.is_empty()
        && trouble.is_none()
        && scene.reloader.fault.is_none()
    {
        return;
    }
    ctx.request_repaint_after_secs(0.1);
    let (side, corner) = if is_on_stage {
        (Align2::LEFT_TOP, vec2(2.0 * GAP, BAR_HEIGHT + GAP + 4.0))
    } else {
        (Align2::RIGHT_BOTTOM, vec2(-2.0 * GAP, -2.0 * GAP))
    };
    let has_code = scene.reloader.fault.is_some();
    let width = if has_code { WIDE.min(0.55 * ctx.content_rect().width()) } else { WIDTH };
    let area = Area::new(Id::unique("notices")).order(Order::Middle).anchor(side, corner);
    area.layout(Layout::top_down(Align::Min)).show(&ctx, |ui| {
        if let Some(trouble) = trouble {
            card(ui, width, None, |ui| {
                paragraph(ui, &trouble, Face::Strong, ALARM);
                paragraph(
                    ui,
                    "rorschach keeps trying. Press D to choose another.",
                    Face::Small,
                    DIM,
                );
            });
        }
        if let Some(fault) = &scene.reloader.fault {
            let is_dismissed = card(ui, width, Some(Action::Dismiss), |ui| {
                paragraph(
                    ui,
                    "That save did not build. The last good one plays on.",
                    Face::Strong,
                    ALARM,
                );
                paragraph(ui, &opening(fault, 6), Face::Code, PAPER);
            });
            scene.reloader.fault.take_if(|_| is_dismissed);
        }
        for job in scene.jobs.iter() {
            let is_cancelled = card(ui, width, Some(Action::CancelJob), |ui| {
                paragraph(ui, &job.label, Face::Body, PAPER);
                let track = ui.allocate_space(vec2(ui.available_width(), 4.0)).1;
                paint_meter(ui.painter(), track, job.done(), ACCENT);
            });
            if is_cancelled {
                job.cancel();
            }
        }
        notices.retain(|notice| {
            !card(ui, width, Some(Action::Dismiss), |ui| {
                paragraph(ui, &notice.words, Face::Body, if notice.is_bad { ALARM } else { PAPER });
            })
        });
    });
}
