//! The Life plane that is open: its cells, its choices, and changes to them.

mod floating;
mod run;

use anyhow::{Result, bail};
use serde::{Deserialize, Serialize};

pub use self::floating::{Floating, Placing};
use self::run::{Frozen, Readings};
use super::choices::{Choices, Setting};
use super::dialogue::{Change, Facts};
use super::files::split;
use super::gesture::Gesture;
use super::skin::Frame;
use crate::disc::is_within;
use crate::format::{Document, Kind, RuleOnGrid};
use crate::life::{
    Area, Block, Budget, Cell, Edges, Edit, Grid, OutOfMemory, Pattern, Plane, Rule, World,
};
use crate::program::{self, Pace, Report};

/// What a plane is called, and how it stands with its file.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Filing {
    pub name: Option<String>,
    /// Where Save writes without asking. A plane from outside the disc has a name but no path, and
    /// so has one that has been away, since its file may have been replaced meanwhile.
    #[serde(skip)]
    pub path: Option<String>,
    pub with_settings: bool,
    pub modified: bool,
}

impl Filing {
    /// Of a plane that is the same as the file at `path`.
    pub fn at(path: String, with_settings: bool) -> Self {
        Self {
            name: Some(split(&path).1.to_owned()),
            path: Some(path),
            with_settings,
            modified: false,
        }
    }

    /// Keeps up with the renaming of its file, or of a directory that holds that.
    pub fn follow(&mut self, from: &str, to: &str) {
        if let Some(path) = self.path.as_ref().filter(|path| is_within(path, from)) {
            let moved = Self::at(path.replacen(from, to, 1), self.with_settings);
            *self = Self { modified: self.modified, ..moved };
        }
    }
}

/// Whether work on an area is done at once, so that no click or key after it is missed.
fn is_small(area: Area) -> bool {
    i64::from(area.width) * i64::from(area.height) <= 1 << 20
}

/// A plane, with everything that is lost when it is closed.
pub struct LifePlane {
    world: World,
    /// The most bytes that the world may take.
    memory: usize,
    choices: Choices,
    centre: Cell,
    pub stop_at: Option<u64>,
    pub gesture: Gesture,
    pub filing: Filing,
    /// The run in progress.
    pace: Option<Pace>,
    frozen: Option<Frozen>,
    /// Steps that have been asked for and not yet made.
    steps: u64,
    /// A rule to adopt when the edit in progress is done.
    coming_rule: Option<Rule>,
    /// The title and comments of the file that it came from, in a document with no cells.
    heading: Document,
    pub reports: Vec<Report>,
}

impl LifePlane {
    /// A stopped plane that holds a document's cells, within `memory` bytes.
    pub fn new(
        document: Document,
        choices: Choices,
        filing: Filing,
        memory: usize,
    ) -> Result<Self, OutOfMemory> {
        let mut world = World::new(document.grid, document.rule, memory);
        world.load(&document.cells, document.generation)?;
        world.set_start(document.start)?;
        world.keep_start(choices.options.keep_start);
        Ok(Self {
            world,
            memory,
            choices,
            centre: Cell::ORIGIN,
            stop_at: None,
            gesture: Gesture::Pen,
            filing,
            pace: None,
            frozen: None,
            steps: 0,
            coming_rule: None,
            heading: Document {
                title: document.title,
                comments: document.comments,
                ..Document::default()
            },
            reports: Vec::from_iter(document.grid.is_tube().then_some(Report::ClosedTube)),
        })
    }

    /// The plane as a file holds it, without settings.
    pub fn document(&self) -> Document {
        let cells = self.cells();
        Document {
            rule: cells.rule(),
            grid: cells.grid(),
            generation: cells.generation(),
            kind: Some(Kind::Plane),
            start: self.world.start().cloned(),
            cells: cells.cells(),
            positioned: true,
            ..self.heading.clone()
        }
    }

