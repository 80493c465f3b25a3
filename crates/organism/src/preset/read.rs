//! Reads a preset that may have been edited by hand, naming the line of any mistake.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use rorschach_core::{Id, Setting, Settings};
use rorschach_forms::Recipe;
use rorschach_shader::{Shader, Sources};
use serde::Deserialize;
use toml::de::{DeTable, DeValue, ValueDeserializer};
use toml::{Spanned, Value};

use crate::error::nearest;
use crate::organism::Body;
use crate::{Cause, FORMAT, MAX_PRESET_BYTES, Organism};

/// A shader or an image is one token. Parsing 64 MiB of small ones would take gigabytes.
const MOST_TOKENS: usize = 200_000;
/// A message can quote a key or a value of any length.
const LONGEST_MESSAGE: usize = 800;

type Item<'a> = Spanned<DeValue<'a>>;

/// `stem` is the name and the id of a preset that gives none.
pub(crate) fn read(text: &str, stem: &str) -> Result<Organism, Cause> {
    if text.len() > MAX_PRESET_BYTES {
        return Err(Cause::TooLarge);
    }
    let reader = Reader(text);
    if let Some(token) = toml_parser::Source::new(text).lex().nth(MOST_TOKENS) {
        return Err(
            reader.fault_at(token.span().start(), "no preset has this many keys and values")
        );
    }
    let root = DeTable::parse(text).map_err(|error| reader.syntax_fault(&error))?.into_inner();
    // First, since a newer format may have keys that this one lacks.
    reader.check_format(root.get("format"))?;
    let [_, name, id, settings, shader, form] =
        reader.fields(&root, ["format", "name", "id", "settings", "shader", "form"])?;

    let word_or_stem = |item: Option<_>| item.map_or(Ok(stem.into()), |item| reader.word(item));
    let (name, id): (String, _) = (word_or_stem(name)?, Id::new(&word_or_stem(id)?));
    let settings = settings.map(|item| reader.settings(item)).transpose()?.unwrap_or_default();
    let body = match (shader, form) {
        (None, None) => Body::Bare,
        (Some(shader), None) => Body::Shader(Shader::read(reader.sources(shader, &name)?)?.into()),
        (None, Some(form)) => Body::grow(reader.recipe(form)?, &id)?,
        (Some(_), Some(form)) => {
            return Err(reader.fault(form, "a preset holds a [shader] or a [form], not both"));
        }
    };
    let mut organism = Organism::new(&name, id, body);
    organism.settings = settings;
    Ok(organism)
}

/// The document's text, to turn offsets into lines.
struct Reader<'a>(&'a str);

