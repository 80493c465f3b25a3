//! Reads an organism's file again whenever it, or a file that it names, is saved.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crossbeam_channel::{Receiver, Sender, after, never, select, unbounded};
use notify::{RecursiveMode, Watcher};
use rorschach_organism::Organism;

use crate::task::{Worker, wake};

/// An editor saves in several steps, each a few milliseconds after the last.
const QUIET: Duration = Duration::from_millis(15);
/// A file that cannot be read does not say which others it names, and its folder may be gone. So
/// it is tried again this often.
const RETRY: Duration = Duration::from_millis(500);

pub type Reading = Result<Organism, String>;

/// The first reading is made at once, in case the file has changed since it was opened.
pub struct Watch {
    pub file: PathBuf,
    pub readings: Receiver<Reading>,
    _stop: Sender<()>,
    _worker: Worker,
}

impl Watch {
    pub fn start(ctx: &egui::Context, file: &Path) -> Self {
        let (stop, stopped) = unbounded();
        let (sender, readings) = unbounded();
        let (ctx, path) = (ctx.clone(), file.to_owned());
        let worker = Worker::spawn(move || {
            let send = |reading: Reading| {
                if sender.send(reading).is_ok() {
                    wake(&ctx);
                }
            };
            if let Err(error) = follow(&path, &stopped, &send) {
                send(Err(format!("{} cannot be watched for changes: {error}", path.display())));
            }
        });
        Self { file: file.into(), readings, _stop: stop, _worker: worker }
    }
}

fn follow(file: &Path, stopped: &Receiver<()>, send: &dyn Fn(Reading)) -> notify::Result<()> {
    let (mut files, mut fault) = (vec![file.to_owned()], None);
    loop {
        // A new watcher for each reading, since a folder that is replaced takes its watch along.
        let (_watcher, touches) = watch(&files)?;
        let reading = Organism::open(file).map_err(|error| error.to_string());
        if let Some(named) = reading.as_ref().ok().map(Organism::files).filter(|it| *it != files) {
            files = named.to_vec();
            continue;
        }
        // A retry that fails in the same way must not bring back a message that was dismissed.
        let told = std::mem::replace(&mut fault, reading.as_ref().err().cloned());
        let mut due = if fault.is_some() { after(RETRY) } else { never() };
        if fault.is_none() || fault != told {
            send(reading);
        }
        loop {
            select! {
                recv(stopped) -> _ => return Ok(()),
                recv(due) -> _ => break,
                recv(touches) -> touch => {
                    let Ok(()) = touch else { return Ok(()) };
                    (due, fault) = (after(QUIET), None);
                }
            }
        }
    }
}

/// Folders are watched, not files: a save by renaming puts another file in this one's place.
fn watch(files: &[PathBuf]) -> notify::Result<(impl Watcher + use<>, Receiver<()>)> {
    let real = files.iter().filter_map(|file| file.canonicalize().ok());
    let paths: Vec<PathBuf> = real.chain(files.iter().cloned()).collect();
    let folders: HashSet<&Path> = paths.iter().filter_map(|path| path.parent()).collect();
    let named = paths.iter().map(PathBuf::as_path).chain(folders.iter().copied());
    let names: HashSet<_> = named.filter_map(|path| Some(path.file_name()?.to_owned())).collect();
    let (touch, touches) = unbounded();
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
        let is_ours = |path: &PathBuf| path.file_name().is_some_and(|name| names.contains(name));
        // Our own reading is an access.
        if event.is_ok_and(|event| !event.kind.is_access() && event.paths.iter().any(is_ours)) {
            let _ = touch.send(());
        }
    })?;
    for folder in folders {
        let watched = watcher.watch(folder, RecursiveMode::NonRecursive);
        watched.or_else(|error| if folder.is_dir() { Err(error) } else { Ok(()) })?;
    }
    Ok((watcher, touches))
}
