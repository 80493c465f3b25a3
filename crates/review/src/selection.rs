//! Lists of ids and shards of a run, as people type them.

use std::str::FromStr;

use rorschach_core::Id;

pub(crate) const MOST_PIECES: usize = 100_000;

/// Such as `1-500` or `7, 12-20, dawn`; or cells from a sheet, or a list as a script prints it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct IdList(pub Vec<Id>);

impl FromStr for IdList {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim_start_matches('\u{feff}').trim();
        let items = unwrapped(text).split([',', '\t', '\n', '\r']).map(unwrapped);
        let (mut ids, mut after_range) = (Vec::new(), false);
        for item in items.filter(|item| !item.is_empty()) {
            match range(item) {
                None => ids.push(single(item, after_range)?),
                Some((first, last)) if first > last => {
                    return Err(format!("the range {item} runs backwards; write it as 1-500"));
                }
                Some((first, last))
                    if last - first >= MOST_PIECES.saturating_sub(ids.len()) as u64 =>
                {
                    return Err(format!("a review holds at most {MOST_PIECES} pieces"));
                }
                Some((first, last)) => ids.extend((first..=last).map(Id::from)),
            }
            after_range = range(item).is_some();
        }
        if ids.is_empty() { Err("give ids such as 1-500".into()) } else { Ok(Self(ids)) }
    }
}

/// Without the brackets or quotes that enclose the whole of it.
fn unwrapped(text: &str) -> &str {
    const PAIRS: [[char; 2]; 7] =
        [['[', ']'], ['(', ')'], ['{', '}'], ['"', '"'], ['\'', '\''], ['“', '”'], ['‘', '’']];
    PAIRS.iter().fold(text.trim(), |text, pair| {
        let inside = text.strip_prefix(pair[0]).and_then(|rest| rest.strip_suffix(pair[1]));
        inside.filter(|inside| !inside.contains(pair)).map_or(text, str::trim)
    })
}

fn range(item: &str) -> Option<(u64, u64)> {
    // Word processors turn a hyphen into any of these dashes, and three points into one sign.
    let joints = ["-", "\u{2013}", "\u{2014}", "\u{2212}", "\u{2026}", "...", "..=", "..", " to "];
    let (first, last) = joints.iter().find_map(|joint| item.split_once(joint))?;
    Some((first.trim().parse().ok()?, last.trim().parse().ok()?))
}

/// Any text is an id, so a mistyped range would quietly be one.
fn single(item: &str, after_range: bool) -> Result<Id, String> {
    let is_numbers = item.bytes().all(|byte| byte.is_ascii_digit() || b" ;:-".contains(&byte));
    let (stem, ending) = item.rsplit_once('.').unwrap_or_default();
    match item {
        _ if ["txt", "csv", "tsv", "json"].contains(&&*ending.to_lowercase()) => Err(format!(
            "it takes ids, not a file; write --ids \"$(cat {item})\", or --id if this is one id"
        )),
        _ if ending == "0" && stem.parse::<u64>().is_ok() => Err(format!(
            "{item} is another piece than {stem}; write {stem}, or pass it with --id if it is meant"
        )),
        _ if !is_numbers => Ok(Id::new(item)),
        _ if item.contains([' ', ';', ':']) || item.ends_with('-') => Err(format!(
            "{item:?} is not a range; write 1-500 or 1,2,3, or pass it with --id if it is one id"
        )),
        _ if after_range && item.len() == 3 && item.starts_with('0') => {
            Err("a comma parts one id from the next; write 1000, not 1,000".into())
        }
        _ => Ok(Id::new(item)),
    }
}

/// The Kth of N parts, counted from 1. Pieces are dealt out in turn, so parts take equally long.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    part: usize,
    parts: usize,
}

impl Shard {
    pub const WHOLE: Self = Self { part: 1, parts: 1 };

    /// The places in a roster of `count` that are this shard's.
    pub(crate) fn places(self, count: usize) -> Vec<usize> {
        (self.part - 1..count).step_by(self.parts).collect()
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let read = || {
            let (part, parts) = text.split_once('/')?;
            Some(Self { part: part.trim().parse().ok()?, parts: parts.trim().parse().ok()? })
        };
        let shard = read().filter(|shard| (1..=shard.parts).contains(&shard.part));
        shard.ok_or("write it as K/N with K from 1 to N, such as 3/8")
    }
}
