//! Making generations: steps, runs, Stop at, and the frozen desktop of Full speed.

use super::LifePlane;
use crate::life::{Bitmap, Budget, OutOfMemory, World};
use crate::macrolife::gesture::Gesture;
use crate::macrolife::overview::Level;
use crate::program::{Pace, Tick};
use crate::ui::Millis;

/// The figures on the toolbar.
#[derive(Clone, Copy)]
pub struct Readings {
    pub generation: u64,
    pub population: u64,
}

/// What the desktop goes on showing while a run at Full speed has the computer.
pub struct Frozen {
    readings: Readings,
    overviews: [Bitmap; 3],
}

impl LifePlane {
    /// The generation and population, as the desktop last saw them.
    pub fn readings(&self) -> Readings {
        match &self.frozen {
            Some(frozen) => frozen.readings,
            None => Readings {
                generation: self.cells().generation(),
                population: self.cells().population(),
            },
        }
    }

    /// Which boxes of an overview hold live cells.
    pub fn overview(&self, level: Level) -> Bitmap {
        match &self.frozen {
            Some(frozen) => frozen.overviews[level as usize].clone(),
            None => level.survey(self.cells(), self.centre),
        }
    }

    /// Whether a run is in progress, at any speed.
    pub fn is_running(&self) -> bool {
        self.pace.is_some()
    }

    /// Whether a run at Full speed has the computer.
    pub fn is_frozen(&self) -> bool {
        self.frozen.is_some()
    }

    /// Whether the desktop must wait for it.
    pub fn is_busy(&self) -> bool {
        self.is_frozen() || self.is_editing()
    }

    fn is_editing(&self) -> bool {
        self.world.is_editing() || self.is_transferring()
    }

    /// Starts a run.
    pub fn run(&mut self, now: Millis) {
        self.pace = Some(Pace::start(self.choices.speed(), now));
        self.freeze_if_due();
    }

    /// Freezes the desktop if a run is at Full speed.
    pub(super) fn freeze_if_due(&mut self) {
        if self.is_running() && self.choices.full_speed {
            self.frozen = Some(Frozen {
                readings: self.readings(),
                overviews: Level::ALL.map(|level| self.overview(level)),
            });
        }
    }

    /// Stops a run, and drops any step or edit that is not finished.
    pub fn stop(&mut self) {
        (self.pace, self.frozen, self.steps) = (None, None, 0);
        self.world.cancel();
        if self.is_transferring() {
            self.gesture = Gesture::Pen;
        }
    }

    /// Stops any run, and asks for one generation.
    pub fn step(&mut self) {
        self.pace = None;
        self.steps += 1;
    }

    /// Makes generations as far as the budget allows, leaping if they are many, and says how many.
    pub fn step_on(&mut self, generations: u64, budget: Budget) -> Result<u64, OutOfMemory> {
        self.run_world(|world| world.leap(generations, budget))
    }

    fn run_world<T>(&mut self, run: impl FnOnce(&mut World) -> T) -> T {
        let before = self.cells().generation();
        let outcome = run(&mut self.world);
        self.filing.modified |= self.cells().generation() != before;
        outcome
    }

    /// Stops, goes back one generation, and says whether it could.
    pub fn step_back(&mut self) -> bool {
        self.stop();
        let stepped = self.world.step_back();
        if stepped {
            self.touch();
        }
        stepped
    }

    /// Keeps a run in step with the speed that is chosen.
    pub fn match_speed(&mut self, now: Millis) {
        if let Some(pace) = &mut self.pace {
            pace.set_speed(self.choices.speed(), now);
        }
    }

    /// Goes on with the edit, the steps or the run, and says whether that reached Stop at.
    pub fn advance(&mut self, tick: Tick) -> Result<bool, OutOfMemory> {
        if self.is_editing() {
            self.resume_transfer(tick.budget)?;
            if self.world.is_editing() {
                self.resume(tick.budget)?;
            }
            return Ok(false);
        }
        let generation = self.cells().generation();
        let last = self.stop_at.filter(|&last| last > generation).unwrap_or(u64::MAX);
        let Some(mut pace) = self.pace else {
            self.steps = self.steps.min(u64::MAX - generation);
            // Even a step of no generations would give up a leap that a script is making.
            if self.steps > 0 {
                self.steps -= self.step_on(self.steps, tick.budget)?;
            }
            return Ok(false);
        };
        let (due, left) = (pace.due(tick), last - generation);
        let gained = if self.is_frozen() && last < u64::MAX {
            // Nothing on the way is shown. Only a script's clock holds the run back.
            self.step_on(if tick.scripted { due.min(left) } else { left }, tick.budget)?
        } else {
            self.run_world(|world| world.advance(due.min(left), tick.budget))?
        };
        pace.paid(gained, tick);
        (self.pace, self.steps) = (Some(pace), 0);
        let arrived = generation + gained == last;
        if arrived {
            self.stop();
        }
        Ok(arrived)
    }

    /// When [`Self::advance`] next has work.
    pub fn wake(&self, now: Millis) -> Option<Millis> {
        if self.is_editing() || self.steps > 0 {
            Some(now)
        } else {
            self.pace.as_ref().map(Pace::wake)
        }
    }
}
