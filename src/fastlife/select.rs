//! Taking a POSITION, AREA or RANGE, and what is then done with it.

use super::FastLife;
use super::command::Operation;
use super::field::FIELD;
use super::files::Saving;
use super::mode::{Mode, Prompt, Purpose, Question, Selection};
use super::text::counted;
use crate::life::{Area, Block, Cell, Turn};

impl FastLife {
    /// Goes on with Paste or Read, once Relative or Absolute has been picked.
    pub(super) fn put_down(&mut self, block: Option<Block>, is_relative: bool) {
        match block {
            Some(block) if is_relative => self.select(Purpose::Position(block)),
            Some(block) => self.paste(&block),
            None => self.refuse("The save buffer is empty"),
        }
    }

    /// Puts up the crosshairs.
    pub(super) fn select(&mut self, purpose: Purpose) {
        self.mode = Mode::Selecting(Selection { purpose, first: None, aim: self.views.cursor() });
    }

    /// Takes a corner or a POSITION.
    pub(super) fn pick(&mut self, Selection { purpose, first, .. }: Selection, cell: Cell) {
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
}
