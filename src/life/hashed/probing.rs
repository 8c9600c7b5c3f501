//! Linear probing, in a table of any length.

/// The first place to look. It goes by the top bits, so that growth reads and writes in order.
#[inline(always)]
pub const fn home(hash: u32, len: usize) -> usize {
    ((hash as u64 * len as u64) >> 32) as usize
}

/// The next place to look.
#[inline(always)]
pub const fn after(at: usize, len: usize) -> usize {
    if at + 1 == len { 0 } else { at + 1 }
}
