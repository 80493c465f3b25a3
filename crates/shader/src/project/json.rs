//! JSON as shader tools really write it.

use serde_json::Value;

pub fn parse(text: &str) -> serde_json::Result<Value> {
    serde_json::from_str(text).or_else(|error| serde_json::from_str(&strict(text)).or(Err(error)))
}

/// Some hosts accept trailing commas and raw line ends in strings, and so their files have them.
fn strict(json: &str) -> String {
    let (mut output, mut in_string, mut is_escaped) = (String::new(), false, false);
    for (index, character) in json.char_indices() {
        let is_trailing = || json[index + 1..].trim_start().starts_with([']', '}']);
        output.push(match character {
            ',' if !in_string && is_trailing() => ' ',
            _ if in_string && character.is_control() => {
                output.extend(format!("\\u{:04x}", u32::from(character)).chars());
                continue;
            }
            _ => character,
        });
        in_string ^= character == '"' && !is_escaped;
        is_escaped = character == '\\' && !is_escaped;
    }
    output
}

/// Hosts are lax about types: numbers come as strings and flags as numbers.
pub fn number(value: &Value) -> Option<f64> {
    let flag = value.as_bool().or_else(|| value.as_str()?.parse().ok()).map(f64::from);
    let number = value.as_f64().or(flag).or_else(|| value.as_str()?.trim().parse().ok());
    number.filter(|number| number.is_finite())
}
