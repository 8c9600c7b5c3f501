//! Playing a script.
//!
//! The player has its own clock, which moves in fixed ticks and waits for any work that is due.
//! Real time only says how far it may get, so a window and a headless run give the same results.

use std::rc::Rc;

use anyhow::{Context as _, Result};

use super::find::find;
use super::{Input, Origin, Output, Script, Step, Stroke, place};
use crate::frame::{self, Command, Context, FrameState, Place};
use crate::life::Budget;
use crate::program::Profile;
use crate::ui::{Action, Button, Key, Millis, Modifiers};
use crate::workspace::ScreenPoint;

const TICK: Millis = 20;
/// A player that has fallen further behind real time than this does not hurry to catch up.
const BACKLOG: Millis = 200;

/// What a script is played on.
pub trait Performer {
    fn context(&self) -> Context<'_>;
    fn frame(&mut self) -> &mut FrameState;
    fn input(&mut self, input: Input);
    fn carry_out(&mut self, command: Command);
    fn output(&mut self, output: &Output) -> Result<()>;
    /// Moves the clock on.
    fn pass(&mut self, time: Millis);
    /// Does what has fallen due, and says whether the budget was enough for all of it.
    fn settle(&mut self, budget: Budget) -> bool;
    /// How long it is until something happens by itself.
    fn idle_for(&self) -> Option<Millis>;
    /// Whether there is nothing left to play on.
    fn is_over(&self) -> bool;
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// The user's own script.
    Script,
    Tour,
}

/// A `wait` or a glide in progress.
struct Pause {
    length: Millis,
    done: Millis,
    /// From and to in the screen's steps, so that what it draws does not depend on the window, and
    /// then its exact end.
    glide: Option<(ScreenPoint, ScreenPoint, Place)>,
}

pub struct Player {
    script: Rc<Script>,
    role: Role,
    next: usize,
    pause: Option<Pause>,
    /// Real time that has passed and that the script's clock has not yet used.
    allowance: Millis,
    /// How much more of it is needed before there is anything to do.
    wanted: Millis,
    /// A tour that the script starts has a pointer of its own.
    pointer: Place,
    /// The button that `press` left down, and what was held with it.
    held: Option<(Button, Modifiers)>,
}

impl Player {
    pub fn new(script: Rc<Script>, role: Role) -> Self {
        Self {
            script,
            role,
            next: 0,
            pause: None,
            allowance: 0,
            wanted: 0,
            pointer: Place::Screen(ScreenPoint::CENTRE),
            held: None,
        }
    }

    /// Lets the script's clock go that much further.
    pub fn allow(&mut self, time: Millis) {
        self.allowance = self.allowance.min(self.wanted + BACKLOG).saturating_add(time);
    }

    /// How long it is until there is more to play.
    pub fn idle_for(&self) -> Millis {
        self.wanted.saturating_sub(self.allowance)
    }

    /// Plays as far as the allowance and the budget go, and says whether the script has ended.
    pub fn play(&mut self, performer: &mut impl Performer, budget: Budget) -> Result<bool> {
        let script = self.script.clone();
        loop {
            self.wanted = 0;
            if performer.is_over() {
                return Ok(true);
            } else if !performer.settle(budget) {
                // Work that is unfinished must not be overtaken by the next line or tick.
            } else if self.pause.is_some() {
                if !self.tick(performer) {
                    return Ok(false);
                }
            } else if let Some((line, step)) = script.steps.get(self.next) {
                self.next += 1;
                self.perform(step, performer).with_context(|| place(&script.name, *line))?;
            } else {
                return Ok(true);
            }
            if budget.is_spent() {
                return Ok(false);
            }
        }
    }

    /// Takes the pause on to the next tick at which anything happens, if the allowance reaches it.
    fn tick(&mut self, performer: &mut impl Performer) -> bool {
        let Some(pause) = &mut self.pause else { return true };
        let quiet = if pause.glide.is_some() { Some(0) } else { performer.idle_for() };
        let time = quiet
            .map_or(Millis::MAX, |quiet| quiet.max(1).next_multiple_of(TICK))
            .min(pause.length - pause.done);
        if time > self.allowance {
            self.wanted = time;
            return false;
        }
        self.allowance -= time;
        pause.done += time;
        performer.pass(time);
        let pointer = pause.glide.map(|(from, to, end)| match eased(pause.done, pause.length) {
            EASED_WHOLE => end,
            part => Place::Screen(from.towards(to, part, EASED_WHOLE)),
        });
        self.pause.take_if(|pause| pause.done == pause.length);
        if let Some(at) = pointer {
            self.move_to(at, performer);
        }
        true
    }

