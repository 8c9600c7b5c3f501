//! Carries out commands.

use std::mem;

use super::catalogue::Catalogue;
use super::command::{Command, Commands};
use super::files::Saving;
use super::mode::{Mode, Prompt, Purpose, Question, Selection};
use super::text::counted;
use super::views::Motion;
use super::{FastLife, Notice, SPEED, trace};
use crate::life::{Budget, Cell};
use crate::program::{Change, Pace, Report};

impl FastLife {
    /// Carries out a command, or as much of it as needs no more input.
    pub(super) fn perform(&mut self, command: Command) {
        // A command ends at the main menu, or the Vary menu, unless it says otherwise.
        let home = Mode::Menu(if self.vary.is_some() { Commands::Vary } else { Commands::Main });
        match (command, mem::replace(&mut self.mode, home)) {
            (Command::Cancel | Command::Stop, _) => {}
            (Command::Open(commands), _) => {
                (self.mode, self.asked_about_other) = (Mode::Menu(commands), false)
            }
            (Command::Help(page), _) => self.mode = Mode::Help(page),
            (Command::Go, _) => self.go(),
            (Command::Step, _) => _ = self.run(1, Budget::UNLIMITED),
            (Command::Undo, _) => self.field.undo(),
            (Command::Clear, _) => self.field.clear(),
            (Command::Swap, _) => self.swap(),
            (Command::Zoom, _) => self.views.toggle_zoom(),
            (Command::Xpand, _) => self.views.toggle_width(),
            (Command::Plot, _) => self.plotting = !self.plotting,
            (Command::Move(motion), mode) => {
                self.mode = mode;
                self.steer(motion);
            }
            (Command::ZoomTo(cell), _) => {
                self.views.toggle_zoom();
                self.views.apply(Motion::CentreOn(cell));
            }
            (Command::Enter { cell, held }, _) => self.enter(cell, held),
            (Command::DragTo(cell), Mode::Drawing(from)) => self.drag(from, cell),
            (Command::Select(operation), _) => self.select(Purpose::Area(operation)),
            (Command::Pick(cell), Mode::Selecting(selection)) => self.pick(selection, cell),
            (Command::StartOver, Mode::Selecting(selection)) => {
                self.mode = Mode::Selecting(Selection { first: None, ..selection });
            }
            (Command::Relative | Command::Absolute, Mode::Read { image, .. }) => {
                self.put_down(Some(image), command == Command::Relative)
            }
            (Command::Relative | Command::Absolute, _) => {
                self.put_down(self.save_buffer.clone(), command == Command::Relative)
            }
            (Command::Catalogue, _) => {
                self.mode = Mode::Catalogue(Catalogue::new(&self.machine.drive))
            }
            (Command::TurnPage(by), Mode::Catalogue(mut catalogue)) => {
                catalogue.turn_page(by);
                self.mode = Mode::Catalogue(catalogue);
            }
            (Command::Read(index), Mode::Catalogue(catalogue)) => self.read(catalogue, index),
            (Command::Answer, Mode::Prompt(prompt)) => self.answer(prompt),
            (Command::Replace, Mode::Replace { name, saving }) => self.write(&name, saving),
            (Command::Rename, Mode::Replace { saving, .. }) => self.ask_name(saving),
            (Command::ToggleTrace, _) if self.trace.interval().is_none() => {
                self.mode = Mode::Prompt(Prompt::new(Question::Interval, trace::DEFAULT_INTERVAL));
            }
            (Command::ToggleTrace, mode) => {
                self.mode = mode;
                self.trace.stop();
            }
            (Command::Back | Command::Forward, mode) => {
                self.mode = mode;
                self.recall(command == Command::Back);
            }
            (Command::NextVariation, _) => self.next_variation(),
            (Command::SaveVariation, _) => {
                if let Some(vary) = &self.vary {
                    self.ask_name(Saving::variation(vary));
                }
            }
            (Command::EndVary, _) => self.end_vary(),
            (Command::SaveAndQuit, _) => {
                self.ask_name(Saving::before_quitting(self.field.image().cells))
            }
            (Command::Quit, _) => self.quit(),
            // These only come from the modes that are matched above.
            (
                Command::DragTo(_)
                | Command::Pick(_)
                | Command::StartOver
                | Command::TurnPage(_)
                | Command::Read(_)
                | Command::Answer
                | Command::Replace
                | Command::Rename,
                mode,
            ) => self.mode = mode,
        }
    }

