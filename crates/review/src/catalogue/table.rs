//! The catalogue for a spreadsheet.

use std::io::{self, Write};

use rorschach_core::{Feature, Layer};

use super::{Catalogue, Listed};

pub(super) fn write(catalogue: &Catalogue, out: &mut impl Write) -> io::Result<()> {
    // Excel takes a file for UTF-8 only with this mark. It sticks to the first heading in readers
    // that do not know it, which is why that column is one that no script needs.
    out.write_all("\u{feff}".as_bytes())?;
    let mut table = csv::Writer::from_writer(out);
    let headings = "number id name source key mode tempo lufs true_peak_db gain_db brightness density \
                    from seconds shortlisted twin audio preset command";
    let levels = Layer::ALL.map(|layer| format!("{}_level", layer.name()));
    let headings = headings.split(' ').chain(levels.iter().map(String::as_str));
    table.write_record(headings.chain(Feature::ALL.map(Feature::name)))?;
    for (index, listed) in catalogue.organisms.iter().enumerate() {
        table.write_record(row(index, listed))?;
    }
    table.flush()
}

fn row(index: usize, Listed { entry, shortlisted, twin, .. }: &Listed) -> Vec<String> {
    fn or_blank(value: Option<impl ToString>) -> String {
        value.map(|value| value.to_string()).unwrap_or_default()
    }
    let mut cells = vec![(index + 1).to_string(), as_text(&entry.id), as_text(&entry.name)];
    cells.extend([
        or_blank(entry.source.as_deref().map(as_text)),
        entry.key.clone(),
        entry.mode.clone(),
    ]);
    cells.extend(
        [Some(entry.tempo), entry.lufs, entry.true_peak_db, Some(entry.gain_db)].map(or_blank),
    );
    cells.extend([entry.brightness, entry.density].map(|number| number.to_string()));
    cells.extend([entry.from, entry.seconds].map(|number| number.to_string()));
    cells.extend([shortlisted.to_string(), or_blank(twin.map(|twin| twin + 1))]);
    cells.extend([&entry.audio, &entry.preset, &entry.command].map(String::clone));
    cells.extend(entry.levels.map(|level| level.to_string()));
    cells.extend(
        Feature::ALL.map(|feature| or_blank(entry.genome.map(|genes| genes.0[feature as usize]))),
    );
    cells
}

/// An apostrophe keeps a spreadsheet from running text as a formula, or rounding it as a number.
fn as_text(text: &str) -> String {
    let survives = text.parse::<u64>().is_ok_and(|it| it.to_string() == text && text.len() <= 15);
    let looks_numeric = text.starts_with(|it: char| it.is_ascii_digit())
        && text.chars().all(|it| it.is_ascii_digit() || "eE.,:/%+- ".contains(it));
    // Where the semicolon or the tab parts cells, a formula can also begin after one.
    let guard = |part: &str| {
        let is_formula = part
            .trim_start_matches(|it: char| it.is_whitespace() || it == '"')
            .starts_with(['=', '+', '-', '@']);
        if is_formula { format!("'{part}") } else { part.into() }
    };
    if (looks_numeric && !survives) || looks_like_a_date(text) {
        return format!("'{text}");
    }
    text.split_inclusive([';', '\t', '\r', '\n']).map(guard).collect()
}

/// Such as `dec-1`, `march3` or `2 May`.
fn looks_like_a_date(text: &str) -> bool {
    const MONTHS: &str = "january february march april may june july august september october \
                          november december";
    let word = text.trim_matches(|it: char| it.is_ascii_digit() || "-/., ".contains(it));
    let word = word.to_ascii_lowercase();
    text.contains(|it: char| it.is_ascii_digit())
        && word.len() >= 3
        && MONTHS.split(' ').any(|month| month.starts_with(&word))
}
