//! A wrong call, which exits 2 where any other failure exits 1.

/// Flags that cannot work together, or a value that makes no sense: `Err(Usage::new("..").into())`.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Usage(pub String);

impl Usage {
    pub fn new(message: impl ToString) -> Self {
        Self(message.to_string())
    }
}