    /// Puts news on the Message Line.
    pub(super) fn tell(&mut self, line: impl Into<String>) {
        self.notice = Some(Notice { line: line.into(), cause: None });
    }

    /// Puts a complaint on the Message Line, with a beep.
    pub(super) fn refuse(&mut self, line: impl Into<String>) {
        self.tell(line);
        self.reports.push(Report::Beep);
    }

    fn go(&mut self) {
        self.mode = Mode::Running(Pace::start(SPEED, self.now));
    }

    /// Runs and traces as many of these generations as the budget allows, and counts them.
    pub(super) fn run(&mut self, generations: u64, budget: Budget) -> u64 {
        let mut done = 0;
        while done < generations {
            let image_due = self.trace.due_in(self.field.generation());
            let ran = self.field.run(image_due.unwrap_or(u64::MAX).min(generations - done), budget);
            done += ran;
            if Some(ran) == image_due {
                self.trace.save(self.field.image());
            }
            if ran == 0 || budget.is_spent() {
                break;
            }
        }
        done
    }

    fn recall(&mut self, back: bool) {
        let image = if back { self.trace.back(&self.field.image()) } else { self.trace.forward() };
        match image {
            Some(image) => self.field.show(image),
            None => self.refuse(if back { "No earlier image" } else { "No later image" }),
        }
    }

    /// Changes to the other field.
    fn swap(&mut self) {
        mem::swap(&mut self.field, &mut self.other_field);
    }

    /// Leaves, once the user has been asked about each field that is unsaved.
    pub(super) fn quit(&mut self) {
        if !self.asked_about_other && self.other_field.is_unsaved() {
            self.swap();
            (self.mode, self.asked_about_other) = (Mode::Menu(Commands::Quit), true);
            return self.tell("Save this other field too?");
        }
        for field in [&mut self.field, &mut self.other_field] {
            if field.is_unsaved() {
                field.report(Change::Discarded);
            }
        }
        self.end_program();
        self.reports.push(Report::Quit);
    }

    fn steer(&mut self, motion: Motion) {
        let from = self.views.cursor();
        self.views.apply(motion);
        let to = self.views.cursor();
        let moves_cursor = matches!(motion, Motion::CursorBy(..) | Motion::CursorToMiddle);
        match &mut self.mode {
            Mode::Selecting(selection) => selection.aim = to,
            Mode::Menu(Commands::Main) if self.plotting && moves_cursor => {
                self.field.enter(from.line_to(to), self.pen)
            }
            _ => {}
        }
    }

    fn enter(&mut self, cell: Cell, held: bool) {
        self.pen = !self.field.is_on(cell);
        self.field.enter([cell], self.pen);
        self.views.move_cursor(cell);
        if held {
            self.mode = Mode::Drawing(cell);
        }
    }

    fn drag(&mut self, from: Cell, to: Cell) {
        let window = self.views.window();
        self.field.enter(from.line_to(to).filter(|&cell| window.contains(cell)), self.pen);
        self.views.move_cursor(window.nearest(to));
        self.mode = Mode::Drawing(to);
    }

    /// Puts up the current variation, and runs it.
    pub(super) fn start_variation(&mut self) {
        if let Some(vary) = &self.vary {
            self.field.show(&vary.image());
            self.go();
        }
    }

    fn next_variation(&mut self) {
        let Some(vary) = &mut self.vary else { return };
        if vary.advance() {
            self.start_variation();
        } else {
            let total = vary.total();
            self.end_vary();
            self.tell(format!("Vary is done: {}", counted(total, "variation")));
        }
    }

    fn end_vary(&mut self) {
        if let Some(vary) = self.vary.take() {
            self.field.show(vary.start());
        }
        self.mode = Mode::MAIN;
    }
}