impl Reader<'_> {
    fn check_format(&self, format: Option<&Item>) -> Result<(), Cause> {
        let Some(format) = format else {
            return Err(self.fault_at(0, "it is not a preset: a preset begins with `format = 1`"));
        };
        let written = self.word(format)?;
        match written.trim().parse::<f64>() {
            Ok(number) if number == f64::from(FORMAT) => Ok(()),
            Ok(number) if number > f64::from(FORMAT) => Err(Cause::NewerFormat(written)),
            _ => Err(self.fault(format, format!("the format must be {FORMAT}"))),
        }
    }

    fn settings(&self, item: &Item) -> Result<Settings, Cause> {
        let mut settings = Settings::default();
        let mut seen = [false; Setting::COUNT];
        for (key, value) in self.table(item)? {
            let setting = Setting::named(key.get_ref()).map_err(|unknown| {
                match nearest(key.get_ref(), Setting::ALL.into_iter().map(Setting::name)) {
                    Some(name) => self.fault(key, mistyped("setting", key.get_ref(), name)),
                    None => self.fault(key, unknown),
                }
            })?;
            if std::mem::replace(&mut seen[setting as usize], true) {
                return Err(self.fault(key, format!("{} is set twice; keep one", setting.name())));
            }
            let parsed = setting.parse(&self.word(value)?);
            settings.set(setting, parsed.map_err(|error| self.fault(value, error))?);
        }
        Ok(settings)
    }

    fn sources(&self, item: &Item, name: &str) -> Result<Sources, Cause> {
        let [file, source, includes, images] =
            self.fields(self.table(item)?, ["file", "source", "includes", "images"])?;
        let source = source.ok_or_else(|| self.fault(item, "[shader] needs its `source`"))?;
        let file = file.map_or_else(|| Ok(format!("{name}.glsl")), |file| self.word(file))?;
        let mut sources = Sources::from_text(file, self.text(source)?);
        sources.includes = self.files(includes, |item| Ok(self.text(item)?.into()))?;
        sources.images = self.files(images, |item| {
            let digits: String = self.text(item)?.split_ascii_whitespace().collect();
            let damaged = |_| self.fault(item, "this image's base64 is damaged; save it again");
            BASE64_STANDARD.decode(digits).map_err(damaged)
        })?;
        Ok(sources)
    }

    fn files<T>(
        &self,
        table: Option<&Item>,
        content: impl Fn(&Item) -> Result<T, Cause>,
    ) -> Result<BTreeMap<String, T>, Cause> {
        let entries = table.map(|item| self.table(item)).transpose()?.into_iter().flatten();
        entries.map(|(name, item)| Ok((name.get_ref().to_string(), content(item)?))).collect()
    }

    fn recipe(&self, item: &Item) -> Result<Recipe, Cause> {
        let recipe =
            Value::deserialize(ValueDeserializer::from(item.clone())).and_then(|mut form| {
                if let Some(Value::String(kind)) = form.get_mut("kind") {
                    kind.make_ascii_lowercase();
                }
                // As typed first, since an axiom such as "0" is text.
                form.clone().try_into().or_else(|_| with_plain_numbers(form).try_into())
            });
        recipe.map_err(|error| self.fault(item, format!("in [form], {}", error.message())))
    }

    /// The value of each known key. Any other key is a mistake, since passing over it would play
    /// something else than was meant.
    fn fields<'t, const N: usize>(
        &self,
        table: &'t DeTable<'t>,
        known: [&str; N],
    ) -> Result<[Option<&'t Item<'t>>; N], Cause> {
        let Some(stray) = table.keys().find(|key| !known.contains(&key.get_ref().as_ref())) else {
            return Ok(known.map(|key| table.get(key)));
        };
        let key = stray.get_ref();
        let message = match nearest(key, known.into_iter()) {
            _ if Setting::named(key).is_ok() => format!("move `{key}` under [settings]"),
            Some(name) => mistyped("key", key, name),
            None => format!("there is no key {key:?} here; the keys are {}", known.join(", ")),
        };
        Err(self.fault(stray, message))
    }

    fn table<'t>(&self, item: &'t Item<'t>) -> Result<&'t DeTable<'t>, Cause> {
        item.get_ref().as_table().ok_or_else(|| self.fault(item, "this must be a [table]"))
    }

    fn text<'t>(&self, item: &'t Item) -> Result<&'t str, Cause> {
        item.get_ref().as_str().ok_or_else(|| self.fault(item, "this must be text in quotes"))
    }

    /// One value as it was typed, with or without quotes.
    fn word(&self, item: &Item) -> Result<String, Cause> {
        match item.get_ref() {
            DeValue::String(text) => Ok(text.to_string()),
            DeValue::Integer(number) => Ok(number.to_string()),
            DeValue::Float(number) => Ok(number.to_string()),
            DeValue::Boolean(_) | DeValue::Datetime(_) => Ok(self.0[item.span()].into()),
            DeValue::Array(_) | DeValue::Table(_) => {
                Err(self.fault(item, "this must be one number or word"))
            }
        }
    }

    /// Quotes the line with escapes, which show a no-break space for what it is.
    fn syntax_fault(&self, error: &toml::de::Error) -> Cause {
        let offset = self.0.floor_char_boundary(error.span().unwrap_or_default().start);
        let start = self.0[..offset].rfind('\n').map_or(0, |newline| newline + 1);
        let line: String = self.0[start..].chars().take_while(|&it| it != '\n').take(60).collect();
        // Web pages put these in, and the parser then blames whatever follows.
        let hint =
            if line.contains('\u{a0}') { "; retype its no-break spaces as plain ones" } else { "" };
        self.fault_at(offset, format!("{}, in {line:?}{hint}", error.message()))
    }

    fn fault<T>(&self, place: &Spanned<T>, message: impl ToString) -> Cause {
        self.fault_at(place.span().start, message)
    }

    fn fault_at(&self, offset: usize, message: impl ToString) -> Cause {
        let line = 1 + self.0.bytes().take(offset).filter(|&byte| byte == b'\n').count();
        Cause::Preset { line, message: message.to_string().chars().take(LONGEST_MESSAGE).collect() }
    }
}

fn mistyped(what: &str, typed: &str, meant: &str) -> String {
    format!("there is no {what} called {typed:?}; did you mean {meant}?")
}

/// Makes `"4"` and `4.0` into `4`, which serves both where an integer and where a float is wanted.
fn with_plain_numbers(value: Value) -> Value {
    match value {
        Value::Table(table) => {
            Value::Table(table.into_iter().map(|(key, it)| (key, with_plain_numbers(it))).collect())
        }
        Value::Array(items) => Value::Array(items.into_iter().map(with_plain_numbers).collect()),
        Value::String(text) => match text.parse() {
            Ok(number) => with_plain_numbers(Value::Float(number)),
            Err(_) => Value::String(text),
        },
        Value::Float(number) if number as i64 as f64 == number => Value::Integer(number as i64),
        other => other,
    }
}
