/// Short enough that a suffix and an extension still fit in 255 bytes.
const LONGEST_STEM: usize = 40;

/// Any text as a file name, less its extension, that is one plain word to every file system and
/// shell: no path, no option, no Windows device. Different texts can give the same name.
pub fn file_stem(text: &str) -> String {
    let is_separator = |letter: char| !letter.is_alphanumeric() && letter != '_';
    let words: Vec<&str> = text.split(is_separator).filter(|word| !word.is_empty()).collect();
    let stem: String = words.join("-").chars().take(LONGEST_STEM).collect();
    match stem.trim_end_matches('-') {
        "" => "organism".into(),
        stem if is_windows_device(stem) => format!("{stem}_"),
        stem => stem.into(),
    }
}

fn is_windows_device(stem: &str) -> bool {
    let upper = stem.to_uppercase();
    match upper.strip_suffix(char::is_numeric) {
        Some(port) => matches!(port, "COM" | "LPT"),
        None => matches!(upper.as_str(), "CON" | "PRN" | "AUX" | "NUL"),
    }
}
