//! A rule as Boolean logic, which works out one generation of 64 cells in each word of a vector.
//!
//! Counts are bit-sliced: one word holds the ones of 64 counts, another their twos, and so on. The
//! three cells of each column are added first, and that sum, shifted, serves the cells on each
//! side.

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::{__m512i, _mm512_ternarylogic_epi64};
use std::array::from_fn;

use fearless_simd::{prelude::*, u64x8};

use super::{Neighbours, Rule};

/// Rows that are worked out at once.
pub const LANES: usize = 8;

/// The logic for one rule. Those that the programs name get the few gates that they need.
#[derive(Clone, Debug)]
pub enum Circuit {
    Conway,
    HighLife,
    ThreeFour,
    Fredkin,
    /// Any rule that counts all eight neighbours.
    Moore(Polynomial),
    /// Any rule at all, with a word of ones for each neighbour that counts.
    Masked(Polynomial, [u64; 8]),
}

impl Circuit {
    pub fn new(rule: Rule) -> Self {
        match rule {
            Rule::CONWAY => Self::Conway,
            Rule::HIGHLIFE => Self::HighLife,
            Rule::THREE_FOUR => Self::ThreeFour,
            Rule::FREDKIN => Self::Fredkin,
            _ if rule.neighbours() == Neighbours::MOORE => Self::Moore(Polynomial::new(rule)),
            _ => {
                let mask = from_fn(|bit| word_of(rule.neighbours().bits() >> bit & 1 != 0));
                Self::Masked(Polynomial::new(rule), mask)
            }
        }
    }

    /// Replaces each row by the next generation of the row below it, so the picture moves up by
    /// one. The last two rows are only read, and those before them must be a multiple of [`LANES`].
    #[inline(always)]
    pub fn step<S: Simd>(&self, simd: S, rows: &mut [u64]) {
        // A macro, because a closure would not be compiled for the caller's instruction set.
        macro_rules! each_row {
            (|$column:ident| $next:expr) => {{
                let mut rest = rows;
                while let Some(rows) = rest.first_chunk_mut::<{ LANES + 2 }>() {
                    let $column = Column {
                        above: u64x8::from_slice(simd, &rows[..LANES]),
                        cell: u64x8::from_slice(simd, &rows[1..=LANES]),
                        below: u64x8::from_slice(simd, &rows[2..]),
                    };
                    $next.store_slice(&mut rows[..LANES]);
                    rest = &mut rest[LANES..];
                }
            }};
        }
        match self {
            Self::Conway => each_row!(|column| {
                let count = column.count();
                count.twos() & !count.four & (count.ones | column.cell)
            }),
            Self::HighLife => each_row!(|column| {
                let count = column.count();
                count.twos() & (count.four ^ (count.ones | column.cell))
            }),
            Self::ThreeFour => each_row!(|column| {
                let count = column.count();
                (count.ones ^ count.fours()) & (count.twos() ^ count.fours())
            }),
            Self::Fredkin => each_row!(|column| {
                column.above ^ column.below ^ (column.cell << 1) ^ (column.cell >> 1)
            }),
            Self::Moore(rule) => each_row!(|column| rule.next(column.cell, column.count())),
            Self::Masked(rule, mask) => {
                each_row!(|column| rule.next(column.cell, column.count_only(mask)));
            }
        }
    }
}

const fn word_of(bit: bool) -> u64 {
    if bit { u64::MAX } else { 0 }
}

/// Cells, with those above and below them.
#[derive(Clone, Copy)]
struct Column<S: Simd> {
    above: u64x8<S>,
    cell: u64x8<S>,
    below: u64x8<S>,
}

impl<S: Simd> Column<S> {
    #[inline(always)]
    fn count(self) -> Count<S> {
        let whole = Sum::of_three(self.above, self.below, self.cell);
        Count::new(whole, Sum::of_two(self.above, self.below), whole)
    }

    #[inline(always)]
    fn count_only(self, &[nw, n, ne, w, e, sw, s, se]: &[u64; 8]) -> Count<S> {
        let Self { above, cell, below } = self;
        Count::new(
            Sum::of_three(above & nw, cell & w, below & sw),
            Sum::of_two(above & n, below & s),
            Sum::of_three(above & ne, cell & e, below & se),
        )
    }
}

/// Numbers from 0 to 3.
#[derive(Clone, Copy)]
struct Sum<S: Simd> {
    low: u64x8<S>,
    high: u64x8<S>,
}

