//! Finds the next pair that builds, noting a canary strike against each side that does not.

use std::collections::{HashMap, HashSet};

use rorschach_core::Id;
use rorschach_organism::Organism;

use crate::commands::{random, random_id};
use crate::library::{Item, Loaded, Origin};
use crate::paths;
use crate::scene::Scene;
use crate::store::{Contestant, Entry, Record};
use crate::studio::Failure;
use crate::task::{Task, wake};

/// A new id is set against one of this many leaders.
const LEADERS: usize = 8;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pool {
    #[default]
    Gallery,
    /// Other ids of the chosen organism.
    Ids,
}

enum Seat {
    Item(Item),
    Growing(Task<Loaded>),
    Grown(Loaded),
}

#[derive(Default)]
pub struct Dealer {
    pub pool: Pool,
    seats: Option<[Seat; 2]>,
    dealt: HashMap<Origin, u32>,
    benched: HashSet<Origin>,
    is_stalled: bool,
}

fn contestant(item: &Item) -> Contestant {
    let file = matches!(item.origin, Origin::File(..)).then(|| item.description.clone());
    let id = file.as_ref().map_or_else(|| item.name.clone(), |file| paths::stem(file.as_ref()));
    Contestant { name: item.name.clone(), id, file }
}

impl Dealer {
    pub fn new(pool: Pool) -> Self {
        Self { pool, ..Self::default() }
    }

    /// `None` until a pair is ready, or why none ever will be. Ask each frame.
    pub fn deal(
        &mut self,
        scene: &mut Scene,
        record: &mut Record,
    ) -> Result<Option<[Organism; 2]>, &'static str> {
        if self.is_stalled {
            return Err("This organism does not build, so its ids cannot meet.");
        }
        let mut seats = match (self.seats.take(), self.pool) {
            (Some(seats), _) => seats,
            (None, _) if scene.desk.library.is_scanning() => return Ok(None),
            (None, Pool::Gallery) => {
                self.least_met(scene, record).ok_or("Fewer than two organisms build.")?
            }
            (None, Pool::Ids) => challenge(scene, record),
        };
        let mut ready = Vec::new();
        for seat in &mut seats {
            let (who, failure) = match seat.organism(scene) {
                None => continue,
                Some(Err(error)) => (seat.item().map(contestant), Failure::Shader(error)),
                Some(Ok(organism)) => match scene.desk.studio.verdict(&organism) {
                    None => continue,
                    // Without OpenGL nothing builds, and the pick is made by ear.
                    Some(Ok(()) | Err(Failure::NoOpenGl(_))) => {
                        ready.push(scene.session.fitted(&organism));
                        continue;
                    }
                    Some(Err(failure)) => (Some(Contestant::of(&organism)), failure),
                },
            };
            match seat.item() {
                Some(item) => drop(self.benched.insert(item.origin.clone())),
                None => self.is_stalled = true,
            }
            if let Some(organism) = who.filter(|_| failure.is_the_codes()) {
                strike(scene, record, organism, &failure);
            }
            wake(&scene.ctx);
            return Ok(None);
        }
        let pair: Option<[Organism; 2]> = ready.try_into().ok();
        self.seats = pair.is_none().then_some(seats);
        Ok(pair)
    }

    /// Those that have been seen least go first, so that every one has its turn.
    fn least_met(&mut self, scene: &Scene, record: &Record) -> Option<[Seat; 2]> {
        let mut met: HashMap<&str, u32> = HashMap::new();
        for Contestant { name, file, .. } in record.picks().iter().flatten() {
            *met.entry(file.as_ref().unwrap_or(name)).or_default() += 1;
        }
        let mut items: Vec<&Item> = scene.desk.library.items.iter().collect();
        items.retain(|item| !self.benched.contains(&item.origin));
        items.sort_by_cached_key(|item| {
            let who = contestant(item);
            let met = met.get(who.file.as_deref().unwrap_or(&who.name)).unwrap_or(&0);
            (met + self.dealt.get(&item.origin).unwrap_or(&0), random())
        });
        // One file can lie in two of the user's folders.
        let first = *items.first()?;
        let second = *items.iter().find(|item| item.origin != first.origin)?;
        Some([first, second].map(|item| {
            *self.dealt.entry(item.origin.clone()).or_default() += 1;
            Seat::Item(item.clone())
        }))
    }
}

/// A new id against one of the best so far, on either side.
fn challenge(scene: &Scene, record: &Record) -> [Seat; 2] {
    let (chosen, ours) = (scene.chosen(), Contestant::of(scene.chosen()));
    let is_kin = |other: &Contestant| match chosen.code() {
        Some(_) => other.name == ours.name && other.file == ours.file,
        None => other.name == other.id && other.id.parse::<u64>().is_ok(),
    };
    let winners = record.ranking().iter().filter(|standing| standing.wins > 0);
    let kin = winners.map(|standing| &standing.contestant).filter(|other| is_kin(other));
    let leaders: Vec<&Contestant> = kin.take(LEADERS).collect();
    let leader = leaders.get(random() as usize % leaders.len().max(1));
    let mut ids =
        [leader.map_or_else(|| chosen.id().clone(), |leader| Id::new(&leader.id)), random_id()];
    ids.rotate_left(random() as usize % 2);
    ids.map(|id| {
        let organism = chosen.clone();
        Seat::Growing(Task::spawn(&scene.ctx, || {
            organism.with_id(id).map_err(|error| error.to_string())
        }))
    })
}

fn strike(scene: &mut Scene, record: &mut Record, organism: Contestant, failure: &Failure) {
    let news = format!("Skipped a pair: {} will not build. It has a strike.", organism.title());
    let failure = failure.detail().lines().next().unwrap_or_default().chars().take(300).collect();
    match record.add(scene.home, Entry::Strike { organism, failure }) {
        Ok(()) => scene.desk.notices.tell(news),
        Err(error) => scene.report(error),
    }
}

impl Seat {
    fn item(&self) -> Option<&Item> {
        if let Self::Item(item) = self { Some(item) } else { None }
    }

    fn organism(&mut self, scene: &mut Scene) -> Option<Loaded> {
        match self {
            Self::Item(item) => scene.desk.library.organism(&item.origin),
            Self::Grown(loaded) => Some(loaded.clone()),
            Self::Growing(task) => {
                *self = Self::Grown(task.take()?);
                self.organism(scene)
            }
        }
    }
}
