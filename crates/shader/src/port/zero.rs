//! Starts every variable at zero, as WebGL does and its shaders rely on.

use std::collections::HashMap;

use super::Edit;
use super::names::Names;
use crate::outline::{Home, Outline, Storage, Variable};

/// Longer zeros, in characters, are left out: an array that large is filled before it is read.
const LONGEST_ZERO: usize = 1 << 14;
/// The characters of zeros allowed for each token of the shader, beyond one longest zero.
const ZEROS_PER_TOKEN: usize = 64;

struct Zeros<'z, 'a> {
    outline: &'z Outline<'a>,
    /// The zeros of each struct's fields so far; `None` if one has none.
    fields: HashMap<&'a str, Option<String>>,
    allowance: usize,
}

impl Zeros<'_, '_> {
    fn of(&mut self, variable: &Variable) -> Option<String> {
        let type_name = variable.type_name;
        let arguments = match self.fields.get(type_name) {
            Some(fields) => fields.as_deref()?,
            None => is_numeric(type_name).then_some("0")?,
        };
        let count = variable.array.map(|open| self.outline.constant(self.outline.inside(open)));
        let count = count.map_or(Some(1), |count| Some(count?.value as usize))?;
        let length = count.saturating_mul(type_name.len() + arguments.len() + 3);
        let is_nested =
            variable.array.is_some_and(|it| self.outline.text(self.outline.skip(it)) == "[");
        if !(1..=LONGEST_ZERO).contains(&length) || is_nested {
            return None;
        }
        self.allowance = self.allowance.checked_sub(length)?;
        let one = format!("{type_name}({arguments})");
        Some(match variable.array {
            Some(_) => {
                format!("{type_name}[{count}]({}{one})", format!("{one},").repeat(count - 1))
            }
            None => one,
        })
    }
}

pub fn is_numeric(type_name: &str) -> bool {
    let shape = type_name.strip_prefix(['i', 'u', 'b', 'd']).unwrap_or(type_name);
    let size = shape.strip_prefix("vec").or_else(|| shape.strip_prefix("mat")).unwrap_or_default();
    matches!(type_name, "float" | "int" | "uint" | "bool" | "double")
        || matches!(size.as_bytes(), [b'2'..=b'4'] | [b'2'..=b'4', b'x', b'2'..=b'4'])
}

pub fn edits(outline: &Outline, names: &Names, is_desktop: bool) -> Vec<Edit> {
    let allowance = 16 * LONGEST_ZERO + ZEROS_PER_TOKEN * outline.len();
    let mut zeros = Zeros { outline, fields: HashMap::new(), allowance };
    let mut first_uses = vec![None; outline.variables.len()];
    for index in (0..outline.len()).rev() {
        if let Some(number) =
            outline.meaning(index).filter(|&it| outline.variables[it].name != index)
        {
            first_uses[number] = Some(index);
        }
    }
    let (mut edits, mut last_struct) = (Vec::new(), None);
    let mut insert = |index: usize, text: String| edits.push(Edit { index, removed: 0, text });
    for (variable, first_use) in outline.variables.iter().zip(first_uses) {
        let is_set_first =
            first_use.is_none_or(|it| outline.text(outline.after_accessors(it)) == "=");
        match (variable.home, variable.storage) {
            (Home::Field(name), _) => {
                let zero = zeros.of(variable);
                let earlier =
                    zeros.fields.remove(outline.text(name)).filter(|_| last_struct == Some(name));
                let all = match earlier {
                    Some(earlier) => earlier.zip(zero).map(|(earlier, zero)| earlier + "," + &zero),
                    None => zero,
                };
                zeros.fields.insert(outline.text(name), all);
                last_struct = Some(name);
            }
            (Home::Global | Home::Local, Storage::Plain) if variable.initialiser.is_none() => {
                if let Some(zero) = zeros.of(variable) {
                    insert(variable.end, format!("= {zero}"));
                }
            }
            (Home::Parameter(function), Storage::Out) if is_desktop || !is_set_first => {
                let body = outline.functions.list[function].body;
                if let Some((open, zero)) = body.and_then(|open| Some((open, zeros.of(variable)?)))
                {
                    let name = names.variable(outline.text(variable.name));
                    insert(open + 1, format!("{name} = {zero};"));
                }
            }
            _ => {}
        }
    }
    // Browsers on Windows compile `out` as `inout`, so a function that sets its result only on a
    // hit keeps the caller's value there, and its author never saw otherwise.
    for function in outline.functions.list.iter().filter(|_| !is_desktop) {
        let outs = outline.inside(function.name + 1).filter(|&index| outline.text(index) == "out");
        edits.extend(outs.map(|index| Edit { index, removed: 1, text: "inout".to_owned() }));
    }
    edits
}
