//! Running an exhibit: its tours, the kiosk's watch for visitors, and the recovery file. A host
//! gives it input and time, and shows what it draws.

mod kiosk;
mod recovery;
mod tours;

use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;

use anyhow::{Error, Result, anyhow};

pub use self::kiosk::Kiosk;
pub use self::recovery::Recovery;
pub use self::tours::{Tour, load_tours};
use crate::disc::{Disc, RamDisc};
use crate::exhibit::{Display, Exhibit, Given, Input, Layout, Request, Setup, Signs};
use crate::gfx::WindowRect;
use crate::life::Budget;
use crate::script::{Performer, Player, Role};
use crate::ui::Millis;

/// The size of the disc that a tour or a visitor saves on.
const SMALL_DISC: usize = 16 << 20;
/// With no frame there is nowhere for the offer of recovered work to stay.
const BARE_OFFER: &str = "There is unsaved work. Shift+F1 recovers it, and Shift+F2 discards it.";

/// What is on show at the start, and again whenever the kiosk starts afresh.
#[derive(Default)]
pub struct Opening {
    /// By position in the setup.
    pub program: Option<usize>,
    pub pattern: Option<Given>,
}

/// What only a host can do.
#[derive(Debug)]
pub enum Errand {
    ToggleFullScreen,
    Bell,
    /// Report a tour that could not go on, or a fault that the kiosk outlived.
    Report(Error),
}

struct Playing {
    player: Player,
    paused: bool,
    /// Whether the user had anything open, to go back to at the end.
    interrupts: bool,
}

pub struct Director {
    exhibit: Exhibit,
    opening: Opening,
    tours: Vec<Tour>,
    playing: Option<Playing>,
    kiosk: Option<Kiosk>,
    recovery: Option<Recovery>,
    errands: Vec<Errand>,
    has_quit: bool,
}

fn small_disc() -> Rc<dyn Disc> {
    Rc::new(RamDisc::new(SMALL_DISC))
}

/// Who looks after the user's work.
pub enum Keeper {
    /// Work is saved on this disc, and until then in the recovery file if there is one.
    Disc(Rc<dyn Disc>, Option<Recovery>),
    /// Work lasts only as long as the visitor stays.
    Kiosk(Kiosk),
}

impl Director {
    pub fn new(
        setup: Setup,
        layout: Layout,
        opening: Opening,
        tours: Vec<Tour>,
        keeper: Keeper,
    ) -> Self {
        let (disc, kiosk, recovery) = match keeper {
            Keeper::Disc(disc, recovery) => (disc, None, recovery),
            Keeper::Kiosk(kiosk) => (small_disc(), Some(kiosk), None),
        };
        let exhibit = Exhibit::new(Rc::new(setup), disc, layout);
        let mut director = Self {
            exhibit,
            opening,
            tours,
            playing: None,
            kiosk,
            recovery,
            errands: Vec::new(),
            has_quit: false,
        };
        director.open();
        if director.exhibit.setup().bare
            && director.recovery.as_ref().is_some_and(Recovery::has_offer)
        {
            director.exhibit.notice(BARE_OFFER);
        }
        director.show_signs();
        director
    }

    fn open(&mut self) {
        if let Some(program) = self.opening.program {
            self.exhibit.switch(program);
        }
        // Only the kiosk needs it again.
        let pattern = if self.kiosk.is_some() {
            self.opening.pattern.clone()
        } else {
            self.opening.pattern.take()
        };
        if let Some(given) = pattern {
            self.exhibit.put(given);
        }
    }

    pub fn start_tour(&mut self, tour: usize) {
        let (player, interrupts) =
            (Player::new(self.tours[tour].script.clone(), Role::Tour), self.exhibit.is_in_use());
        self.playing = Some(Playing { player, paused: false, interrupts });
        self.exhibit.begin_tour(small_disc());
    }

    pub fn is_touring(&self) -> bool {
        self.playing.is_some()
    }

    pub fn take_errands(&mut self) -> Vec<Errand> {
        std::mem::take(&mut self.errands)
    }

    /// Opens a pattern that came from outside, such as a dropped file.
    pub fn receive(&mut self, pattern: Result<Given>) {
        self.hand_over();
        match pattern {
            Ok(given) => self.exhibit.put(given),
            Err(error) => self.exhibit.notice(format!("{error:#}")),
        }
    }

    /// Does what has fallen due, and says whether the budget was enough for all of it.
    pub fn work(&mut self, budget: Budget, scripted: bool) -> bool {
        self.guarded(|director| {
            if director.kiosk.as_ref().is_some_and(Kiosk::is_deserted) {
                director.attract();
            }
            let done = if director.playing.is_some() {
                director.play_tour(budget)
            } else {
                director.exhibit.work(budget, scripted)
            };
            director.answer_requests();
            if let Some(recovery) = &mut director.recovery {
                recovery.follow(&mut director.exhibit);
            }
            done
        })
    }

    /// Brings a display up to date, and gives the parts of it that changed.
    pub fn draw(&mut self, display: &mut Display) -> Vec<WindowRect> {
        self.guarded(|director| display.update(&director.exhibit))
    }

    /// Finishes any recording and the recovery file.
    pub fn close(mut self) -> Result<()> {
        let kept = self.recovery.take().map_or(Ok(()), |recovery| recovery.close(&self.exhibit));
        self.exhibit.stop_recording().and(kept)
    }

