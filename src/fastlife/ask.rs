//! Acting on answers: an image to read, a name to write under, an interval or a number of PHASES.

use super::catalogue::Catalogue;
use super::command::Commands;
use super::files::{self, Name, Saving, Sequel};
use super::mode::{Mode, Prompt, Question};
use super::text::counted;
use super::vary::{self, Vary};
use super::{FastLife, Notice, trace};
use crate::program::Report;

impl FastLife {
    /// Reads an image, or stays in the catalogue and says why not.
    pub(super) fn read(&mut self, catalogue: Catalogue, index: usize) {
        let Some(entry) = catalogue.entry(index) else {
            self.mode = Mode::Catalogue(catalogue.cleared());
            return self.refuse("No image has such a name");
        };
        match entry.read(&self.machine.drive) {
            Ok(image) => self.mode = Mode::Read { name: entry.name.clone(), image },
            Err(cause) => {
                self.fail(format!("Cannot read {}", entry.name), cause);
                self.mode = Mode::Catalogue(catalogue.cleared());
            }
        }
    }

    /// Asks what to call a file.
    pub(super) fn ask_name(&mut self, saving: Saving) {
        let default = files::unused_name(&self.machine.drive, saving.sequel);
        self.mode = Mode::Prompt(Prompt::new(Question::Name(saving), default));
    }

    /// Acts on a typed line, or complains of it and asks again.
    pub(super) fn answer(&mut self, prompt: Prompt) {
        let taken = match &prompt.question {
            Question::Interval => prompt.number(trace::MAX_INTERVAL).map(|interval| {
                self.trace.start(interval, self.field.image());
                self.mode = Mode::Menu(Commands::Trace);
            }),
            Question::Phases { area, range } => prompt.number(vary::MAX_PHASES).map(|phases| {
                self.vary = Some(Vary::new(self.field.image(), area, *range, phases));
                self.start_variation();
            }),
            Question::Name(saving) => Name::new(prompt.answer(), &self.machine.drive).map(|name| {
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

    /// Writes a file, or says why not and asks for another name.
    pub(super) fn write(&mut self, name: &Name, saving: Saving) {
        if let Err(cause) = saving.write(&self.machine.drive, name) {
            self.fail(format!("Cannot write {name}"), cause);
            return self.ask_name(saving);
        }
        self.tell(format!("Wrote {} to {name}", counted(saving.block.cells.population(), "cell")));
        if saving.sequel != Sequel::Vary {
            self.field.written(&saving.block.cells);
        }
        if saving.sequel == Sequel::Quit {
            self.quit();
        }
    }

    /// Reports trouble with a file, whose cause may be too long for the Message Line.
    fn fail(&mut self, line: String, cause: impl ToString) {
        self.notice = Some(Notice { line, cause: Some(cause.to_string()) });
        self.reports.push(Report::Beep);
    }
}
