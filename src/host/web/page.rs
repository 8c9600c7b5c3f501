//! The page's loop: take input, work, show what changed, and sleep until something is due.

use std::cell::RefCell;
use std::time::Duration;

use anyhow::Result;
use js_sys::Function;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;

use super::launch::{Launcher, MEMORY};
use super::mirror::Mirror;
use super::recovery::Recovery;
use super::screen::Screen;
use super::services::Services;
use super::{busy, dom};
use crate::app::link::{self, LinkedTour};
use crate::app::{App, Driver, open_beside};
use crate::frame::{Hit, Pasting, Place};
use crate::gfx::WindowPoint;
use crate::script::{Input, Player, Role, Script};
use crate::ui::{Action, Millis};
use crate::workspace::Given;
use crate::{disc, format};

pub const REDUCED_MOTION: &str = "(prefers-reduced-motion: reduce)";
/// A wait of up to this long is left to the next frame.
const FRAME: Millis = 16;
/// How long work may go on in a frame, and the longest that it may keep input waiting.
const USUAL_WORK: Duration = Duration::from_millis(13);
const LONGEST_WORK: Duration = Duration::from_millis(40);
/// How often the progress of a long script is shown.
const SCRIPT_PERIOD: Duration = Duration::from_millis(250);
/// How often a screen reader's copy of a run's counters changes.
const MIRROR_PERIOD: Duration = Duration::from_millis(500);

/// The most cells on which any command is quick, and the most bytes of text that are quick to read.
const MANY_CELLS: u64 = 200_000;
const LONG_TEXT: usize = 200_000;

thread_local! {
    static PAGE: RefCell<Option<Page>> = const { RefCell::new(None) };
}

/// `None` if the page is in use, as it is when it has itself caused an event, or has panicked.
fn borrowing<T>(act: impl FnOnce(&mut Page) -> T) -> Option<T> {
    PAGE.with(|page| Some(act(page.try_borrow_mut().ok()?.as_mut()?)))
}

/// Does something at the present time, and has the outcome shown.
pub fn with_page<T>(act: impl FnOnce(&mut Page) -> T) -> Option<T> {
    borrowing(|page| {
        page.catch_up();
        let outcome = act(page);
        // A browser allows a download or a file chooser only during the click that asks for it.
        page.driver.carry_out_effects();
        page.mirrored = None;
        page.ask_for_frame();
        outcome
    })
}

/// As [`with_page`], for taking in a pattern, which may be long work.
pub async fn when_ready(act: impl FnOnce(&mut Page)) {
    busy::prepare().await;
    with_page(act);
}

/// Takes in some text as soon as it can. A little is taken at once, so that keys stay in order.
pub fn paste(text: String, pasting: Pasting) {
    if text.len() > LONG_TEXT {
        spawn_local(when_ready(move |page| page.paste(&text, pasting)));
    } else {
        with_page(|page| page.paste(&text, pasting));
    }
}

fn callback(act: fn(&mut Page)) -> Function {
    Closure::<dyn Fn()>::new(move || _ = borrowing(act)).into_js_value().unchecked_into()
}

pub struct Page {
    driver: Driver<Services>,
    launcher: Launcher,
    pub screen: Screen,
    pub mirror: Mirror,
    /// Where the person's pointer is.
    pub pointer: Place,
    /// Whether any of it shows in a page that it is embedded in.
    pub is_in_view: bool,
    /// Whether time stands still, as it does while nobody can see.
    is_asleep: bool,
    is_scripted: bool,
    /// The moment up to which the app's clock has been moved.
    time: Millis,
    drawing_time: Duration,
    next_script_frame: Duration,
    /// When the mirror was brought up to date, unless something has been done since.
    mirrored: Option<Duration>,
    is_frame_asked_for: bool,
    timer: i32,
    on_frame: Function,
    on_timer: Function,
}

