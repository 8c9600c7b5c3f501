//! Seeded random input, for the kiosk and for each program on its own. No panic is forgiven.
//!
//! `SOAK_EVENTS` sets the number of inputs for each, `SOAK_SEED` the seed, and `SOAK_DAYS` a time
//! that the kiosk spends in all, most of it in its attract loop.

use std::rc::Rc;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use retrolife::capture::Style;
use retrolife::cli::PROGRAMS;
use retrolife::director::{Director, Errand, Keeper, Kiosk, Opening, load_tours};
use retrolife::disc::RamDisc;
use retrolife::exhibit::{Display, Input, Layout, Origin, Placards, Setup, TubePoint};
use retrolife::host::PrivateClipboard;
use retrolife::life::Budget;
use retrolife::program::Profile;
use retrolife::script::Performer;
use retrolife::ui::{Action, Button, Key, Millis, Modifiers};

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |value| value.parse().unwrap())
}

pub fn director(programs: Vec<&'static Profile>, kiosk: bool) -> Director {
    let tours = if kiosk { load_tours(None).unwrap() } else { Vec::new() };
    let opening = Opening { program: (programs.len() == 1).then_some(0), pattern: None };
    let setup = Setup {
        programs,
        placards: Placards::load(None).unwrap(),
        tours: tours.iter().map(|tour| tour.title.clone()).collect(),
        seed: 0,
        memory: if kiosk { Kiosk::MEMORY } else { 4 << 20 },
        cga: Default::default(),
        bare: false,
        kiosk,
        style: Style { scale: 1, scanlines: false },
        pictures: None,
        clipboard: Box::<PrivateClipboard>::default(),
    };
    let keeper = if kiosk {
        Keeper::Kiosk(Kiosk::new(60_000))
    } else {
        Keeper::Disc(Rc::new(RamDisc::new(4 << 20)), None)
    };
    Director::new(setup, Layout::at_scale(1, false), opening, tours, keeper)
}

struct Monkey {
    random: Xoshiro256PlusPlus,
    director: Director,
    display: Display,
    pointer: TubePoint,
    events: u64,
    clock: Millis,
}

impl Monkey {
    fn new(director: Director) -> Self {
        let random = Xoshiro256PlusPlus::seed_from_u64(setting("SOAK_SEED", 1));
        Self {
            random,
            director,
            display: Display::default(),
            pointer: TubePoint::CENTRE,
            events: 0,
            clock: 0,
        }
    }

    fn act(&mut self, action: Action, at: TubePoint, modifiers: Modifiers) {
        let origin = Origin::Script { double: self.random.random_ratio(1, 8) };
        self.director.input(Input { action, at, modifiers, origin });
        (self.pointer, self.events) = (at, self.events + 1);
        self.work();
    }

    /// One slice of work, so that long jobs are forever being interrupted.
    fn work(&mut self) {
        self.director.work(Budget::SPENT, false);
        for errand in self.director.take_errands() {
            if let Errand::Report(error) = errand {
                panic!("after {} events: {error:#}", self.events);
            }
        }
    }

    /// Anywhere in the window and a little beyond, or often a control that is on show.
    fn place(&mut self) -> TubePoint {
        let exhibit = self.director.exhibit();
        let legend = match self.random.random_range(0..16) {
            0 => exhibit.frame_legend(),
            1..8 => exhibit.screen_legend(),
            8 => {
                return TubePoint::new(
                    self.random.random_range(-999..30_000),
                    self.random.random_range(-999..23_000),
                );
            }
            _ => Default::default(),
        };
        // The frontmost are likeliest, since that is where menus and boxes are.
        let front = &legend.controls
            [legend.controls.len().saturating_sub(1 << self.random.random_range(2..8))..];
        let control =
            front.choose(&mut self.random).and_then(|(_, label)| exhibit.find_control(label));
        control.unwrap_or_else(|| {
            TubePoint::new(self.random.random_range(0..19_200), self.random.random_range(0..19_200))
        })
    }