    /// Goes back to an earlier [`Self::document`] of its own, and keeps its view and its file.
    pub fn rewind(&mut self, earlier: Document) -> Result<(), OutOfMemory> {
        let mut choices = self.choices;
        choices.set(Setting::Adopt(earlier.rule));
        choices.options.wrap = earlier.grid.edges == Edges::Wrap;
        let filing = Filing { modified: true, ..self.filing.clone() };
        let plane = Self::new(earlier, choices, filing, self.memory)?;
        *self = Self { centre: self.centre, stop_at: self.stop_at, ..plane };
        Ok(())
    }

    /// The generation on show.
    pub fn cells(&self) -> &Plane {
        self.world.plane()
    }

    /// Every cell of the plane, dead or alive.
    pub fn area(&self) -> Area {
        self.cells().grid().area()
    }

    /// The choices in force.
    pub fn choices(&self) -> &Choices {
        &self.choices
    }

    /// Changes the choices, and puts them into effect.
    pub fn choose(&mut self, setting: Setting) {
        let stored =
            |choices: &Choices| (choices.rule(), choices.options.wrap, choices.options.keep_start);
        let before = stored(&self.choices);
        self.choices.set(setting);
        let after @ (rule, wrap, keep_start) = stored(&self.choices);
        if after != before {
            self.world.set_rule(rule);
            self.world.set_edges(if wrap { Edges::Wrap } else { Edges::Dead });
            self.world.keep_start(keep_start);
            self.touch();
        }
        self.freeze_if_due();
    }

    /// The cell in the middle of the view.
    pub fn centre(&self) -> Cell {
        self.centre
    }

    /// Centres the view on a cell, or on the nearest that the plane has.
    pub fn move_view(&mut self, centre: Cell) {
        self.centre = self.area().nearest(centre);
    }

    /// What dialogue boxes show of it.
    pub fn facts(&self) -> Facts {
        let Readings { generation, population } = self.readings();
        let Filing { name, modified, with_settings, .. } = self.filing.clone();
        Facts {
            choices: self.choices,
            name,
            modified,
            with_settings,
            generation,
            population,
            centre: self.centre,
            area: self.area(),
            stop_at: self.stop_at,
            ..Facts::default()
        }
    }

    fn touch(&mut self) {
        self.modify(program::Change::Altered);
    }

    fn modify(&mut self, change: program::Change) {
        self.filing.modified = true;
        self.reports.push(Report::Changed(0, change));
    }

    /// Notes that it has been written to a file.
    pub fn refile(&mut self, filing: Filing) {
        self.filing = filing;
        self.reports.push(Report::Changed(0, program::Change::Saved { with_start: true }));
    }

    /// Notes that its file has been deleted or replaced, which leaves it unsaved.
    pub fn lose_file(&mut self) {
        self.filing.path = None;
        self.touch();
    }

    /// Whether closing it would lose anything.
    pub fn is_unsaved(&self) -> bool {
        let has_cells = self.cells().population() > 0
            || self.world.start().is_some_and(|start| !start.is_empty());
        self.filing.modified && (has_cells || self.filing.path.is_some())
    }

    /// Brings a cell to life or kills it.
    pub fn set(&mut self, cell: Cell, alive: bool) -> Result<(), OutOfMemory> {
        if self.area().contains(cell) && self.cells().get(cell) != alive {
            self.world.set(cell, alive)?;
            self.modify(program::Change::Edited);
        }
        Ok(())
    }

    /// Makes an edit to `area`. Cells that were `meant_for` another rule than Conway's bring it with
    /// them to an empty plane. A rule or grid that is not taken is reported.
    pub fn edit(
        &mut self,
        edit: Edit,
        area: Area,
        meant_for: Option<RuleOnGrid>,
    ) -> Result<(), OutOfMemory> {
        let meant_for @ RuleOnGrid { rule, grid } = meant_for.unwrap_or_default();
        let brings_rule = ![Rule::CONWAY, self.cells().rule()].contains(&rule);
        self.coming_rule = (brings_rule && self.cells().population() == 0).then_some(rule);
        self.world.begin(edit)?;
        if brings_rule && self.coming_rule.is_none() || self.lacks(grid) {
            self.reports.push(Report::Dropped(meant_for));
        }
        if is_small(area) { self.resume(Budget::UNLIMITED) } else { Ok(()) }
    }

