//! Decides when to hash and when to step, from the work that each has done.
//!
//! Hashing loses to stepping by a few times at worst, while stepping can lose by any amount. So a
//! run hashes until it has lost its stake, then steps for up to as long again as it has run, and then
//! may try again with more. Work is counted, not timed, so a run always makes the same choices. Its
//! unit is about a nanosecond. The ratios were fitted to soups and to patterns from Golly's
//! collection, and `cargo bench --bench choice` shows how well they do.

use crate::life::tiled::layout::HALO;

/// The shortest leap that can beat stepping.
pub const SHORTEST_LEAP: u64 = 16;

/// The first leap after a spell of stepping.
const RETRY_LEAP: u64 = 64;

/// The length up to which a longer leap is cheaper by the generation even in chaos.
const THRIFTY_LEAP: u64 = 128;

/// The fewest generations in which hashing can learn enough to repay another try. A soup needs twice
/// as many.
const SHORTEST_RETRY: u64 = 1024;

/// Work too little to be worth saving.
const SLIGHT: f64 = 200_000.0;

/// The least that is staked on a first spell of hashing. A soup gets a tenth of it.
const FIRST_STAKE: f64 = 2_500_000.0;

/// The share of a whole run that hashing may lose.
const LOSS_SHARE: f64 = 0.18;

/// The handicap of hashing on a pattern in which nothing repeats.
const CHAOS: f64 = 3.5;

/// What it costs to move a square of 64×64 cells to tiles and step it a few times.
const SQUARE_ENTRY: f64 = 1500.0;

/// What a first leap costs for each different leaf.
const LEAF_ENTRY: f64 = 400.0;

/// The price of stepping a busy square for a generation, and the least that is ever assumed.
const BUSY_SQUARE: f64 = 20.0;
const QUIET_SQUARE: f64 = 0.2;

/// Counts the squares that hold live cells, as far as some number. It gives `None` if they cannot
/// be stepped at all.
pub trait Squares: Fn(u64) -> Option<u64> {}
impl<F: Fn(u64) -> Option<u64>> Squares for F {}

#[derive(Clone, Debug)]
pub struct Chooser {
    /// All the work so far.
    spent: f64,
    /// The price of stepping the rest of the run, or less if hashing is far ahead.
    ahead: f64,
    /// The price of stepping a square for a generation, and what had been spent when it was measured.
    price: f64,
    priced_at: f64,
    /// The length of the next leap, which is a power of two.
    leap: u64,
    /// How far this spell of hashing is behind stepping, and how far it may be.
    loss: f64,
    stake: f64,
    /// The losses of earlier spells.
    lost: f64,
    /// What will have been spent when this spell of stepping is over.
    stepping_until: f64,
    /// What the last leap cost, in times the price of stepping it.
    handicap: f64,
    /// What the first leap and the last cost for each generation.
    first_rate: Option<f64>,
    rate: f64,
    /// Whether the cells began as a soup. Nothing in one repeats until it has cooled, and by then it
    /// is far cheaper to step.
    is_soup: bool,
}

impl Chooser {
    /// For a rule whose circuit has this weight.
    pub fn new(weight: u64) -> Self {
        Self {
            spent: 0.0,
            ahead: 0.0,
            price: BUSY_SQUARE * (1 + weight) as f64 / 2.0,
            priced_at: 0.0,
            leap: SHORTEST_LEAP,
            loss: 0.0,
            stake: 0.0,
            lost: 0.0,
            stepping_until: 0.0,
            handicap: CHAOS,
            first_rate: None,
            rate: 0.0,
            is_soup: false,
        }
    }

    /// The work so far.
    pub const fn spent(&self) -> f64 {
        self.spent
    }

    pub fn spend(&mut self, work: u64) {
        self.spent += work as f64;
    }

    /// The generations to leap next. Each leaves a multiple of its length to go, so that a pattern
    /// which repeats is met again in the same phases, and no long leap needs a short one's results.
    pub fn next_leap(&self, left: u64, longest: u64) -> u64 {
        let length = self.leap.min(1 << longest.ilog2());
        (left - 1) % length + 1
    }

    /// Whether nothing has been run yet.
    pub fn is_new(&self) -> bool {
        self.spent == 0.0
    }