impl<S: Simd> Sum<S> {
    #[inline(always)]
    fn of_two(a: u64x8<S>, b: u64x8<S>) -> Self {
        Self { low: a ^ b, high: a & b }
    }

    #[inline(always)]
    fn of_three(a: u64x8<S>, b: u64x8<S>, c: u64x8<S>) -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx512) = a.simd.level().as_avx512() {
            let (low, high) = add_in_two_instructions(avx512, a.into(), b.into(), c.into());
            return Self { low: low.simd_into(a.simd), high: high.simd_into(a.simd) };
        }
        let pair = Self::of_two(a, b);
        Self { low: pair.low ^ c, high: pair.high | (pair.low & c) }
    }
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    /// The compiler, left to itself, takes four.
    #[inline(always)]
    fn add_in_two_instructions(
        avx512: Avx512,
        a: __m512i,
        b: __m512i,
        c: __m512i,
    ) -> (__m512i, __m512i) {
        const ODD: i32 = 0b1001_0110;
        const MAJORITY: i32 = 0b1110_1000;
        (_mm512_ternarylogic_epi64::<ODD>(a, b, c), _mm512_ternarylogic_epi64::<MAJORITY>(a, b, c))
    }
);

/// Numbers from 0 to 8, as `ones + 2 * (two + carry) + 4 * four`. The last addition is left undone,
/// since the commonest rules do not need it.
#[derive(Clone, Copy)]
struct Count<S: Simd> {
    ones: u64x8<S>,
    carry: u64x8<S>,
    two: u64x8<S>,
    four: u64x8<S>,
}

impl<S: Simd> Count<S> {
    /// Adds what each column gives to the cell east of it, to its own cell and to the cell west of
    /// it.
    #[inline(always)]
    fn new(eastwards: Sum<S>, own: Sum<S>, westwards: Sum<S>) -> Self {
        let low = Sum::of_three(eastwards.low << 1, own.low, westwards.low >> 1);
        let high = Sum::of_three(eastwards.high << 1, own.high, westwards.high >> 1);
        Self { ones: low.low, carry: low.high, two: high.low, four: high.high }
    }

    #[inline(always)]
    fn twos(self) -> u64x8<S> {
        self.two ^ self.carry
    }

    #[inline(always)]
    fn fours(self) -> u64x8<S> {
        self.four ^ (self.two & self.carry)
    }

    #[inline(always)]
    fn eights(self) -> u64x8<S> {
        self.four & (self.two & self.carry)
    }
}

/// A rule as an exclusive-or of products of the cell and the bits of its count, which takes two
/// gates a term where a table look-up would take three. Bit 0 of a term's index stands for the cell
/// and the rest for the count; its word is all ones if the term is present.
#[derive(Clone, Debug)]
pub struct Polynomial([u64; 18]);

impl Polynomial {
    fn new(rule: Rule) -> Self {
        Self(from_fn(|term| {
            let inputs = (0..=term).filter(|input| input & !term == 0);
            word_of(
                inputs.fold(false, |sum, input| sum ^ rule.next(input & 1 != 0, input as u32 / 2)),
            )
        }))
    }

    #[inline(always)]
    fn next<S: Simd>(&self, cell: u64x8<S>, count: Count<S>) -> u64x8<S> {
        // Term 0 is birth with no neighbours, which no rule has.
        let none = cell & self.0[1];
        let to_one = none ^ (count.ones & self.pair(cell, 1));
        let to_three = to_one ^ (count.twos() & self.quartet(cell, count, 2));
        let from_four =
            self.quartet(cell, count, 4) ^ (count.twos() & self.quartet(cell, count, 6));
        to_three ^ (count.fours() & from_four) ^ (count.eights() & self.pair(cell, 8))
    }

    /// The terms for one count, without and with the cell.
    #[inline(always)]
    fn pair<S: Simd>(&self, cell: u64x8<S>, count: usize) -> u64x8<S> {
        (cell & self.0[2 * count + 1]) ^ self.0[2 * count]
    }

    /// The terms for an even count and the one after it.
    #[inline(always)]
    fn quartet<S: Simd>(&self, cell: u64x8<S>, count: Count<S>, even: usize) -> u64x8<S> {
        self.pair(cell, even) ^ (count.ones & self.pair(cell, even + 1))
    }
}
