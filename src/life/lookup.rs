//! Any rule at all, by looking cells up in its table, a byte of a vector at a time.
//!
//! The table has a byte for each arrangement of the three cells above and the three below, and in
//! that byte a bit for each arrangement of the middle three. Rows stay packed: each of eight passes
//! shifts them so that every byte has one cell's surroundings in its low bits.

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::{__m512i, _mm512_permutexvar_epi8};
use std::array::from_fn;
use std::hint::black_box;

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
        const BITS: [[u8; 64]; 4] = {
            let (mut bits, mut index) = ([[0; _]; _], 0);
            while index < 256 {
                bits[index / 64][index % 64] = 1 << ((index % 64) >> (index / 64) & 7);
                index += 1;
            }
            bits
        };
        let mut bits = [S::u8s::splat(simd, 0); 4];
        for (vector, bytes) in bits.iter_mut().zip(&BITS) {
            *vector = S::u8s::from_slice(simd, &bytes[..S::u8s::LEN]);
        }
        let mut parts = bits;
        for (part, bytes) in parts.iter_mut().zip(self.0.as_chunks::<16>().0) {
            *part = S::u8s::from_slice(simd, &[*bytes; 4].as_flattened()[..S::u8s::LEN]);
        }
        #[cfg(target_arch = "x86_64")]
        if simd.level().as_avx512().is_some() {
            parts[0] = S::u8s::from_slice(simd, &self.0);
        }
        let mut values = [bits[0]; 8];
        for (bit, value) in values.iter_mut().enumerate() {
            // AVX-512 can add to chosen bytes in one step. A constant would be or-ed, in two.
            *value = S::u8s::splat(simd, black_box(1) << bit);
        }
        Loaded { parts, bits, values }
    }
}

/// A table that is ready for use.
pub struct Loaded<S: Simd> {
    /// Each quarter of the table, repeated to fill a vector. With AVX-512 the first holds it all.
    parts: [S::u8s; 4],
    /// For three cells that start at each of the first bits of an index, the bit of their outcome.
    bits: [S::u8s; 4],
    /// Each bit of a byte.
    values: [S::u8s; 8],
}

impl<S: Simd> Loaded<S> {
    /// The next generation of the middle rows.
    #[inline(always)]
    pub fn next(&self, above: S::u64s, cell: S::u64s, below: S::u64s) -> S::u64s {
        let simd = cell.token();
        let mut next = S::u8s::splat(simd, 0);
        // With the rows three places apart one shift serves both. It must lose no cell off an end.
        let (early, late) = ((above, below << 3), (above >> 3, below));
        for bit in 0..8 {
            let ((upper, lower), first) = if bit < 4 { (early, bit - 1) } else { (late, bit - 4) };
            let three = 0x8383_8383_8383_8383_u64.rotate_left((first + 1) as u32);
            let outer = down::<S>(lower ^ (upper ^ lower) & three, first);
            let outcome = self.outcomes(outer.bitcast()) & self.middle(cell, bit);
            next = outcome.simd_eq(0).select(next, next + self.values[bit as usize]);
        }
        next.bitcast()
    }

    /// For one cell of each byte, the bit that stands for it and the cells on each side.
    #[inline(always)]
    fn middle(&self, cell: S::u64s, bit: i32) -> S::u8s {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx512) = cell.token().level().as_avx512() {
            let six = down::<S>(cell, bit / 4 * 4 - 1).bitcast();
            return permute::<S>(avx512, self.bits[bit as usize % 4], six);
        }
        self.bits[0].swizzle_dyn_within_blocks(down::<S>(cell, bit - 1).bitcast::<S::u8s>() & 7)
    }

    /// The table's bytes. Only the low six bits of `outer` matter.
    #[inline(always)]
    fn outcomes(&self, outer: S::u8s) -> S::u8s {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx512) = outer.token().level().as_avx512() {
            return permute::<S>(avx512, self.parts[0], outer);
        }
        let (index, [a, b, c, d]) = (outer & 15, self.parts);
        let (is_even, is_early) = ((outer & 16).simd_eq(0), (outer & 32).simd_eq(0));
        let early =
            is_even.select(a.swizzle_dyn_within_blocks(index), b.swizzle_dyn_within_blocks(index));
        let late =
            is_even.select(c.swizzle_dyn_within_blocks(index), d.swizzle_dyn_within_blocks(index));
        is_early.select(early, late)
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
