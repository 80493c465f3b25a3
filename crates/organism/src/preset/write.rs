use std::collections::BTreeMap;
use std::io;
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use rorschach_core::{Kind, Settings};
use rorschach_forms::Recipe;
use rorschach_shader::Sources;
use serde::{Serialize, Serializer};
use toml::Value;

use crate::{FORMAT, MAX_PRESET_BYTES, Organism, WholeFile};

#[derive(Serialize)]
struct Document<'a> {
    format: u32,
    name: &'a str,
    id: &'a str,
    #[serde(serialize_with = "changed_settings")]
    settings: &'a Settings,
    form: Option<&'a Recipe>,
    shader: Option<Embedded<'a>>,
}

#[derive(Serialize)]
struct Embedded<'a> {
    file: &'a str,
    source: &'a str,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    includes: &'a BTreeMap<String, String>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    images: BTreeMap<&'a String, String>,
}

impl Organism {
    /// The whole organism as TOML, which depends on no other file.
    pub fn to_preset(&self) -> String {
        let written_code = self.code().filter(|_| self.recipe().is_none());
        let document = Document {
            format: FORMAT,
            name: &self.name,
            id: self.id().text(),
            settings: &self.settings,
            form: self.recipe(),
            shader: written_code.map(|shader| embed(shader.sources())),
        };
        toml::to_string(&document).expect("TOML holds every part of an organism")
    }

    pub fn save(&self, path: impl AsRef<Path>, overwrite: bool) -> io::Result<()> {
        let preset = self.to_preset();
        if preset.len() > MAX_PRESET_BYTES {
            return Err(io::Error::other(format!(
                "cannot write {}: it would pass a preset's limit of {} MiB; use smaller images",
                path.as_ref().display(),
                MAX_PRESET_BYTES >> 20
            )));
        }
        WholeFile::save(path, overwrite, preset.as_bytes())
    }
}

fn embed(sources: &Sources) -> Embedded<'_> {
    let images = sources.images.iter().map(|(name, bytes)| (name, base64_lines(bytes)));
    Embedded {
        file: &sources.name,
        source: &sources.text,
        includes: &sources.includes,
        images: images.collect(),
    }
}

/// In lines of 96 characters, since editors choke on one of megabytes.
fn base64_lines(bytes: &[u8]) -> String {
    let mut text = String::new();
    for line in bytes.chunks(72) {
        BASE64_STANDARD.encode_string(line, &mut text);
        text.push('\n');
    }
    text
}

fn changed_settings<S: Serializer>(settings: &Settings, into: S) -> Result<S::Ok, S::Error> {
    into.collect_map(settings.changed().map(|(setting, value)| {
        let value = match setting.definition().kind {
            Kind::Switch => Value::Boolean(value != 0.0),
            Kind::Number { whole: true, .. } => Value::Integer(value as i64),
            _ => Value::String(setting.show(value)),
        };
        (setting.name(), value)
    }))
}
