use std::collections::BTreeMap;
use std::io;
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use rorschach_core::{Kind, Settings};
use rorschach_forms::Recipe;
use serde::{Serialize, Serializer};
use toml::Value;
use toml_writer::ToTomlKey;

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
}

impl Organism {
    /// The whole organism as TOML, which depends on no other file.
    pub fn to_preset(&self) -> String {
        let sources = self.code().filter(|_| self.recipe().is_none()).map(|code| code.sources());
        let document = Document {
            format: FORMAT,
            name: &self.name,
            id: self.id().text(),
            settings: &self.settings,
            form: self.recipe(),
            shader: sources.map(|it| Embedded {
                file: &it.name,
                source: &it.text,
                includes: &it.includes,
            }),
        };
        let mut text = toml::to_string(&document).expect("TOML holds every part of an organism");
        if let Some(sources) = sources.filter(|sources| !sources.images.is_empty()) {
            append_images(&mut text, &sources.images);
        }
        text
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

/// In lines of 96 characters, since editors choke on one of megabytes. Base64 needs no escapes,
/// and the serialiser's search for them would take longer than all the rest.
fn append_images(text: &mut String, images: &BTreeMap<String, Vec<u8>>) {
    text.push_str("\n[shader.images]\n");
    for (name, bytes) in images {
        text.extend([&name.to_toml_key(), " = \"\"\"\n"]);
        for line in bytes.chunks(72) {
            BASE64_STANDARD.encode_string(line, text);
            text.push('\n');
        }
        text.push_str("\"\"\"\n");
    }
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
