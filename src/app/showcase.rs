//! The programs as Home shows them, each running a pattern over and over.

use crate::format::library;
use crate::gfx::Canvas;
use crate::life::Area;
use crate::program::{Machine, Profile, Program, Scaling};
use crate::ui::Millis;
use crate::workspace::fit;

/// The time from one generation to the next.
const PERIOD: Millis = 200;

/// What a program runs.
struct Plan {
    program: &'static str,
    pattern: &'static str,
    /// The cells across and down that it needs.
    room: (i32, i32),
    first: u64,
    last: u64,
}

const PLANS: [Plan; 3] = [
    Plan { program: "fastlife", pattern: "glider-gun", room: (40, 22), first: 0, last: 599 },
    Plan { program: "winlife", pattern: "pulsar", room: (17, 17), first: 0, last: 77 },
    Plan { program: "macrolife", pattern: "r-pentomino", room: (50, 36), first: 48, last: 200 },
];

struct Show {
    profile: &'static Profile,
    program: Box<dyn Program>,
    last: u64,
}

pub struct Showcase {
    machine: Machine,
    shows: Vec<Show>,
    /// The time since the last generation.
    waited: Millis,
}

fn begin(profile: &'static Profile, machine: &Machine) -> Show {
    let &Plan { pattern, room: (width, height), first, last, .. } =
        PLANS.iter().find(|plan| plan.program == profile.name).unwrap_or(&PLANS[0]);
    let lifeform = library::find(pattern).expect("it is in the library");
    let (mut program, document) =
        ((profile.start)(machine.clone()), fit(lifeform.document(), profile).0);
    let centre = document.cells.bounds().expect("it has cells").centre();
    program.accept(document, Some(lifeform.name)).expect("there is no memory limit");
    program.show(Area::around(centre, width, height), Scaling::Largest);
    program.step_on(first).expect("there is no memory limit");
    Show { profile, program, last }
}

impl Showcase {
    pub fn new(profiles: &[&'static Profile], machine: &Machine) -> Self {
        let machine = Machine { cga: machine.cga, ..Machine::discless(usize::MAX) };
        Self {
            shows: profiles.iter().map(|profile| begin(profile, &machine)).collect(),
            machine,
            waited: 0,
        }
    }

    /// It goes at most one generation on, however long the time.
    pub fn pass(&mut self, time: Millis) {
        self.waited += time;
        if self.waited < PERIOD {
            return;
        }
        self.waited %= PERIOD;
        for show in &mut self.shows {
            if show.program.status().generation >= show.last || show.program.step_on(1).is_err() {
                *show = begin(show.profile, &self.machine);
            }
            show.program.take_reports();
        }
    }

    pub fn idle_for(&self) -> Millis {
        PERIOD - self.waited
    }

    pub fn draw(&self, index: usize, canvas: &mut Canvas) {
        self.shows[index].program.draw(canvas, None);
    }
}
