//! Shadertoy's passes: its JSON export, or its tabs saved side by side.

use std::collections::{HashMap, HashSet};

use serde::Deserialize;
use serde_json::Value;

use super::{Project, Request, Turn, json};
use crate::library::Role;
use crate::paths::has_extension;
use crate::{Buffer, Channel, Dialect, SHADER_EXTENSIONS, ShaderError, Source};

#[derive(Deserialize)]
struct Export {
    renderpass: Vec<Tab>,
}

#[derive(Deserialize)]
struct Tab {
    code: String,
    #[serde(default)]
    name: String,
    #[serde(rename = "type")]
    kind: String,
    #[serde(default)]
    inputs: Vec<Input>,
    #[serde(default)]
    outputs: Vec<Value>,
}

/// The site and its API call the same fields by different names, and some files have both.
#[derive(Deserialize)]
struct Input {
    channel: Value,
    #[serde(default)]
    id: Value,
    #[serde(rename = "type")]
    kind: Option<String>,
    ctype: Option<String>,
    filepath: Option<String>,
    src: Option<String>,
    #[serde(default)]
    sampler: Value,
}

/// The JSON, if that is what the text holds after any lines of comment.
pub fn export_in(text: &str) -> Option<&str> {
    let mut text = text.trim_start();
    while text.starts_with("//") {
        text = text.split_once(['\n', '\r'])?.1.trim_start();
    }
    let opens_object = |rest: &str| rest.trim_start().starts_with(['"', '}']);
    (text.starts_with('[') || text.strip_prefix('{').is_some_and(opens_object)).then_some(text)
}

fn parse(text: &str) -> Result<Export, String> {
    let mut json = json::parse(text).map_err(|error| error.to_string())?;
    loop {
        json = match json {
            Value::Array(mut shaders) if shaders.len() == 1 => shaders.remove(0),
            Value::Array(shaders) => {
                return Err(format!("it holds {} shaders. Save each by itself", shaders.len()));
            }
            _ if json.get("Shader").is_some() => json["Shader"].take(),
            _ if json.get("shaders").is_some() => json["shaders"].take(),
            _ => return Export::deserialize(json).map_err(|error| error.to_string()),
        };
    }
}

