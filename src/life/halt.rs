//! Why a run cannot go on.

use super::OutOfMemory;

/// A limit that a run has reached. The cells are left as they were at some earlier generation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Halt {
    #[error(transparent)]
    OutOfMemory(#[from] OutOfMemory),
    #[error("the pattern would pass the limit of 2^62 on a co-ordinate")]
    TooFar,
    #[error("on a grid with one endless side, a pattern can be at most 2,000,000,000 cells long")]
    TooLong,
}
