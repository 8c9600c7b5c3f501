//! The window's loop: wait, take input, work, show what changed.

use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use minifb::{Window, WindowOptions};

use super::keyboard::Keyboard;
use super::{Desktop, Happening, Services, clock, files};
use crate::app::{Driver, Effect};
use crate::frame::{self, Pasting, Place};
use crate::life::Budget;
use crate::script::{Input, Origin, Player};
use crate::ui::{Action, Millis};
use crate::workspace::ScreenPoint;

/// The least time between two frames.
const FRAME: Duration = Duration::from_millis(16);
/// The longest that work may keep input waiting.
const LONGEST_WORK: Duration = Duration::from_millis(40);
/// A request to close comes only to minifb, which cannot be waited on, so it is asked this often.
const LONGEST_WAIT: Duration = Duration::from_millis(100);

/// Runs until the window is closed, the program quits, a script fails or a signal comes.
pub fn run_window(
    desktop: Desktop,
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
    let options = WindowOptions { resize: true, ..WindowOptions::default() };
    let mut window = Window::new("retrolife", size.width as usize, size.height as usize, options)
        .context("cannot open a window")?;
    let keyboard = Keyboard::default();
    window.set_input_callback(Box::new(keyboard.clone()));
    window.set_target_fps(0);
    window.set_cursor_visibility(false);

    let mut host = WindowLoop {
        desktop,
        window,
        keyboard,
        driver,
        script,
        pointer: Place::Screen(ScreenPoint::CENTRE),
        size: (0, 0),
        is_exposed: false,
    };
    let outcome = host.run(full_screen, &signalled);
    // Whatever went wrong, unsaved work is kept.
    let closed = host.driver.close();
    outcome.and(closed)
}

struct WindowLoop {
    desktop: Desktop,
    window: Window,
    keyboard: Keyboard,
    driver: Driver<Services>,
    script: Option<Player>,
    /// Where the person's pointer is.
    pointer: Place,
    size: (usize, usize),
    is_exposed: bool,
}

impl WindowLoop {
    fn run(&mut self, full_screen: bool, signalled: &AtomicBool) -> Result<()> {
        let is_kiosk = self.driver.app.context().setup.kiosk;
        self.desktop.adopt(&self.window, is_kiosk)?;
        if full_screen {
            self.desktop.toggle_full_screen()?;
        }
        let started = Instant::now();
        let (mut time, mut next_frame, mut drawing_time) = (0, started, Duration::ZERO);
        loop {
            let happenings = self.desktop.happenings(&mut self.window, &self.keyboard)?;
            let is_closed =
                if is_kiosk { self.keyboard.staff_chord_is_held() } else { !self.window.is_open() };
            let now = started.elapsed().as_millis() as Millis;
            self.pass(now - std::mem::replace(&mut time, now));
            self.follow_size();
            happenings.into_iter().for_each(|happening| self.take(happening));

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
            if is_closed || self.driver.app.is_over() || signalled.load(Ordering::Relaxed) {
                return Ok(());
            }
            let due = self.idle_for().map(|wait| started + Duration::from_millis(time + wait));
            let wake = if is_behind {
                next_frame
            } else {
                due.unwrap_or(Instant::now() + LONGEST_WAIT).max(next_frame)
            };
            self.desktop.wait(wake.saturating_duration_since(Instant::now()).min(LONGEST_WAIT))?;
        }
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
                Effect::ToggleFullScreen => {
                    if let Err(error) = self.desktop.toggle_full_screen() {
                        self.driver.app.complain(&error);
                    }
                }
                Effect::Bell => self.desktop.bell()?,
                Effect::Report(error) => _ = writeln!(io::stderr(), "retrolife: {error:#}"),
                _ => {}
            }
        }
        Ok(())
    }

    fn follow_size(&mut self) {
        let (width, height) = self.window.get_size();
        if std::mem::replace(&mut self.size, (width, height)) != (width, height) {
            self.driver.app.resize(frame::Window::new(width as i32, height as i32));
        }
    }

    fn take(&mut self, happening: Happening) {
        match happening {
            Happening::Exposed => self.is_exposed = true,
            // A script's results must not depend on a nudge of the mouse.
            _ if self.script.is_some() => {}
            Happening::Blurred => self.driver.app.let_go(),
            Happening::Rolled(at, roll) => self.driver.app.roll(at, roll),
            Happening::Dropped(path) => self.open(&path),
            Happening::Key(stroke) => {
                if let Some(key) = stroke.meaning(self.driver.app.workspace().status().typing) {
                    let origin = if stroke.is_repeat { Origin::Repeat } else { Origin::Person };
                    self.give(Input {
                        action: Action::Key(key),
                        at: self.pointer,
                        modifiers: stroke.modifiers,
                        origin,
                    });
                }
            }
            Happening::Pointer(action, at, modifiers) => {
                self.pointer = Place::Window(at);
                self.give(Input { action, at: self.pointer, modifiers, origin: Origin::Person });
            }
        }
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

    fn show(&mut self) -> Result<()> {
        let mut damage = self.driver.app.draw();
        if std::mem::take(&mut self.is_exposed) {
            damage = vec![self.driver.app.picture().bounds()];
        }
        if damage.is_empty() {
            Ok(())
        } else {
            self.desktop.present(&mut self.window, self.driver.app.picture(), &damage)
        }
    }
}