    /// Whether a file's grid is one of its own, and not the plane's.
    fn lacks(&self, grid: Grid) -> bool {
        grid != Grid::FULL && grid.bounded() != self.cells().grid().bounded()
    }

    /// If the plane holds nothing and a file has another grid, becomes that grid with the file's cells
    /// in their places, and says so.
    fn take_grid(&mut self, file: &Document, frame: Frame) -> Result<bool, OutOfMemory> {
        let is_empty =
            self.cells().population() == 0 && self.world.start().is_none_or(Pattern::is_empty);
        let Some(bounds) = file.cells.bounds().filter(|_| is_empty && self.lacks(file.grid)) else {
            return Ok(false);
        };
        let reports = self.reports.clone();
        self.rewind(Document {
            rule: file.rule,
            grid: file.grid,
            ..Document::of(file.cells.clone())
        })?;
        self.reports.extend(reports);
        self.modify(program::Change::Edited);
        self.move_view(self.centre);
        self.reveal(bounds, frame);
        Ok(true)
    }

    fn resume(&mut self, budget: Budget) -> Result<(), OutOfMemory> {
        if self.world.resume(budget)? {
            self.modify(program::Change::Edited);
            if let Some(rule) = self.coming_rule.take() {
                self.choose(Setting::Adopt(rule));
            }
        }
        Ok(())
    }

    /// A file's cells as a block, unless there are none or the plane is too small for them.
    pub fn block_of(&self, document: Document) -> Result<Block> {
        let Some(block) = Block::trimmed(document.cells) else {
            bail!("This file has no live cells")
        };
        self.check_room(block.area)?;
        Ok(block)
    }

    /// Refuses a block that is larger than the plane.
    pub fn check_room(&self, block: Area) -> Result<()> {
        let plane = self.area();
        if block.width > plane.width || block.height > plane.height {
            bail!(
                "These cells are {} by {}, and the plane is only {} by {}",
                block.width,
                block.height,
                plane.width,
                plane.height
            );
        }
        Ok(())
    }

    /// Where a block of this size goes when it is held over a cell. It never hangs over the border.
    pub fn landing(&self, block: Area, held_over: Cell) -> Area {
        Area::around(held_over, block.width, block.height).kept_inside(self.area())
    }

    /// Adds a file's cells, round a cell or else in the middle of the view.
    pub fn merge(&mut self, document: Document, at: Option<Cell>, frame: Frame) -> Result<()> {
        if self.take_grid(&document, frame)? {
            return Ok(());
        }
        let rule = document.rule_on_grid();
        let block = self.block_of(document)?;
        let area = self.landing(block.area, at.unwrap_or(self.centre));
        self.edit(Edit::Add(block.moved_to(area.top_left()).cells), area, Some(rule))?;
        if at.is_none() {
            self.scale_to_fit(area, frame);
        }
        Ok(())
    }

    /// Whether a change to the whole plane is on offer.
    pub fn allows(&self, change: Change) -> bool {
        let under_way = self.cells().generation() > 0 && self.choices.options.keep_start;
        match change {
            Change::Clear => true,
            Change::Reset => under_way && self.world.start().is_some(),
            Change::NewStart => under_way,
        }
    }

    /// Clears, resets or makes a new start.
    pub fn make(&mut self, change: Change) -> Result<(), OutOfMemory> {
        match change {
            Change::Clear => self.world.clear(),
            Change::Reset => self.world.reset()?,
            Change::NewStart => self.world.new_start(),
        }
        if change != Change::NewStart {
            self.stop();
        }
        if change == Change::Clear {
            self.heading = Document::default();
            self.modify(program::Change::Edited);
        } else {
            self.touch();
        }
        Ok(())
    }
}
