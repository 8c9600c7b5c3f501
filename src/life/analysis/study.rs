//! Runs a pattern until it is known what becomes of it.
//!
//! Only the population is watched at every generation. Now and then, if that has begun to repeat,
//! the cells are split into objects, and those are held to what the plane then really does.

use std::cell::{Ref, RefCell};
use std::rc::Rc;

use super::job::{Job, Meter};
use super::object::{Cycle, Motion, Object, Search, make_up, objects, ships_escape};
use super::parts::{Table, parts};
use super::run::{Mark, Run, Subject};
use super::trend;
use crate::life::{Area, Cell, OutOfMemory};

/// Growth is believed after this many generations, and eight for each cell of the pattern's length,
/// by when a glider has crossed it twice.
const SHORTEST_GROWTH: u64 = 2048;
/// The longest period of all the objects together that is checked.
const LONGEST_CHECK: u64 = 1 << 20;

/// What becomes of a pattern.
#[derive(Clone, Debug)]
pub enum Fate {
    /// It comes back to its first shape.
    Repeats {
        /// How soon, and where.
        motion: Motion,
        /// Its phases, unless they are too many or depend on an edge.
        whole: Option<Rc<Cycle>>,
        /// What it is made of, on the same terms.
        objects: Option<Vec<Object>>,
    },
    /// No cell is left at this generation.
    Dies(u64),
    /// It comes to be only separate still lifes, oscillators and escaping ships.
    Settles {
        /// The first generation at which it is.
        at: u64,
        /// The period of all that stays behind, or of the ships if nothing does.
        period: u64,
        /// What is left, unless some of it depends on an edge.
        objects: Option<Vec<Object>>,
    },
    /// It has no bound.
    Grows {
        /// The period of a gun, a clean puffer or a replicator.
        period: Option<u64>,
    },
}

#[derive(Default)]
struct Findings {
    populations: Vec<u64>,
    /// A period with which the populations go on for ever.
    period: Option<u64>,
    fate: Option<Fate>,
}

/// The study of one pattern, which goes on a slice at a time.
pub struct Study {
    job: Option<Job<Result<(), OutOfMemory>>>,
    findings: Rc<RefCell<Findings>>,
    effort: u64,
}

impl Study {
    /// One that gives up after `effort`, of which a second is ten million or more.
    pub fn new(subject: Subject, effort: u64) -> Self {
        let findings = Rc::<RefCell<Findings>>::default();
        let shared = findings.clone();
        let job = Job::new(|meter| async move {
            let (run, table) = (Run::new(&subject, &meter)?, Table::new(subject.rule));
            Student { subject, run, table, meter, findings: shared, failures: 0 }.study().await
        });
        Self { job: Some(job), findings, effort }
    }

    /// Does a fraction of a millisecond's work, or one generation of a large pattern.
    pub fn resume(&mut self) {
        self.job.take_if(|job| job.resume().is_some() || job.spent() > self.effort);
    }

    /// Whether it has found all that it will.
    pub const fn is_over(&self) -> bool {
        self.job.is_none()
    }

    /// How many generations it has counted, the first among them.
    pub fn generations(&self) -> u64 {
        self.findings.borrow().populations.len() as u64
    }

    /// What becomes of the pattern, if that is known.
    pub fn fate(&self) -> Option<Ref<'_, Fate>> {
        Ref::filter_map(self.findings.borrow(), |findings| findings.fate.as_ref()).ok()
    }

    /// The population of a generation that it has counted, or that must repeat one.
    pub fn population_at(&self, generation: u64) -> Option<u64> {
        let Findings { populations, period, .. } = &*self.findings.borrow();
        let beyond = generation.saturating_sub((populations.len() as u64).checked_sub(1)?);
        let back = if beyond == 0 { 0 } else { beyond.checked_next_multiple_of((*period)?)? };
        Some(populations[(generation - back) as usize])
    }
}

struct Student {
    subject: Subject,
    run: Run,
    table: Table,
    meter: Meter,
    findings: Rc<RefCell<Findings>>,
    /// How often the cells have turned out not to be objects.
    failures: u32,
}

/// Objects that the cells seemed to be, which they must still be at a later generation.
struct Proposal {
    objects: Vec<Object>,
    period: u64,
    due: u64,
}

