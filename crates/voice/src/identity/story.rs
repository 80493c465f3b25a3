//! The blend in plain words.

use rorschach_core::{Feature, Layer};

use super::Identity;
use super::mapping::{Blended, RULES, Rule};

/// A pull smaller than this share of a scalar's range is not worth a listener's attention.
const NOTICEABLE: f32 = 0.03;

impl Identity {
    /// What a feature did to the music, against what the id alone would have played.
    pub fn story(&self, feature: Feature) -> String {
        let scalars = self.blend();
        let pulled = RULES.iter().zip(&scalars).filter(|(rule, _)| rule.feature == feature);
        let mut clauses: Vec<String> = pulled.map(|(rule, scalar)| clause(rule, scalar)).collect();
        if feature == Feature::Functions {
            clauses.extend(
                self.restored().map(|layer| format!("the silent {} brought back", layer.name())),
            );
        }
        let pulsed = match feature {
            Feature::Iterations => Some(Layer::Tick),
            Feature::Tiling => Some(Layer::Blip),
            _ => None,
        };
        let silent = pulsed.filter(|&layer| self.levels[layer as usize] == 0.0);
        clauses.extend(silent.map(|layer| format!("but this piece's {} is silent", layer.name())));
        clauses.join("; ")
    }
}

fn clause(rule: &Rule, scalar: &Blended) -> String {
    let digits = match scalar.max.abs() {
        ..1.5 => 2,
        ..500.0 => 1,
        _ => 0,
    };
    let name = rule.name.replace('-', " ").replace("lfo", "LFO");
    let value = format!("{:.digits$} {}", scalar.value, scalar.unit);
    let value = value.trim_end();
    let pull = (scalar.value - scalar.seed) / (rule.ends[1] - rule.ends[0]);
    if pull.abs() < NOTICEABLE {
        return format!("{name} still near {value}");
    }
    let effect = rule.effects[usize::from(pull > 0.0)];
    format!("{effect} ({name} from {:.digits$} to {value})", scalar.seed)
}