    /// Whether a run of `left` generations should start by hashing. Its tree has so many different
    /// leaves, and may be a soup.
    pub fn starts_by_hashing(
        &mut self,
        left: u64,
        (leaves, is_soup): (usize, bool),
        squares: impl Squares,
    ) -> bool {
        self.is_soup = is_soup;
        // Counting further than this could take longer than the first leap.
        let Some(squares) = squares(64 * leaves as u64) else { return true };
        let moving = squares as f64 * SQUARE_ENTRY;
        self.ahead = squares as f64 * self.price * left as f64;
        let (share, least) = if is_soup { (0.01, FIRST_STAKE / 10.0) } else { (0.05, FIRST_STAKE) };
        self.stake = (self.ahead * share).min(16.0 * moving).max(least);
        3.0 * leaves as f64 * LEAF_ENTRY <= self.tolerance().max(moving / 2.0)
    }

    /// Whether to make another leap.
    pub fn goes_on_hashing(&self, squares: impl Squares) -> bool {
        // The first spell goes on at least until it has lost half of what a move would cost.
        let dear = (2.0 * self.loss / SQUARE_ENTRY) as u64 + 1;
        self.handicap <= 1.0
            || self.loss <= self.tolerance() * if self.is_learning() { 1.5 } else { 1.0 }
            || self.lost == 0.0 && squares(dear) == Some(dear)
            || squares(u64::MAX).is_none()
    }

    /// Whether the first spell has got much quicker, and so may be about to pay. A soup does that
    /// merely by cooling.
    fn is_learning(&self) -> bool {
        let is_quicker = self.first_rate.is_some_and(|first| self.rate < 0.6 * first);
        is_quicker && self.lost == 0.0 && !self.is_soup
    }

    /// The loss at which a spell of hashing ends. One that is only a little behind may go on, since
    /// hashing gets quicker as it learns.
    fn tolerance(&self) -> f64 {
        self.allowance().max(self.spent * LOSS_SHARE * 1.25 - self.lost).max(SLIGHT / 2.0)
    }

    /// As much of the stake as the run can afford. Earlier spells taught something, so not all that
    /// they lost counts.
    fn allowance(&self) -> f64 {
        self.stake.min((self.spent + self.ahead) * LOSS_SHARE - self.lost * 2.0 / 3.0)
    }

    /// Whether to give up a leap that has cost so much already.
    pub fn is_hopeless(&self, generations: u64, cost: u64, squares: impl Squares) -> bool {
        let excess = (cost as f64 - self.tolerance().max(4.0 * SLIGHT)) / 2.0;
        excess > 0.0 && self.stepping(generations, excess, squares) < excess
    }

    /// Takes note of a leap that was given up.
    pub fn abandoned(&mut self, cost: u64) {
        (self.loss, self.handicap) = (self.loss + cost as f64, 2.0 * CHAOS);
    }

    /// Takes note of a finished leap, which has `left` generations still to come.
    pub fn leapt(&mut self, (generations, left): (u64, u64), cost: u64, squares: impl Squares) {
        let cost = cost as f64;
        let stepping = self.stepping(generations, 4.0 * cost + self.loss, squares);
        self.loss = (self.loss + cost - stepping).max(0.0);
        (self.handicap, self.rate) = (cost / stepping, cost / generations as f64);
        // A very short leap costs about as much as the shortest that is of use.
        self.first_rate.get_or_insert(cost / generations.max(SHORTEST_LEAP) as f64);
        self.ahead = stepping / generations as f64 * left.max(1) as f64;
        // The next must be affordable even if it goes twice as badly.
        let room = ((self.tolerance() - self.loss) * 1.25).max(2.0 * SLIGHT);
        let is_affordable = |&growth: &u64| growth as f64 * (2.0 * cost - stepping) <= room;
        let is_too_short = self.leap < THRIFTY_LEAP && 2.5 * cost < self.tolerance();
        let least = if cost <= stepping || is_too_short { 2 } else { 1 };
        let growth = [8, 4, 2].into_iter().find(is_affordable).unwrap_or(least);
        // A leap that was cut short says nothing about longer ones.
        let next = generations.saturating_mul(growth).checked_next_power_of_two();
        self.leap = self.leap.max(next.unwrap_or(1 << 63));
    }

