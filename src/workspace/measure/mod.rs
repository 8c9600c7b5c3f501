//! Measuring one field of a program: its population through time, what has happened to it, and what
//! it is made of.

mod curve;
mod forecast;
mod inventory;

pub use self::curve::{Curve, Reading};
use self::forecast::Forecast;
pub use self::inventory::{Inventory, Kind};
use crate::format::Document;
use crate::life::analysis::{self, Job, Motion, Object};
use crate::life::{Area, Budget, Cell};
use crate::program::{Program, Status};
use crate::ui::Millis;

/// A larger pattern is not copied to be looked at.
pub(super) const MOST_CELLS: u64 = 20_000;
/// While a program runs, measuring has this many slices of work in each `TURN`.
const SLICES: usize = 8;
const TURN: Millis = 16;
/// How often the objects of a running pattern are looked for.
const SURVEY_PERIOD: Millis = 400;
/// For how many generations a refill is news.
const REFILL_NEWS: u64 = 60;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Event {
    /// The last cell went at this generation.
    Died(u64),
    /// The same, and the program has made up new ones.
    Refilled(u64),
    /// It has come back to the shape that it was given.
    Repeats(Motion),
    /// Only objects are left, since a generation if it was not so from the start.
    Settled {
        at: Option<u64>,
        period: u64,
    },
    Grows,
}

/// What a search for objects was begun on, and the search.
type Survey = (Status, Job<Vec<Object>>);

pub struct Measure {
    world: Option<Area>,
    /// Whether the program adds anything to the rule, so that a copy would run differently.
    has_twists: bool,
    /// The pattern's family, and how the program stood, when it was last followed.
    seen: Option<(u64, Status)>,
    curve: Curve,
    /// The generation at which the cells were last changed by other means than running.
    edited_at: u64,
    /// The first generation that the curve has yet to be told of.
    filled: u64,
    forecast: Option<Forecast>,
    /// In a program with twists, the last generation at which everything died.
    died: Option<u64>,
    survey: Option<Survey>,
    /// The objects that a survey found in a generation.
    surveyed: Option<(u64, Inventory)>,
    next_survey: Millis,
}

impl Measure {
    pub(super) fn new(program: &dyn Program, world: Option<Area>) -> Self {
        Self {
            world,
            has_twists: !program.ages().is_empty(),
            seen: None,
            curve: Curve::default(),
            edited_at: 0,
            filled: 0,
            forecast: None,
            died: None,
            survey: None,
            surveyed: None,
            next_survey: 0,
        }
    }

    pub fn curve(&self) -> &Curve {
        &self.curve
    }

    /// Whether nothing lasts, because cells die of old age.
    pub fn cells_age(&self) -> bool {
        self.has_twists
    }

    fn status(&self) -> Status {
        self.seen.map(|(_, status)| status).unwrap_or_default()
    }

    /// What has happened since the cells were last edited.
    pub fn event(&self) -> Option<Event> {
        let now = self.status().generation;
        match self.died {
            Some(at) if at == now => Some(Event::Died(at)),
            Some(at) => (now - at <= REFILL_NEWS).then_some(Event::Refilled(at)),
            None => self.forecast.as_ref()?.event(now),
        }
    }

    /// What is left, once the pattern has settled.
    pub fn remains(&self) -> Option<&Inventory> {
        self.forecast.as_ref()?.remains(self.status().generation)
    }

    /// What the pattern is made of, or was a moment ago.
    pub fn inventory(&self) -> Option<&Inventory> {
        self.remains().or(self.surveyed.as_ref().map(|(_, inventory)| inventory))
    }

    /// Must be called whenever the program may have changed, before it can change again.
    pub(super) fn follow(&mut self, program: &dyn Program, family: u64, is_edited: bool) {
        let status = program.status();
        let (now, before) = (status.generation, self.seen.replace((family, status)));
        let is_other = before.is_none_or(|(own, _)| own != family) || status.in_shell;
        if is_other {
            self.curve = Curve::default();
        } else if before == self.seen && !is_edited {
            return;
        }
        self.curve.show((now, status.population));
        (self.died, self.filled) = (self.died.filter(|&at| at <= now), self.filled.min(now));
        if is_other || is_edited || now < self.edited_at {
            (self.edited_at, self.filled) = (now, now);
            (self.forecast, self.died, self.survey, self.surveyed) = (None, None, None, None);
        }
        if self.has_twists {
            self.recall(program, now);
        } else {
            self.check_forecast(program, status);
        }
    }

