//! A rule as Boolean logic, which works out one generation of 64 cells in each word of a vector.
//!
//! Counts are bit-sliced: one word holds the ones of 64 counts, another their twos, and so on. The
//! three cells of each column are added first, and that sum, shifted, serves the cells on each
//! side.

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::{__m512i, _mm512_ternarylogic_epi64};
use std::array::from_fn;

use fearless_simd::prelude::*;
#[cfg(target_arch = "x86_64")]
use fearless_simd::{u64x8, x86::Avx512};

use super::lookup::Lookup;
use super::{Counts, Neighbours, Rule};

/// Rows in the widest vector.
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
    /// Any rule that counts, with a word of ones for each neighbour that it counts.
    Masked(Polynomial, [u64; 8]),
    /// Any rule at all.
    Lookup(Lookup),
}

impl Circuit {
    pub fn new(rule: Rule) -> Self {
        let Some(counts) = rule.counts() else { return Self::Lookup(Lookup::new(rule)) };
        match rule {
            Rule::CONWAY => Self::Conway,
            Rule::HIGHLIFE => Self::HighLife,
            Rule::THREE_FOUR => Self::ThreeFour,
            Rule::FREDKIN => Self::Fredkin,
            _ if rule.neighbours() == Neighbours::MOORE => Self::Moore(Polynomial::new(counts)),
            _ => {
                let mask = from_fn(|bit| word_of(rule.neighbours().bits() >> bit & 1 != 0));
                Self::Masked(Polynomial::new(counts), mask)
            }
        }
    }

    /// About how long it takes, where Conway's takes 1.
    pub const fn weight(&self) -> u64 {
        match self {
            Self::Conway | Self::HighLife | Self::ThreeFour | Self::Fredkin => 1,
            Self::Moore(_) | Self::Masked(..) => 2,
            Self::Lookup(_) => 4,
        }
    }

    /// Does a task with its gates. Each circuit gets a copy of the task's code to itself, so that no
    /// inner loop has to choose.
    #[inline(always)]
    pub fn apply<S: Simd, T: Task>(&self, simd: S, task: T) -> T::Output {
        macro_rules! with_gates {
            (|$column:ident| $next:expr) => {
                task.run(
                    simd,
                    #[inline(always)]
                    move |$column: Column<S>| $next,
                )
            };
        }
        match self {
            Self::Conway => with_gates!(|column| column.conway()),
            Self::HighLife => with_gates!(|column| {
                let count = column.count();
                count.twos() & (count.four ^ (count.ones | column.cell))
            }),
            Self::ThreeFour => with_gates!(|column| {
                let count = column.count();
                (count.ones ^ count.fours()) & (count.twos() ^ count.fours())
            }),
            Self::Fredkin => with_gates!(|column| {
                column.above ^ column.below ^ (column.cell << 1) ^ (column.cell >> 1)
            }),
            &Self::Moore(rule) => with_gates!(|column| rule.next(column.cell, column.count())),
            &Self::Masked(rule, ref mask) => {
                with_gates!(|column| rule.next(column.cell, column.count_only(mask)))
            }
            Self::Lookup(rule) => {
                let rule = rule.load(simd);
                with_gates!(|column| rule.next(column.above, column.cell, column.below))
            }
        }
    }

    /// For several pictures at once, replaces each row by the next generation of the row below it,
    /// so that they move up by one. The last two rows are only read.
    #[inline(always)]
    pub fn step_side_by_side<S: Simd>(&self, simd: S, rows: &mut [[u64; LANES]]) {
        #[cfg(target_arch = "x86_64")]
        if let (Self::Conway, Some(avx512)) = (self, simd.level().as_avx512()) {
            return conway_side_by_side(avx512, rows);
        }
        self.apply(simd, SideBySide(rows));
    }
}

/// A circuit's logic, which gives the next generation of the middle of a column.
pub trait Gates<S: Simd> {
    fn next(&self, column: Column<S>) -> S::u64s;
}

impl<S: Simd, F: Fn(Column<S>) -> S::u64s> Gates<S> for F {
    #[inline(always)]
    fn next(&self, column: Column<S>) -> S::u64s {
        self(column)
    }
}

/// Work that is done with a circuit's gates.
pub trait Task {
    type Output;

