//! Cells that follow the pointer: lifting them, turning them and placing them.

use anyhow::Result;

use super::{LifePlane, is_small};
use crate::format::{Document, RuleOnGrid};
use crate::gfx::{Point, Sprite};
use crate::life::{Area, Block, Budget, Cell, Edit, OutOfMemory, Transfer, Turn};
use crate::macrolife::command::Job;
use crate::macrolife::gesture::Gesture;
use crate::macrolife::skin::{Frame, SPRITES};

/// Cells that follow the pointer until they are placed.
pub struct Floating {
    pub block: Block,
    /// The cell that its middle is held over.
    pub aim: Cell,
    /// The F, turned as the block has been.
    pub pointer: Sprite,
    /// Set by a press, to whether Shift was down; the release places the block.
    pub pressed: Option<bool>,
    /// Where a block that is being moved came from, which stays as it is until the block lands,
    /// and the revision of the world that it was lifted from.
    source: Option<(Area, u64)>,
    /// The rule and grid of a Lifeform.
    rule: Option<RuleOnGrid>,
    /// The job to be ready for again once it has landed.
    then: Option<Job>,
    /// The lift, turn or move to its landing place that is under way.
    transfer: Option<Transfer>,
    /// How it lands when that is done.
    placing: Option<Placing>,
}

/// How a floating block is put down.
#[derive(Clone, Copy)]
pub struct Placing {
    /// Whether the cells under its dead ones stay alive.
    pub merge: bool,
    /// Whether it goes on floating afterwards.
    pub again: bool,
}

impl Floating {
    fn new(block: Block, aim: Cell) -> Self {
        Self {
            block,
            aim,
            pointer: SPRITES["eff"].clone(),
            pressed: None,
            source: None,
            rule: None,
            then: None,
            transfer: None,
            placing: None,
        }
    }
}

impl LifePlane {
    /// Picks up a Lifeform, scaling down if it would not fit in the view.
    pub fn float_lifeform(&mut self, document: Document, frame: Frame) -> Result<()> {
        if self.take_grid(&document, frame)? {
            return Ok(());
        }
        let rule = Some(document.rule_on_grid());
        let block = self.block_of(document)?;
        self.world.hold(block.cells.memory())?;
        self.scale_to_fit(block.area, frame);
        self.gesture = Gesture::Floating(Floating { rule, ..Floating::new(block, self.centre()) });
        Ok(())
    }

    /// Picks up the cells of an area to move or copy them. With `again`, that job follows once
    /// more.
    pub fn lift(
        &mut self,
        job: Job,
        area: Area,
        aim: Cell,
        again: bool,
    ) -> Result<(), OutOfMemory> {
        let source = (job == Job::Move).then_some((area, self.world.revision()));
        if source.is_some() {
            // Cells that ran on would leave the area, or stray into it and be wiped out.
            self.stop();
        }
        let floating = Floating::new(Block::empty(area), aim);
        let floating = Floating { source, then: again.then_some(job), ..floating };
        self.begin_transfer(floating, Transfer::lifting(area))
    }

    /// Turns any floating block, and its pointer.
    pub fn turn(&mut self, turn: Turn) -> Result<(), OutOfMemory> {
        let Some(mut floating) = self.gesture.take_floating() else { return Ok(()) };
        let side = floating.pointer.width;
        floating.pointer = floating.pointer.remapped(side, side, |at| match turn {
            Turn::Clockwise => Point::new(at.y, side - 1 - at.x),
            Turn::Anticlockwise => Point::new(side - 1 - at.y, at.x),
            Turn::FlipHorizontal => Point::new(side - 1 - at.x, at.y),
            Turn::FlipVertical => Point::new(at.x, side - 1 - at.y),
        });
        let transfer = Transfer::turning(&floating.block, turn);
        self.begin_transfer(floating, transfer)
    }

    /// Puts a block down where it is held.
    pub fn place(&mut self, floating: Floating, placing: Placing) -> Result<()> {
        self.check_room(floating.block.area)?;
        let area = self.landing(floating.block.area, floating.aim);
        let transfer = Transfer::moving(&floating.block, area.top_left());
        let floating = Floating { placing: Some(placing), pressed: None, ..floating };
        Ok(self.begin_transfer(floating, transfer)?)
    }

    /// Gives up a move whose cells have changed since they were lifted, and the memory of a block
    /// that has gone.
    pub fn review_floating(&mut self) {
        match self.gesture {
            Gesture::Floating(Floating { source: Some((_, lifted_at)), .. })
                if lifted_at != self.world.revision() =>
            {
                self.gesture = Gesture::Pen;
            }
            Gesture::Floating(_) => return,
            _ => {}
        }
        if !self.world.is_editing() {
            self.world.release();
        }
    }

    /// Whether a block is part way through being lifted, turned or moved.
    pub(super) fn is_transferring(&self) -> bool {
        matches!(self.gesture, Gesture::Floating(Floating { transfer: Some(_), .. }))
    }

    fn begin_transfer(
        &mut self,
        floating: Floating,
        transfer: Transfer,
    ) -> Result<(), OutOfMemory> {
        let at_once = is_small(floating.block.area);
        self.gesture = Gesture::Floating(Floating { transfer: Some(transfer), ..floating });
        if at_once { self.resume_transfer(Budget::UNLIMITED) } else { Ok(()) }
    }

    /// Goes on with the lift, turn or move. Running out of memory drops the block.
    pub(super) fn resume_transfer(&mut self, budget: Budget) -> Result<(), OutOfMemory> {
        let Some(mut floating) = self.gesture.take_floating() else { return Ok(()) };
        while let Some(transfer) = &mut floating.transfer {
            let finished = transfer.step(self.world.plane());
            self.world.hold(floating.block.cells.memory() + transfer.made().cells.memory())?;
            if finished {
                (floating.block, floating.transfer) = (transfer.made().clone(), None);
                self.world.hold(floating.block.cells.memory())?;
                if let Some(placing) = floating.placing.take() {
                    return self.land(floating, placing);
                }
            } else if budget.is_spent() {
                break;
            }
        }
        self.gesture = Gesture::Floating(floating);
        Ok(())
    }

    /// Sets the cells of a block that has been moved to its place.
    fn land(&mut self, floating: Floating, placing: Placing) -> Result<(), OutOfMemory> {
        let (block, Placing { merge, again }) = (floating.block.clone(), placing);
        let edit = match floating.source {
            Some((from, _)) => Edit::Move { from, block, merge },
            None if merge => Edit::Add(block.cells),
            None => Edit::Place(block),
        };
        self.edit(edit, floating.block.area, floating.rule)?;
        self.gesture = match floating.then {
            _ if again => Gesture::Floating(Floating { source: None, ..floating }),
            Some(job) => Gesture::Armed(job),
            None => Gesture::Pen,
        };
        Ok(())
    }
}
