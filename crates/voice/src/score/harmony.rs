//! Which chords a mode offers, and the order in which a section visits them.

use arrayvec::ArrayVec;
use rorschach_core::{Draws, Mode, Stream};

use super::pitch::{Pitches, Scale};

/// A chord's root in semitones above the tonic, and how far from rest it feels.
type Choice = (i32, f32);

/// The tonic first, then the chord that shows the mode's character note. No diminished chords.
fn palette(mode: Mode) -> &'static [Choice] {
    match mode {
        Mode::Aeolian => &[(0, 0.0), (8, 0.45), (5, 0.55), (3, 0.3), (10, 0.75), (7, 0.95)],
        Mode::MinorPentatonic => &[(0, 0.0), (5, 0.55), (3, 0.3), (10, 0.75), (7, 0.95)],
        Mode::Dorian => &[(0, 0.0), (5, 0.5), (3, 0.3), (10, 0.65), (2, 0.85), (7, 0.95)],
        Mode::Mixolydian => &[(0, 0.0), (10, 0.6), (5, 0.4), (9, 0.3), (7, 0.85), (2, 0.95)],
        Mode::MajorPentatonic => &[(0, 0.0), (9, 0.3), (2, 0.65), (7, 0.8), (4, 0.95)],
        Mode::Lydian => &[(0, 0.0), (2, 0.55), (9, 0.3), (4, 0.45), (7, 0.75), (11, 1.0)],
    }
}

/// Pitch classes, before they are given octaves.
#[derive(Clone, Debug)]
pub(crate) struct Chord {
    pub root: i32,
    /// The third and the fifth, or what a gapped scale has in their place.
    pub body: [i32; 2],
    /// The colour tones on offer, best first.
    pub colours: ArrayVec<i32, 6>,
    /// Draws from 0 to 1 that decide how many colours sound and whether the bass stays put.
    pub luck: [f32; 3],
}

impl Chord {
    fn on(scale: Scale, semitones: i32, draws: &mut Draws) -> Self {
        let root = (scale.root + semitones) % 12;
        let body = body(scale, root);
        let is_minor = body[0] == (root + 3) % 12;
        // An eleventh only suits a minor chord, and a sharp one only a major chord.
        let intervals = [2, 10, 11, if is_minor { 5 } else { 6 }, 9];
        let offered = intervals.into_iter().map(|interval| (root + interval) % 12);
        let mut colours: ArrayVec<i32, 6> =
            offered.filter(|&class| scale.has(class) && !body.contains(&class)).collect();
        let first = draws.weighted(&[3.0, 3.0, 1.0]).min(colours.len());
        colours.rotate_left(first);
        Self { root, body, colours, luck: [draws.unit(), draws.unit(), draws.unit()] }
    }

    /// The chord on which a piece resolves.
    pub fn tonic(scale: Scale) -> Self {
        let ninth = Some(scale.root + 2).filter(|&class| scale.has(class));
        let colours = ninth.into_iter().collect();
        Self { root: scale.root, body: body(scale, scale.root), colours, luck: [0.0, 1.0, 1.0] }
    }
}

fn body(scale: Scale, root: i32) -> [i32; 2] {
    let first_in_scale = |intervals: &[i32]| {
        let classes = intervals.iter().map(|interval| (root + interval) % 12);
        classes.into_iter().find(|&class| scale.has(class)).unwrap_or(root)
    };
    [first_in_scale(&[3, 4, 5, 2]), first_in_scale(&[7, 10, 8])]
}

fn triad(scale: Scale, semitones: i32) -> Pitches {
    let root = (scale.root + semitones) % 12;
    body(scale, root).into_iter().fold(Pitches::default().with(root), Pitches::with)
}

/// A section's chords: from rest, out to the far chords, and back to one that leads home.
pub(crate) fn progression(
    scale: Scale,
    seed: u64,
    section: u64,
    count: usize,
) -> impl Iterator<Item = Chord> {
    let palette = palette(scale.mode);
    // Each piece has chords that it keeps coming back to.
    let mut taste = Draws::new(seed, Stream::Harmony, 0);
    let favour = [1.5, 2.5, 1.0, 1.0, 1.0, 0.6].map(|weight| weight * taste.between(0.35, 1.65));
    let triads: ArrayVec<Pitches, 6> =
        palette.iter().map(|&(root, _)| triad(scale, root)).collect();
    let mut draws = Draws::new(seed, Stream::Harmony, 1 + section);
    let mut recent = [usize::MAX; 2];
    (0..count).map(move |place| {
        let along = place as f32 / count as f32;
        let wanted_tension = 0.2 + 2.6 * along * (1.0 - along);
        let weight = |choice: usize| {
            let shared =
                triads.get(recent[0]).map_or(1, |last| (last.0 & triads[choice].0).count_ones());
            let nearness = 1.15 - (palette[choice].1 - wanted_tension).abs();
            let is_barred = choice == recent[0] || (choice == 0 && place + 1 == count);
            let freshness = if choice == recent[1] { 0.5 } else { 1.0 };
            let smoothness = if shared == 0 { 0.4 } else { 1.0 };
            if is_barred { 0.0 } else { favour[choice] * nearness * freshness * smoothness }
        };
        let weights: ArrayVec<f32, 6> = (0..palette.len()).map(weight).collect();
        let choice = match (section, place) {
            (_, 0) => 0,
            (0, 1) => 1,
            _ => draws.weighted(&weights),
        };
        recent = [choice, recent[0]];
        Chord::on(scale, palette[choice].0, &mut draws)
    })
}