    fn run<S: Simd>(self, simd: S, gates: impl Gates<S>) -> Self::Output;
}

struct SideBySide<'a>(&'a mut [[u64; LANES]]);

impl Task for SideBySide<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S, gates: impl Gates<S>) {
        let (mut rest, length) = (self.0, S::u64s::LEN);
        while let [above, cell, below, ..] = rest {
            for at in (0..LANES / length).map(|vector| vector * length) {
                let above = &mut above[at..][..length];
                let column = Column {
                    above: S::u64s::from_slice(simd, above),
                    cell: S::u64s::from_slice(simd, &cell[at..][..length]),
                    below: S::u64s::from_slice(simd, &below[at..][..length]),
                };
                gates.next(column).store_slice(above);
            }
            rest = &mut rest[1..];
        }
    }
}

const fn word_of(bit: bool) -> u64 {
    if bit { u64::MAX } else { 0 }
}

/// Cells, with those above and below them.
#[derive(Clone, Copy)]
pub struct Column<S: Simd> {
    pub above: S::u64s,
    pub cell: S::u64s,
    pub below: S::u64s,
}

impl<S: Simd> Column<S> {
    /// Two or three neighbours, and either an odd number of them or a live cell.
    #[inline(always)]
    fn conway(self) -> S::u64s {
        let (count, cell) = (self.count(), self.cell);
        let whole = Sum::<S>::of_three(self.above, self.below, cell);
        #[cfg(target_arch = "x86_64")]
        if let Some(avx512) = cell.token().level().as_avx512() {
            let Count { ones, carry, two, four } = Count::new(whole, whole, whole);
            let (low, high) = (
                (wide::<S>(avx512, ones), wide::<S>(avx512, carry)),
                (wide::<S>(avx512, two), wide::<S>(avx512, four)),
            );
            return narrow::<S>(
                cell.token(),
                avx512,
                conway_of_nine(avx512, wide::<S>(avx512, cell), low, high),
            );
        }
        let odd_or_alive = count.ones | cell;
        // Where gates have two inputs, one is saved by twos that are right only where they matter.
        let (west, east) = (whole.low << 1, whole.low >> 1);
        let carry = (west ^ ((self.above ^ self.below) & cell)) & !(west ^ east);
        let twos = carry ^ whole.high ^ ((whole.high << 1) ^ (whole.high >> 1));
        twos & !count.four & odd_or_alive
    }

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
    low: S::u64s,
    high: S::u64s,
}

impl<S: Simd> Sum<S> {
    #[inline(always)]
    fn of_two(a: S::u64s, b: S::u64s) -> Self {
        Self { low: a ^ b, high: a & b }
    }

    #[inline(always)]
    fn of_three(a: S::u64s, b: S::u64s, c: S::u64s) -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx512) = a.token().level().as_avx512() {
            let (x, y, z) = (wide::<S>(avx512, a), wide::<S>(avx512, b), wide::<S>(avx512, c));
            let (low, high) = add_in_two_instructions(avx512, x, y, z);
            let (low, high) = (narrow(a.token(), avx512, low), narrow(a.token(), avx512, high));
            return Self { low, high };
        }
        let pair = Self::of_two(a, b);
        Self { low: pair.low ^ c, high: pair.high | (pair.low & c) }
    }
}

/// A vector of the widest kind, as the intrinsics take it.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub fn wide<S: Simd>(avx512: Avx512, words: S::u64s) -> __m512i {
    u64x8::from_slice(avx512, words.as_slice()).into()
}

