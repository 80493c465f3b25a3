//! Results go to standard output and messages to standard error. Neither panics on a closed pipe,
//! as `println!` and `eprintln!` do.

use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use rorschach_organism::Organism;
use serde::Serialize;

static READER_LEFT: AtomicBool = AtomicBool::new(false);

/// Writes a command's result, buffered: `output::print(|out| writeln!(out, "..."))`.
pub fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> anyhow::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, Stdout);
    Ok(write(&mut out).and_then(|()| out.flush())?)
}

pub fn json(value: &impl Serialize) -> anyhow::Result<()> {
    print(|out| {
        serde_json::to_writer_pretty(&mut *out, value)?;
        writeln!(out)
    })
}

/// Tells the user something that is not the result, such as which file was written.
pub fn tell(message: impl Display) {
    let _ = writeln!(io::stderr(), "{}", printable(&message.to_string()));
}

/// Says what a shader lacks, such as an include whose code the music would have taken in.
pub fn notices(organism: &Organism) {
    // A form's code is read without its images, which are not lacking.
    let Some(code) = organism.code().filter(|_| organism.recipe().is_none()) else { return };
    code.notices().iter().for_each(|notice| tell(format_args!("note: {notice}")));
    code.fault().inspect(|fault| warn(format_args!("it will not draw: {fault}")));
}

/// Of something that was done as asked, but is unlikely to be what was meant.
pub fn warn(message: impl Display) {
    tell(format_args!("warning: {message}"));
}

pub fn complain(error: impl Display) {
    tell(format_args!("error: {error}"));
}

/// Text from a stranger's file, with nothing in it that could steer the terminal.
pub fn printable(text: &str) -> String {
    text.replace(|letter: char| letter.is_control() && !matches!(letter, '\n' | '\t'), "\u{fffd}")
}

/// Whether a program such as `head` has read all that it wants, which is no failure.
pub fn reader_left() -> bool {
    READER_LEFT.load(Ordering::Relaxed)
}

/// Unbuffered standard output that tells its own broken pipe from any other, such as ffmpeg's.
pub struct Stdout;

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        io::stdout().write(bytes).map_err(explain)
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush().map_err(explain)
    }
}

fn explain(error: io::Error) -> io::Error {
    READER_LEFT.fetch_or(error.kind() == ErrorKind::BrokenPipe, Ordering::Relaxed);
    io::Error::new(error.kind(), format!("cannot write to standard output: {error}"))
}