impl Project<'_> {
    pub(super) fn load_export(&mut self, text: &str) -> Result<(), ShaderError> {
        let file = self.library.name;
        let refuse = |reason: String| ShaderError::NotAnExport { file: file.to_owned(), reason };
        let mut tabs = parse(text).map_err(refuse)?.renderpass;
        self.dialect = Dialect::Shadertoy;
        self.allow_passes(tabs.len())?;
        if tabs.iter().filter(|tab| tab.kind == "image").count() != 1 {
            return Err(refuse("it needs exactly one Image pass".to_owned()));
        }
        // Buffers are drawn from A to D, and older exports call them "Buf A".
        tabs.sort_by_key(|tab| (tab.kind == "image", tab.name.chars().next_back()));
        let (mut common, mut passes, mut outputs) = (Vec::new(), Vec::new(), HashMap::new());
        let mut titles = HashSet::new();
        for tab in &tabs {
            let title = if tab.name.is_empty() { &tab.kind } else { &tab.name };
            let mut title = title.replace(char::is_control, " ");
            // An allele names its tab, so no two may share a title.
            while !titles.insert(title.clone()) {
                title.push('\'');
            }
            if !matches!(tab.kind.as_str(), "common" | "buffer" | "image") {
                self.library.notice(format!("the {title} pass is left out"));
                continue;
            }
            let volume = self.library.add(&format!("{file}[{title}]"), "", &tab.code)?;
            if tab.kind == "buffer" {
                let buffer = self.target_of((volume, None), Buffer::float());
                outputs.extend(tab.outputs.iter().map(|output| (&output["id"], buffer)));
            }
            if tab.kind == "common" { common.push(volume) } else { passes.push((tab, volume)) }
        }
        for (turn, (tab, volume)) in passes.into_iter().enumerate() {
            let volumes = common.iter().copied().chain([volume]).collect();
            let mut request = Request { volumes, turn: Turn::Numbered(turn), ..Request::default() };
            // A channel with nothing in it reads as black.
            request
                .wired
                .extend((0..4).map(|slot| (format!("iChannel{slot}"), Source::Blank.into())));
            for input in &tab.inputs {
                self.wire_input(input, &outputs, &mut request)?;
            }
            self.load_stage(&request)?;
        }
        Ok(())
    }

    fn wire_input(
        &mut self,
        input: &Input,
        outputs: &HashMap<&Value, usize>,
        request: &mut Request,
    ) -> Result<(), ShaderError> {
        let kind = input.ctype.as_deref().or(input.kind.as_deref()).unwrap_or_default();
        let path = input.src.as_deref().or(input.filepath.as_deref()).unwrap_or_default();
        let source = match kind {
            "buffer" => outputs.get(&input.id).map_or(Source::Blank, |&it| Source::Buffer(it)),
            "music" | "musicstream" | "mic" => Source::Sound,
            "keyboard" => Source::Blank,
            "volume" => Source::Grain,
            // The site's own `media` folder may have been saved beside the export.
            "texture" => {
                self.image(path.trim_start_matches('/'), None)?.unwrap_or(Source::Clouds(0))
            }
            _ => Source::Clouds(0),
        };
        let mut channel = Channel::from(source);
        for setting in ["filter", "wrap"] {
            channel.adopt(input.sampler[setting].as_str().unwrap_or_default());
        }
        channel.is_upright = input.sampler["vflip"] != "false" && input.sampler["vflip"] != false;
        let name = format!("iChannel{}", json::number(&input.channel).unwrap_or_default() as u8);
        let shape = match kind {
            "cubemap" => "samplerCube",
            "volume" => "sampler3D",
            _ => "sampler2D",
        };
        request.shapes.push((name.clone(), shape));
        request.wired.insert(name, channel);
        Ok(())
    }

    /// Beside `Image.glsl`, takes `Common.glsl` and `Buffer A.glsl` to `Buffer D.glsl` as its tabs.
    pub(super) fn load_with_tabs(&mut self, main: usize, text: &str) -> Result<(), ShaderError> {
        let mut image = Request { volumes: vec![main], ..Request::default() };
        let file_name = self.library.file_name();
        let is_glsl = has_extension(file_name, SHADER_EXTENSIONS);
        let (stem, extension) = file_name.split_once('.').unwrap_or_default();
        // `image.glsl` is a common name, and one that names its own files has no tabs.
        let names_files = || text.contains("include") || text.contains("#iChannel");
        if !is_glsl || !(stem == "Image" || stem.eq_ignore_ascii_case("image") && !names_files()) {
            return self.load_stage(&image);
        }
        let common = self.library.open(&format!("Common.{extension}"), Role::Pass)?;
        let with_common = |volume: usize| common.into_iter().chain([volume]).collect();
        let mut buffers = Vec::new();
        for (slot, letter) in ('A'..='D').enumerate() {
            let Some(volume) =
                self.library.open(&format!("Buffer {letter}.{extension}"), Role::Pass)?
            else {
                continue;
            };
            let buffer = self.target_of((volume, None), Buffer::float());
            image.wired.insert(format!("iChannel{slot}"), Source::Buffer(buffer).into());
            buffers.push((slot, volume));
            self.library.notice(format!(
                "iChannel{slot} is taken to be Buffer {letter}, unless an #iChannel{slot} line names another"
            ));
        }
        image.volumes = with_common(main);
        self.load_stage(&image)?;
        buffers.into_iter().try_for_each(|(slot, volume)| {
            let (volumes, turn) = (with_common(volume), Turn::Numbered(slot));
            self.load_stage(&Request { volumes, turn, ..image.clone() })
        })
    }
}
