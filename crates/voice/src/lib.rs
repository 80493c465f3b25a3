//! The endless ambient piece of an organism: identity, score, engine and analyser.