/// The reverse of [`wide`].
#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub fn narrow<S: Simd>(simd: S, avx512: Avx512, words: __m512i) -> S::u64s {
    S::u64s::from_slice(simd, u64x8::simd_from(avx512, words).as_slice())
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

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    /// Conway's rule from the sum of all nine cells, as ones and twos and as twos and fours. The
    /// three gates were found by search.
    #[inline(always)]
    fn conway_of_nine(
        avx512: Avx512,
        cell: __m512i,
        low: (__m512i, __m512i),
        high: (__m512i, __m512i),
    ) -> __m512i {
        let first = _mm512_ternarylogic_epi64::<0x16>(low.0, low.1, high.1);
        let second = _mm512_ternarylogic_epi64::<0xd6>(high.0, high.1, first);
        _mm512_ternarylogic_epi64::<0x54>(low.0, cell, second)
    }
);

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    /// Where no row changes lane, the sum across each can serve three times, which takes 11
    /// instructions in place of 13.
    #[inline(always)]
    fn conway_side_by_side(avx512: Avx512, rows: &mut [[u64; LANES]]) {
        let load = |row: &[u64; LANES]| {
            let cell = u64x8::load_array_ref(avx512, row);
            let (west, east) = ((cell << 1_u32).into(), (cell >> 1_u32).into());
            (cell.into(), add_in_two_instructions(avx512, west, cell.into(), east))
        };
        let ((_, mut above), (mut cell, mut level)) = (load(&rows[0]), load(&rows[1]));
        for y in 2..rows.len() {
            let (next_cell, below) = load(&rows[y]);
            let low = add_in_two_instructions(avx512, above.0, level.0, below.0);
            let high = add_in_two_instructions(avx512, above.1, level.1, below.1);
            let next = conway_of_nine(avx512, cell, low, high);
            u64x8::simd_from(avx512, next).store_array(&mut rows[y - 2]);
            (above, level, cell) = (level, below, next_cell);
        }
    }
);

/// Numbers from 0 to 8, as `ones + 2 * (two + carry) + 4 * four`. The last addition is left undone,
/// since the commonest rules do not need it.
#[derive(Clone, Copy)]
struct Count<S: Simd> {
    ones: S::u64s,
    carry: S::u64s,
    two: S::u64s,
    four: S::u64s,
}

impl<S: Simd> Count<S> {
    /// Adds what each column gives to the cell east of it, to its own cell and to the cell west of
    /// it.
    #[inline(always)]
    fn new(eastwards: Sum<S>, own: Sum<S>, westwards: Sum<S>) -> Self {
        let low = Sum::<S>::of_three(eastwards.low << 1, westwards.low >> 1, own.low);
        let high = Sum::<S>::of_three(eastwards.high << 1, westwards.high >> 1, own.high);
        Self { ones: low.low, carry: low.high, two: high.low, four: high.high }
    }

    #[inline(always)]
    fn twos(self) -> S::u64s {
        self.two ^ self.carry
    }

    #[inline(always)]
    fn fours(self) -> S::u64s {
        self.four ^ (self.two & self.carry)
    }

    #[inline(always)]
    fn eights(self) -> S::u64s {
        self.four & (self.two & self.carry)
    }
}

/// A rule as an exclusive-or of products of the bits of a count, which takes two gates a term where
/// a table look-up would take three. Each term has a factor that depends on the cell alone: bit 0
/// is its value for a dead cell, and bit 1 for a live one.
#[derive(Clone, Copy, Debug)]
pub struct Polynomial([u8; 9]);

impl Polynomial {
    fn new(rule: Counts) -> Self {
        Self(from_fn(|term| {
            let counts = (0..=term as u32).filter(|count| count & !term as u32 == 0);
            counts.fold(0, |sum, count| {
                sum ^ u8::from(rule.next(false, count)) ^ u8::from(rule.next(true, count)) << 1
            })
        }))
    }

    #[inline(always)]
    fn next<S: Simd>(self, cell: S::u64s, count: Count<S>) -> S::u64s {
        // There are only four factors, and to fetch one takes no gate.
        let zero = S::u64s::splat(cell.token(), 0);
        let factors = [zero, !cell, cell, !zero];
        let to_three =
            self.pair(&factors, count, 0) ^ (count.twos() & self.pair(&factors, count, 2));
        let from_four =
            self.pair(&factors, count, 4) ^ (count.twos() & self.pair(&factors, count, 6));
        to_three ^ (count.fours() & from_four) ^ (count.eights() & factors[self.factor(8)])
    }

    /// The terms for an even count and the one after it.
    #[inline(always)]
    fn pair<S: Simd>(self, factors: &[S::u64s; 4], count: Count<S>, even: usize) -> S::u64s {
        factors[self.factor(even)] ^ (count.ones & factors[self.factor(even + 1)])
    }

    #[inline(always)]
    fn factor(self, term: usize) -> usize {
        usize::from(self.0[term] % 4)
    }
}
