//! Joining a piece in its middle: the notes that should be sounding, and no others.

use arrayvec::ArrayVec;
use rorschach_core::Layer;

use super::{CHANGEOVER_SECONDS, Stage};
use crate::engine::fade::Fade;
use crate::engine::performance::Chase;
use crate::engine::voice::Voice;
use crate::score::{Note, TICKS_PER_BEAT};

/// A chord left behind by a jump fades this long, under the attack of the next.
const LEFT_BEHIND_SECONDS: f32 = 1.5;
const LONGEST_RELEASE_SECONDS: f64 = 7.5;

impl Stage {
    /// Makes the voiced identity's held voices those that its score holds now.
    #[cold]
    pub(super) fn chase(&mut self, chase: Chase, frame: i64) {
        let Self { performances, voices, midi, density, rate, .. } = self;
        let Some(voiced) = performances.last_mut() else { return };
        let (clock, origin, cursor) = (voiced.clock, voiced.reader.score.origin, voiced.cursor);
        let tails = if chase.with_tails {
            LONGEST_RELEASE_SECONDS * clock.tempo / 60.0 * TICKS_PER_BEAT as f64
        } else {
            0.0
        };
        let mut due = ArrayVec::<Note, 48>::new();
        voiced.reader.held(cursor + origin, cursor + origin - tails as i64, |note| {
            let release = voiced.band.instruments[note.layer as usize].release_seconds * *rate;
            let note = Note { start: note.start - origin, ..note };
            if note.plays_at(*density) && (clock.frame_of(note.end()) - frame) as f32 > -release {
                _ = due.try_push(note);
            }
        });
        let is_held = |note: &Note| note.end() > cursor;
        let is_like = |a: &Note, b: &Note| (a.layer, a.pitch) == (b.layer, b.pitch);
        midi.close_where(frame, |open| {
            !due.iter().any(|note| is_held(note) && is_like(note, open))
        });
        due.iter().filter(|note| is_held(note)).for_each(|&note| midi.open(note, frame, false));

        let is_sounding = |voice: &&mut Voice| !voice.is_released() && !voice.is_let_go;
        // Notes that are only about to swell in cannot take over at once.
        let (coming, _) = voiced.reader.starting(cursor + origin..cursor + origin + TICKS_PER_BEAT);
        let is_chord_changing = coming.iter().any(|note| note.layer == Layer::Pad);
        let mut takes_over = Layer::ALL.map(|layer| due.iter().any(|note| note.layer == layer));
        takes_over[Layer::Pad as usize] &= !is_chord_changing;
        for voice in voices
            .of(voiced.number)
            .filter(is_sounding)
            .filter(|voice| voice.note.layer <= Layer::Melody)
        {
            // At another velocity it would step in level.
            let same = due.iter().position(|note| {
                is_held(note) && is_like(note, &voice.note) && note.velocity == voice.note.velocity
            });
            match same.filter(|_| !self.forgets_held) {
                Some(index) => voice.note = due.remove(index),
                None if same.is_some() || takes_over[voice.note.layer as usize] => {
                    voice.let_go(frame, CHANGEOVER_SECONDS * *rate)
                }
                None => {
                    voice.let_go(frame, (LEFT_BEHIND_SECONDS * *rate).min(voice.release.frames))
                }
            }
        }
        due.sort_unstable_by_key(|note| (!is_held(note), note.layer, note.pitch, note.start));
        let mut is_short_of_room = false;
        for note in due {
            let Some(voice) = voices.start(voiced, note, clock.frame_of(note.start), frame) else {
                is_short_of_room |= is_held(&note);
                continue;
            };
            if voiced.rise.from != frame {
                voice.entry = Fade { from: frame, frames: chase.fade_seconds * *rate };
            }
            if !is_held(&note) {
                voice.release.from = clock.frame_of(note.end());
            }
            // Where the same note is still fading from a moment ago, the two must not add up.
            let seed = voice.seed;
            for old in voices.of(voiced.number).filter(|old| old.is_let_go && old.seed == seed) {
                old.let_go(frame, chase.fade_seconds * *rate);
            }
        }
        // A drone must not go missing because the voices before it were still being cut.
        if is_short_of_room && voices.iter().any(|voice| voice.is_cut) {
            voiced.chase = Some(Chase { with_tails: false, ..chase });
        }
    }
}
