//! The organism itself: an id, an optional shader or grown form, and the user's settings.

use std::fmt;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use rorschach_core::{Essence, Feature, Id, Measures, Settings};
use rorschach_forms::{Grown, Recipe};
use rorschach_shader::{Shader, Sources};

use crate::{Cause, OrganismError};

/// Cheap to clone: the shader and the form are shared.
#[derive(Clone)]
pub struct Organism {
    pub name: String,
    pub settings: Settings,
    id: Id,
    body: Body,
    pub(crate) files: Arc<[PathBuf]>,
}

#[derive(Clone)]
pub(crate) enum Body {
    Bare,
    Shader(Arc<Shader>),
    Form(Arc<Form>),
}

pub(crate) struct Form {
    recipe: Recipe,
    grown: Grown,
    /// The shader without its images, which is all that the music needs.
    code: Arc<Shader>,
    /// Rasterising a large form takes a tenth of a second, so it waits for the first picture.
    illustrated: OnceLock<Arc<Shader>>,
}

impl Form {
    fn illustrated(&self) -> &Arc<Shader> {
        self.illustrated.get_or_init(|| {
            let mut sources = self.code.sources().clone();
            sources.images = self.grown.images();
            // The same code was read once already; should it fail now, drawing names the image.
            Shader::read(sources).map_or_else(|_| self.code.clone(), Arc::new)
        })
    }
}

impl Body {
    pub(crate) fn grow(recipe: Recipe, id: &Id) -> Result<Self, Cause> {
        let grown = recipe.grow(id.seed())?;
        let sources = Sources::from_text(format!("{}.glsl", grown.name), &grown.shader);
        let code = Arc::new(Shader::read(sources)?);
        Ok(Self::Form(Arc::new(Form { recipe, grown, code, illustrated: OnceLock::new() })))
    }
}

impl Organism {
    pub(crate) fn new(name: &str, id: Id, body: Body) -> Self {
        Self { name: name.into(), settings: Settings::default(), id, body, files: Arc::default() }
    }

    /// An id alone: a piece with no genome and no picture.
    pub fn bare(id: Id) -> Self {
        Self::new(id.text(), id.clone(), Body::Bare)
    }

    /// Grows the form, with the id seeding its choices.
    pub fn from_recipe(recipe: Recipe, id: Id) -> Result<Self, OrganismError> {
        let body = Body::grow(recipe, &id).map_err(|cause| cause.at("the form"))?;
        let mut organism = Self::new("", id, body);
        organism.name = organism.grown().map(|grown| grown.name.to_string()).unwrap_or_default();
        Ok(organism)
    }

    pub fn id(&self) -> &Id {
        &self.id
    }

    /// The same code and settings under another id. A form is grown again, which can fail.
    pub fn with_id(mut self, id: Id) -> Result<Self, OrganismError> {
        match &self.body {
            Body::Bare if self.name == self.id.text() => self.name = id.text().into(),
            Body::Form(form) if id.seed() != self.id.seed() => {
                let grown = Body::grow(form.recipe.clone(), &id);
                self.body = grown.map_err(|cause| cause.at(&self.name))?;
            }
            _ => {}
        }
        Ok(Self { id, ..self })
    }

    /// Everything that the music takes from it, settings aside.
    pub fn essence(&self) -> Essence {
        Essence {
            seed: self.id.seed(),
            genome: self.measures().map(|measures| measures.genome()),
            contour: self.grown().map(|grown| grown.contour).unwrap_or_default(),
        }
    }

    /// What was counted in the shader, with a form's own share added.
    pub fn measures(&self) -> Option<Measures> {
        let read = self.code()?.measures();
        let grown = self.grown().map(|grown| grown.measures).unwrap_or_default();
        Some(Measures(Feature::ALL.map(|feature| read[feature] + grown[feature])))
    }

    /// The shader, ready to draw. `None` for a bare id. A form makes its images on the first call.
    pub fn shader(&self) -> Option<&Arc<Shader>> {
        self.form().map(Form::illustrated).or(self.code())
    }

    /// The shader, to read rather than to draw: a form's has no images, and so costs nothing.
    pub fn code(&self) -> Option<&Arc<Shader>> {
        match &self.body {
            Body::Bare => None,
            Body::Shader(shader) => Some(shader),
            Body::Form(form) => Some(&form.code),
        }
    }

    pub fn recipe(&self) -> Option<&Recipe> {
        self.form().map(|form| &form.recipe)
    }

    pub fn grown(&self) -> Option<&Grown> {
        self.form().map(|form| &form.grown)
    }

    /// The file that it was opened from, then every file that this one names, found or not.
    /// The paths are absolute. A built-in or pasted organism has none.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// Makes a kept copy stand for the file that it came from, or for none.
    pub fn following(self, file: Option<PathBuf>) -> Self {
        Self { files: file.into_iter().collect(), ..self }
    }

    fn form(&self) -> Option<&Form> {
        if let Body::Form(form) = &self.body { Some(form) } else { None }
    }
}

impl fmt::Debug for Organism {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Organism({:?}, id {:?})", self.name, self.id.text())
    }
}
