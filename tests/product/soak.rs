//! Random input, for the kiosk and for each program on its own. No panic is forgiven, and the
//! picture must always be the one that would be painted from nothing.
//!
//! `SOAK_EVENTS` sets the number of inputs for each, `SOAK_SEED` the seed, and `SOAK_DAYS` a time
//! that the kiosk spends in all, most of it in its attract loop.

use std::process::Command;

use rand::RngExt;
use retrolife::app::{Effect, PROGRAMS};
use retrolife::frame;
use retrolife::frame::Window;
use retrolife::gfx::Glass;
use retrolife::life::Budget;
use retrolife::script::Performer;
use retrolife::ui::Millis;

use crate::monkey::Monkey;
use crate::rig::{self, Rig};

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |value| value.parse().unwrap())
}

struct Soak {
    monkey: Monkey,
    rig: Rig,
    events: u64,
    /// How many pictures were not as fresh ones. A long run goes on, to find them all.
    stale: u64,
    /// How many times it has left a shell by Play.
    shells: u64,
    clock: Millis,
}

impl Soak {
    fn new(rig: Rig) -> Self {
        Self {
            monkey: Monkey::new(setting("SOAK_SEED", 1)),
            rig,
            events: 0,
            stale: 0,
            shells: 0,
            clock: 0,
        }
    }

    /// Passes time and does one slice of work, so that long jobs are forever being interrupted.
    fn pass(&mut self, time: Millis) {
        self.clock += time;
        self.rig.pass(time);
        self.rig.work(Budget::SPENT, false);
        for effect in self.rig.host.passed_on.drain(..) {
            if let Effect::Report(error) = effect {
                panic!("after {} events: {error:#}", self.events);
            }
        }
    }

    fn do_something(&mut self) {
        for input in self.monkey.gesture(&self.rig.app) {
            self.rig.input(input);
            self.events += 1;
            self.pass(0);
        }
        let time = self.monkey.random.random_range(0..300);
        self.pass(time);
        let (random, app) = (&mut self.monkey.random, &mut self.rig.app);
        if random.random_ratio(1, 2000) {
            app.resize(Window::new(random.random_range(1..1400), random.random_range(1..1000)));
        } else if random.random_ratio(1, 200) {
            app.resize(Window::new(960, 540));
        }
        // Whatever state a shell has been left in, Play gets a visitor out of it.
        if app.workspace().status().in_shell && !app.is_touring() && random.random_ratio(1, 40) {
            app.carry_out(frame::Command::Play);
            let status = app.workspace().status();
            assert!(status.running && !status.in_shell, "stuck after {} events", self.events);
            self.shells += 1;
        } else if random.random_ratio(1, 1000) {
            app.carry_out(frame::Command::SwitchOn);
        }
        if random.random_ratio(1, 16) {
            app.draw();
            // The Tube's afterglow depends on earlier frames, which a fresh picture lacks.
            if random.random_ratio(1, 4) && app.context().glass() != Glass::Tube {
                let (shown, fresh) = (app.picture(), app.fresh_picture(&app.context()));
                let wrong = shown.pixels.iter().zip(&fresh.pixels).position(|(a, b)| a != b);
                if let Some(index) = wrong.map(|index| index as i32) {
                    let (x, y, events) = (index % fresh.width, index / fresh.width, self.events);
                    println!(
                        "pixel {x},{y} of {:?} is stale at event {events}",
                        app.context().window
                    );
                    self.stale += 1;
                }
            }
        }
    }

    /// Leaves the kiosk alone until its clock reaches `until`.
    fn walk_away(&mut self, until: Millis) {
        while self.clock < until {
            self.pass(5000);
            if self.rig.app.is_touring() {
                self.rig.settle(Budget::UNLIMITED);
            }
        }
    }
}

/// The most memory that this process has held, in MiB, where the system tells.
fn peak_memory() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(line.trim().trim_end_matches(" kB").parse::<u64>().ok()? >> 10)
}

#[test]
fn the_kiosk_outlasts_its_visitors() {
    // Other tests' memory must not count, so it runs again in a process of its own.
    if std::env::var_os("SOAK_ALONE").is_none() {
        let mut alone = Command::new(std::env::current_exe().unwrap());
        alone.args(["soak::the_kiosk_outlasts", "--nocapture"]).env("SOAK_ALONE", "1");
        let output = alone.output().unwrap();
        let said =
            String::from_utf8_lossy(&output.stdout) + String::from_utf8_lossy(&output.stderr);
        return println!(
            "{}",
            said.lines()
                .find(|line| line.contains(" events, "))
                .filter(|_| output.status.success())
                .expect(&said)
        );
    }
    let (events, span) = (setting("SOAK_EVENTS", 20_000), setting("SOAK_DAYS", 0) * 86_400_000);
    let mut soak = Soak::new(rig::kiosk(PROGRAMS));
    soak.rig.app.resize(Window::new(3840, 2160));
    soak.rig.app.draw();
    soak.rig.app.resize(Window::new(960, 540));
    while soak.events < events {
        for _ in 0..soak.monkey.random.random_range(1..2000) {
            soak.do_something();
        }
        let gap = soak.monkey.random.random_range(140_000..400_000);
        soak.walk_away((soak.clock + gap).max(span / 1000 * soak.events / events * 1000));
        assert!(!soak.rig.is_over());
        assert!(peak_memory() < Some(256), "{:?} MiB", peak_memory());
    }
    assert_eq!(soak.stale, 0);
    println!("{} events, {} hours, {:?} MiB", soak.events, soak.clock / 3_600_000, peak_memory());
}

fn soak_alone(program: usize) {
    let start = || rig::plain(&[PROGRAMS[program]], 4 << 20);
    let (mut soak, mut lived) = (Soak::new(start()), false);
    while soak.events < setting("SOAK_EVENTS", 20_000) {
        soak.do_something();
        lived |= soak.rig.app.workspace().status().generation > 0;
        if soak.rig.is_over() {
            soak.rig = start();
        }
    }
    assert!(soak.shells > 0, "the input never reached the shell");
    assert_eq!(soak.stale, 0);
    assert!(lived, "the input never got a generation to run");
}

#[test]
fn fastlife_survives() {
    soak_alone(0);
}

#[test]
fn winlife_survives() {
    soak_alone(1);
}

#[test]
fn macrolife_survives() {
    soak_alone(2);
}
