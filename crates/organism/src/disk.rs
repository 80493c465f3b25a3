//! Reading people's files, within limits.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use crate::Cause;

pub(crate) fn read_file(path: &Path, limit: usize) -> Result<Vec<u8>, Cause> {
    // Looked at before it is opened, since opening a pipe waits for a writer.
    let found = fs::metadata(path)?;
    match found {
        _ if found.is_dir() => Err(Cause::Folder),
        _ if !found.is_file() => Err(Cause::NotAFile),
        _ if found.len() > limit as u64 => Err(Cause::TooLarge),
        _ => read_all(File::open(path)?, limit),
    }
}

pub(crate) fn read_all(reader: impl Read, limit: usize) -> Result<Vec<u8>, Cause> {
    let mut bytes = Vec::new();
    reader.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > limit { Err(Cause::TooLarge) } else { Ok(bytes) }
}

/// A file's extension in lower case, or nothing.
pub fn ending(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
