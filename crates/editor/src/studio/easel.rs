//! Builds and draws pictures, on whichever OpenGL context it is handed.

use std::sync::Arc;
use std::time::{Duration, Instant};

use egui::ColorImage;
use rorschach_core::{Draws, Levels, Stream};
use rorschach_organism::builtins;
use rorschach_shader::{Shader, Sources};
use rorschach_visual::{Moment, Mouse, Picture, STEPS_PER_SECOND};

use super::governor::Governor;
use super::{Failure, Subject};
use crate::store::{Marker, Quarantine};

/// Thirty frames a second, shared between the pictures on show.
const BUDGET: Duration = Duration::from_millis(33);
/// How slow the heaviest shader may get, where it holds up nothing else.
const LIMIT: Duration = Duration::from_millis(250);
/// A thumbnail is drawn once, so it may take longer.
const STILL_BUDGET: Duration = Duration::from_millis(150);
/// Pictures kept built, so that going back to one is instant.
const KEPT: usize = 6;

/// One picture that is wanted.
pub struct Order {
    pub subject: Subject,
    /// `None` asks only whether it builds.
    pub size: Option<[u32; 2]>,
    pub time: f64,
    pub levels: Levels,
    pub mouse: Mouse,
}

#[derive(Default)]
pub struct Batch {
    pub orders: Vec<Order>,
    pub spectrum: Vec<u8>,
    pub waveform: Vec<u8>,
    pub is_still: bool,
    pub full_resolution: bool,
    /// The controls wait for it.
    pub is_in_window: bool,
}

pub enum Outcome {
    Built,
    Drawn(ColorImage),
    Failed(Failure),
}

struct Canvas {
    subject: Subject,
    shader: Arc<Shader>,
    picture: Picture,
    governor: Governor,
    marker: Option<Marker>,
}

pub struct Easel {
    quarantine: Quarantine,
    /// The latest last.
    canvases: Vec<Canvas>,
}

impl Easel {
    pub fn new(quarantine: Quarantine) -> Self {
        Self { quarantine, canvases: Vec::new() }
    }

    pub fn work(&mut self, gl: &glow::Context, batch: &Batch, send: &dyn Fn(&Subject, Outcome)) {
        for canvas in &mut self.canvases {
            if !batch.orders.iter().any(|order| order.subject == canvas.subject) {
                canvas.marker = None;
            }
        }
        for order in &batch.orders {
            let subject = &order.subject;
            let kept = self.canvases.iter().position(|canvas| canvas.subject == *subject);
            let canvas = kept.map(|place| Ok(self.canvases.remove(place)));
            let mut canvas = match canvas.unwrap_or_else(|| self.build(gl, subject)) {
                Ok(canvas) => canvas,
                Err(failure) => {
                    send(subject, Outcome::Failed(failure));
                    continue;
                }
            };
            if kept.is_none() || order.size.is_none() {
                send(subject, Outcome::Built);
            }
            if let Some(size) = order.size {
                // Once one of our own has drawn, a later death is not its doing.
                let is_ours = is_ours(subject);
                if canvas.marker.is_none() && !is_ours {
                    canvas.marker = self.quarantine.mark(&canvas.shader);
                }
                send(subject, Outcome::Drawn(canvas.draw(gl, batch, order, size)));
                canvas.marker.take_if(|_| is_ours);
            }
            self.canvases.push(canvas);
        }
        self.keep(gl, if batch.is_still { 0 } else { KEPT });
    }

    /// Frees all but the latest pictures.
    pub fn keep(&mut self, gl: &glow::Context, count: usize) {
        for canvas in self.canvases.drain(..self.canvases.len().saturating_sub(count)) {
            canvas.picture.destroy(gl);
        }
    }

    fn build(&self, gl: &glow::Context, subject: &Subject) -> Result<Canvas, Failure> {
        let seed = subject.0.id().seed();
        let shader = match subject.0.shader() {
            Some(shader) if self.quarantine.holds(shader) => return Err(Failure::Withheld),
            Some(shader) => shader.clone(),
            None => Arc::new(blot(seed)?),
        };
        // A bare id has no alleles: its blot reads the levels itself.
        let has_code = subject.0.code().is_some();
        let marker = has_code.then(|| self.quarantine.mark(&shader)).flatten();
        let picture = Picture::build(gl, &shader, seed, has_code)?;
        let governor = Governor::default();
        Ok(Canvas { subject: subject.clone(), shader, picture, governor, marker })
    }
}

impl Canvas {
    fn draw(
        &mut self,
        gl: &glow::Context,
        batch: &Batch,
        order: &Order,
        full: [u32; 2],
    ) -> ColorImage {
        let mut moment = Moment {
            mouse: order.mouse,
            spectrum: &batch.spectrum,
            waveform: &batch.waveform,
            max_steps: 2,
            ..Moment::new(order.time, order.levels, &order.subject.0.settings)
        };
        let budget = if batch.is_still { STILL_BUDGET } else { BUDGET / batch.orders.len() as u32 };
        let limit = if batch.is_in_window { budget } else { LIMIT };
        let is_new = self.governor.is_new();
        let mut draw = |picture: &mut Picture, moment: &Moment| {
            let size = if batch.full_resolution { full } else { self.governor.size(full) };
            let started = Instant::now();
            picture.draw(gl, moment, size);
            let pixels = picture.read_pixels(gl);
            self.governor.observe(started.elapsed(), budget, limit);
            ColorImage::from_rgba_premultiplied(size.map(|side| side as usize), &pixels)
        };
        let mut image = draw(&mut self.picture, &moment);
        // The governor's first, tiny frames are never shown.
        for _ in (0..2).take_while(|_| is_new && !batch.full_resolution) {
            image = draw(&mut self.picture, &moment);
        }
        // What feeds back has to grow a little before it makes a thumbnail.
        let (started, must_grow) = (Instant::now(), batch.is_still && self.picture.feeds_back());
        for _ in (0..120).take_while(|_| must_grow && started.elapsed() < 2 * STILL_BUDGET) {
            moment.time += f64::from(moment.max_steps) / STEPS_PER_SECOND;
            image = draw(&mut self.picture, &moment);
        }
        image
    }
}

fn is_ours(subject: &Subject) -> bool {
    let organism = &subject.0;
    let is_builtin = || builtins().any(|builtin| builtin.name == organism.name);
    organism.code().is_none()
        || organism.recipe().is_some()
        || (organism.files().is_empty() && is_builtin())
}

fn blot(seed: u64) -> Result<Shader, Failure> {
    let mut draws = Draws::new(seed, Stream::Growth, 0);
    let [x, y, z] = [(); 3].map(|()| draws.unit());
    let text = format!("#define SEED vec3({x:.4}, {y:.4}, {z:.4})\n{}", include_str!("blot.glsl"));
    Shader::read(Sources::from_text("blot.glsl", &text))
        .map_err(|error| Failure::Shader(error.to_string()))
}