impl Page {
    pub fn open((launcher, mut recovery): (Launcher, Recovery), faults: u32) -> Result<()> {
        let screen = Screen::new();
        let app = launcher.launch(&mut recovery, screen.window, faults)?;
        let mut page = Self {
            driver: Driver { app, host: Services::new(recovery) },
            launcher,
            screen,
            mirror: Mirror::new(),
            // In the middle it would hide a small pattern.
            pointer: Place::Window(WindowPoint::new(-1, -1)),
            is_in_view: true,
            is_asleep: true,
            is_scripted: false,
            time: 0,
            drawing_time: Duration::ZERO,
            next_script_frame: Duration::ZERO,
            mirrored: None,
            is_frame_asked_for: false,
            timer: 0,
            on_frame: callback(Self::frame),
            on_timer: callback(Self::ask_for_frame),
        };
        page.settle_in();
        page.frame();
        PAGE.set(Some(page));
        Ok(())
    }

    /// Starts again, with another link or data folder. The work so far is kept.
    pub fn relaunch(&mut self) {
        self.driver.app.finish();
        self.driver.carry_out_effects();
        let Driver { app, host } = &mut self.driver;
        _ = host.exports.stop_recording(app);
        host.recovery.change_owner();
        match self.launcher.launch(&mut host.recovery, self.screen.window, 0) {
            Ok(fresh) => *app = fresh,
            Err(error) => app.complain(&error),
        }
        self.settle_in();
    }

    /// Tells a new app what it cannot see for itself.
    fn settle_in(&mut self) {
        self.driver.host.report_keeping(true, &mut self.driver.app);
        self.follow_settings();
        self.driver.app.frame().pointer.at = self.pointer;
    }

    pub fn follow_settings(&mut self) {
        let app = &mut self.driver.app;
        app.set_full_screen(dom::document().fullscreen_element().is_some());
        app.set_reduced_motion(dom::media(REDUCED_MOTION).is_some_and(|list| list.matches()));
    }

    pub fn app(&mut self) -> &mut App {
        &mut self.driver.app
    }

    /// The app, unless a script has it: its results must not depend on a nudge of the mouse.
    pub fn app_for_person(&mut self) -> Option<&mut App> {
        (!self.is_scripted).then_some(&mut self.driver.app)
    }

    pub fn input(&mut self, input: Input) {
        let Some(app) = self.app_for_person() else { return };
        app.input(input);
        self.pointer = input.at;
        // A quick edit is over before the next key, however fast that was typed.
        if input.action != Action::Move {
            self.driver.work(dom::budget(USUAL_WORK / 6), false);
        }
    }

    /// Writes unsaved work now, and says whether closing the tab would lose any.
    pub fn save_now(&mut self) -> bool {
        self.driver.app.save_now();
        self.driver.carry_out_effects();
        self.driver.host.recovery.is_at_risk() || self.driver.app.context().conditions.is_recording
    }

    /// Writes unsaved work again if this key of the storage, or with none all of it, was ours.
    pub fn mend(&mut self, removed: Option<&str>) {
        if removed.is_none_or(|key| key.contains(&self.driver.host.recovery.owner())) {
            self.save_now();
        }
    }

    /// A kiosk's visitors cannot bring anything in.
    fn take_in(&mut self, act: impl FnOnce(&mut Self) -> Result<()>) {
        if !self.app().context().setup.kiosk
            && let Err(error) = act(self)
        {
            self.app().complain(&error);
        }
    }

    fn paste(&mut self, text: &str, pasting: Pasting) {
        self.take_in(|page| page.app().paste(text, pasting));
    }

    /// Opens a pattern, a tour or a zip of a data folder.
    pub fn open_file(&mut self, name: &str, bytes: Result<Vec<u8>>) {
        self.take_in(|page| {
            let (bytes, (stem, extension)) = (bytes?, name.rsplit_once('.').unwrap_or((name, "")));
            if extension.eq_ignore_ascii_case("script") {
                // The address is then the link to it.
                let tour = LinkedTour::Own(disc::text_of(&bytes[..])?);
                let (location, fragment) =
                    (dom::window().location(), link::tour_fragment(&tour, None)?);
                if location.hash().is_ok_and(|hash| hash.strip_prefix('#') == Some(&fragment)) {
                    page.relaunch();
                }
                location.set_hash(&fragment).map_err(dom::error)?;
            } else if page.launcher.take_folder(name, &bytes)? {
                page.relaunch();
            } else {
                let document =
                    format::read(&bytes[..], name, page.app().workspace().machine().memory)?;
                page.app()
                    .receive(Given { document, name: Some(stem.to_owned()) }, Pasting::Instead);
            }
            Ok(())
        });
    }

