//! A loop neither doubles nor drops a note, however the host cuts its blocks at the seam.

use rorschach_core::{Layer, Setting};
use rorschach_tests::host::{Class, Deck, Input, Transport};

use crate::piece::{Piece, RATE, assert_struck, decibels, rms, take_aligned};

/// The piece's second bar, at the default pace.
const CYCLE: (f64, f64) = (8.0, 16.0);
const PASSES: usize = 5;
const BLOCK: usize = 1000;

#[derive(Clone, Copy, Debug)]
enum Seam {
    /// The host ends a block there, having rounded the loop to frames in this way.
    Cut(fn(f64) -> f64),
    /// It sends a transport event inside the block.
    Event,
    /// It runs the block past the end, and starts the next as far past the start.
    Overrun,
}

fn at(quarter_notes: f64, tempo: f64) -> Transport {
    Transport { cycle: Some(CYCLE), ..Transport::playing(quarter_notes, tempo) }
}

/// Automation that changes nothing, but makes the framework cut each block up.
fn idle_lane(frames: usize) -> impl Iterator<Item = (usize, Input)> {
    (0..frames).step_by(173).map(|frame| (frame, Input::Set(Setting::Depth, 0.25)))
}

/// Plays the passes, and gives the frames in each.
fn play_loop(deck: &mut Deck, tempo: f64, seam: Seam) -> f64 {
    let exact = (CYCLE.1 - CYCLE.0) * 60.0 / tempo * f64::from(RATE);
    deck.locate(at(CYCLE.0, tempo));
    match seam {
        Seam::Cut(round) => {
            let frames = round(exact) as usize;
            for _ in 0..PASSES {
                deck.play(frames, &[BLOCK], &Vec::from_iter(idle_lane(frames)));
                deck.locate(at(CYCLE.0, tempo));
            }
            frames as f64
        }
        Seam::Event => {
            let frames = exact.round() as usize;
            let jumps = (1..PASSES).map(|pass| (pass * frames, Input::Move(at(CYCLE.0, tempo))));
            let mut inputs = Vec::from_iter(jumps.chain(idle_lane(PASSES * frames)));
            inputs.sort_by_key(|input| input.0);
            deck.play(PASSES * frames, &[BLOCK + 7], &inputs);
            frames as f64
        }
        Seam::Overrun => {
            let frames = (PASSES as f64 * exact) as usize;
            for start in (0..frames).step_by(BLOCK + 7) {
                deck.locate(at(CYCLE.0, tempo).after(start as f64 % exact / f64::from(RATE)));
                let size = (frames - start).min(BLOCK + 7);
                deck.play(size, &[size], &Vec::from_iter(idle_lane(size)));
            }
            exact
        }
    }
}

#[test]
fn each_pass_holds_each_note_once() {
    let (_instance, mut deck) = Piece::busy().open(Class::MultiOut);
    let written = Piece::busy().struck(CYCLE.0 / 2.0..CYCLE.1 / 2.0);
    let downbeat_channel = 2 * written[0].0 as usize;
    deck.locate(Transport::playing(0.0, 120.0));
    deck.run(4.02);
    let unlooped = rms(&take_aligned(&mut deck).channels[downbeat_channel][4 * RATE as usize..]);
    let cuts = [f64::floor, f64::round, f64::ceil].map(Seam::Cut);
    for tempo in [120.0, 133.0, 171.37] {
        for (index, seam) in cuts.into_iter().chain([Seam::Event, Seam::Overrun]).enumerate() {
            let what = format!("seam {index} at {tempo} BPM");
            if matches!(seam, Seam::Overrun) {
                // The plugin has to see this habit once before it counts on it.
                play_loop(&mut deck, tempo, seam);
                deck.take();
            }
            deck.reset();
            let pass = play_loop(&mut deck, tempo, seam);
            deck.locate(Transport::stopped());
            let recording = take_aligned(&mut deck);

            let beat = 120.0 / tempo * f64::from(RATE);
            let starts = (0..PASSES).map(|count| count as f64 * pass);
            let notes_from = |start: f64| {
                written.iter().map(move |&(layer, at)| (layer, start + (at - CYCLE.0 / 2.0) * beat))
            };
            assert_struck(&recording, starts.clone().flat_map(notes_from), 1.5, &what);

            // The same in the sound: a doubled note would be 6 dB up, and a dropped one far down.
            let stem = &recording.channels[downbeat_channel];
            let downbeats =
                Vec::from_iter(starts.skip(1).map(|at| rms(&stem[at as usize..][..960])));
            for level in downbeats {
                assert!(decibels(level / unlooped).abs() < 3.0, "{what}: {level} for {unlooped}");
            }
        }
    }
}

#[test]
fn the_drone_and_the_room_carry_over_the_seam() {
    let (_instance, mut deck) = Piece::busy().open(Class::MultiOut);
    let pass = play_loop(&mut deck, 120.0, Seam::Cut(f64::round)) as usize;
    let recording = take_aligned(&mut deck);
    for (name, stem) in [("drone", Layer::Drone as usize), ("reverb", 7)] {
        let (before, after) = recording.channels[2 * stem].split_at(2 * pass);
        let change = decibels(rms(&after[..2400]) / rms(&before[before.len() - 2400..]));
        assert!(change.abs() < 4.0, "the {name} moves by {change} dB");
    }
}

#[test]
fn a_host_that_flags_a_loop_and_renders_through_it_is_followed() {
    let (_instance, mut deck) = Piece::busy().open(Class::Stereo);
    let mut render = |transport| {
        deck.reset();
        deck.locate(transport);
        deck.play(6 * RATE as usize, &[BLOCK + 7], &[]);
        deck.take()
    };
    let unflagged = render(Transport::playing(CYCLE.0, 120.0));
    render(at(CYCLE.0, 120.0)).assert_sounds_like(&unflagged.channels, "with the loop flagged");
}