    /// Whether the price of stepping should be measured, given a leap's cost, which the next may
    /// multiply. Settled cells cost nothing to step, so a guess may be far too high.
    pub fn wants_price(&self, generations: u64, cost: u64, squares: impl Squares) -> bool {
        let affordable = (self.spent + 6.0 * cost as f64) / 10.0 / SQUARE_ENTRY;
        let could_lose = cost as f64 / generations as f64 / (BUSY_SQUARE / 64.0);
        let most = affordable.min(could_lose) as u64;
        self.spent > 4.0 * self.priced_at && squares(most).is_some_and(|squares| squares < most)
    }

    /// Takes note of a move of so many squares to tiles or back, and of what a generation of them
    /// costs to step, unless there was no room to find out.
    pub fn priced(&mut self, generation: Option<f64>, squares: u64) {
        if let Some(generation) = generation {
            self.price = (generation / squares.max(1) as f64).max(QUIET_SQUARE);
        }
        self.spent += squares as f64 * SQUARE_ENTRY;
        self.priced_at = self.spent;
    }

    /// Starts a spell of stepping so many tiles.
    pub fn start_stepping(&mut self, tiles: usize) {
        self.spent += tiles as f64 * SQUARE_ENTRY / 2.0;
        (self.lost, self.loss) = (self.lost + self.loss, 0.0);
        let spell = ((self.handicap - 1.0) / 4.0).clamp(0.25, 1.0) * self.spent + SLIGHT;
        self.stepping_until = self.spent + spell;
    }

    /// The work that is left in this spell of stepping.
    pub fn stepping_left(&self) -> u64 {
        (self.stepping_until - self.spent) as u64
    }

    /// The generations by which a spell of stepping should run over, with `left` to go. A leap of any
    /// length but a power of two would leave few results that the next could use.
    pub const fn overtime(left: u64) -> u64 {
        const PASS: u64 = HALO as u64;
        left % RETRY_LEAP / PASS * PASS
    }

    /// At the end of a spell of stepping, at `price` a generation and with `left` of them to go, tells
    /// whether hashing is worth another try. If not, it starts another spell.
    pub fn retries_hashing(&mut self, price: f64, tiles: usize, left: u64) -> bool {
        self.ahead = price * left as f64;
        let entry = (128.0 * price).max(tiles as f64 * SQUARE_ENTRY).max(SLIGHT);
        // The price may fall, so only a run with very far to go risks more than it has spent. But
        // the entry is always staked, since that of a growing pattern keeps pace with what is spent.
        self.stake = (self.ahead / 200.0).clamp(self.spent / 4.0, 16.0 * self.spent).max(entry);
        (self.stepping_until, self.leap) = (self.spent * 4.0 / 3.0, RETRY_LEAP);
        left >= SHORTEST_RETRY << u32::from(self.is_soup)
            && self.allowance() >= entry
            && self.ahead >= 6.0 * entry
    }

    /// The price of stepping some generations, worked out only until it passes `enough`.
    fn stepping(&self, generations: u64, enough: f64, squares: impl Squares) -> f64 {
        let each = self.price * generations as f64;
        squares((enough / each) as u64 + 1).map_or(f64::INFINITY, |squares| squares as f64 * each)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pattern_that_has_grown_as_fast_as_the_work_is_hashed_again() {
        let mut chooser = Chooser::new(1);
        chooser.spend(3_000_000);
        assert!(chooser.retries_hashing(1000.0, 1000, 50_000));
    }

    #[test]
    fn hashing_that_gets_quicker_may_lose_more_unless_it_is_of_a_soup() {
        let goes_on = |costs: [u64; 2], is_soup| {
            let (mut chooser, squares) = (Chooser::new(1), |most: u64| Some(most.min(200)));
            chooser.starts_by_hashing(100_000, (10, false), squares);
            chooser.is_soup = is_soup;
            for cost in costs {
                chooser.spend(cost);
                chooser.leapt((16, 100_000), cost, squares);
            }
            chooser.goes_on_hashing(squares)
        };
        assert!(goes_on([4_000_000, 2_000_000], false));
        assert!(!goes_on([3_000_000, 3_000_000], false) && !goes_on([4_000_000, 2_000_000], true));
    }

    #[test]
    fn a_price_that_could_not_be_checked_is_kept() {
        let mut chooser = Chooser::new(1);
        chooser.priced(Some(500.0), 100);
        chooser.priced(None, 200);
        assert_eq!(chooser.price, 5.0);
    }
}
