/// What a grown form's geometry hands to the music. A shader's contour is empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Contour {
    /// The heights of the motif's notes, 0 the lowest and 255 the highest.
    pub motif: Option<[u8; 7]>,
    /// The strengths of the pad's first harmonics, 255 the strongest.
    pub partials: Option<[u8; 16]>,
    /// The weight of each sixteenth of a bar, 255 the heaviest.
    pub accents: Option<[u8; 16]>,
}
