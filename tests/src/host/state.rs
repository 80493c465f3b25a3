//! Saved state as the framework lays it out for CLAP: a length, then JSON.

use serde_json::{Value, json};

pub fn state_with(document: &Value) -> Vec<u8> {
    let json = document.to_string();
    [&(json.len() as u64).to_le_bytes(), json.as_bytes()].concat()
}

/// The state of a project that holds this preset.
pub fn state_of(preset: &str) -> Vec<u8> {
    state_with(&json!({"params": {}, "fields": {"format": "1", "preset": preset}}))
}

/// The part of a state that the plugin writes itself.
pub fn fields_of(state: &[u8]) -> Value {
    serde_json::from_slice::<Value>(&state[8..]).expect("the state is JSON")["fields"].take()
}