fn lcm(a: u64, b: u64) -> u64 {
    let (mut divisor, mut rest) = (a, b);
    while rest != 0 {
        (divisor, rest) = (rest, divisor % rest);
    }
    (a / divisor).saturating_mul(b)
}

fn common_period<'a>(objects: impl Iterator<Item = &'a Object>) -> Option<u64> {
    objects.map(|object| object.cycle.motion.period).reduce(lcm)
}

impl Student {
    async fn study(mut self) -> Result<(), OutOfMemory> {
        let first = self.run.mark().await;
        self.findings.borrow_mut().populations.push(first.cells.len() as u64);
        let Some(home) = self.run.plane.bounds() else {
            return self.conclude(Fate::Dies(0), Some(1));
        };
        if self.subject.is_endless() && trend::always_spreads(self.subject.rule) {
            return self.conclude(Fate::Grows { period: None }, None);
        }
        let (mut proposal, mut mark, mut next_look, mut span) = (None::<Proposal>, None, 16, 0);
        loop {
            let (population, now) = (self.step().await?, self.run.generation());
            if population == 0 {
                return self.conclude(Fate::Dies(now), Some(1));
            }
            if let Some(motion) = self.run.return_to(&first, population).await {
                return self.repeats(&first, motion).await;
            }
            if let Some(mark) = &mark
                && let Some(motion) = self.run.return_to(mark, population).await
            {
                return self.settles_whole(motion.period).await;
            }
            if let Some(proposal) = proposal.take_if(|proposal| proposal.due == now)
                && make_up(&proposal.objects, (&self.run.cells().await, now))
            {
                return self.settles(proposal).await;
            }
            if now < next_look || proposal.is_some() {
                continue;
            }
            next_look = now + now / 8 + 16;
            self.meter.spend(now as usize / 8).await;
            let tail = trend::repeating_tail(&self.findings.borrow().populations);
            if let Some((period, tail)) = tail {
                let here = self.run.mark().await;
                proposal = self.propose(&here, period, tail).await;
                // An edge or a seam may be part of the cycle, so the whole is watched as well.
                mark = Some(here).filter(|_| proposal.is_none() && !self.subject.is_endless());
            }
            let bounds = self.run.plane.bounds().unwrap_or(home);
            let is_wider = std::mem::replace(&mut span, bounds.width + bounds.height) < span;
            if is_wider && let Some(fate) = self.growth(home).await? {
                return self.conclude(fate, None);
            }
        }
    }

    /// Goes on a generation, and gives its population.
    async fn step(&mut self) -> Result<u64, OutOfMemory> {
        self.run.go_to(self.run.generation() + 1).await?;
        let population = self.run.plane.population();
        self.findings.borrow_mut().populations.push(population);
        Ok(population)
    }

    fn conclude(&self, fate: Fate, period: Option<u64>) -> Result<(), OutOfMemory> {
        let mut findings = self.findings.borrow_mut();
        (findings.fate, findings.period) = (Some(fate), period);
        Ok(())
    }

    async fn split(&self, mark: &Mark, window: u64, longest_period: u64) -> Option<Vec<Object>> {
        let cells = (&mark.cells[..], mark.generation);
        let search = Search { window, longest_period, needs_all: true };
        Some(objects(cells, &self.table, search, &self.meter).await).filter(|it| make_up(it, cells))
    }

    /// Each finding is given as it is made, in case the effort runs out before the next.
    async fn repeats(&self, first: &Mark, motion: Motion) -> Result<(), OutOfMemory> {
        let period = motion.period;
        let found =
            |whole, objects| self.conclude(Fate::Repeats { motion, whole, objects }, Some(period));
        found(None, None)?;
        let whole = Cycle::of(&first.cells, &self.table, period, &self.meter).await;
        let Some(whole) = whole.filter(|whole| whole.motion == motion).map(Rc::new) else {
            return Ok(());
        };
        found(Some(whole.clone()), None)?;
        let one = || vec![Object { cycle: whole.clone(), offset: Cell::ORIGIN, generation: 0 }];
        // Most show that they are one thing well within a period.
        if parts(&first.cells, &self.table, (period + 2).min(64), &self.meter).await.len() == 1 {
            return found(Some(whole.clone()), Some(one()));
        }
        let objects = self.split(first, 2 * period + 2, period).await.unwrap_or_else(one);
        found(Some(whole), Some(objects))
    }

