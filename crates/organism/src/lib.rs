//! Loading organisms, presets and the built-in library.
