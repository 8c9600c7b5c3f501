//! What the populations of successive generations suggest, and what a rule makes certain.

use crate::life::{Neighbours, Rule};

/// The period with which the most of the latest populations repeat, at least three times over, and
/// how many do.
pub fn repeating_tail(populations: &[u64]) -> Option<(u64, u64)> {
    const SHORTEST: usize = 12;
    let (count, back) = (populations.len(), |by: usize| populations[populations.len() - 1 - by]);
    // The Z algorithm: how many of the latest are the same as those a period before them.
    let (mut matches, mut best) = (vec![0; count / 3 + 1], (0, 0));
    for period in 1..matches.len() {
        let (earlier, reach) = best;
        let mut length = if period < reach { matches[period - earlier] } else { 0 };
        length = length.min(reach.saturating_sub(period));
        while period + length < count && back(length) == back(period + length) {
            length += 1;
        }
        matches[period] = length;
        if period + length > reach {
            best = (period, period + length);
        }
    }
    let tails =
        matches.iter().enumerate().skip(1).map(|(period, length)| (period, period + length));
    let tails = tails.filter(|&(period, tail)| tail >= SHORTEST.max(3 * period));
    tails.rev().max_by_key(|&(_, tail)| tail).map(|(period, tail)| (period as u64, tail as u64))
}

/// The first generation from which the populations repeat with this period.
pub fn repeats_from(populations: &[u64], period: u64) -> u64 {
    let mut pairs = populations.iter().zip(&populations[period as usize..]);
    pairs.rposition(|(one, later)| one != later).map_or(0, |last| last as u64 + 1)
}

/// The period with which the whole second half of the populations rises exactly along a line or a
/// parabola.
pub fn rising_period(populations: &[u64]) -> Option<u64> {
    let half = &populations[populations.len() / 2..];
    let fits = |&period: &usize| {
        (3 * period..half.len()).all(|last| {
            let [a, b, c, d] = [3, 2, 1, 0].map(|laps| half[last - laps * period] as i64);
            b > a && c - b >= b - a && d - a == 3 * (c - b)
        })
    };
    (1..=half.len() / 5).find(fits).map(|period| period as u64)
}

/// The period of a replicator, whose copies multiply after 1, 3, 7, 15 and 31 periods, and all but
/// the outermost cancel one period later.
pub fn replicating_period(populations: &[u64]) -> Option<u64> {
    let fits = |&period: &usize| {
        let (first, copies) = (populations[0], populations[period] / populations[0]);
        copies > 1
            && (1..=5).all(|doublings| {
                let laps = 1 << doublings;
                Some(populations[(laps - 1) * period])
                    == copies.checked_pow(doublings).and_then(|all| all.checked_mul(first))
                    && populations[laps * period] == populations[period]
            })
    };
    (1..=(populations.len() - 1) / 32).find(fits).map(|period| period as u64)
}

/// Whether every pattern spreads for ever. It does if one live neighbour is enough for a birth at
/// two corners of the neighbourhood, since the outermost cell then always has a child further out.
pub fn always_spreads(rule: Rule) -> bool {
    let all = rule.neighbours();
    let has = |x, y| all.offsets().any(|offset| offset == (x, y));
    let is_corner = |one: &Neighbours| {
        one.offsets().all(|(x, y)| x * y != 0 || !(has(x + y, y + x) && has(x - y, y - x)))
    };
    all.iter().filter(|&one| rule.next(false, one)).filter(is_corner).count() >= 2
}