    /// Reads a script and gives it the app, unless another has that.
    pub fn begin_script(&mut self, text: &str) -> Option<Result<Player>> {
        let data = self.app_for_person()?.context().setup.data.clone();
        let open = |file: &str| open_beside(file, &[], &data, MEMORY);
        let script = Script::parse_among("script", text, &open);
        (self.is_scripted, self.next_script_frame) = (script.is_ok(), dom::now() + SCRIPT_PERIOD);
        Some(script.map(|script| Player::new(script.into(), Role::Script)))
    }

    /// Plays some of a script, and gives what it printed once it has ended.
    pub fn play(&mut self, player: &mut Player) -> Option<Result<Vec<String>>> {
        self.follow_size();
        let outcome = player.play(&mut self.driver, dom::budget(LONGEST_WORK));
        if matches!(outcome, Ok(false)) {
            return None;
        }
        // A button that the script left down would shut out the person's own.
        self.driver.app.let_go();
        self.show();
        (self.is_scripted, self.time) = (false, dom::now().as_millis() as Millis);
        let printed = std::mem::take(&mut self.driver.host.exports.destination.printed);
        Some(outcome.map(|_| printed))
    }

    fn catch_up(&mut self) {
        let now = dom::now().as_millis() as Millis;
        let passed = now.saturating_sub(std::mem::replace(&mut self.time, now));
        if !self.is_asleep && !self.is_scripted {
            self.driver.app.pass(passed);
        }
        self.is_asleep = dom::document().hidden() || !self.is_in_view;
    }

    fn ask_for_frame(&mut self) {
        if !std::mem::replace(&mut self.is_frame_asked_for, true) {
            _ = dom::window().request_animation_frame(&self.on_frame);
        }
    }

    fn follow_size(&mut self) {
        if self.screen.fit() {
            self.driver.app.resize(self.screen.window);
            self.mirrored = None;
        }
    }

    fn frame(&mut self) {
        self.is_frame_asked_for = false;
        self.catch_up();
        self.follow_size();
        if !self.is_scripted {
            // Where drawing is slow, frames are spaced out so that most of the time goes to work.
            let time = (4 * self.drawing_time).clamp(USUAL_WORK, LONGEST_WORK);
            self.driver.work(dom::budget(time), false);
        } else if dom::now() < self.next_script_frame {
            return;
        } else {
            self.next_script_frame = dom::now() + SCRIPT_PERIOD;
        }
        let drawing = dom::now();
        self.show();
        self.drawing_time = dom::now().saturating_sub(drawing);

        let window = dom::window();
        window.clear_timeout_with_handle(self.timer);
        let is_awake = !self.is_asleep && !self.is_scripted;
        busy::expect(is_awake && self.driver.app.workspace().status().population > MANY_CELLS);
        match self.driver.app.idle_for().filter(|_| is_awake) {
            Some(..=FRAME) => self.ask_for_frame(),
            Some(wait) => {
                let wait = (wait - FRAME / 2).try_into().unwrap_or(i32::MAX);
                let timer = window
                    .set_timeout_with_callback_and_timeout_and_arguments_0(&self.on_timer, wait);
                self.timer = timer.unwrap_or_default();
            }
            None => {}
        }
    }

    fn show(&mut self) {
        let app = &mut self.driver.app;
        let damage = app.draw();
        self.screen.present(app.picture(), damage);
        let is_busy = app.idle_for().is_some_and(|wait| wait < MIRROR_PERIOD.as_millis() as Millis);
        if is_busy && self.mirrored.is_some_and(|then| dom::now() < then + MIRROR_PERIOD) {
            return;
        }
        self.mirrored = Some(dom::now());
        let (scene, context) = (app.scene(), app.context());
        self.mirror.update(&scene, &context, &self.screen);
        let cursor = match scene.hit(self.pointer) {
            // The program draws its own.
            Hit::Screen if !context.is_led() => "none",
            Hit::Control(_) => "pointer",
            _ => "default",
        };
        _ = dom::element::<web_sys::HtmlElement>("page").style().set_property("cursor", cursor);
    }
}
