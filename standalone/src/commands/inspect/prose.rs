//! The story for a person: the piece, the code behind each feature, and what moves in the picture.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rorschach_core::{Feature, Genome, KEY_NAMES, Layer, Measures, Setting};
use rorschach_organism::Organism;
use rorschach_shader::{Evidence, Shader};
use rorschach_voice::{Identity, Score};

use crate::time::clock;

const SECTIONS_SHOWN: usize = 6;
const WORDS_SHOWN: usize = 3;
const LINES_SHOWN: usize = 4;

pub fn tell(organism: &Organism, score: &Score) -> String {
    let identity = score.identity();
    let mut lines = heading(organism, identity);
    lines.extend(voices(organism, score));
    if let (Some(code), Some(measures)) = (organism.code(), organism.measures()) {
        lines.push("\nFrom code to music, against what the id alone would play".into());
        lines
            .extend(Feature::ALL.into_iter().flat_map(|it| feature(it, code, &measures, identity)));
        lines.extend(mode(organism, &measures.genome(), identity));
        lines.extend(alleles(code, organism.id().seed()));
    }
    lines.join("\n") + "\n"
}

fn heading(organism: &Organism, identity: &Identity) -> Vec<String> {
    let (name, id) = (&organism.name, organism.id());
    let title = match (organism.recipe(), organism.code()) {
        (Some(_), _) => format!("{name}: a grown form, id {id}"),
        (_, Some(code)) => {
            format!("{name}: a shader in the {} dialect, id {id}", code.dialect().name())
        }
        _ => format!("{name}: a bare id, so its seed alone decides the piece"),
    };
    let (key, mode) = (KEY_NAMES[usize::from(identity.root)], identity.mode.name());
    let mut lines = vec![title, format!("{key} {mode} at {} BPM", identity.tempo)];
    let changed =
        organism.settings.changed().map(|(it, value)| format!("{} {}", it.name(), it.show(value)));
    let changed: Vec<String> = changed.collect();
    lines.extend((!changed.is_empty()).then(|| format!("Settings: {}", changed.join(", "))));
    lines
}

fn voices(organism: &Organism, score: &Score) -> Vec<String> {
    let identity = score.identity();
    let mut lines = vec!["\nVoices".into()];
    lines.extend(Layer::ALL.map(|layer| {
        let level = identity.levels[layer as usize];
        let sound = match identity.timbre(layer) {
            _ if level == 0.0 => "silent",
            _ if organism.settings.layer_gain(layer) == 0.0 => "muted",
            timbre => timbre,
        };
        row(layer.name(), level, sound)
    }));
    let sections =
        std::iter::successors(Some(score.section_at(0)), |it| Some(score.section_at(it.end)));
    lines.push("\nFirst sections, by energy".into());
    lines.extend(sections.take(SECTIONS_SHOWN).map(|section| {
        row(&clock(score.seconds(section.start.max(0)), 0), section.energy, section.name)
    }));
    lines
}

fn feature(
    feature: Feature,
    code: &Shader,
    measures: &Measures,
    identity: &Identity,
) -> Vec<String> {
    let counted = match measures[feature] {
        0.0 => format!("no {}", feature.counts()),
        density if feature.is_density() => {
            format!("{}: {density:.1} per 1000 characters", feature.counts())
        }
        count => format!("{}: {count:.0}", feature.counts()),
    };
    let mut lines = vec![row(feature.name(), measures.genome().get(feature), &counted)];
    let evidence = code.evidence(feature);
    lines.extend((!evidence.is_empty()).then(|| detail("code", &witnesses(evidence, code))));
    let story = identity.story(feature);
    let labels = std::iter::once("music").chain(std::iter::repeat(""));
    lines.extend(labels.zip(story.split("; ")).map(|(label, clause)| detail(label, clause)));
    lines
}

/// The commonest words that were counted, and the first lines on which any stands.
fn witnesses(evidence: &[Evidence], code: &Shader) -> String {
    let mut counts = BTreeMap::<&str, usize>::new();
    evidence.iter().for_each(|found| *counts.entry(&found.text).or_default() += 1);
    let mut counts = Vec::from_iter(counts);
    counts.sort_by_key(|&(_, count)| Reverse(count));
    let words = counts.iter().map(|&(text, count)| {
        let text: String = text.split_whitespace().collect::<Vec<_>>().join(" ");
        if count == 1 { text } else { format!("{text} ×{count}") }
    });
    let mut places = Vec::from_iter(evidence.iter().map(|found| (&found.file, found.line)));
    places.dedup();
    let noun = if places.len() == 1 { "line" } else { "lines" };
    // In "7, 3 of lib.glsl", line 7 would seem to be the library's too.
    let names_files = evidence.iter().any(|found| *found.file != code.sources().name);
    let places = places.into_iter().map(|(file, line)| place(file, line, names_files));
    format!("{} on {noun} {}", first_few(words, WORDS_SHOWN), first_few(places, LINES_SHOWN))
}

fn mode(organism: &Organism, genome: &Genome, identity: &Identity) -> Vec<String> {
    let outcome = match organism.settings.mode() {
        Some(_) => format!("none, since the {} setting holds it", Setting::Mode.name()),
        None => format!("blended with the id's own, it gives {}", identity.mode.name()),
    };
    let cause = "colour and softness, against edges and iterations";
    vec![row("brightness", genome.brightness(), cause), detail("mode", &outcome)]
}

fn alleles(code: &Shader, seed: u64) -> Vec<String> {
    let alleles = code.alleles(seed);
    if alleles.is_empty() {
        return vec!["\nThe picture has no number that the sound can safely move.".into()];
    }
    let mut lines = vec!["\nNumbers that the sound moves in the picture, by sensitivity".into()];
    lines.extend(alleles.iter().map(|allele| {
        let place = place(&allele.file, allele.line, *allele.file != code.sources().name);
        let drive = format!("{:<5}  line {place}, column {}", allele.band.name(), allele.column);
        row(&allele.text, allele.sensitivity, &drive)
    }));
    lines
}

fn place(file: &str, line: u32, names_file: bool) -> String {
    if names_file { format!("{line} of {file}") } else { line.to_string() }
}

fn first_few(items: impl ExactSizeIterator<Item = String>, most: usize) -> String {
    let rest = items.len().saturating_sub(most);
    let shown = items.take(most).collect::<Vec<_>>().join(", ");
    if rest == 0 { shown } else { format!("{shown} and {rest} more") }
}

/// A label, a value from 0 to 1 as a bar and a number, and a remark.
fn row(label: &str, value: f32, remark: &str) -> String {
    let filled = "█".repeat((value.clamp(0.0, 1.0) * 10.0).round() as usize);
    format!("  {label:<11} {filled:·<10} {value:.2}  {remark}")
}

fn detail(label: &str, text: &str) -> String {
    format!("{label:>29}  {text}")
}
