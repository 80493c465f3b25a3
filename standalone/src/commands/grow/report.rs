//! What `grow` prints.

use rorschach_forms::{Fact, Form, Grown};
use serde_json::{Value, json};

use crate::output;

pub fn json(grown: &Grown) -> Value {
    let mut report = match &grown.form {
        Form::Plant(plant) => json!({
            "characters": plant.string().len(),
            "segments": plant.segments,
            "depth": plant.depth,
            "width": plant.bounds.width(),
            "height": plant.bounds.height(),
        }),
        Form::Trail(trail) => {
            json!({ "points": trail.points.iter().map(|at| [at.x, at.y]).collect::<Vec<_>>() })
        }
        Form::Escape(set) => json!({ "orbit": set.orbit, "escapes_at": set.escapes_at }),
        Form::Chain(chain) => json!({ "circles": chain.circles }),
        Form::Reacted(reacted) => json!({ "mean_u": reacted.mean_u, "mean_v": reacted.mean_v }),
    };
    let contour = grown.contour;
    report["contour"] =
        json!({ "motif": contour.motif, "partials": contour.partials, "accents": contour.accents });
    report
}

/// The form's facts, then what it gives the music as a row of bars.
pub fn facts(grown: &Grown) -> Vec<Fact> {
    const BARS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
    let bars = |heights: &[u8]| heights.iter().map(|&it| BARS[usize::from(it / 32)]).collect();
    let gifts = grown.gifts().map(|(label, heights)| Fact { label, value: bars(heights) });
    grown.facts().into_iter().chain(gifts).collect()
}

pub fn print(facts: &[Fact]) -> anyhow::Result<()> {
    output::print(|out| {
        facts.iter().try_for_each(|it| writeln!(out, "{:<12}{}", it.label, it.value))
    })
}
