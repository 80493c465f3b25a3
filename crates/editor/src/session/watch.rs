//! Reads an organism's file again whenever it, or a file that it names, is saved.

use std::collections::HashSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crossbeam_channel::{Receiver, Sender, select, unbounded};
use notify::{RecursiveMode, Watcher};
use rorschach_organism::Organism;

use crate::task::{Worker, wake};

/// An editor saves in several steps, each a few milliseconds after the last.
const QUIET: Duration = Duration::from_millis(15);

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
    let (sender, events) = unbounded();
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
        // Our own reading is an access.
        if let Some(event) = event.ok().filter(|event| !event.kind.is_access()) {
            let _ = sender.send(event.paths);
        }
    })?;
    let mut names: HashSet<OsString> = HashSet::new();
    let mut folders = HashSet::new();
    // Folders are watched, not files: a save by renaming puts another file in this one's place.
    let mut include = |names: &mut HashSet<OsString>, path: &Path| {
        for path in path.canonicalize().into_iter().chain([path.to_owned()]) {
            names.extend(path.file_name().map(OsString::from));
            if let Some(folder) = path.parent().filter(|folder| folder.is_dir())
                && folders.insert(folder.to_owned())
            {
                watcher.watch(folder, RecursiveMode::NonRecursive)?;
            }
        }
        notify::Result::Ok(())
    };
    include(&mut names, file)?;
    loop {
        let reading = Organism::open(file);
        for named in reading.iter().flat_map(Organism::files) {
            include(&mut names, named)?;
        }
        send(reading.map_err(|error| error.to_string()));

        let mut due = crossbeam_channel::never();
        loop {
            select! {
                recv(stopped) -> _ => return Ok(()),
                recv(due) -> _ => break,
                recv(events) -> paths => {
                    let Ok(paths) = paths else { return Ok(()) };
                    let mut touched = paths.iter().filter_map(|path| path.file_name());
                    if touched.any(|name| names.contains(name)) {
                        due = crossbeam_channel::after(QUIET);
                    }
                }
            }
        }
    }
}
