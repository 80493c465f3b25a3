//! What a DAW project stores: a format number, the organism as a preset, and the window's size.
//!
//! The framework stores the parameters beside these and would load them unchecked. The preset
//! holds the same settings and has the last word.

use std::cell::Cell;
use std::collections::BTreeMap;

use nice_plug::plugin::{ParamValue, PluginState};
use rorschach_core::Setting;
use rorschach_organism::Organism;

use crate::knobs::Knobs;

pub type Fields = BTreeMap<String, String>;

const FORMAT: u32 = 1;
const FORMAT_FIELD: &str = "format";
const PRESET_FIELD: &str = "preset";
const WINDOW_FIELD: &str = "window";

thread_local! {
    /// The framework loads state in two calls on one thread, and the first has no instance to
    /// leave anything in. Reading twice would grow a form twice.
    static JUST_READ: Cell<Option<Result<Organism, String>>> = const { Cell::new(None) };
}

pub fn write(organism: &Organism, [width, height]: [f32; 2]) -> Fields {
    Fields::from([
        (FORMAT_FIELD.into(), FORMAT.to_string()),
        (PRESET_FIELD.into(), organism.to_preset()),
        (WINDOW_FIELD.into(), format!("{width}x{height}")),
    ])
}

/// The organism, or why there is none.
pub fn read_organism(fields: &Fields) -> Result<Organism, String> {
    JUST_READ.take().unwrap_or_else(|| parse(fields))
}

fn parse(fields: &Fields) -> Result<Organism, String> {
    match fields.get(FORMAT_FIELD).and_then(|format| format.parse::<u64>().ok()) {
        None | Some(0) => return Err("it has no format number".into()),
        Some(format) if format > FORMAT.into() => {
            return Err(format!(
                "it is in format {format} and this release reads format {FORMAT}; update rorschach"
            ));
        }
        Some(_) => {}
    }
    let preset = fields.get(PRESET_FIELD).ok_or("it holds no organism")?;
    Organism::from_preset(preset).map_err(|error| error.to_string())
}

/// The window's size in points.
pub fn read_window(fields: &Fields) -> Option<[f32; 2]> {
    let (width, height) = fields.get(WINDOW_FIELD)?.split_once('x')?;
    let size = [width.parse().ok()?, height.parse().ok()?];
    size.iter().all(|side| (1.0..=8192.0).contains(side)).then_some(size)
}

/// Makes the stored parameters agree with the preset. Refused state moves no parameter.
pub fn settle_parameters(state: &mut PluginState) {
    let stored = std::mem::take(&mut state.params);
    let organism = parse(&state.fields);
    JUST_READ.set(Some(organism.clone()));
    let Ok(organism) = organism else { return };
    for setting in Setting::ALL {
        let kind = setting.definition().kind;
        let (min, max) = kind.range();
        let value = organism.settings.get(setting);
        let settled = match stored.get(setting.name()) {
            _ if kind.is_whole() => ParamValue::I32(value as i32),
            // A host expects its own unrounded value back.
            Some(&ParamValue::F32(exact))
                if (min..=max).contains(&exact) && kind.conform(exact) == value =>
            {
                ParamValue::F32(exact)
            }
            _ => ParamValue::F32(value),
        };
        state.params.insert(setting.name().into(), settled);
    }
    if let Some(&ParamValue::I32(revision @ 0..Knobs::REVISIONS)) = stored.get(Knobs::REVISION_ID) {
        state.params.insert(Knobs::REVISION_ID.into(), ParamValue::I32(revision));
    }
}
