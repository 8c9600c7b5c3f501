//! Any rule at all, by looking cells up in its table, a byte of a vector at a time.
//!
//! The table has a byte for each arrangement of the three cells above and the three below, and in
//! that byte a bit for each arrangement of the middle three. Rows stay packed: each of eight passes
//! shifts them so that every byte has one cell's surroundings in its low bits.

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::{__m512i, _mm512_permutexvar_epi8};
use std::array::from_fn;

use fearless_simd::prelude::*;
#[cfg(target_arch = "x86_64")]
use fearless_simd::x86::Avx512;

#[cfg(target_arch = "x86_64")]
use super::circuit::{narrow, wide};
use super::{Neighbours, Rule};

/// A rule's table.
#[derive(Clone, Debug)]
pub struct Lookup([u8; 64]);

impl Lookup {
    pub fn new(rule: Rule) -> Self {
        Self(from_fn(|outer| {
            let lives = |middle: usize| {
                let rows = [outer, middle, outer >> 3];
                let live = |dx: i32, dy: i32| rows[(dy + 1) as usize] >> (dx + 1) & 1 != 0;
                rule.next(live(0, 0), Neighbours::from_fn(live))
            };
            (0..8).map(|middle| u8::from(lives(middle)) << middle).sum()
        }))
    }

    /// The table in vectors.
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> Loaded<S> {
        const BITS: [[u8; 8]; 8] = [[1, 2, 4, 8, 16, 32, 64, 128]; 8];
        let bits = S::u8s::from_slice(simd, &BITS.as_flattened()[..S::u8s::LEN]);
        let mut parts = [bits; 4];
        for (part, bytes) in parts.iter_mut().zip(self.0.as_chunks::<16>().0) {
            *part = S::u8s::from_slice(simd, &[*bytes; 4].as_flattened()[..S::u8s::LEN]);
        }
        #[cfg(target_arch = "x86_64")]
        if simd.level().as_avx512().is_some() {
            parts[0] = S::u8s::from_slice(simd, &self.0);
        }
        Loaded { parts, bits }
    }
}

/// A table that is ready for use.
pub struct Loaded<S: Simd> {
    /// Each quarter of the table, repeated to fill a vector. With AVX-512 the first holds it all.
    parts: [S::u8s; 4],
    /// Byte n has bit n % 8 set.
    bits: S::u8s,
}

impl<S: Simd> Loaded<S> {
    /// The next generation of the middle rows.
    #[inline(always)]
    pub fn next(&self, above: S::u64s, cell: S::u64s, below: S::u64s) -> S::u64s {
        let simd = cell.token();
        let mut next = S::u8s::splat(simd, 0);
        for bit in 0..8 {
            let (upper, lower) = (down::<S>(above, bit - 1), down::<S>(below, bit - 4));
            let outer = upper & 0x0707_0707_0707_0707 | lower & 0xf8f8_f8f8_f8f8_f8f8;
            let outcome = self.outcome(outer.bitcast(), down::<S>(cell, bit - 1).bitcast());
            next = outcome.simd_eq(0).select(next, next | 1 << bit);
        }
        next.bitcast()
    }

    /// Bytes that are 0 where the cell will be dead. Only the low six bits of `outer` matter, and
    /// the low three of `middle`.
    #[inline(always)]
    fn outcome(&self, outer: S::u8s, middle: S::u8s) -> S::u8s {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx512) = outer.token().level().as_avx512() {
            return permute::<S>(avx512, self.parts[0], outer)
                & permute::<S>(avx512, self.bits, middle);
        }
        let (index, [a, b, c, d]) = (outer & 15, self.parts);
        let (is_even, is_early) = ((outer & 16).simd_eq(0), (outer & 32).simd_eq(0));
        let early =
            is_even.select(a.swizzle_dyn_within_blocks(index), b.swizzle_dyn_within_blocks(index));
        let late =
            is_even.select(c.swizzle_dyn_within_blocks(index), d.swizzle_dyn_within_blocks(index));
        is_early.select(early, late) & self.bits.swizzle_dyn_within_blocks(middle & 7)
    }
}

/// Shifts towards bit 0, or away from it by a negative amount.
#[inline(always)]
fn down<S: Simd>(rows: S::u64s, by: i32) -> S::u64s {
    if by < 0 { rows << by.unsigned_abs() } else { rows >> by.unsigned_abs() }
}

#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn permute<S: Simd>(avx512: Avx512, table: S::u8s, indices: S::u8s) -> S::u8s {
    let (bytes, indices) =
        (wide::<S>(avx512, table.bitcast()), wide::<S>(avx512, indices.bitcast()));
    narrow(table.token(), avx512, permute_bytes(avx512, bytes, indices)).bitcast()
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    /// The portable form does not promise to ignore the top two bits of an index.
    #[inline(always)]
    fn permute_bytes(avx512: Avx512, table: __m512i, indices: __m512i) -> __m512i {
        _mm512_permutexvar_epi8(indices, table)
    }
);
