//! The results of keys of leaves, which are worked out cell by cell.
//!
//! Four leaves make a window of 64 rows, a word wide. Eight windows are run side by side, one in
//! each lane of a vector, so no row ever changes lane and each generation can leave out the two
//! rows that the one before spoiled.

use fearless_simd::{prelude::*, u32x16, u64x8};

use super::leaves::{Leaf, Leaves};
use super::{Key, NodeId};
use crate::life::circuit::{Circuit, LANES};

const ROWS: usize = 2 * Leaf::SIDE;

/// Rows of a leaf in a vector, and also the most generations that a window can run.
const HALF: usize = Leaf::SIDE / 2;

/// Room to work in.
#[derive(Clone, Debug)]
#[repr(align(64))]
pub struct Windows {
    rows: [[u64; LANES]; ROWS],
    results: [Leaf; Leaves::BATCH],
}

impl Windows {
    pub fn new() -> Box<Self> {
        Box::new(Self { rows: [[0; _]; _], results: [Leaf::default(); _] })
    }

    /// Fills `ids` with the leaf at the centre of each key, after some generations.
    #[inline(always)]
    pub fn run<S: Simd>(
        &mut self,
        simd: S,
        (circuit, generations): (&Circuit, usize),
        keys: &[Key],
        leaves: &mut Leaves,
        ids: &mut [NodeId],
    ) {
        for (batch, keys_now) in keys.chunks(Leaves::BATCH).enumerate() {
            for (group, group_keys) in keys_now.chunks(LANES).enumerate() {
                self.gather(simd, group_keys, leaves);
                let next = keys.iter().skip(batch * Leaves::BATCH + (group + 1) * LANES);
                for &id in next.take(LANES).flatten() {
                    leaves.fetch(simd, id);
                }
                let top = HALF - generations;
                for left in (1..=generations).rev() {
                    let rows = &mut self.rows[top..][..Leaf::SIDE + 2 * left];
                    circuit.step_side_by_side(simd, rows);
                }
                self.scatter(simd, top, group * LANES);
            }
            leaves.add_all(
                simd,
                &self.results[..keys_now.len()],
                &mut ids[batch * Leaves::BATCH..],
            );
        }
    }

    #[inline(always)]
    fn gather<S: Simd>(&mut self, simd: S, keys: &[Key], leaves: &Leaves) {
        for (south, rows) in self.rows.as_chunks_mut::<{ Leaf::SIDE }>().0.iter_mut().enumerate() {
            let mut band = [leaves.get(0); 2 * LANES];
            for (pair, key) in band.as_chunks_mut().0.iter_mut().zip(keys) {
                *pair = [leaves.get(key[2 * south]), leaves.get(key[2 * south + 1])];
            }
            for (half, rows) in rows.as_chunks_mut::<HALF>().0.iter_mut().enumerate() {
                let mut matrix = [u32x16::splat(simd, 0); HALF];
                for (column, leaf) in matrix.iter_mut().zip(band) {
                    *column = u32x16::load_array_ref(simd, &leaf.0.as_chunks().0[half]);
                }
                for (row, cells) in rows.iter_mut().zip(transposed(matrix)) {
                    cells.bitcast::<u64x8<S>>().store_array(row);
                }
            }
        }
    }

    /// Takes the middle of the rows from `top` as the results from `first`.
    #[inline(always)]
    fn scatter<S: Simd>(&mut self, simd: S, top: usize, first: usize) {
        let rows = &self.rows[top..][..Leaf::SIDE];
        let mut matrix = [u32x16::splat(simd, 0); HALF];
        for (y, row) in matrix.iter_mut().enumerate() {
            let upper = u64x8::load_array_ref(simd, &rows[y]) >> HALF as u32;
            let lower = u64x8::load_array_ref(simd, &rows[y + HALF]) << HALF as u32;
            *row = (upper & 0xffff_ffff | lower & !0xffff_ffff).bitcast();
        }
        let results = &mut self.results[first..][..LANES];
        for (index, half) in transposed(matrix).into_iter().enumerate() {
            half.store_array(&mut results[index / 2].0.as_chunks_mut().0[index % 2]);
        }
    }
}

/// Four perfect shuffles of 256 words swap their rows for columns.
#[inline(always)]
fn transposed<S: Simd>(matrix: [u32x16<S>; HALF]) -> [u32x16<S>; HALF] {
    shuffled(shuffled(shuffled(shuffled(matrix))))
}

#[inline(always)]
fn shuffled<S: Simd>(matrix: [u32x16<S>; HALF]) -> [u32x16<S>; HALF] {
    let mut next = matrix;
    for row in 0..HALF / 2 {
        (next[2 * row], next[2 * row + 1]) = matrix[row].interleave(matrix[row + HALF / 2]);
    }
    next
}
