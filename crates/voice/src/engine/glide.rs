/// A control that eases to its target, one step a quantum.
#[derive(Clone, Copy, Debug, Default)]
pub struct Glide(pub f32);

impl Glide {
    /// The share of the way that one quantum goes, for a time constant.
    pub fn pace(seconds: f32, rate: f32) -> f32 {
        1.0 - (-(super::lanes::QUANTUM as f32) / (seconds * rate)).exp()
    }

    /// Takes a step, and gives the values before and after it.
    #[inline(always)]
    pub fn towards(&mut self, target: f32, pace: f32) -> [f32; 2] {
        let (before, gap) = (self.0, target - self.0);
        let after = before + gap * pace;
        // Arriving exactly keeps denormals away, and makes the result forget where it came from.
        self.0 = if gap.abs() < 1e-6 || after == before { target } else { after };
        [before, self.0]
    }
}
