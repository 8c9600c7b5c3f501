//! Playing a script.
//!
//! The player has its own clock, which moves in fixed ticks and waits for any work that is due.
//! Real time only says how far it may get, so a window and a headless run give the same results.

use std::rc::Rc;

use anyhow::{Context as _, Result, ensure};

use super::find::{self, find};
use super::{Expectation, Input, Origin, Output, Script, Step, Stroke, Task, parse, place};
use crate::frame::{self, Command, Context, FrameState, Place};
use crate::life::Budget;
use crate::program::Profile;
use crate::ui::{Action, Button, Key, Millis, Modifiers};
use crate::workspace::{Given, ScreenPoint, Workspace};

pub const TICK: Millis = 20;
/// How long a `pause` lasts when nobody is there to press Next.
const REST: Millis = 2500;
/// The most generations that one line may ask for one by one.
const MOST_STEPS: u64 = 1_000_000;
const NO_PROGRAM: &str = "no program is on show; choose one with `mode`";
/// A player that has fallen further behind real time than this does not hurry to catch up.
const BACKLOG: Millis = 200;

/// What a script is played on.
pub trait Performer {
    fn context(&self) -> Context<'_>;
    fn frame(&mut self) -> &mut FrameState;
    fn input(&mut self, input: Input);
    fn carry_out(&mut self, command: Command);
    fn put(&mut self, given: Given);
    /// The workspace, for a change to it.
    fn workspace(&mut self) -> &mut Workspace;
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
    /// Only one that `waits` stops for someone at a `pause` or a `task`.
    Tour { waits: bool },
}

/// What a tour has stopped for.
pub enum Waiting<'a> {
    Next,
    Task { hint: Option<&'a str>, is_unaided: bool },
}

/// A step that takes time, and how far it has got.
enum Job {
    /// A glide goes from and to in the screen's steps, so that what it draws does not depend on
    /// the window, and then to its exact end.
    Wait {
        length: Millis,
        done: Millis,
        glide: Option<(ScreenPoint, ScreenPoint, Place)>,
    },
    WaitFor {
        generation: u64,
    },
    Advance {
        left: u64,
    },
    /// The characters that are left, last first.
    Type(Vec<char>),
    /// Time for reading, during which the clock stands still.
    Rest,
}

