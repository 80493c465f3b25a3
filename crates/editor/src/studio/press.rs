//! The window's side of a painter: textures and verdicts, the least wanted forgotten first.

use std::collections::HashMap;

use egui::{TextureHandle, TextureOptions};

use super::easel::Outcome;
use super::painter::Painter;
use super::{Failure, Subject};
use crate::store::Quarantine;

/// What is known of one subject's picture.
#[derive(Clone, Default)]
pub struct Plate {
    pub texture: Option<TextureHandle>,
    /// `None` until it has been tried.
    pub verdict: Option<Result<(), Failure>>,
    wanted_at: u64,
}

/// A painter and what it has sent back.
pub struct Press {
    pub plates: HashMap<Subject, Plate>,
    pub painter: Painter,
}

impl Press {
    pub fn new(ctx: &egui::Context, quarantine: &Quarantine) -> Self {
        Self { plates: HashMap::new(), painter: Painter::spawn(ctx, quarantine.clone()) }
    }

    pub fn plate(&mut self, subject: &Subject, frame: u64) -> Plate {
        let plate = self.plates.entry(subject.clone()).or_default();
        plate.wanted_at = frame;
        plate.clone()
    }

    pub fn collect(&mut self, ctx: &egui::Context, kept: usize, frame: u64) {
        for (subject, outcome) in self.painter.prints.try_iter() {
            let Some(plate) = self.plates.get_mut(&subject) else { continue };
            plate.verdict = Some(Ok(()));
            match (outcome, &mut plate.texture) {
                (Outcome::Built, _) => {}
                (Outcome::Failed(failure), _) => plate.verdict = Some(Err(failure)),
                (Outcome::Drawn(image), Some(texture)) if texture.size() == image.size => {
                    texture.set_partial([0, 0], image, TextureOptions::LINEAR);
                }
                (Outcome::Drawn(image), texture) => {
                    *texture = Some(ctx.load_texture("picture", image, TextureOptions::LINEAR));
                }
            }
        }
        if self.plates.len() > kept {
            let mut ages: Vec<u64> = self.plates.values().map(|plate| plate.wanted_at).collect();
            let oldest_kept = *ages.select_nth_unstable(self.plates.len() - kept * 3 / 4).1;
            self.plates.retain(|_, plate| plate.wanted_at >= oldest_kept.min(frame - 1));
        }
    }
}

impl Plate {
    /// Itself once there is something to show, and the other until then.
    pub fn or(self, other: Self) -> Self {
        if self.is_due() { other } else { self }
    }

    pub fn is_due(&self) -> bool {
        self.texture.is_none() && !self.has_failed()
    }

    pub fn has_failed(&self) -> bool {
        matches!(self.verdict, Some(Err(_)))
    }
}
