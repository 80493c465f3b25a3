//! The editor inside a host's window.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use std::{fs, thread};

use rorschach_tests::host::{Class, Deck, Instance, Transport, resident_megabytes};

use crate::piece::RATE;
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
        threads.spawn(|| {
            while !is_over.load(Ordering::Relaxed) {
                heard.push(decks.each_mut().map(next_stretch));
                thread::sleep(Duration::from_millis(50));
            }
        });
        let mut after_each = Vec::new();
        for time in 0..times {
            let pause = Duration::from_millis([60, 0, 15][time % 3]);
            let frames = [0, 1].map(|it| screen.open(&mut instances[it], 1400 * it as i16, pause));
            for (instance, frame) in instances.iter_mut().zip(&frames) {
                wait_for(instance, &format!("picture {time}"), |_| screen.is_drawn(frame));
            }
            for (instance, frame) in instances.iter_mut().zip(frames) {
                screen.close(instance, frame);
            }
            // The first opening loads the graphics driver, which stays.
            let kept = after_each.first().map_or([usize::MAX; 2], |&(handles, _)| handles);
            let are_freed = |_: &mut _| handles().iter().zip(kept).all(|(now, kept)| *now <= kept);
            wait_for(
                &mut instances[0],
                &format!("no more threads and files than {kept:?}"),
                are_freed,
            );
            after_each.push((handles(), resident_megabytes().round()));
        }
        println!("threads, files and megabytes after each closing: {after_each:?}");
        let least = |part: &[(_, f64)]| part.iter().map(|it| it.1).fold(f64::MAX, f64::min);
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
