//! The built-in organisms and those in the user's folders, each read when it is first needed.

use std::collections::HashMap;
use std::path::PathBuf;
use std::time::SystemTime;

use crossbeam_channel::{Receiver, Sender, unbounded};
use rorschach_organism::{Listing, Organism, builtins, name_from_folder};

use crate::paths;
use crate::task::{Task, Worker, wake};

/// Only a few are asked for at once, so that those scrolled past are never read.
const ON_ORDER: usize = 12;
/// Beyond this many, organisms are forgotten and read again when needed.
const KEPT: usize = 4000;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Origin {
    Builtin(&'static str),
    /// With the time of its last change, so that an edited file is read afresh.
    File(PathBuf, Option<SystemTime>),
}

impl Origin {
    fn file(path: PathBuf) -> Self {
        let changed = path.metadata().and_then(|found| found.modified()).ok();
        Self::File(path, changed)
    }

    pub fn load(&self) -> Loaded {
        match self {
            Self::Builtin(name) => Organism::builtin(name).ok_or_else(|| format!("{name} is gone")),
            Self::File(path, _) => Organism::open(path).map_err(|error| error.to_string()),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Item {
    pub origin: Origin,
    pub name: String,
    pub description: String,
    /// 0 for a built-in, then the user's folders in order.
    pub shelf: usize,
}

pub type Loaded = Result<Organism, String>;

#[derive(Default)]
struct Scan {
    items: Vec<Item>,
    skipped: HashMap<usize, String>,
    /// Why any folder gave nothing.
    troubles: Vec<String>,
}

pub struct Library {
    pub items: Vec<Item>,
    /// What was left off a shelf, in words.
    pub skipped: HashMap<usize, String>,
    /// Goes up whenever the items change.
    pub edition: u32,
    scan: Option<Task<Scan>>,
    /// `None` while it is being read.
    loaded: HashMap<Origin, Option<Loaded>>,
    on_order: usize,
    orders: Sender<Origin>,
    deliveries: Receiver<(Origin, Loaded)>,
    _worker: Worker,
}

fn scan(folders: &[PathBuf]) -> Scan {
    let items = builtins()
        .map(|builtin| Item {
            origin: Origin::Builtin(builtin.name),
            name: builtin.name.into(),
            description: builtin.description.into(),
            shelf: 0,
        })
        .collect();
    let mut scan = Scan { items, ..Scan::default() };
    for (folder, shelf) in folders.iter().zip(1..) {
        let item = |path: PathBuf| Item {
            name: name_from_folder(&path).unwrap_or_else(|| paths::stem(&path)),
            description: path.display().to_string(),
            origin: Origin::file(path),
            shelf,
        };
        match Listing::of(folder) {
            Ok(listing) => {
                scan.skipped.extend(listing.notice().map(|notice| (shelf, notice)));
                scan.items.extend(listing.organisms.into_iter().map(item));
            }
            Err(error) => scan.troubles.push(format!("{}: {error}", folder.display())),
        }
    }
    scan
}

impl Library {
    pub fn new(ctx: &egui::Context) -> Self {
        let (orders, orders_out) = unbounded::<Origin>();
        let (deliveries_in, deliveries) = unbounded();
        let ctx = ctx.clone();
        let worker = Worker::spawn(move || {
            for origin in orders_out {
                let loaded = origin.load();
                if deliveries_in.send((origin, loaded)).is_err() {
                    break;
                }
                wake(&ctx);
            }
        });
        Self {
            items: scan(&[]).items,
            skipped: HashMap::new(),
            edition: 0,
            scan: None,
            loaded: HashMap::new(),
            on_order: 0,
            orders,
            deliveries,
            _worker: worker,
        }
    }

    /// Looks through the folders again.
    pub fn rescan(&mut self, ctx: &egui::Context, folders: &[PathBuf]) {
        let folders = folders.to_vec();
        self.scan = Some(Task::spawn(ctx, move || scan(&folders)));
    }

    pub fn is_scanning(&self) -> bool {
        self.scan.is_some()
    }

    /// Returns what went wrong with any folder.
    pub fn collect(&mut self) -> Vec<String> {
        if self.loaded.len() > KEPT {
            self.loaded.retain(|_, loaded| loaded.is_none());
        }
        for (origin, loaded) in self.deliveries.try_iter() {
            self.on_order -= 1;
            self.loaded.insert(origin, Some(loaded));
        }
        let Some(scan) = Task::finish(&mut self.scan) else { return Vec::new() };
        (self.items, self.skipped, self.edition) = (scan.items, scan.skipped, self.edition + 1);
        scan.troubles
    }

    /// `None` until it has been read. Ask each frame.
    pub fn organism(&mut self, origin: &Origin) -> Option<Loaded> {
        if let Some(loaded) = self.loaded.get(origin) {
            return loaded.clone();
        }
        if self.on_order < ON_ORDER && self.orders.send(origin.clone()).is_ok() {
            self.on_order += 1;
            self.loaded.insert(origin.clone(), None);
        }
        None
    }
}
