use rorschach_core::{Feature, KEY_NAMES, Layer};
use rorschach_organism::Organism;
use rorschach_shader::Allele;
use rorschach_voice::{Blended, Identity};
use serde_json::{Value, json};

pub fn describe(organism: &Organism, identity: &Identity) -> Value {
    let essence = organism.essence();
    let code = organism.code();
    let alleles = code.map(|code| code.alleles(essence.seed)).unwrap_or_default();
    let by_layer = |value: &dyn Fn(Layer) -> Value| {
        Value::from_iter(Layer::ALL.map(|layer| (layer.name(), value(layer))))
    };
    let settings = organism.settings.changed().map(|(it, value)| (it.name(), it.show(value)));
    json!({
        "id": organism.id().text(),
        "name": organism.name,
        "dialect": code.map(|code| code.dialect().name()),
        "genome": essence.genome.map(|genome| {
            Value::from_iter(Feature::ALL.map(|feature| (feature.name(), short(genome.get(feature)))))
        }),
        "counts": essence.genome.map(|genome| {
            json!({"iterations": genome.counts.iterations, "functions": genome.counts.functions})
        }),
        "identity": {
            "mode": identity.mode.name(),
            "root": identity.root,
            "key": KEY_NAMES[usize::from(identity.root)],
            "tempo": identity.tempo,
            "levels": by_layer(&|layer| short(identity.levels[layer as usize])),
            "timbres": by_layer(&|layer| identity.timbre(layer).into()),
        },
        "settings": Value::from_iter(settings),
        "blend": Value::from_iter(identity.blend().iter().map(blended)),
        "alleles": Value::from_iter(alleles.iter().map(allele)),
    })
}

fn blended(scalar: &Blended) -> Value {
    json!({
        "name": scalar.name,
        "feature": scalar.feature.map(Feature::name),
        "seed": short(scalar.seed),
        "genome": short(scalar.genome),
        "min": short(scalar.min),
        "max": short(scalar.max),
        "value": short(scalar.value),
        "unit": scalar.unit,
    })
}

fn allele(allele: &Allele) -> Value {
    json!({
        "file": &*allele.file,
        "line": allele.line,
        "column": allele.column,
        "text": allele.text,
        "sensitivity": short(allele.sensitivity),
        "band": allele.band.name(),
    })
}

/// The shortest decimal that means this `f32`: 0.6, where widening would print 0.6000000238.
fn short(number: f32) -> Value {
    number.to_string().parse::<f64>().ok().into()
}
