//! The window's loop: wait, take input, work, show what changed.

use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use minifb::{Window, WindowOptions};

use super::busy::Busy;
use super::keyboard::{Keyboard, Stroke};
use super::{Desktop, Happening, Services, clock, files};
use crate::app::{Driver, Effect};
use crate::frame::{self, Pasting, Place};
use crate::gfx::{WindowPoint, WindowRect};
use crate::life::Budget;
use crate::script::{Input, Origin, Player};
use crate::ui::{Action, Millis, Modifiers};
use crate::workspace::ScreenPoint;

/// The least time between two frames.
const FRAME: Duration = Duration::from_millis(16);
/// The longest that work may keep input waiting.
const LONGEST_WORK: Duration = Duration::from_millis(40);
/// On X11 a request to close comes only to minifb, which cannot be waited on, but is asked this often.
const LONGEST_WAIT: Duration = Duration::from_millis(100);

/// Runs until the window is closed, the program quits, a script fails or a signal comes.
pub fn run_window(
    mut desktop: Desktop,
    driver: Driver<Services>,
    script: Option<Player>,
    full_screen: bool,
) -> Result<()> {
    let signalled = Arc::new(AtomicBool::new(false));
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGHUP, signalled.clone())?;
    for &signal in signal_hook::consts::TERM_SIGNALS {
        signal_hook::flag::register(signal, signalled.clone())?;
    }

    let size = driver.app.context().window;
    let options = WindowOptions { resize: true, ..desktop.window_options() };
    let mut window = Window::new("retrolife", size.width as usize, size.height as usize, options)
        .context("cannot open a window")?;
    window.set_target_fps(0);

    let setup = driver.app.context().setup;
    desktop.adopt(&mut window, setup.kiosk)?;

    let mut host = WindowLoop {
        busy: Busy::new(desktop.painter(), setup.accent),
        desktop,
        window,
        keyboard: Keyboard::default(),
        driver,
        script,
        pointer: Place::Screen(ScreenPoint::CENTRE),
        size,
        exposed: None,
        is_closed: false,
    };
    let outcome = host.run(full_screen, &signalled);
    // Unsaved work is kept even after an error.
    host.busy.begin(host.size);
    let closed = host.driver.close();
    outcome.and(closed)
}

struct WindowLoop {
    desktop: Desktop,
    window: Window,
    busy: Busy,
    keyboard: Keyboard,
    driver: Driver<Services>,
    script: Option<Player>,
    /// Where the person's pointer is.
    pointer: Place,
    size: frame::Window,
    /// What must be shown again, though it has not changed.
    exposed: Option<WindowRect>,
    is_closed: bool,
}

impl WindowLoop {
    fn run(&mut self, full_screen: bool, signalled: &AtomicBool) -> Result<()> {
        let is_kiosk = self.is_kiosk();
        if full_screen {
            self.set_full_screen(true);
        }
        let started = Instant::now();
        let (mut time, mut next_frame, mut drawing_time) = (0, started, Duration::ZERO);
        loop {
            let happenings = self.desktop.happenings(&mut self.window)?;
            let now = started.elapsed().as_millis() as Millis;
            self.pass(now - std::mem::replace(&mut time, now));
            self.follow_window();
            self.busy.begin(self.size);
            self.take_all(happenings);
            self.is_closed |= is_kiosk && self.keyboard.staff_chord_is_held(Instant::now());

            let mut is_behind = true;
            if Instant::now() >= next_frame {
                next_frame = Instant::now() + FRAME;
                // Where drawing is slow, frames are spaced out so that it takes a tenth of the
                // time.
                self.work(clock::budget((9 * drawing_time).clamp(FRAME, LONGEST_WORK)))?;
                let drawing = Instant::now();
                self.show()?;
                (drawing_time, is_behind) = (drawing.elapsed(), false);
            }
            self.end_work();
            if self.is_closed || self.driver.app.is_over() || signalled.load(Ordering::Relaxed) {
                return Ok(());
            }
            let due = self.idle_for().map(|wait| started + Duration::from_millis(time + wait));
            let wake = if is_behind || self.exposed.is_some() {
                next_frame
            } else {
                due.unwrap_or(Instant::now() + LONGEST_WAIT).max(next_frame)
            };
            self.desktop.wait(wake.saturating_duration_since(Instant::now()).min(LONGEST_WAIT))?;
        }
    }

    fn is_kiosk(&self) -> bool {
        self.driver.app.context().setup.kiosk
    }

    fn pass(&mut self, time: Millis) {
        match &mut self.script {
            Some(script) => script.allow(time),
            None => self.driver.app.pass(time),
        }
    }

    fn idle_for(&mut self) -> Option<Millis> {
        self.script.as_ref().map(Player::idle_for).or_else(|| self.driver.app.idle_for())
    }

