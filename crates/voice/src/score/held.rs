//! What keys held on a MIDI keyboard do to the piece.

use rorschach_core::Mode;

use super::pitch::{Pitches, Scale};
use super::voicing;

/// The scale to play in, and the chord that replaces the piece's own.
pub(crate) fn follow(own: Scale, keys: Pitches) -> (Scale, Option<Pitches>) {
    let Some(bass) = keys.iter().next() else { return (own, None) };
    if keys.iter().all(|key| (key - bass) % 12 == 0) {
        return (Scale { root: bass % 12, ..own }, None);
    }
    // The lowest note with a fifth above it is heard as the root, also in an inversion.
    let root = keys.iter().find(|&key| keys.has_class(key + 7)).unwrap_or(bass) % 12;
    let misfit = |mode: &Mode| {
        let strangers = keys.iter().filter(|&key| !Scale { root, mode: *mode }.has(key)).count();
        // With as many degrees as before, the motif keeps its shape.
        let is_other_kind = mode.scale().len() != own.mode.scale().len();
        (strangers, is_other_kind, (*mode as u8).abs_diff(own.mode as u8))
    };
    let mode = Mode::ALL.into_iter().min_by_key(misfit).unwrap_or(own.mode);
    (Scale { root, mode }, Some(voicing::spread(keys)))
}
