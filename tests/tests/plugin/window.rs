//! The editor inside a host's window.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use std::{fs, thread};

use rorschach_core::Layer;
use rorschach_tests::host::{Class, Deck, Instance, Transport, fields_of, resident_megabytes};

use crate::piece::{Piece, RATE, take_aligned};
use crate::screen::{Screen, wait_for};

/// This process's threads and open files.
fn handles() -> [usize; 2] {
    ["/proc/self/task", "/proc/self/fd"].map(|folder| fs::read_dir(folder).unwrap().count())
}

/// A twentieth of a second, boiled down.
fn next_stretch(deck: &mut Deck) -> u64 {
    deck.run(0.05);
    let bits = deck.take().channels.into_iter().flatten().map(f32::to_bits);
    bits.fold(0, |sum, bits| rorschach_core::mix_seeds(sum, bits.into()))
}

/// Stops the audio thread, also when an assertion fails.
struct Stop<'a>(&'a AtomicBool);

impl Drop for Stop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

fn reopen_two_editors(times: usize) {
    let Some(screen) = Screen::of_own_process() else { return };
    let mut instances = [Class::Stereo, Class::MultiOut].map(Instance::new);
    let mut decks = instances.each_mut().map(|instance| instance.activate(RATE, 256));
    decks.iter_mut().for_each(|deck| deck.locate(Transport::playing(0.0, 120.0)));
    let (mut heard, is_over) = (Vec::new(), AtomicBool::new(false));

    thread::scope(|threads| {
        let _stop = Stop(&is_over);
        let play = || {
            let mut slowest = Duration::ZERO;
            while !is_over.load(Ordering::Relaxed) {
                let began = Instant::now();
                heard.push(decks.each_mut().map(next_stretch));
                slowest = slowest.max(began.elapsed());
                thread::sleep(Duration::from_millis(50));
            }
            println!("the slowest twentieth of a second of both took {slowest:?}");
        };
        // Named, so that `chrt` can give it the priority of a host's audio thread.
        thread::Builder::new().name("audio".into()).spawn_scoped(threads, play).unwrap();
        let (mut first, mut after_each) = (None, Vec::new());
        for time in 0..times {
            let pause = Duration::from_millis([60, 0, 15][time % 3]);
            let frames = [0, 1].map(|it| screen.open(&mut instances[it], 1400 * it as i16, pause));
            for (instance, frame) in instances.iter_mut().zip(&frames) {
                wait_for(instance, &format!("picture {time}"), |_| screen.is_drawn(frame));
            }
            for (instance, frame) in instances.iter_mut().zip(frames) {
                screen.close(instance, frame);
            }
            after_each.push(resident_megabytes().round());
            // The graphics driver, loaded by the first opening, stays with its idle threads.
            let kept = *first.get_or_insert_with(|| {
                thread::sleep(Duration::from_secs(1));
                handles()
            });
            let are_freed = |_: &mut _| {
                let [threads, files] = handles();
                threads <= kept[0] && files <= kept[1]
            };
            wait_for(&mut instances[0], "its threads and files to go", are_freed);
        }
        println!("threads and files: {first:?}; megabytes: {after_each:?}");
        let least = |part: &[f64]| part.iter().copied().fold(f64::MAX, f64::min);
        if times >= 30 {
            let growth = least(&after_each[times - 10..]) - least(&after_each[10..20]);
            assert!(growth < 20.0, "it grew by {growth} MB");
        }
    });

    for deck in &mut decks {
        deck.reset();
        deck.locate(Transport::playing(0.0, 120.0));
    }
    let undisturbed = Vec::from_iter(heard.iter().map(|_| decks.each_mut().map(next_stretch)));
    assert!(heard == undisturbed, "the editor changed the sound");
}

#[test]
fn two_editors_open_and_close_without_touching_the_sound() {
    reopen_two_editors(3);
}

#[test]
#[ignore = "takes minutes"]
fn two_editors_open_and_close_fifty_times() {
    reopen_two_editors(50);
}

#[test]
fn the_size_is_remembered_by_the_instance_and_by_the_project() {
    let Some(screen) = Screen::of_own_process() else { return };
    let mut instance = Instance::new(Class::Stereo);
    let mut frame = screen.open(&mut instance, 0, Duration::ZERO);
    for (asked, given) in [([10, 10], [880, 600]), ([1010, 707], [1010, 707])] {
        screen.resize(&mut instance, &mut frame, asked);
        assert_eq!(frame.size, given);
        wait_for(&mut instance, "the new size", |_| screen.is_drawn(&frame));
    }
    screen.close(&mut instance, frame);

    let mut reopened = Instance::new(Class::Stereo);
    assert!(reopened.load(&instance.save()));
    for instance in [&mut instance, &mut reopened] {
        let frame = screen.open(instance, 0, Duration::ZERO);
        assert_eq!(frame.size, [1010, 707]);
        wait_for(instance, "the old size", |_| screen.is_drawn(&frame));
        screen.close(instance, frame);
    }
}