    fn play_tour(&mut self, budget: Budget) -> bool {
        let Some(playing) = self.playing.as_mut().filter(|playing| !playing.paused) else {
            return true;
        };
        let outcome = playing.player.play(&mut self.exhibit, budget);
        // A tour may show the frame at work, but cannot leave it or start another.
        self.exhibit.take_requests();
        if matches!(outcome, Ok(false)) {
            return playing.player.idle_for() > 0;
        }
        if let Some(kiosk) = self.kiosk.as_mut().filter(|kiosk| kiosk.is_attracting()) {
            kiosk.rest();
            self.start_afresh();
        } else if playing.interrupts || self.exhibit.status().quit {
            self.end_tour();
        } else {
            self.hand_over();
        }
        if let Err(error) = outcome {
            if self.kiosk.is_none() {
                self.exhibit.notice(format!("The tour stopped at {error:#}"));
            }
            self.errands.push(Errand::Report(error));
        }
        true
    }

    fn end_tour(&mut self) {
        self.playing = None;
        self.exhibit.end_tour();
    }

    fn hand_over(&mut self) {
        self.playing = None;
        self.exhibit.hand_over_tour();
    }

    fn start_afresh(&mut self) {
        self.playing = None;
        self.exhibit.start_afresh(small_disc());
        self.open();
    }

    /// Builds everything afresh, and plays the next tour of the attract loop.
    fn attract(&mut self) {
        self.start_afresh();
        if let Some(tour) = self.kiosk.as_mut().and_then(|kiosk| kiosk.next_tour(self.tours.len()))
        {
            self.start_tour(tour);
        }
    }

    fn answer_requests(&mut self) {
        for request in self.exhibit.take_requests() {
            match (request, &mut self.playing, &mut self.recovery) {
                (Request::StartTour(tour), ..) => self.start_tour(tour),
                (Request::PauseTour, Some(playing), _) => playing.paused ^= true,
                (Request::PauseTour, None, _) | (Request::EndTour, ..) => self.end_tour(),
                (Request::Recover(wanted), _, Some(recovery)) => {
                    recovery.answer(wanted, &mut self.exhibit)
                }
                (Request::Recover(_), _, None) => {}
                (Request::FullScreen, ..) => self.errands.push(Errand::ToggleFullScreen),
                (Request::Bell, ..) => self.errands.push(Errand::Bell),
                (Request::Quit, ..) => self.has_quit = true,
            }
        }
        self.show_signs();
    }

    fn show_signs(&mut self) {
        self.exhibit.show(Signs {
            tour_paused: self.playing.as_ref().is_some_and(|playing| playing.paused),
            offering_recovery: self.recovery.as_ref().is_some_and(Recovery::has_offer),
            countdown: self.kiosk.as_ref().and_then(Kiosk::countdown),
        });
    }

    /// Nobody is there to restart a kiosk, so after a panic, which has logged itself, it starts
    /// afresh. Anywhere else the panic goes on.
    fn guarded<T: Default>(&mut self, act: impl FnOnce(&mut Self) -> T) -> T {
        if self.kiosk.is_none() {
            return act(self);
        }
        panic::catch_unwind(AssertUnwindSafe(|| act(self))).unwrap_or_else(|_| {
            self.errands.push(Errand::Report(anyhow!("starting afresh after a fault")));
            self.kiosk.iter_mut().for_each(Kiosk::welcome);
            self.start_afresh();
            T::default()
        })
    }
}

impl Performer for Director {
    fn exhibit(&mut self) -> &mut Exhibit {
        &mut self.exhibit
    }

    fn input(&mut self, input: Input) {
        self.guarded(|director| {
            let answers_countdown = director.kiosk.as_mut().is_some_and(|kiosk| kiosk.watch(input));
            director.show_signs();
            // The touch that says "I am still here" should not also stop a run or draw a cell.
            if answers_countdown && director.exhibit.is_for_program(input) {
                return;
            }
            if !director.exhibit.is_touring() {
                director.exhibit.input(input);
            } else if !director.exhibit.look_on(input) {
                director.hand_over();
                director.exhibit.input(input);
            }
            director.answer_requests();
        });
    }

    fn pass(&mut self, time: Millis) {
        let is_watched = self.playing.as_ref().is_some_and(|playing| !playing.paused);
        match &mut self.playing {
            Some(playing) if is_watched => playing.player.allow(time),
            Some(_) => {}
            None => self.exhibit.pass(time),
        }
        if let Some(kiosk) = self.kiosk.as_mut().filter(|_| !is_watched) {
            kiosk.pass(time);
        }
        if let Some(recovery) = &mut self.recovery {
            recovery.pass(time);
        }
    }

    fn settle(&mut self, budget: Budget) -> bool {
        self.work(budget, true)
    }

    fn idle_for(&self) -> Option<Millis> {
        let kiosk = self.kiosk.as_ref().map(Kiosk::idle_for);
        let own = match &self.playing {
            Some(playing) if playing.paused => [None, kiosk],
            Some(playing) => [Some(playing.player.idle_for()), None],
            None => [self.exhibit.idle_for(), kiosk],
        };
        own.into_iter().flatten().chain(self.recovery.as_ref().and_then(Recovery::idle_for)).min()
    }

    fn is_over(&self) -> bool {
        self.has_quit
    }
}
