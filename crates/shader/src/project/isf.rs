//! ISF: a JSON comment at the top of the file declares the inputs and the passes.

use std::collections::HashMap;

use serde_json::Value;

use super::json::{self, number};
use super::{Project, Request};
use crate::library::{Library, Role};
use crate::token::{Kind, Token, lex};
use crate::{Buffer, Channel, Dialect, Extent, Pass, ShaderError, Source, Wrap};

const KEYS: [&str; 7] =
    ["INPUTS", "ISFVSN", "PASSES", "CATEGORIES", "DESCRIPTION", "CREDIT", "IMPORTED"];

/// A value that the header declares, at its default.
pub struct Input {
    pub name: String,
    pub type_name: &'static str,
    pub value: Vec<f64>,
}

/// The header, if the file has one. One that cannot be read is a fault, and reads as empty.
pub fn header(library: &mut Library, volume: usize) -> Option<Value> {
    let lexed = &library.volumes[volume].lexed;
    let code_starts = lexed.tokens.first().map_or(u32::MAX, |token| token.at);
    let mut leading = lexed.comments.iter().take_while(|comment| comment.at < code_starts);
    let comment = *leading.find(|comment| {
        comment.text.trim_start().starts_with('{')
            && KEYS.iter().any(|key| comment.text.contains(&format!("\"{key}\"")))
    })?;
    Some(json::parse(comment.text).unwrap_or_else(|error| {
        library.fail(comment.at, format!("the ISF header is not JSON: {error} of the header"));
        Value::Null
    }))
}

fn is_set(value: &Value) -> bool {
    number(value).is_some_and(|number| number > 0.0)
}

fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// Names go into GLSL, so they must be names there.
fn identifier(text: &str) -> Option<String> {
    matches!(lex(text, 0).tokens[..], [word] if word.kind == Kind::Word && word.text == text)
        .then(|| text.to_owned())
}

fn input(name: String, described: &Value) -> Option<Input> {
    let default = &described["DEFAULT"];
    let scalar = |otherwise: Option<f64>| vec![number(default).or(otherwise).unwrap_or_default()];
    let vector = |length: usize| (0..length).map(|part| number(&default[part]).unwrap_or_default());
    let bound = |key: &str| number(&described[key]);
    let (type_name, value) = match described["TYPE"].as_str()? {
        "float" => (
            "float",
            scalar(Some(bound("MIN").unwrap_or(0.0).midpoint(bound("MAX").unwrap_or(1.0)))),
        ),
        "long" => ("int", scalar(number(&described["VALUES"][0]).or(bound("MIN")))),
        "bool" => ("bool", scalar(None)),
        "event" => ("bool", vec![0.0]),
        "point2D" => ("vec2", vector(2).collect()),
        "color" => ("vec4", vector(4).collect()),
        _ => return None,
    };
    Some(Input { name, type_name, value })
}

/// A buffer's side, with the inputs in its formula replaced by their values. A formula has no
/// integers, so `1/2` is a half.
fn extent(formula: &Value, values: &HashMap<&str, f64>) -> Extent {
    let text = formula.as_str().map(str::to_owned).or(formula.as_f64().map(|it| it.to_string()));
    Extent(text.map(|text| {
        let tokens = lex(&text, 0).tokens.into_iter().filter(|token| token.text != "$");
        let rewritten = |token: Token| {
            let value = match token.kind {
                Kind::Integer => token.number(),
                _ => values.get(token.text).copied(),
            };
            value.map_or_else(|| token.text.to_owned(), |value| format!("({value:?})"))
        };
        tokens.map(rewritten).collect()
    }))
}

