//! Draws the Life Field and the Magnify Window.

use super::FastLife;
use super::mode::{Mode, Prompt, Purpose, Question, Selection};
use super::text::{BLACK, CYAN, MAGENTA, WHITE};
use crate::gfx::{Canvas, Point, Rect, Sheet};
use crate::life::{Area, Block, Cell, Pattern};
use crate::ui::Viewport;

static SPRITES: Sheet = Sheet::new(include_str!("sprites.txt"));

/// What is drawn with the cells to show a command's progress.
#[derive(Default)]
struct Marks {
    crosshairs: Option<Cell>,
    /// The AREA that is being stretched.
    stretched: Option<Area>,
    /// The RANGE that is being stretched. It is only outlined, since it often lies over the AREA.
    range: Option<Area>,
    /// An AREA that has been given.
    chosen: Option<Area>,
    /// Cells where they would go.
    ghost: Option<Block>,
}

impl FastLife {
    fn marks(&self) -> Marks {
        let mut marks =
            Marks { chosen: self.vary.as_ref().map(|vary| vary.moved_area()), ..Marks::default() };
        let furthest = |area: &Block, range: Cell| area.moved_to(area.area.top_left() + range);
        match &self.mode {
            Mode::Selecting(selection @ Selection { purpose, first, aim }) => {
                marks.crosshairs = first.is_none().then_some(*aim);
                marks.stretched = selection.area();
                match purpose {
                    Purpose::Area(_) => {}
                    Purpose::Position(block) => marks.ghost = Some(block.moved_to(*aim)),
                    Purpose::Range(area) => {
                        (marks.chosen, marks.range) = (Some(area.area), marks.stretched.take());
                        marks.ghost = first.map(|first| furthest(area, *aim - first));
                    }
                }
            }
            Mode::Prompt(Prompt { question: Question::Phases { area, range }, .. }) => {
                (marks.chosen, marks.ghost) = (Some(area.area), Some(furthest(area, *range)));
            }
            Mode::Prompt(Prompt { question: Question::Name(saving), .. })
            | Mode::Replace { saving, .. } => {
                marks.chosen = marks.chosen.or(Some(saving.block.area));
            }
            Mode::Read { image, .. } => marks.ghost = Some(image.clone()),
            _ => {}
        }
        marks
    }

    pub(super) fn draw_stage(&self, canvas: &mut Canvas) {
        let marks = self.marks();
        if let Some(view) = self.views.field() {
            canvas.clipped(view.rect, |canvas| self.draw_field(canvas, view, &marks));
        }
        if let Some(view) = self.views.magnified() {
            canvas.clipped(view.rect, |canvas| self.draw_magnified(canvas, view, &marks));
        }
    }

    /// Marks go under the cells, so that a live cell is never hidden.
    fn draw_field(&self, canvas: &mut Canvas, view: Viewport, marks: &Marks) {
        if let Some(aim) = marks.crosshairs {
            draw_crosshairs(canvas, view, aim);
        }
        if let Some(area) = marks.chosen {
            draw_dotted_outline(canvas, view.rect_of(area).inset(-1));
        }
        if let Some(area) = marks.stretched.or(marks.range) {
            canvas.outline(view.rect_of(area), MAGENTA);
        }
        if self.is_flicker_lit() {
            draw_corners(canvas, view.rect_of(self.views.window()));
        }
        for cell in marks.ghost_in(view).cells() {
            canvas.fill(view.rect_of_cell(cell), CYAN);
        }
        self.field.draw(canvas, view, WHITE);
        if self.is_flicker_lit() {
            canvas.fill(view.rect_of_cell(self.views.cursor()), MAGENTA);
        }
    }

    fn draw_magnified(&self, canvas: &mut Canvas, view: Viewport, marks: &Marks) {
        let corner = |cell| view.rect_of_cell(cell).top_left();
        // Vary has marks enough, and the corner of a box already shows where the cursor is.
        let is_crowded = marks.chosen.is_some() || marks.stretched.is_some();
        let braced = (!is_crowded).then(|| self.views.cursor());
        // The frame stops a row short, to stay clear of the menu's capitals.
        canvas.outline(view.rect.trimmed(0, 0, 0, 1), MAGENTA);
        if let Some(aim) = marks.crosshairs {
            draw_crosshairs(canvas, view, aim);
        }
        if let Some(range) = marks.range {
            canvas.outline(view.rect_of(range), MAGENTA);
        }
        let live = self.field.copy(view.visible()).cells;
        for cell in view.visible().points() {
            let (sprite, ink) = match live.get(cell) {
                true if braced == Some(cell) => ("on-in-braces", CYAN),
                true => ("on", CYAN),
                false => ("off", MAGENTA),
            };
            canvas.sprite(&SPRITES[sprite], corner(cell), ink);
        }
        for cell in marks.ghost_in(view).cells().filter(|&cell| !live.get(cell)) {
            canvas.sprite(&SPRITES["ghost"], corner(cell), WHITE);
        }
        if let Some(area) = marks.chosen {
            draw_dotted_outline(canvas, view.rect_of(area));
        }
        if let Some(area) = marks.stretched {
            canvas.paint(view.rect_of(area), |_, colour| if colour == CYAN { BLACK } else { CYAN });
        }
        if let Some(cell) = braced {
            canvas.sprite(&SPRITES["braces"], corner(cell), WHITE);
        }
    }

    pub(super) fn draw_pointer(&self, canvas: &mut Canvas, at: Point) {
        let aiming = matches!(self.mode, Mode::Selecting(_)) && self.views.cell_at(at).is_some();
        canvas.sprite(&SPRITES[if aiming { "sight" } else { "pointer" }], at, WHITE);
    }
}

impl Marks {
    fn ghost_in(&self, view: Viewport) -> Pattern {
        // Inside the AREA that it came from, it would only blur the cells there.
        let is_clear = |cell: &Cell| self.chosen.is_none_or(|chosen| !chosen.contains(*cell));
        let cells = self.ghost.as_ref().map(|ghost| ghost.cells.clipped(view.visible()));
        cells.unwrap_or_default().cells().filter(is_clear).collect()
    }
}

fn draw_crosshairs(canvas: &mut Canvas, view: Viewport, aim: Cell) {
    let centre = view.rect_of_cell(aim).centre();
    canvas.fill(Rect::new(view.rect.x, centre.y, view.rect.width, 1), MAGENTA);
    canvas.fill(Rect::new(centre.x, view.rect.y, 1, view.rect.height), MAGENTA);
}

fn draw_dotted_outline(canvas: &mut Canvas, rect: Rect) {
    canvas.paint_border(rect, 1, |at, old| if (at.x + at.y) & 1 == 0 { CYAN } else { old });
}

fn draw_corners(canvas: &mut Canvas, rect: Rect) {
    const ARM: i32 = 3;
    let sides =
        [rect.inset(ARM).trimmed(-ARM, 0, -ARM, 0), rect.inset(ARM).trimmed(0, -ARM, 0, -ARM)];
    canvas.paint_border(rect, 1, |at, old| {
        if sides.iter().any(|side| side.contains(at)) { old } else { MAGENTA }
    });
}