    fn perform(&mut self, step: &Step, performer: &mut impl Performer) -> Result<()> {
        match step {
            Step::Key(key, modifiers, name) => {
                self.act(performer, Action::Key(*key), *modifiers, false);
                performer.frame().show_key(key_cap(name));
            }
            Step::Type(text) => {
                for character in text.chars() {
                    let modifiers = if character.is_ascii_uppercase() {
                        Modifiers::SHIFT
                    } else {
                        Modifiers::empty()
                    };
                    self.act(performer, Action::Key(Key::Char(character)), modifiers, false);
                    performer.settle(Budget::UNLIMITED);
                }
            }
            Step::Move(target, 0) => self.move_to(find(target, performer)?, performer),
            &Step::Move(ref target, length) => {
                let end = find(target, performer)?;
                let scene = frame::view(&performer.context());
                let glide = Some((scene.on_screen(self.pointer), scene.on_screen(end), end));
                self.pause = Some(Pause { length, done: 0, glide });
            }
            &Step::Mouse(stroke, button, modifiers) => {
                self.use_mouse(stroke, button, modifiers, performer)
            }
            &Step::Wait(length) => self.pause = Some(Pause { length, done: 0, glide: None }),
            Step::Mode(name) => {
                let position = Profile::position(name, performer.context().workspace.profiles())?;
                performer.carry_out(Command::Switch(position));
            }
            &Step::Pattern(position) => performer.carry_out(Command::Pick(position)),
            Step::Say(caption) => performer.frame().say(caption),
            Step::Expect(expectation) => expectation.check(&performer.context())?,
            Step::Output(output) => performer.output(output)?,
        }
        Ok(())
    }

    fn act(
        &self,
        performer: &mut impl Performer,
        action: Action,
        modifiers: Modifiers,
        double: bool,
    ) {
        performer.input(Input {
            action,
            at: self.pointer,
            modifiers,
            origin: Origin::Script { double, is_tour: self.role == Role::Tour },
        });
    }

    fn move_to(&mut self, at: Place, performer: &mut impl Performer) {
        self.pointer = at;
        self.act(
            performer,
            Action::Move,
            self.held.map(|(_, modifiers)| modifiers).unwrap_or_default(),
            false,
        );
    }

    fn use_mouse(
        &mut self,
        stroke: Stroke,
        button: Option<Button>,
        modifiers: Modifiers,
        performer: &mut impl Performer,
    ) {
        let (held, held_with) = self
            .held
            .filter(|_| stroke == Stroke::Release)
            .unwrap_or((Button::Left, Modifiers::empty()));
        let (button, modifiers) = (button.unwrap_or(held), modifiers | held_with);
        let (press, release) = (Action::Press(button), Action::Release(button));
        let actions: &[_] = match stroke {
            Stroke::Click => &[press, release],
            Stroke::DoubleClick => &[press, release, press, release],
            Stroke::Press => &[press],
            Stroke::Release => &[release],
        };
        for (index, &action) in actions.iter().enumerate() {
            self.act(performer, action, modifiers, index == 2);
        }
        match stroke {
            Stroke::Press => _ = self.held.get_or_insert((button, modifiers)),
            _ => _ = self.held.take_if(|(held, _)| *held == button),
        }
        if stroke != Stroke::Release && (button != Button::Left || !modifiers.is_empty()) {
            let held = modifiers.iter_names().map(|(name, _)| format!("{}+", name.to_lowercase()));
            performer
                .frame()
                .show_key(key_cap(&format!("{}{button:?} button", String::from_iter(held))));
        }
    }
}

const EASED_WHOLE: i64 = 1000 * 1000 * 1000;

/// How far along a glide is, out of [`EASED_WHOLE`]. It starts and ends slowly, as a hand does.
fn eased(done: Millis, length: Millis) -> i64 {
    let part = (done * 1000 / length) as i64;
    part * part * (3000 - 2 * part)
}

/// `ctrl+r` as `Ctrl+R`. A letter alone keeps its case, which FastLife minds.
fn key_cap(name: &str) -> String {
    let capitalised = |part: &str| {
        part.char_indices()
            .map(|(index, letter)| if index == 0 { letter.to_ascii_uppercase() } else { letter })
            .collect()
    };
    if name.chars().count() == 1 {
        name.to_owned()
    } else {
        name.split('+').map(capitalised).collect::<Vec<String>>().join("+")
    }
}
