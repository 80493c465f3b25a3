/// How a shader was built.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// With this many alleles.
    Instrumented(usize),
    /// Nothing in it can be bent, or no instrumenting was asked for.
    NoAlleles,
    /// Only the retry without alleles built.
    Pristine,
}

impl Status {
    pub fn name(self) -> &'static str {
        match self {
            Self::Instrumented(_) => "instrumented",
            Self::NoAlleles => "no-alleles",
            Self::Pristine => "pristine",
        }
    }
}
