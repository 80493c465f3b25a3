//! A compiler's log, told in the user's own files and lines.

use crate::documents::Documents;
use crate::port::PREFIX;
use crate::{Code, Problem};

/// One error often causes dozens more.
const MOST_PROBLEMS: usize = 5;

pub fn explain(log: &str, code: &Code, documents: &Documents) -> Vec<Problem> {
    let lines = log.lines().map(str::trim).filter(|line| !line.is_empty());
    let errors: Vec<&str> = lines.clone().filter(|line| !is_warning(line)).collect();
    let told = if errors.is_empty() { lines.collect() } else { errors };
    let mut problems: Vec<Problem> = Vec::new();
    for entry in told {
        let (line, message) = split_entry(entry).unwrap_or((0, entry));
        let at = code.origins.get(line.wrapping_sub(1)).copied().flatten();
        let problem = documents.problem(at, message.replace(PREFIX, ""));
        let is_new = |told: &Problem| (&told.file, told.line) != (&problem.file, problem.line);
        if problems.iter().all(is_new) {
            problems.push(problem);
        }
        if problems.len() == MOST_PROBLEMS {
            break;
        }
    }
    problems
}

fn is_warning(entry: &str) -> bool {
    entry.starts_with("WARNING") || entry.contains(": warning")
}

/// The line and message of `0:12(5): error: ..` (Mesa), `0(12) : error C1008: ..` (NVIDIA) or
/// `ERROR: 0:12: ..` (AMD, Apple and Intel).
fn split_entry(entry: &str) -> Option<(usize, &str)> {
    let entry = entry.strip_prefix("ERROR: ").unwrap_or(entry);
    let rest = entry.strip_prefix("0:").or_else(|| entry.strip_prefix("0("))?;
    let digits = rest.find(|character: char| !character.is_ascii_digit())?;
    let message = rest.split_once(": ")?.1;
    Some((rest[..digits].parse().ok()?, message.strip_prefix("error: ").unwrap_or(message)))
}