pub struct Player {
    script: Rc<Script>,
    role: Role,
    next: usize,
    job: Option<Job>,
    /// Whether it has stopped at the step before `next`.
    is_waiting: bool,
    /// Up to this step it goes as fast as it can.
    hurry_to: Option<usize>,
    /// The task whose solution is to be played, though someone is there to do it.
    solving: Option<usize>,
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
            job: None,
            is_waiting: false,
            hurry_to: None,
            solving: None,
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
        if self.hurry_to.is_some() { 0 } else { self.wanted.saturating_sub(self.allowance) }
    }

    fn task_at(&self, position: usize) -> Option<&Task> {
        if let (_, Step::Task(task)) = self.script.steps.get(position)? { Some(task) } else { None }
    }

    /// The task that it has stopped at.
    fn task(&self) -> Option<&Task> {
        self.is_waiting.then(|| self.task_at(self.next - 1))?
    }

    pub fn waiting(&self) -> Option<Waiting<'_>> {
        self.is_waiting.then(|| {
            self.task().map_or(Waiting::Next, |task| Waiting::Task {
                hint: task.hint.as_deref(),
                is_unaided: task.condition.iter().any(|part| matches!(part, Expectation::Unaided)),
            })
        })
    }

    pub fn is_solved(&self, context: &Context) -> bool {
        self.task()
            .is_some_and(|task| task.condition.iter().all(|part| part.check(context).is_ok()))
    }

    /// Goes on from a task that the user has done.
    pub fn skip_solution(&mut self) {
        let done =
            self.script.steps[self.next..].iter().position(|(_, step)| matches!(step, Step::Done));
        (self.next, self.is_waiting) = (self.next + done.map_or(0, |done| done + 1), false);
    }

    /// Goes on from a pause or, between pauses, hurries to the next stop.
    pub fn go_on(&mut self) {
        if !std::mem::take(&mut self.is_waiting) {
            self.hurry_to = self
                .script
                .stops()
                .into_iter()
                .find(|&stop| stop >= self.next)
                .or(Some(self.script.steps.len()));
        }
    }

    /// Starts again, to hurry to the stop before this one. A task is tried again instead.
    pub fn go_back(&mut self) {
        let mut passed: Vec<_> =
            self.script.stops().into_iter().filter(|&stop| stop < self.next).collect();
        let is_there = |stop: &mut usize| {
            self.is_waiting || matches!(self.script.steps[*stop].1, Step::Say(_))
        };
        passed.pop_if(|stop| self.task().is_none() && is_there(stop));
        *self = Self { hurry_to: passed.pop(), ..Self::new(self.script.clone(), self.role) };
    }

    /// Has it play the solution of the task that it is hurrying to.
    pub fn solve_next_task(&mut self) {
        self.solving = self.hurry_to;
    }

    /// Plays as far as the allowance and the budget go, and says whether the script has ended.
    pub fn play(&mut self, performer: &mut impl Performer, budget: Budget) -> Result<bool> {
        let script = self.script.clone();
        while !self.is_waiting {
            self.wanted = 0;
            let line = |next: usize| place(&script.name, script.steps[next - 1].0);
            if performer.is_over() {
                return Ok(true);
            } else if !performer.settle(budget) {
                // Work that is unfinished must not be overtaken by the next line or tick.
            } else if self.job.is_some() {
                if !self.work(performer, budget).with_context(|| line(self.next))? {
                    break;
                }
            } else if let Some((_, step)) = script.steps.get(self.next) {
                self.hurry_to.take_if(|&mut stop| stop <= self.next);
                self.next += 1;
                self.perform(step, performer).with_context(|| line(self.next))?;
            } else {
                return Ok(true);
            }
            if budget.is_spent() {
                break;
            }
        }
        Ok(false)
    }

    /// Carries out one line that takes no time, as if it came next.
    pub fn perform_line(&mut self, line: &str, performer: &mut impl Performer) -> Result<()> {
        while !performer.settle(Budget::UNLIMITED) {}
        parse::step(line, &|_| None)?.map_or(Ok(()), |step| self.perform(&step, performer))
    }

    /// Uses up some of the allowance, unless there is not that much.
    fn spend(&mut self, time: Millis) -> bool {
        if self.hurry_to.is_none() {
            let Some(left) = self.allowance.checked_sub(time) else {
                self.wanted = time;
                return false;
            };
            self.allowance = left;
        }
        true
    }

    /// Takes the job on to the next moment at which anything happens, if the allowance reaches it.
    fn work(&mut self, performer: &mut impl Performer, budget: Budget) -> Result<bool> {
        self.job = match self.job {
            None => None,
            Some(Job::Rest) => {
                if !self.spend(REST) {
                    return Ok(false);
                }
                None
            }
            Some(Job::Wait { length, done, glide }) => {
                let quiet = if glide.is_some() { Some(0) } else { performer.idle_for() };
                let time = quiet
                    .map_or(Millis::MAX, |quiet| quiet.max(1).next_multiple_of(TICK))
                    .min(length - done);
                if !self.spend(time) {
                    return Ok(false);
                }
                performer.pass(time);
                if let Some((from, to, end)) = glide {
                    let part = eased(done + time, length);
                    self.move_to(
                        if part == EASED_WHOLE {
                            end
                        } else {
                            Place::Screen(from.towards(to, part, EASED_WHOLE))
                        },
                        performer,
                    );
                }
                (done + time < length).then_some(Job::Wait { length, done: done + time, glide })
            }
            Some(Job::WaitFor { generation }) => {
                let status = performer.context().workspace.status();
                ensure!(
                    status.generation <= generation,
                    "generation {generation} has passed; it is {}",
                    status.generation
                );
                if status.generation == generation {
                    self.job = None;
                    return Ok(true);
                }
                ensure!(
                    status.running,
                    "it is stopped at generation {}, so {generation} will not come",
                    status.generation
                );
                ensure!(
                    generation - status.generation <= MOST_STEPS,
                    "generation {generation} is too far off to wait for; use `step`"
                );
                // No speed has more than one generation in a millisecond.
                let time = performer.idle_for().unwrap_or_default().max(1);
                if !self.spend(time) {
                    return Ok(false);
                }
                performer.pass(time);
                Some(Job::WaitFor { generation })
            }
            Some(Job::Advance { left }) => {
                let most =
                    if performer.context().workspace.can_leap() { left } else { left.min(64) };
                let step =
                    performer.workspace().act(|program, _| program.step_towards(most, budget));
                let done = step.context(NO_PROGRAM)??;
                (done < left).then_some(Job::Advance { left: left - done })
            }
            Some(Job::Type(ref mut left)) => {
                let left = std::mem::take(left);
                self.type_next(left, performer)
            }
        };
        Ok(true)
    }

    fn perform(&mut self, step: &Step, performer: &mut impl Performer) -> Result<()> {
        let position_of = |name: &str, performer: &dyn Performer| {
            Profile::position(name, performer.context().workspace.profiles())
        };
        let waits = self.role == Role::Tour { waits: true } && self.hurry_to.is_none();
        match step {
            Step::Key(key, modifiers, name) => {
                self.act(performer, Action::Key(*key), *modifiers, false);
                performer.frame().show_key(key_cap(name));
            }
            Step::Type(text) => self.job = self.type_next(text.chars().rev().collect(), performer),
            Step::Move(target, 0) => self.move_to(find(target, performer)?, performer),
            &Step::Move(ref target, length) => {
                let (end, scene) = (find(target, performer)?, frame::view(&performer.context()));
                let glide = Some((scene.on_screen(self.pointer), scene.on_screen(end), end));
                self.job = Some(Job::Wait { length, done: 0, glide });
            }
            &Step::Mouse(stroke, button, modifiers) => {
                self.use_mouse(stroke, button, modifiers, performer)
            }
            Step::Use(label) => {
                let command = find::command(label, performer)?;
                performer.carry_out(command);
            }
            &Step::Wait(length) => self.job = Some(Job::Wait { length, done: 0, glide: None }),
            &Step::WaitFor { generation } => self.job = Some(Job::WaitFor { generation }),
            &Step::Advance { generations } => {
                let can_leap = performer.context().workspace.can_leap();
                ensure!(
                    can_leap || generations <= MOST_STEPS,
                    "only MacroLife, by itself, can step more than {MOST_STEPS} generations"
                );
                self.job = Some(Job::Advance { left: generations });
            }
            Step::Mode(name) => performer.carry_out(Command::Switch(position_of(name, performer)?)),
            Step::Compare(name) => {
                let leader =
                    name.as_deref().map(|name| position_of(name, performer)).transpose()?;
                performer.workspace().compare(leader);
            }
            &Step::Lifeform(position) => performer.carry_out(Command::Pick(position)),
            Step::Pattern(given) => performer.put(Given::clone(given)),
            &Step::View(width, height) => performer.workspace().view(width, height),
            Step::Say(caption) => performer.frame().say(caption),
            Step::Pause if waits => self.is_waiting = true,
            Step::Pause => self.job = (self.role != Role::Script).then_some(Job::Rest),
            Step::Task(task) => {
                performer.frame().say(&task.words);
                self.is_waiting = waits && self.solving != Some(self.next - 1);
            }
            Step::Hint(_) => {}
            Step::Done => {
                let position = self.script.steps[..self.next]
                    .iter()
                    .rposition(|(_, step)| matches!(step, Step::Task(_)));
                let condition = position
                    .and_then(|position| self.task_at(position))
                    .map_or(&[][..], |task| &task.condition);
                let outcome =
                    condition.iter().try_for_each(|part| part.check(&performer.context()));
                outcome.context("the solution does not do the task")?;
            }
            Step::Expect(condition) => {
                condition.iter().try_for_each(|part| part.check(&performer.context()))?
            }
            Step::Output(output) => performer.output(output)?,
        }
        Ok(())
    }

    /// Types one character, and gives the job of typing the rest.
    fn type_next(&self, mut left: Vec<char>, performer: &mut impl Performer) -> Option<Job> {
        let character = left.pop()?;
        let modifiers =
            if character.is_ascii_uppercase() { Modifiers::SHIFT } else { Modifiers::empty() };
        self.act(performer, Action::Key(Key::Char(character)), modifiers, false);
        (!left.is_empty()).then_some(Job::Type(left))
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
            origin: Origin::Script { double, is_tour: self.role != Role::Script },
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
            Stroke::Click { .. } => &[press, release],
            Stroke::DoubleClick => &[press, release, press, release],
            Stroke::Press { .. } => &[press],
            Stroke::Release => &[release],
        };
        let second = match stroke {
            Stroke::Click { is_second: true } | Stroke::Press { is_second: true } => 0,
            _ => 2,
        };
        for (index, &action) in actions.iter().enumerate() {
            self.act(performer, action, modifiers, index == second);
        }
        match stroke {
            Stroke::Press { .. } => _ = self.held.get_or_insert((button, modifiers)),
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