    fn key(&mut self) -> Key {
        use Key::*;
        let named = [
            Enter, Enter, Escape, Tab, Backspace, Insert, Delete, Home, End, PageUp, PageDown, Up,
            Down, Left, Right, Keypad5,
        ];
        match self.random.random_range(0..40) {
            0 => Function(self.random.random_range(1..=12)),
            1 => Char(*['é', '字', '/', '.', '-', ' '].choose(&mut self.random).unwrap()),
            2..8 => Char(self.random.random_range('0'..='9')),
            8..11 => Char(self.random.random_range('A'..='Z')),
            11..26 => Char(self.random.random_range('a'..='z')),
            _ => *named.choose(&mut self.random).unwrap(),
        }
    }

    fn do_something(&mut self) {
        let modifiers = if self.random.random_ratio(1, 4) {
            Modifiers::from_bits_truncate(self.random.random())
        } else {
            Modifiers::empty()
        };
        let button = *[Button::Left, Button::Left, Button::Left, Button::Middle, Button::Right]
            .choose(&mut self.random)
            .unwrap();
        let (here, kind) = (self.pointer, self.random.random_range(0..20));
        let there = if kind < 13 { self.place() } else { here };
        let actions = match kind {
            0..8 => vec![
                (Action::Move, there),
                (Action::Press(button), there),
                (Action::Release(button), there),
            ],
            8..10 => vec![
                (Action::Press(button), here),
                (Action::Move, there),
                (Action::Release(button), there),
            ],
            10 => vec![(Action::Press(button), there)],
            11 => vec![(Action::Release(button), there)],
            12 => vec![(Action::Move, there)],
            _ => vec![(Action::Key(self.key()), here)],
        };
        actions.into_iter().for_each(|(action, at)| self.act(action, at, modifiers));
        let time = self.random.random_range(0..300);
        self.pass(time);
        if self.random.random_ratio(1, 2000) {
            self.director
                .exhibit()
                .resize(self.random.random_range(1..1400), self.random.random_range(1..1000));
        } else if self.random.random_ratio(1, 200) {
            self.director.exhibit().resize(960, 540);
        }
        if self.random.random_ratio(1, 16) {
            self.director.draw(&mut self.display);
        }
    }

    fn pass(&mut self, time: Millis) {
        self.clock += time;
        self.director.pass(time);
        self.work();
    }

    /// Leaves the kiosk alone until its clock reaches `until`.
    fn walk_away(&mut self, until: Millis) {
        while self.clock < until {
            self.pass(5000);
            if self.director.is_touring() {
                self.director.settle(Budget::UNLIMITED);
            }
        }
    }
}

#[test]
fn the_kiosk_outlasts_its_visitors() {
    let (events, span) = (setting("SOAK_EVENTS", 20_000), setting("SOAK_DAYS", 0) * 86_400_000);
    let (mut monkey, mut visits) = (Monkey::new(director(PROGRAMS.to_vec(), true)), 0);
    while monkey.events < events {
        for _ in 0..monkey.random.random_range(1..2000) {
            monkey.do_something();
        }
        let gap = monkey.random.random_range(140_000..400_000);
        monkey.walk_away((monkey.clock + gap).max(span / 1000 * monkey.events / events * 1000));
        assert!(!monkey.director.is_over());
        visits += 1;
        if visits % 100 == 0 {
            let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
            let memory: Vec<_> = status
                .lines()
                .filter(|line| line.starts_with("VmHWM") || line.starts_with("VmRSS"))
                .collect();
            println!(
                "{} events, {} hours, {}",
                monkey.events,
                monkey.clock / 3_600_000,
                memory.join(" ")
            );
        }
    }
}

fn soak_alone(name: &str) {
    let start = || {
        director(PROGRAMS.iter().copied().filter(|profile| profile.name == name).collect(), false)
    };
    let (mut monkey, mut lived) = (Monkey::new(start()), false);
    while monkey.events < setting("SOAK_EVENTS", 20_000) {
        monkey.do_something();
        lived |= monkey.director.exhibit().status().generation > 0;
        if monkey.director.is_over() {
            (monkey.director, monkey.display) = (start(), Display::default());
        }
    }
    assert!(lived, "the input never got a generation to run");
}

#[test]
fn fastlife_survives() {
    soak_alone("fastlife");
}

#[test]
fn winlife_survives() {
    soak_alone("winlife");
}

#[test]
fn macrolife_survives() {
    soak_alone("macrolife");
}
