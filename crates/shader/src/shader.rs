use std::sync::OnceLock;

use bumpalo::Bump;
use rorschach_core::{Feature, Measures};

use crate::alleles::Candidates;
use crate::documents::Documents;
use crate::genome::Reading;
use crate::library::{Files, Library};
use crate::pasted::without_site_inputs;
use crate::project::Project;
use crate::sources::{Gatherer, ReadFile};
use crate::{
    Allele, Code, Dialect, Evidence, Plan, Problem, ShaderError, Sources, driver_log, port,
};

/// A shader that has been read. One that cannot be drawn still has a genome, and can be heard.
#[derive(Clone, Debug)]
pub struct Shader {
    sources: Sources,
    documents: Documents,
    dialect: Dialect,
    reading: Reading,
    evidence: [OnceLock<Vec<Evidence>>; Feature::ALL.len()],
    candidates: Candidates,
    plan: Plan,
    notices: Vec<String>,
    fault: Option<Problem>,
    has_entry: bool,
}

impl Shader {
    /// Reads files that are all at hand, as a preset holds them.
    pub fn read(mut sources: Sources) -> Result<Self, ShaderError> {
        sources.use_line_feeds();
        let shader = Self::load(&sources.name, &sources.text, &mut &sources)?;
        Ok(Self { sources, ..shader })
    }

    /// Reads a file as it was saved or pasted, and follows its includes and image names. `read`
    /// is given only relative paths that have a shader's or an image's extension. A file that it
    /// does not find is left out, which stops the shader from drawing but not from sounding.
    pub fn gather(name: &str, text: &str, read: ReadFile) -> Result<Self, ShaderError> {
        let (text, mut gatherer) = (without_site_inputs(text), Gatherer::new(name, read));
        let shader = Self::load(name, &text, &mut gatherer)?;
        Ok(Self { sources: Sources { text, ..gatherer.found }, ..shader })
    }

    /// All but its `sources`.
    fn load(name: &str, text: &str, files: &mut dyn Files) -> Result<Self, ShaderError> {
        let arena = Bump::new();
        let project = Project::load(Library::new(&arena, name, files), text)?;
        let (reading, candidates) = (Reading::new(&project), Candidates::find(&project));
        let (plan, dialect) = (port::plan(&project), project.dialect);
        let has_entry = project.stages.iter().any(|stage| stage.outline.functions.entry.is_some());
        let Library { documents, notices, fault, .. } = project.library;
        let (sources, evidence) = Default::default();
        Ok(Self {
            sources,
            documents,
            dialect,
            reading,
            evidence,
            candidates,
            plan,
            notices,
            fault,
            has_entry,
        })
    }

    pub fn sources(&self) -> &Sources {
        &self.sources
    }

    /// The name and text of each file or tab, as evidence and alleles name them.
    pub fn files(&self) -> impl Iterator<Item = (&str, &str)> {
        self.documents.iter().map(|document| (&*document.name, document.text.as_str()))
    }

    pub fn dialect(&self) -> Dialect {
        self.dialect
    }

    pub fn measures(&self) -> Measures {
        self.reading.measures
    }

    /// The code that raised a feature, in the order of the files.
    pub fn evidence(&self, feature: Feature) -> &[Evidence] {
        let find = || self.reading.evidence(feature, &self.documents);
        self.evidence[feature as usize].get_or_init(find)
    }

    /// The literals that the sound bends. An allele's index is its entry in `u_gene`.
    pub fn alleles(&self, seed: u64) -> Vec<Allele> {
        self.candidates.choose(seed, &self.documents)
    }

    /// Where the picture may differ from the original, such as a stand-in for a missing image.
    pub fn notices(&self) -> &[String] {
        &self.notices
    }

    /// What stops it from drawing, as far as can be told without a compiler.
    pub fn fault(&self) -> Option<&Problem> {
        self.fault.as_ref()
    }

    /// Whether it has a `main` or the like, which a library of functions has not.
    pub fn has_entry(&self) -> bool {
        self.has_entry
    }

    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// A compiler's log for some of the plan's code, told in the user's own files and lines.
    pub fn explain(&self, code: &Code, log: &str) -> Vec<Problem> {
        driver_log::explain(log, code, &self.documents)
    }
}
