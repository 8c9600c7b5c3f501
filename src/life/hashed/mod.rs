//! HashLife: cells as a quadtree whose equal parts are held once, and a memory of what each part
//! becomes.
//!
//! A node of level L is 2^L cells a side, and has a number within its level; 0 is the empty node.
//! The smallest are `leaves` of 32×32 cells, and the rest of the `store` holds four children each.
//! A *key* is four nodes of one level, side by side in a square. Its *result* is the node of that
//! same level at the centre of the square, up to half its own side in generations later:
//!
//! ```text
//!   a key's 4×4 children     nine keys of the level      four keys of their results,
//!                            below, which overlap        whose results are the children
//!       . . . .                                          of this key's result
//!       . . . .                   o o o
//!       . . . .                   o o o                         x x
//!       . . . .                   o o o                         x x
//! ```
//!
//! Results are remembered by key in a `table`, so the overlapping squares never become nodes. On
//! regular patterns nearly all the time goes in waiting for memory, so a `leap` works breadth first
//! on batches of keys whose look-ups overlap. Keys of leaves are run in `windows`, by the same
//! circuit as the tiles. When memory runs short, `collect` keeps what was used last.

mod chunks;
mod collect;
mod frame;
mod leap;
mod leaves;
mod list;
mod probing;
mod requests;
mod retention;
mod stamp;
mod store;
mod table;
mod tree;
mod windows;

use fearless_simd::Simd;
pub use leap::Leaper;
pub use leaves::Leaf;
pub use store::Store;
pub use tree::Tree;

/// A node's number within its level. A node is always younger than its children.
pub type NodeId = u32;

/// Four nodes of one level, in reading order.
pub type Key = [NodeId; 4];

/// The level of a leaf.
pub const LEAF: usize = Leaf::SIDE.ilog2() as usize;

/// Levels that there is room for: those of the endless plane, and its margin for the longest leap.
const LEVELS: usize = 68;

/// Starts fetching a value that will be wanted soon.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
fn prefetch<S: Simd, T>(simd: S, value: *const T) {
    #[cfg(target_arch = "x86_64")]
    if let Some(sse2) = simd.level().as_sse2() {
        prefetch_line(sse2, value.cast());
    }
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn prefetch_line(sse2: Sse2, address: *const i8) {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(address);
    }
);
