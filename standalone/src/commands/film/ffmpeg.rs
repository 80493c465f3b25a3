//! An ffmpeg process that is fed through its standard input.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, ErrorKind, Read, Seek, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use anyhow::{Context, anyhow, bail};
use rorschach_organism::WholeFile;

const MISSING: &str = "film needs ffmpeg, which is not on the PATH; install it with \
    `sudo apt install ffmpeg` (Debian, Ubuntu), `brew install ffmpeg` (macOS) or \
    `winget install ffmpeg` (Windows)";

/// Dropped before [`Self::finish`], it is stopped.
pub struct Ffmpeg {
    child: Child,
    /// A file and not a pipe, which would fill and stall it.
    log: File,
    draft: String,
    shown: String,
}

pub fn words(options: &str) -> impl Iterator<Item = OsString> {
    options.split_whitespace().map(OsString::from)
}

impl Ffmpeg {
    /// Starts it writing `draft`, which messages call `shown`.
    pub fn start(
        options: impl IntoIterator<Item = OsString>,
        draft: &WholeFile,
        shown: &Path,
    ) -> anyhow::Result<Self> {
        let log = tempfile::tempfile().context("cannot make a temporary file for ffmpeg's log")?;
        let started = Command::new("ffmpeg")
            .args(words("-hide_banner -loglevel error -y"))
            .args(options)
            .arg(draft.path())
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(log.try_clone()?)
            .spawn();
        let child = started.map_err(|error| match error.kind() {
            ErrorKind::NotFound => anyhow!(MISSING),
            _ => anyhow!("cannot run ffmpeg: {error}"),
        })?;
        let [draft, shown] = [draft.path(), shown].map(|path| path.display().to_string());
        Ok(Self { child, log, draft, shown })
    }

    pub fn finish(&mut self) -> anyhow::Result<()> {
        let status = self.child.wait()?;
        let mut log = Vec::new();
        self.log.rewind()?;
        self.log.read_to_end(&mut log)?;
        let log = String::from_utf8_lossy(&log).replace(&self.draft, &self.shown);
        // Some versions exit 0 though they could not write the file's index.
        if status.success() && !log.contains("Error") {
            return Ok(());
        }
        let cause = if log.contains("No space left") {
            "the disk is full; free some space or choose another disk".into()
        } else if log.contains("Unrecognized option 'movie_timescale'") {
            "a gapless .mov needs ffmpeg 5 or later; update it, or write an .mp4".into()
        } else if log.contains("Unknown encoder") || log.contains("Unrecognized option") {
            "this ffmpeg has no libx264 to make H.264 with; install a full build of it".into()
        } else {
            let last: Vec<&str> = log.lines().rev().take(5).collect();
            last.iter()
                .rfold(format!("ffmpeg failed ({status})"), |text, line| text + "\n  " + line)
        };
        bail!("cannot write {}: {cause}", self.shown)
    }
}

impl Write for Ffmpeg {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.child.stdin.as_mut().is_some_and(|pipe| pipe.write_all(bytes).is_ok()) {
            return Ok(bytes.len());
        }
        self.finish().map_err(io::Error::other)?;
        Err(io::Error::other(format!("cannot write {}: ffmpeg stopped before the end", self.shown)))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Drop for Ffmpeg {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