    /// A population can repeat sooner than its cells do, so each failure makes the next try longer.
    async fn propose(&mut self, here: &Mark, period: u64, tail: u64) -> Option<Proposal> {
        let window = ((2 * period.max(4)) << self.failures.min(6)).min(tail) + 2;
        let Some(objects) = self.split(here, window, 4 * window).await else {
            self.failures += 1;
            return None;
        };
        let period = common_period(objects.iter()).filter(|&period| period <= LONGEST_CHECK)?;
        let is_lasting = if self.subject.is_endless() {
            ships_escape(&objects, here.generation, &self.meter).await
        } else {
            let area = self.run.plane.grid().area();
            objects.iter().all(|object| object.stays_within(area))
        };
        is_lasting.then_some(Proposal { objects, period, due: here.generation + period })
    }

    /// A second run, at the first generation from which the populations have this period.
    async fn replay(&self, period: u64) -> Result<Run, OutOfMemory> {
        let earliest = trend::repeats_from(&self.findings.borrow().populations, period);
        let mut run = Run::new(&self.subject, &self.meter)?;
        run.go_to(earliest).await?;
        Ok(run)
    }

    async fn settles(&self, proposal: Proposal) -> Result<(), OutOfMemory> {
        let Proposal { objects, period, .. } = proposal;
        let mut run = self.replay(period).await?;
        while !make_up(&objects, (&run.cells().await, run.generation())) {
            run.go_to(run.generation() + 1).await?;
        }
        let staying = objects.iter().filter(|object| !object.cycle.motion.is_moving());
        let own_period = common_period(staying).unwrap_or(period);
        let fate =
            Fate::Settles { at: run.generation(), period: own_period, objects: Some(objects) };
        self.conclude(fate, Some(period))
    }

    async fn settles_whole(&self, period: u64) -> Result<(), OutOfMemory> {
        let (mut run, mut ahead) = (self.replay(period).await?, self.replay(period).await?);
        loop {
            let mark = run.mark().await;
            ahead.go_to(mark.generation + period).await?;
            if ahead.return_to(&mark, ahead.plane.population()).await.is_some() {
                let fate = Fate::Settles { at: mark.generation, period, objects: None };
                return self.conclude(fate, Some(period));
            }
            run.go_to(mark.generation + 1).await?;
        }
    }

    async fn growth(&self, home: Area) -> Result<Option<Fate>, OutOfMemory> {
        let enough = SHORTEST_GROWTH.max(8 * home.width.max(home.height) as u64);
        if !self.subject.is_endless() || self.run.generation() < enough {
            return Ok(None);
        }
        let period = trend::replicating_period(&self.findings.borrow().populations);
        if period.is_some() {
            return Ok(Some(Fate::Grows { period }));
        }
        let rising = trend::rising_period(&self.findings.borrow().populations);
        let Some(rising) = rising else { return Ok(None) };
        self.conclude(Fate::Grows { period: None }, None)?;
        Ok(Some(Fate::Grows { period: self.growing_period(rising).await? }))
    }

    /// The least multiple of the population's period after which all the cells are there again,
    /// among more. If they have moved, it is as one of the pattern's sides has.
    async fn growing_period(&self, rising: u64) -> Result<Option<u64>, OutOfMemory> {
        let (mark, mut run) = (self.run.mark().await, self.run.clone());
        let Some(then) = run.plane.bounds() else { return Ok(None) };
        for period in (1..=4).map(|laps| laps * rising) {
            run.go_to(mark.generation + period).await?;
            let now = run.plane.bounds().unwrap_or(then);
            for dx in [0, now.x - then.x, now.right() - then.right()] {
                for dy in [0, now.y - then.y, now.bottom() - then.bottom()] {
                    if mark.cells.iter().all(|cell| run.plane.get(cell.offset(dx, dy))) {
                        return Ok(Some(period));
                    }
                }
            }
        }
        Ok(None)
    }
}