/// How often the process's other threads have been run.
fn wakings() -> Vec<String> {
    let own = fs::canonicalize("/proc/thread-self").unwrap();
    let threads = fs::read_dir(own.parent().unwrap()).unwrap().flatten().map(|it| it.path());
    let statuses =
        threads.filter(|it| *it != own).flat_map(|it| fs::read_to_string(it.join("status")));
    let counts =
        |status: String| status.lines().filter(|it| it.contains("ctxt_switches")).collect();
    statuses.map(counts).collect()
}

#[test]
fn a_closed_or_hidden_editor_wakes_no_thread() {
    let Some(screen) = Screen::of_own_process() else { return };
    let mut instance = Instance::new(Class::Stereo);
    let mut deck = instance.activate(RATE, 256);
    deck.locate(Transport::playing(0.0, 120.0));
    let mut is_still = |_: &mut _| {
        let before = wakings();
        deck.run(0.5);
        thread::sleep(Duration::from_secs(1));
        wakings() == before
    };
    let frame = screen.open(&mut instance, 0, Duration::ZERO);
    wait_for(&mut instance, "a picture", |_| screen.is_drawn(&frame));
    assert!(!is_still(&mut instance));

    // Behind a hidden frame only the window's own thread is left, and it has nothing to do.
    screen.set_mapped(&frame, false);
    wait_for(&mut instance, "stillness while hidden", &mut is_still);
    screen.set_mapped(&frame, true);
    wait_for(&mut instance, "the picture again", |_| screen.is_drawn(&frame));
    assert!(!is_still(&mut instance));

    screen.close(&mut instance, frame);
    wait_for(&mut instance, "a second of stillness", is_still);
}

fn saved_preset(instance: &mut Instance) -> String {
    fields_of(&instance.save())["preset"].as_str().unwrap().into()
}

#[test]
fn typing_an_id_changes_the_project_and_tells_the_host() {
    let Some(screen) = Screen::of_own_process() else { return };
    let mut instance = Instance::new(Class::Stereo);
    let mut deck = instance.activate(RATE, 256);
    let frame = screen.open(&mut instance, 0, Duration::ZERO);
    wait_for(&mut instance, "a picture", |_| screen.is_drawn(&frame));
    screen.act(
        "mousemove 400 300 click 1 sleep 0.5 key i sleep 1 key ctrl+a type --delay 60 Tide_42",
    );
    screen.act("key Return");
    wait_for(&mut instance, "the typed id", |it| saved_preset(it).contains("id = \"Tide_42\""));
    wait_for(&mut instance, "a parameter to move, which marks the project as changed", |_| {
        deck.send(&[]);
        deck.recording.edits > 0
    });
    screen.close(&mut instance, frame);

    deck.reset();
    deck.take();
    deck.locate(Transport::playing(0.0, 120.0));
    deck.run(2.0);
    let bounce = Piece("inkblot --id Tide_42 --tempo 60".into()).bounce(2.0, RATE);
    take_aligned(&mut deck).assert_sounds_like(&bounce, "the typed id");
}

#[test]
fn pointing_in_the_gallery_only_previews_and_closing_ends_it() {
    let Some(screen) = Screen::of_own_process() else { return };
    let (mut instance, mut deck) = Piece::busy().open(Class::Stereo);
    let project = instance.save();
    // The drone and the chord at one place tell the organisms apart.
    let mut held = || {
        deck.locate(Transport::playing(1.0, 120.0));
        deck.run(0.05);
        let mut held = deck.recording.hanging();
        held.retain(|note| note.0 <= Layer::Pad);
        held
    };
    let own = held();
    let frame = screen.open(&mut instance, 0, Duration::ZERO);
    wait_for(&mut instance, "a picture", |_| screen.is_drawn(&frame));
    screen.act("mousemove 400 300 click 1 sleep 0.5 key 2 sleep 0.5 mousemove 130 220");
    wait_for(&mut instance, "the preview", |_| held() != own);
    assert!(instance.save() == project);
    screen.close(&mut instance, frame);
    wait_for(&mut instance, "its own piece", |_| held() == own);
    assert!(instance.save() == project);
}