    fn work(&mut self, budget: Budget) -> Result<()> {
        match &mut self.script {
            Some(script) => {
                if script.play(&mut self.driver, budget)? {
                    self.script = None;
                    // A button that the script left down would shut out the person's own.
                    self.driver.app.let_go();
                }
            }
            None => _ = self.driver.work(budget, false),
        }
        for effect in std::mem::take(&mut self.driver.host.passed_on) {
            match effect {
                Effect::ToggleFullScreen => self.set_full_screen(!self.desktop.is_full_screen()),
                Effect::Bell => self.desktop.bell(),
                Effect::Report(error) => _ = writeln!(io::stderr(), "retrolife: {error:#}"),
                _ => {}
            }
        }
        Ok(())
    }

    fn set_full_screen(&mut self, is_on: bool) {
        if let Err(error) = self.desktop.set_full_screen(is_on) {
            self.driver.app.complain(&error);
        }
    }

    fn follow_window(&mut self) {
        // A minimised window may have no size at all.
        if let (width @ 1.., height @ 1..) = self.window.get_size() {
            (self.size.width, self.size.height) = (width as i32, height as i32);
        }
        self.driver.app.resize(self.size);
        self.driver.app.set_full_screen(self.desktop.is_full_screen());
    }

    fn take_all(&mut self, happenings: Vec<Happening>) {
        let mut happenings = happenings.into_iter().peekable();
        while let Some(happening) = happenings.next() {
            let stroke = match happening {
                Happening::KeyDown(press) => {
                    let typed = happenings.next_if_map(|next| match next {
                        Happening::Typed(character) => Ok(character),
                        next => Err(next),
                    });
                    Some(self.keyboard.press(press, typed, Instant::now()))
                }
                Happening::Typed(character) => self.keyboard.typed(character),
                Happening::KeyUp(code) => self.keyboard.release(code),
                happening => {
                    self.take(happening);
                    None
                }
            };
            if let Some(stroke) = stroke.filter(|_| self.script.is_none()) {
                self.strike(stroke);
            }
        }
    }

    fn take(&mut self, happening: Happening) {
        match happening {
            Happening::Exposed => self.exposed = Some(self.driver.app.picture().bounds()),
            Happening::Density(density) => {
                self.size.density = density;
                self.follow_window();
            }
            Happening::ReducedMotion(is_on) => self.driver.app.set_reduced_motion(is_on),
            Happening::CloseAsked => self.is_closed |= !self.is_kiosk(),
            Happening::Ending => self.is_closed = true,
            Happening::Blurred => {
                self.keyboard.release_all();
                if self.script.is_none() {
                    self.driver.app.let_go();
                }
            }
            // A script's results must not depend on a nudge of the mouse.
            _ if self.script.is_some() => {}
            Happening::Rolled(at, roll) => {
                self.keyboard.interrupt();
                self.driver.app.roll(at, roll);
            }
            Happening::Dropped(path) => self.open(&path),
            Happening::Pointer(action, at, modifiers) => {
                self.point(action, at, modifiers, Origin::Person);
            }
            Happening::Touch(finger, action, at, modifiers) => {
                self.point(action, at, modifiers, Origin::Touch(finger));
            }
            Happening::KeyDown(_) | Happening::Typed(_) | Happening::KeyUp(_) => {}
        }
    }

    fn strike(&mut self, stroke: Stroke) {
        let is_typing = self.driver.app.workspace().status().typing;
        if let Some((key, modifiers)) = stroke.meaning(is_typing) {
            let origin = if stroke.is_repeat { Origin::Repeat } else { Origin::Person };
            self.give(Input { action: Action::Key(key), at: self.pointer, modifiers, origin });
        }
    }

    fn point(&mut self, action: Action, at: WindowPoint, modifiers: Modifiers, origin: Origin) {
        if action != Action::Move {
            self.keyboard.interrupt();
        }
        self.pointer = Place::Window(at);
        self.give(Input { action, at: self.pointer, modifiers, origin });
    }

    fn give(&mut self, input: Input) {
        self.driver.app.input(input);
        // A quick edit is over before the next key, however fast that was typed.
        if input.action != Action::Move {
            self.driver.work(clock::budget(FRAME / 8), false);
        }
    }

    fn open(&mut self, path: &Path) {
        let app = &mut self.driver.app;
        match files::open_given(path, app.workspace().machine().memory) {
            Ok(given) => app.receive(given, Pasting::Instead),
            Err(error) => app.complain(&error),
        }
    }

    fn end_work(&mut self) {
        self.exposed = self.exposed.into_iter().chain(self.busy.end()).reduce(WindowRect::union);
    }

    fn show(&mut self) -> Result<()> {
        let mut damage = self.driver.app.draw();
        // A display that is slow to take a picture must not bring up the bar, which calls for another.
        self.end_work();
        if let Some(exposed) = self.exposed.take_if(|_| !self.driver.app.is_holding_back()) {
            damage.retain(|&rect| !exposed.encloses(rect));
            damage.push(exposed.intersection(self.driver.app.picture().bounds()));
        }
        if damage.is_empty() {
            Ok(())
        } else {
            self.desktop.present(&mut self.window, self.driver.app.picture(), &damage)
        }
    }
}