impl Project<'_> {
    pub(super) fn load_isf(&mut self, main: usize, header: &Value) -> Result<(), ShaderError> {
        self.dialect = Dialect::Isf;
        let mut request = Request { volumes: vec![main], ..Request::default() };
        for described in items(&header["INPUTS"]) {
            let Some(name) = described["NAME"].as_str().and_then(identifier) else { continue };
            let source = match described["TYPE"].as_str() {
                Some("image") => Source::Clouds(0),
                Some("audio") => Source::Waveform,
                Some("audioFFT") => Source::Spectrum,
                _ => {
                    self.inputs.extend(input(name, described));
                    continue;
                }
            };
            let columns = number(&described["MAX"]).filter(|&most| most >= 1.0).map(|it| it as u32);
            request.wired.insert(name, Channel { wrap: Wrap::Clamp, columns, ..source.into() });
        }
        if ["startImage", "endImage"].iter().all(|name| request.wired.contains_key(*name)) {
            // These inputs make it a transition, whose progress is the host's to move.
            self.inputs.retain(|input| input.name != "progress");
        }
        self.import_images(&header["IMPORTED"], &mut request)?;
        let targets = self.declare_buffers(header, &mut request)?;
        request.shapes.extend(request.wired.keys().map(|name| (name.clone(), "sampler2D")));
        request.shapes.sort_unstable();
        self.load_stage(&request)?;
        if let (Some(&Pass { program, .. }), false) = (self.passes.last(), targets.is_empty()) {
            self.passes.pop();
            self.passes.extend(targets.into_iter().map(|target| Pass { program, target }));
        }
        if let Some((stem, _)) = self.library.file_name().rsplit_once('.')
            && let Some(volume) =
                self.library.open(&format!("{stem}.vs"), Role::Pass)?.filter(|&it| it != main)
        {
            self.vertex = Some(self.read_stage(&Request { volumes: vec![volume], ..request })?);
        }
        Ok(())
    }

    /// A dictionary by name, or in the first version of ISF a list whose items hold their names.
    fn import_images(
        &mut self,
        imported: &Value,
        request: &mut Request,
    ) -> Result<(), ShaderError> {
        let by_key =
            imported.as_object().into_iter().flatten().map(|(name, it)| (name.as_str(), it));
        let listed = items(imported).iter().filter_map(|it| Some((it["NAME"].as_str()?, it)));
        for (name, image) in by_key.chain(listed) {
            let source = match image["PATH"].as_str() {
                Some(path) => self.required_image(path, None)?,
                None => None,
            };
            let channel =
                Channel { wrap: Wrap::Clamp, ..source.unwrap_or(Source::Clouds(0)).into() };
            request.wired.extend(identifier(name).map(|name| (name, channel)));
        }
        Ok(())
    }

    /// Returns the target of each pass.
    fn declare_buffers(
        &mut self,
        header: &Value,
        request: &mut Request,
    ) -> Result<Vec<Option<usize>>, ShaderError> {
        let passes = items(&header["PASSES"]);
        self.allow_passes(passes.len())?;
        let values = self.inputs.iter().map(|it| (it.name.as_str(), it.value[0])).collect();
        let kept = &header["PERSISTENT_BUFFERS"];
        let mut by_name = HashMap::new();
        let mut targets = Vec::new();
        for (index, pass) in passes.iter().enumerate() {
            let name = pass["TARGET"].as_str().and_then(identifier);
            if name.is_none() && index + 1 == passes.len() {
                targets.push(None);
                break;
            }
            let name = name.unwrap_or_default();
            let key = |key: &str| pass.get(key).unwrap_or(&kept[&name][key]);
            let is_kept = is_set(key("PERSISTENT"))
                || is_set(key("persistent"))
                || kept.get(&name).is_some()
                || items(kept).iter().any(|listed| *listed == *name);
            let buffer = Buffer {
                width: extent(key("WIDTH"), &values),
                height: extent(key("HEIGHT"), &values),
                is_float: is_set(key("FLOAT")),
                is_temporary: !is_kept,
            };
            let target = *by_name.entry(name.clone()).or_insert_with(|| {
                self.buffers.push(buffer);
                self.buffers.len() - 1
            });
            request.wired.extend(identifier(&name).map(|it| (it, Source::Buffer(target).into())));
            targets.push(Some(target));
        }
        Ok(targets)
    }
}
