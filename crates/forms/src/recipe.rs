//! A recipe is the few numbers that a preset stores. Growing it gives a form.

use std::collections::BTreeMap;

use rorschach_core::{Contour, Measures};
use serde::{Deserialize, Serialize};

use crate::{
    Chain, Epicycles, EscapeSet, Fact, FormError, Julia, Lsystem, Mandelbrot, Plant, Reacted,
    Reaction, Trail, Walk, picture,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Recipe {
    Lsystem(Lsystem),
    Walk(Walk),
    Julia(Julia),
    Mandelbrot(Mandelbrot),
    Epicycles(Epicycles),
    Reaction(Reaction),
}

impl Recipe {
    /// A classic grammar's own name, or else the kind of form.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Lsystem(lsystem) => lsystem.classic_name().unwrap_or("lsystem"),
            Self::Walk(_) => "walk",
            Self::Julia(_) => "julia",
            Self::Mandelbrot(_) => "mandelbrot",
            Self::Epicycles(_) => "epicycles",
            Self::Reaction(_) => "reaction",
        }
    }

    /// Does what the music needs and no more: [`Grown::images`] does the rest for the picture.
    pub fn grow(&self, seed: u64) -> Result<Grown, FormError> {
        let form = match self {
            Self::Lsystem(lsystem) => Form::Plant(lsystem.grow(seed)?),
            Self::Walk(walk) => Form::Trail(walk.grow(seed)?),
            Self::Julia(julia) => Form::Escape(julia.grow()?),
            Self::Mandelbrot(mandelbrot) => Form::Escape(mandelbrot.grow()?),
            Self::Epicycles(epicycles) => Form::Chain(epicycles.grow()?),
            Self::Reaction(reaction) => Form::Reacted(reaction.grow(seed)?),
        };
        let (measures, contour) = match &form {
            Form::Plant(plant) => (plant.measures(), plant.contour()),
            Form::Trail(trail) => (trail.measures(), trail.contour()),
            Form::Escape(set) => (set.measures(), set.contour()),
            Form::Chain(chain) => (chain.measures(), chain.contour()),
            Form::Reacted(reacted) => (reacted.measures(), reacted.contour()),
        };
        let shader = picture::shader(&form);
        Ok(Grown { name: self.name().to_owned(), shader, measures, contour, form })
    }
}

/// The geometry of each family.
#[derive(Clone, Debug)]
pub enum Form {
    Plant(Plant),
    Trail(Trail),
    Escape(EscapeSet),
    Chain(Chain),
    Reacted(Reacted),
}

/// All that makes a form an organism.
#[derive(Clone, Debug)]
pub struct Grown {
    pub name: String,
    /// GLSL in Shadertoy's dialect.
    pub shader: String,
    /// The form's own share of the genome, to be added to its shader's.
    pub measures: Measures,
    pub contour: Contour,
    pub form: Form,
}

impl Grown {
    /// The PNG files that the shader names, rasterised on each call.
    pub fn images(&self) -> BTreeMap<String, Vec<u8>> {
        picture::images(&self.form)
    }

    /// The parts of the contour that this form fills, each with its name.
    pub fn gifts(&self) -> impl Iterator<Item = (&'static str, &[u8])> {
        let Contour { motif, partials, accents } = &self.contour;
        let motif = motif.iter().map(|heights| ("motif", &heights[..]));
        let partials = partials.iter().map(|strengths| ("partials", &strengths[..]));
        motif.chain(partials).chain(accents.iter().map(|weights| ("accents", &weights[..])))
    }

    pub fn facts(&self) -> Vec<Fact> {
        match &self.form {
            Form::Plant(plant) => plant.facts(),
            Form::Trail(trail) => trail.facts(),
            Form::Escape(set) => set.facts(),
            Form::Chain(chain) => chain.facts(),
            Form::Reacted(reacted) => reacted.facts(),
        }
    }
}
