//! Many organisms as previews, a catalogue and a page to rate them on, and the delivery of the
//! keepers.

mod catalogue;
mod deliver;
mod entry;
mod error;
mod folder;
mod piece;
mod preview;
mod ratings;
mod review;
mod roster;
mod selection;
mod workers;

pub use catalogue::{Catalogue, Listed};
pub use deliver::Delivery;
pub use entry::{Entry, FULL_SECONDS};
pub use error::ReviewError;
pub use preview::{LONGEST_PREVIEW, preview_layout, preview_plan};
pub use ratings::{Ratings, RatingsError};
pub use review::{Outcome, Review};
pub use selection::{IdList, Shard};
pub use workers::Progress;
