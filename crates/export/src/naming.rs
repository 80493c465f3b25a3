/// In bytes. Two of these, a suffix and an extension fit in a file system's 255.
const LONGEST_STEM: usize = 64;

/// Any text as a file name, less its extension, that is one plain word to every file system and
/// shell: no path, no option, no Windows device. Different texts can give the same name.
pub fn file_stem(text: &str) -> String {
    let is_separator = |letter: char| !letter.is_alphanumeric() && letter != '_';
    let words: Vec<&str> = text.split(is_separator).filter(|word| !word.is_empty()).collect();
    let stem = words.join("-");
    match stem[..stem.floor_char_boundary(LONGEST_STEM)].trim_end_matches('-') {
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
