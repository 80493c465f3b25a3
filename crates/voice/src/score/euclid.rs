/// Pulses spread as evenly as they can be over a cycle of steps.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Euclid {
    pub steps: i64,
    pub pulses: i64,
    pub rotation: i64,
}

impl Euclid {
    /// The step's place in the cycle.
    pub fn place(self, step: i64) -> i64 {
        (step + self.rotation).rem_euclid(self.steps)
    }

    /// Which of the cycle's pulses falls on a step, if one does.
    pub fn pulse(self, step: i64) -> Option<i64> {
        let reach = self.place(step) * self.pulses;
        (reach % self.steps < self.pulses).then_some(reach / self.steps)
    }
}
