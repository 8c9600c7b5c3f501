//! Carries out commands.

use std::mem;

use super::catalogue::Catalogue;
use super::command::{Command, Commands, Operation};
use super::field::FIELD;
use super::files::{self, Name, Saving, Sequel};
use super::mode::{Mode, Prompt, Purpose, Question, Selection};
use super::text::counted;
use super::vary::{self, Vary};
use super::views::Motion;
use super::{FastLife, Notice, SPEED, trace};
use crate::life::{Area, Block, Budget, Cell, Turn};
use crate::program::Pace;

impl FastLife {
    pub(super) fn perform(&mut self, command: Command) {
        // A command ends at the main menu, or the Vary menu, unless it says otherwise.
        let home = Mode::Menu(if self.vary.is_some() { Commands::Vary } else { Commands::Main });
        match (command, mem::replace(&mut self.mode, home)) {
            (Command::Cancel | Command::Stop, _) => {}
            (Command::Open(commands), _) => self.mode = Mode::Menu(commands),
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
            (Command::Relative | Command::Absolute, mode) => {
                let block = if let Mode::Read { image, .. } = mode {
                    Some(image)
                } else {
                    self.save_buffer.clone()
                };
                match block {
                    Some(block) if command == Command::Relative => {
                        self.select(Purpose::Position(block))
                    }
                    Some(block) => self.paste(&block),
                    None => self.refuse("The save buffer is empty"),
                }
            }
            (Command::Catalogue, _) => self.mode = Mode::Catalogue(Catalogue::new(&self.drive)),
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
            (Command::Quit, _) => self.quit = true,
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

    fn tell(&mut self, line: impl Into<String>) {
        self.notice = Some(Notice { line: line.into(), cause: None });
    }

    fn refuse(&mut self, line: impl Into<String>) {
        self.tell(line);
        self.beeps = self.beeps.wrapping_add(1);
    }

    /// Reports trouble with a file, whose cause may be too long for the Message Line.
    fn fail(&mut self, line: String, cause: impl ToString) {
        self.notice = Some(Notice { line, cause: Some(cause.to_string()) });
        self.beeps = self.beeps.wrapping_add(1);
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

    fn swap(&mut self) {
        mem::swap(&mut self.field, &mut self.other_field);
        self.on_secondary = !self.on_secondary;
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

    fn select(&mut self, purpose: Purpose) {
        self.mode = Mode::Selecting(Selection { purpose, first: None, aim: self.views.cursor() });
    }

    fn pick(&mut self, Selection { purpose, first, .. }: Selection, cell: Cell) {
        if self.views.window().contains(cell) {
            self.views.move_cursor(cell);
        }
        match (purpose, first) {
            (Purpose::Position(block), _) => self.paste(&block.moved_to(cell)),
            (purpose, None) => {
                self.mode = Mode::Selecting(Selection { purpose, first: Some(cell), aim: cell })
            }
            (Purpose::Area(operation), Some(first)) => {
                self.operate(operation, Area::spanning(first, cell))
            }
            (Purpose::Range(area), Some(first)) => {
                self.mode =
                    Mode::Prompt(Prompt::new(Question::Phases { area, range: cell - first }, 1));
            }
        }
    }

    fn operate(&mut self, operation: Operation, area: Area) {
        let block = self.field.copy(area);
        let cells = counted(block.cells.population(), "cell");
        match operation {
            Operation::Yank => {
                self.field.blank(area);
                self.save_buffer = Some(block);
                self.tell(format!("Yanked {cells}"));
            }
            Operation::Copy => {
                self.save_buffer = Some(block);
                self.tell(format!("Copied {cells}"));
            }
            Operation::Blank => self.field.blank(area),
            Operation::Write => self.ask_name(Saving::area(block)),
            Operation::Vary => self.select(Purpose::Range(block)),
            Operation::Rotate => {
                let turned = block.turned(Turn::Clockwise);
                if FIELD.encloses(turned.area) {
                    self.field.blank(area);
                    self.field.add(&turned.cells);
                } else {
                    self.refuse("Rotated, it would leave the field");
                }
            }
        }
    }

    fn paste(&mut self, block: &Block) {
        let inside = block.cells.clipped(FIELD);
        self.field.add(&inside);
        self.field.mark_for_undo();
        let lost = block.cells.population() - inside.population();
        if lost > 0 {
            self.tell(format!("{} fell off the field", counted(lost, "cell")));
        }
    }

    fn read(&mut self, catalogue: Catalogue, index: usize) {
        let Some(entry) = catalogue.entry(index) else {
            self.mode = Mode::Catalogue(catalogue.cleared());
            return self.refuse("No image has such a name");
        };
        match entry.read(&self.drive) {
            Ok(image) => self.mode = Mode::Read { name: entry.name.clone(), image },
            Err(cause) => {
                self.fail(format!("Cannot read {}", entry.name), cause);
                self.mode = Mode::Catalogue(catalogue.cleared());
            }
        }
    }

    fn ask_name(&mut self, saving: Saving) {
        let default = files::unused_name(&self.drive, saving.sequel);
        self.mode = Mode::Prompt(Prompt::new(Question::Name(saving), default));
    }

    fn answer(&mut self, prompt: Prompt) {
        let taken = match &prompt.question {
            Question::Interval => prompt.number(trace::MAX_INTERVAL).map(|interval| {
                self.trace.start(interval, self.field.image());
                self.mode = Mode::Menu(Commands::Trace);
            }),
            Question::Phases { area, range } => prompt.number(vary::MAX_PHASES).map(|phases| {
                self.vary = Some(Vary::new(self.field.image(), area, *range, phases));
                self.start_variation();
            }),
            Question::Name(saving) => Name::new(prompt.answer(), &self.drive).map(|name| {
                if name.is_taken {
                    self.mode = Mode::Replace { name, saving: saving.clone() };
                } else {
                    self.write(&name, saving.clone());
                }
            }),
        };
        if let Err(complaint) = taken {
            self.refuse(complaint);
            self.mode = Mode::Prompt(prompt.again());
        }
    }

    fn write(&mut self, name: &Name, saving: Saving) {
        if let Err(cause) = saving.write(&self.drive, name) {
            self.fail(format!("Cannot write {name}"), cause);
            return self.ask_name(saving);
        }
        self.tell(format!("Wrote {} to {name}", counted(saving.block.cells.population(), "cell")));
        if saving.sequel != Sequel::Vary {
            self.field.written(&saving.block.cells);
        }
        if saving.sequel == Sequel::Quit {
            // The field that is out of sight gets its own chance.
            self.quit = !self.other_field.is_edited() || self.other_field.population() == 0;
            if !self.quit {
                self.swap();
                self.mode = Mode::Menu(Commands::Quit);
                self.tell("Save this other field too?");
            }
        }
    }

    fn start_variation(&mut self) {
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

    pub(super) fn end_vary(&mut self) {
        if let Some(vary) = self.vary.take() {
            self.field.show(vary.start());
        }
        self.mode = Mode::MAIN;
    }
}
