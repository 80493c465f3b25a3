//! Times in a piece, as people type and read them.

use rorschach_export::LATEST_START;

/// A time from zero, as `90`, `90s`, `1:30`, `1:00:00`, `5m` or `2h`. For clap's `value_parser`.
pub fn seconds(text: &str) -> Result<f64, String> {
    let units = [("h", 3600.0), ("min", 60.0), ("m", 60.0), ("s", 1.0), ("", 1.0)];
    let number = |digits: &str| digits.trim().parse::<f64>().ok().filter(|n| n.is_sign_positive());
    let text = text.trim();
    let read = if text.contains(':') {
        let mut parts = text.split(':').map(number);
        let first = parts.next().flatten().filter(|_| text.matches(':').count() <= 2);
        first.and_then(|first| {
            parts.try_fold(first, |sum, part| Some(sum * 60.0 + part.filter(|&part| part < 60.0)?))
        })
    } else {
        units.iter().find_map(|(unit, scale)| Some(number(text.strip_suffix(unit)?)? * scale))
    };
    read.filter(|&seconds| seconds <= LATEST_START).ok_or_else(|| {
        format!("give a time from 0 to {LATEST_START} seconds, such as 90, 1.5, 1:30 or 2h")
    })
}

/// As [`seconds`], but more than none.
pub fn length(text: &str) -> Result<f64, String> {
    let length = seconds(text)?;
    if length > 0.0 { Ok(length) } else { Err("give a length above zero, such as 30".into()) }
}

/// `m:ss`, or `h:mm:ss` from an hour on, with this many decimals.
pub fn clock(seconds: f64, decimals: usize) -> String {
    let scale = 10f64.powi(decimals as i32);
    let rounded = (seconds * scale).round() / scale;
    let minutes = (rounded / 60.0) as u64;
    let width = if decimals == 0 { 2 } else { decimals + 3 };
    let seconds = format!("{:0width$.decimals$}", rounded % 60.0);
    match minutes / 60 {
        0 => format!("{minutes}:{seconds}"),
        hours => format!("{hours}:{:02}:{seconds}", minutes % 60),
    }
}
