//! A piece as files: audio, stems and MIDI, written whole or not at all.
