//! Turning the clock into generations.

use crate::life::Budget;
use crate::ui::Millis;

/// One turn of a program's clock.
#[derive(Clone, Copy)]
pub struct Tick {
    pub now: Millis,
    pub budget: Budget,
    /// Under a script the clock waits for the work, so no generation is ever skipped.
    pub scripted: bool,
    /// Whether the frame's Turbo is on.
    pub turbo: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Speed {
    PerSecond(u64),
    /// One generation in this time.
    Every(Millis),
    /// As fast as the machine can go.
    Unlimited,
}

impl Speed {
    /// Generations, and the time that they take.
    fn ratio(self) -> (u64, Millis) {
        match self {
            Self::PerSecond(generations) => (generations, 1000),
            Self::Every(period) => (1, period),
            // A script must give the same result on every machine.
            Self::Unlimited => (1000, 1000),
        }
    }
}

/// A run in progress. It counts from its start, so rounding never builds up.
#[derive(Clone, Copy, Debug)]
pub struct Pace {
    speed: Speed,
    started: Millis,
    done: u64,
}

impl Pace {
    /// A machine that falls further behind than this runs slower instead of catching up.
    const BACKLOG: Millis = 250;

    pub fn start(speed: Speed, now: Millis) -> Self {
        Self { speed, started: now, done: 0 }
    }

    /// Goes on at another speed, if it is one.
    pub fn set_speed(&mut self, speed: Speed, now: Millis) {
        if speed != self.speed {
            *self = Self::start(speed, now);
        }
    }

    /// How many generations are owed. Report those that get done with [`paid`](Self::paid).
    pub fn due(&mut self, tick: Tick) -> u64 {
        if self.speed == Speed::Unlimited && !tick.scripted {
            // Far more than a frame's budget allows, unless the plane has settled and can be
            // skipped.
            const A_FRAMEFUL: u64 = 1 << 20;
            return A_FRAMEFUL;
        }
        let (generations, period) = self.speed.ratio();
        let reached = tick.now.saturating_sub(self.started) * generations / period;
        if !tick.scripted {
            let backlog = (Self::BACKLOG * generations / period).max(1);
            self.done = self.done.max(reached.saturating_sub(backlog));
        }
        reached.saturating_sub(self.done)
    }

    pub fn paid(&mut self, generations: u64, tick: Tick) {
        if self.speed == Speed::Unlimited && !tick.scripted {
            // The next generation is always due at once.
            (self.started, self.done) = (tick.now.saturating_sub(1), 0);
        } else {
            self.done += generations;
        }
    }

    /// When the next generation falls due.
    pub fn wake(&self) -> Millis {
        let (generations, period) = self.speed.ratio();
        self.started + ((self.done + 1) * period).div_ceil(generations)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tick(now: Millis, scripted: bool) -> Tick {
        Tick { now, budget: Budget::UNLIMITED, scripted, turbo: false }
    }

    #[test]
    fn a_script_gets_every_generation_and_a_slow_machine_does_not_pile_them_up() {
        assert_eq!(Pace::start(Speed::PerSecond(30), 500).due(tick(10_500, true)), 300);
        assert_eq!(Pace::start(Speed::PerSecond(30), 500).due(tick(10_500, false)), 7);
        assert_eq!(Pace::start(Speed::Unlimited, 500).due(tick(2_500, true)), 2000);
    }

    #[test]
    fn it_wakes_exactly_when_a_generation_is_due() {
        let mut pace = Pace::start(Speed::PerSecond(30), 0);
        for _ in 0..100 {
            let wake = pace.wake();
            assert_eq!((pace.due(tick(wake - 1, true)), pace.due(tick(wake, true))), (0, 1));
            pace.paid(1, tick(wake, true));
        }
    }
}