    /// Reads the generations that have gone by from the program's own history.
    fn recall(&mut self, program: &dyn Program, now: u64) {
        let earlier = (self.filled..now).rev().map_while(|it| program.past_population(it));
        let newest_first = Vec::from_iter([self.status().population].into_iter().chain(earlier));
        let death = newest_first.windows(2).position(|pair| pair[0] == 0 && pair[1] > 0);
        self.died = death.map(|ago| now - ago as u64).or(self.died);
        let population = |generation| newest_first.get((now - generation) as usize).copied();
        self.curve.fill(now - (newest_first.len() as u64 - 1), population);
        self.filled = now;
    }

    /// Replaces a forecast that has failed or been proved wrong, and draws the curve from it.
    fn check_forecast(&mut self, program: &dyn Program, status: Status) {
        let now = status.generation;
        if let Some(forecast) = self.forecast.as_mut().filter(|_| status.met_edge) {
            forecast.mind_edges();
        }
        self.forecast.take_if(|forecast| {
            now < forecast.first
                || forecast.has_failed(now)
                || forecast.population_at(now).is_some_and(|it| it != status.population)
        });
        match &self.forecast {
            Some(forecast) => {
                let from = self.filled.max(forecast.first);
                self.filled =
                    self.curve.fill(from, |generation| forecast.population_at(generation));
            }
            None if (1..MOST_CELLS).contains(&status.population) => {
                let document = Document { generation: now, ..program.hand_over() };
                // Cells that have been lifted are handed over too, though they do not run.
                let is_same = document.cells.population() == status.population;
                self.forecast = is_same.then(|| Forecast::new(document, self.world));
            }
            None => {}
        }
    }

    /// A pattern that has not run since it was edited has nothing to tell.
    fn is_behind(&self) -> bool {
        let now = self.status().generation;
        now > self.edited_at && self.forecast.as_ref().is_some_and(|it| it.is_behind(now))
    }

    pub(super) fn idle_for(&self) -> Option<Millis> {
        let wait = if self.status().running { TURN } else { 0 };
        (self.survey.is_some() || self.is_behind()).then_some(wait)
    }

    /// Does at least one slice of any work that it has. It looks for the objects of a pattern that
    /// has not settled only if asked to `survey` them.
    pub(super) fn work(
        &mut self,
        program: &dyn Program,
        budget: Budget,
        survey: bool,
        now: Millis,
    ) {
        let status = self.status();
        let is_due = self.surveyed.as_ref().is_none_or(|(generation, _)| {
            *generation != status.generation && (!status.running || now >= self.next_survey)
        });
        if !survey || status.population >= MOST_CELLS || self.remains().is_some() {
            (self.survey, self.surveyed) = (None, None);
        } else if is_due && self.survey.as_ref().is_none_or(|it| it.0 != status && !status.running)
        {
            self.survey = Some((status, analysis::survey(&program.hand_over().cells, status.rule)));
        }
        for slice in 0..if status.running { SLICES } else { usize::MAX } {
            if self.idle_for().is_none() || slice > 0 && budget.is_spent() {
                break;
            } else if self.is_behind() && (self.survey.is_none() || slice % 2 == 0) {
                self.forecast.iter_mut().for_each(Forecast::resume);
                self.check_forecast(program, status);
            } else {
                self.resume_survey(now);
            }
        }
    }

    fn resume_survey(&mut self, now: Millis) {
        let Some((status, job)) = &mut self.survey else { return };
        let Some(objects) = job.resume() else { return };
        let named: usize = objects.iter().map(|object| object.cells_at(0).len()).sum();
        let (origin, others) =
            ((status.generation, Cell::ORIGIN), status.population.saturating_sub(named as u64));
        self.surveyed = Some((origin.0, Inventory::new(objects, status.rule, origin, others)));
        (self.survey, self.next_survey) = (None, now + SURVEY_PERIOD);
    }
}
