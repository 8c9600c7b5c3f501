//! One of the two Life Fields, with its generation and its Undo state.

use crate::format::Document;
use crate::gfx::{Canvas, Colour};
use crate::life::{
    Area, Block, Budget, Cell, Edges, Edit, Grid, OutOfMemory, Pattern, Rule, World,
};
use crate::program::{Change, Explanation, Report};
use crate::ui::Viewport;

/// Every cell that there is.
pub const FIELD: Area = Area::new(0, 0, 320, 176);
const GRID: Grid =
    Grid { width: FIELD.width as u32, height: FIELD.height as u32, edges: Edges::Dead };
/// Where the field's top left is on the engine's grid, which has (0,0) in its middle.
const CORNER: Cell = GRID.area().top_left();
/// More than a full field can take, so that only its history is ever short of memory.
const LEAST_MEMORY: usize = 256 << 10;
/// The setting that holds the generation that Undo returns to.
const UNDO_GENERATION: &str = "undo-generation";

/// A field's cells at one generation.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Image {
    pub cells: Pattern,
    pub generation: u64,
}

impl From<Image> for Document {
    fn from(image: Image) -> Self {
        Self { generation: image.generation, ..Self::of(image.cells) }
    }
}

/// The cells on the engine, in co-ordinates that start at the top left.
pub struct Field {
    world: World,
    /// How it stood just after the last entered point, Read or Paste.
    undo: Image,
    /// Whether it has been changed by hand since it was last loaded or written whole.
    edited: bool,
    /// 0 for the primary field, and 1 for the secondary.
    pub number: usize,
    pub reports: Vec<Report>,
}

/// The engine's memory limit is never reached on so small a grid.
fn within_memory<T>(outcome: Result<T, OutOfMemory>) -> T {
    outcome.expect("a field is far below its memory limit")
}

impl Field {
    /// An empty field, whose cells and history keep within `memory` bytes.
    pub fn new(number: usize, memory: usize) -> Self {
        let mut world = World::new(GRID, Rule::CONWAY, memory.max(LEAST_MEMORY));
        world.keep_start(false);
        Self { world, undo: Image::default(), edited: false, number, reports: Vec::new() }
    }

    pub fn generation(&self) -> u64 {
        self.world.plane().generation()
    }

    pub fn population(&self) -> u64 {
        self.world.plane().population()
    }

    pub fn met_edge(&self) -> bool {
        self.world.plane().touched_edge()
    }

    /// Whether leaving would lose anything. A drawing that has died out is still there for Undo.
    pub fn is_unsaved(&self) -> bool {
        self.edited && (self.population() > 0 || !self.undo.cells.is_empty())
    }

    pub fn report(&mut self, change: Change) {
        self.reports.push(Report::Changed(self.number, change));
    }

    pub fn is_on(&self, cell: Cell) -> bool {
        self.world.plane().get(cell + CORNER)
    }

    pub fn copy(&self, area: Area) -> Block {
        Block {
            area,
            cells: self.world.plane().copy(area.shifted(CORNER)).shifted(Cell::ORIGIN - CORNER),
        }
    }

    pub fn image(&self) -> Image {
        Image { cells: self.copy(FIELD).cells, generation: self.generation() }
    }

    pub fn explain(&self, cell: Cell) -> Option<Explanation> {
        Some(Explanation { cell, ..Explanation::of(self.world.plane(), cell + CORNER)? })
    }

    pub fn draw(&self, canvas: &mut Canvas, view: Viewport, colour: Colour) {
        let on_grid = Viewport::new(view.rect, view.scale, view.visible().top_left() + CORNER);
        on_grid.draw_cells(canvas, self.world.plane(), colour, 0);
    }

    /// Runs as many of these generations as the budget allows, and counts them.
    pub fn run(&mut self, generations: u64, budget: Budget) -> u64 {
        within_memory(self.world.advance(generations, budget))
    }

    pub fn can_step_back(&self) -> bool {
        self.world.can_step_back()
    }

    pub fn step_back(&mut self) -> bool {
        self.world.step_back()
    }

    /// Puts up an image that follows from the user's work, as a traced one or a variation does.
    pub fn show(&mut self, image: &Image) {
        within_memory(self.world.load(&image.cells.shifted(CORNER), image.generation));
        self.report(Change::Altered);
    }

    /// Starts afresh from an image, which Undo will return to.
    fn load(&mut self, image: &Image, edited: bool) {
        self.show(image);
        (self.undo, self.edited) = (image.clone(), edited);
    }

    /// The field, with the image that Undo returns to as its start point.
    pub fn document(&self) -> Document {
        let mut document = Document::from(self.image());
        if self.undo.cells != document.cells && !self.undo.cells.is_empty() {
            document.start = Some(self.undo.cells.clone());
            document.settings.insert(UNDO_GENERATION.to_owned(), self.undo.generation.to_string());
        }
        document
    }

    /// Starts afresh from what [`document`](Self::document) gave, or any other pattern.
    pub fn accept(&mut self, document: &Document, edited: bool) {
        self.load(
            &Image { cells: document.cells.clipped(FIELD), generation: document.generation },
            edited,
        );
        let generation =
            document.settings.get(UNDO_GENERATION).and_then(|generation| generation.parse().ok());
        if let (Some(cells), Some(generation)) = (&document.start, generation) {
            self.undo = Image { cells: cells.clipped(FIELD), generation };
        }
    }

    /// Notes that these cells are now safe in a file.
    pub fn written(&mut self, cells: &Pattern) {
        if *cells == self.image().cells {
            self.edited = false;
            self.report(Change::Saved { with_start: false });
        }
    }

    /// Sets points by hand.
    pub fn enter(&mut self, cells: impl IntoIterator<Item = Cell>, on: bool) {
        let mut cells = cells.into_iter().peekable();
        if cells.peek().is_some() {
            cells.for_each(|cell| within_memory(self.world.set(cell + CORNER, on)));
            self.note_edit();
            self.mark_for_undo();
        }
    }

    /// Turns these cells on, and leaves the rest alone.
    pub fn add(&mut self, cells: &Pattern) {
        within_memory(self.world.apply(Edit::Add(cells.shifted(CORNER))));
        self.note_edit();
    }

    pub fn blank(&mut self, area: Area) {
        within_memory(self.world.apply(Edit::Clear(area.shifted(CORNER))));
        self.note_edit();
    }

    /// Blanks the field and goes to generation 0.
    pub fn clear(&mut self) {
        self.world.clear();
        self.edited = false;
        self.report(Change::Edited);
    }

    /// Makes the field as it stands the one that Undo returns to.
    pub fn mark_for_undo(&mut self) {
        self.undo = self.image();
    }

    pub fn undo(&mut self) {
        if self.undo != self.image() {
            self.load(&self.undo.clone(), true);
        }
    }

    fn note_edit(&mut self) {
        self.edited = true;
        self.report(Change::Edited);
    }
}
