//! The real clock.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use crate::life::Budget;

/// The time since this was first asked.
pub fn now() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed()
}

/// A budget that is spent after that much real time.
pub fn budget(time: Duration) -> Budget {
    Budget::until(now, now() + time)
}
