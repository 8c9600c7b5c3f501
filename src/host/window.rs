//! The window's loop: wait, take input, work, show what changed.

use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use minifb::{Window, WindowOptions};

use super::keyboard::Keyboard;
use super::{Desktop, Happening};
use crate::director::{Director, Errand};
use crate::exhibit::{Display, Input, Origin, TubePoint, open_pattern};
use crate::life::Budget;
use crate::script::{Performer, Player};
use crate::ui::{Action, Millis};

/// The least time between two frames.
const FRAME: Duration = Duration::from_millis(16);
/// The longest that work may keep input waiting.
const LONGEST_WORK: Duration = Duration::from_millis(40);
/// A request to close comes only to minifb, which cannot be waited on, so it is asked this often.
const LONGEST_WAIT: Duration = Duration::from_millis(100);

/// Runs until the window is closed, the program quits, a script fails or a signal comes.
pub fn run_window(
    desktop: Desktop,
    mut director: Director,
    script: Option<Player>,
    full_screen: bool,
) -> Result<()> {
    let signalled = Arc::new(AtomicBool::new(false));
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGHUP, signalled.clone())?;
    for &signal in signal_hook::consts::TERM_SIGNALS {
        signal_hook::flag::register(signal, signalled.clone())?;
    }

    let size = director.exhibit().layout().window;
    let options = WindowOptions { resize: true, ..WindowOptions::default() };
    let mut window = Window::new("retrolife", size.width as usize, size.height as usize, options)
        .context("cannot open a window")?;
    let keyboard = Keyboard::default();
    window.set_input_callback(Box::new(keyboard.clone()));
    window.set_target_fps(0);
    window.set_cursor_visibility(false);

    let mut host = Host {
        desktop,
        window,
        keyboard,
        director,
        script,
        display: Display::default(),
        pointer: TubePoint::CENTRE,
        size: (0, 0),
        is_exposed: false,
    };
    let outcome = host.run(full_screen, &signalled);
    // Whatever went wrong, unsaved work is kept.
    let closed = host.director.close();
    outcome.and(closed)
}

struct Host {
    desktop: Desktop,
    window: Window,
    keyboard: Keyboard,
    director: Director,
    script: Option<Player>,
    display: Display,
    /// Where the person's pointer is.
    pointer: TubePoint,
    size: (usize, usize),
    is_exposed: bool,
}

impl Host {
    fn run(&mut self, full_screen: bool, signalled: &AtomicBool) -> Result<()> {
        let is_kiosk = self.director.exhibit().setup().kiosk;
        self.desktop.adopt(&self.window, is_kiosk)?;
        if full_screen {
            self.desktop.toggle_full_screen()?;
        }
        let started = Instant::now();
        let (mut clock, mut next_frame, mut drawing_time) = (0, started, Duration::ZERO);
        loop {
            let happenings = self.desktop.happenings(&mut self.window, &self.keyboard)?;
            let is_closed =
                if is_kiosk { self.keyboard.staff_chord_is_held() } else { !self.window.is_open() };
            let now = started.elapsed().as_millis() as Millis;
            self.pass(now - std::mem::replace(&mut clock, now));
            self.follow_size();
            happenings.into_iter().for_each(|happening| self.take(happening));

            let mut is_behind = true;
            if Instant::now() >= next_frame {
                next_frame = Instant::now() + FRAME;
                // Where drawing is slow, frames are spaced out so that it takes a tenth of the
                // time.
                self.work(super::clock::budget((9 * drawing_time).clamp(FRAME, LONGEST_WORK)))?;
                let drawing = Instant::now();
                self.show()?;
                (drawing_time, is_behind) = (drawing.elapsed(), false);
            }
            if is_closed || self.director.is_over() || signalled.load(Ordering::Relaxed) {
                return Ok(());
            }
            let due = self.idle_for().map(|time| started + Duration::from_millis(clock + time));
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
            None => self.director.pass(time),
        }
    }

    fn idle_for(&mut self) -> Option<Millis> {
        let own = self.script.as_ref().map(Player::idle_for).or_else(|| self.director.idle_for());
        own.into_iter().chain(self.display.idle_for(self.director.exhibit())).min()
    }

    fn work(&mut self, budget: Budget) -> Result<()> {
        match &mut self.script {
            Some(script) => {
                if script.play(&mut self.director, budget)? {
                    self.script = None;
                    // A button that the script left down would shut out the person's own.
                    self.director.exhibit().let_go();
                }
            }
            None => _ = self.director.work(budget, false),
        }
        for errand in self.director.take_errands() {
            match errand {
                Errand::ToggleFullScreen => {
                    if let Err(error) = self.desktop.toggle_full_screen() {
                        self.director.exhibit().notice(error.to_string());
                    }
                }
                Errand::Bell => self.desktop.bell()?,
                Errand::Report(error) => _ = writeln!(io::stderr(), "retrolife: {error:#}"),
            }
        }
        Ok(())
    }

    fn follow_size(&mut self) {
        let (width, height) = self.window.get_size();
        if std::mem::replace(&mut self.size, (width, height)) != (width, height) {
            self.director.exhibit().resize(width as i32, height as i32);
        }
    }

    fn take(&mut self, happening: Happening) {
        match happening {
            Happening::Exposed => self.is_exposed = true,
            // A script's results must not depend on a nudge of the mouse.
            _ if self.script.is_some() => {}
            Happening::Blurred => self.director.exhibit().let_go(),
            Happening::Dropped(path) => self.open(&path),
            Happening::Key(stroke) => {
                if let Some(key) = stroke.meaning(self.director.exhibit().status().typing) {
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
                self.pointer = self.director.exhibit().layout().pointer_at(at);
                self.give(Input { action, at: self.pointer, modifiers, origin: Origin::Person });
            }
        }
    }

    fn give(&mut self, input: Input) {
        self.director.input(input);
        // A quick edit is over before the next key, however fast that was typed.
        if input.action != Action::Move {
            self.director.work(super::clock::budget(FRAME / 8), false);
        }
    }

    fn open(&mut self, path: &Path) {
        let pattern = open_pattern(path, self.director.exhibit().setup().memory);
        self.director.receive(pattern);
    }

    fn show(&mut self) -> Result<()> {
        let mut damage = self.director.draw(&mut self.display);
        if std::mem::take(&mut self.is_exposed) {
            damage = vec![self.display.picture().bounds()];
        }
        if damage.is_empty() {
            Ok(())
        } else {
            self.desktop.present(&mut self.window, self.display.picture(), &damage)
        }
    }
}
