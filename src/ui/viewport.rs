//! A rectangle of the screen that shows cells at some scale.

use crate::gfx::{Canvas, Colour, Point, Rect};
use crate::life::{Area, Cell, Plane};

/// `pixels` to every `cells` cells. One of the two is 1, and `cells` is a power of two.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Scale {
    pub pixels: i32,
    pub cells: i32,
}

impl Scale {
    /// That many pixels to a cell.
    pub const fn magnified(pixels: i32) -> Self {
        Self { pixels, cells: 1 }
    }

    /// That many cells to a pixel.
    pub const fn reduced(cells: i32) -> Self {
        Self { pixels: 1, cells }
    }

    /// How many cells are at least partly shown by that many pixels.
    pub fn cells_in(self, pixels: i32) -> i32 {
        (pixels + self.pixels - 1) / self.pixels * self.cells
    }
}

/// Which cells a rectangle of the screen shows.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Viewport {
    pub rect: Rect,
    pub scale: Scale,
    /// The cell at the top left, a multiple of `scale.cells` so that a pixel always stands for the
    /// same square of the plane.
    origin: Cell,
}

impl Viewport {
    /// A viewport with this cell under its top left pixel.
    pub fn new(rect: Rect, scale: Scale, top_left: Cell) -> Self {
        let align = |position: i32| position - position.rem_euclid(scale.cells);
        Self { rect, scale, origin: Cell::new(align(top_left.x), align(top_left.y)) }
    }

    /// A viewport with this cell in its middle.
    pub fn centred(rect: Rect, scale: Scale, centre: Cell) -> Self {
        let half = |pixels| scale.cells_in(pixels) / scale.cells / 2 * scale.cells;
        Self::new(rect, scale, centre.offset(-half(rect.width), -half(rect.height)))
    }

    /// Every cell that is at least partly on show.
    pub fn visible(&self) -> Area {
        Area::at(
            self.origin,
            self.scale.cells_in(self.rect.width),
            self.scale.cells_in(self.rect.height),
        )
    }

    /// The cell under a pixel, which need not be in the viewport.
    pub fn cell_at(&self, at: Point) -> Cell {
        let cells = |pixels: i32| pixels.div_euclid(self.scale.pixels) * self.scale.cells;
        self.origin.offset(cells(at.x - self.rect.x), cells(at.y - self.rect.y))
    }

    /// The pixels that show an area, which need not be in the viewport.
    pub fn rect_of(&self, area: Area) -> Rect {
        let Scale { pixels, cells } = self.scale;
        let corner = |cell: Cell| {
            let from_origin = cell - self.origin;
            self.rect.top_left().offset(
                from_origin.x.div_euclid(cells) * pixels,
                from_origin.y.div_euclid(cells) * pixels,
            )
        };
        Rect::spanning(
            corner(area.top_left()),
            corner(area.bottom_right()).offset(pixels - 1, pixels - 1),
        )
    }

    /// The pixels that show a cell.
    pub fn rect_of_cell(&self, cell: Cell) -> Rect {
        self.rect_of(Area::at(cell, 1, 1))
    }

    /// A pixel in the middle of a cell, if it is on show.
    pub fn locate(&self, cell: Cell) -> Option<Point> {
        self.visible()
            .contains(cell)
            .then(|| self.rect_of_cell(cell).intersection(self.rect).centre())
    }

    /// Draws the live cells, leaving `gap` pixels clear at the right and bottom of each.
    pub fn draw_cells(&self, canvas: &mut Canvas, plane: &Plane, colour: Colour, gap: i32) {
        let (visible, Scale { pixels, cells }) = (self.visible(), self.scale);
        let dots = plane.sample(self.origin, cells, visible.width / cells, visible.height / cells);
        let (rect, side) = (self.rect, pixels - gap);
        canvas.paint_rows(rect, |start, row| {
            let (skipped, y) = (start.x - rect.x, start.y - rect.y);
            if y % pixels >= side {
                return;
            }
            let length = row.len() as i32;
            for (first_dot, &word) in (0..).step_by(64).zip(dots.row(y / pixels)) {
                let mut bits = word;
                while bits != 0 {
                    let left = (first_dot + bits.trailing_zeros() as i32) * pixels - skipped;
                    match &mut row
                        [left.clamp(0, length) as usize..(left + side).clamp(0, length) as usize]
                    {
                        [pixel] => *pixel = colour,
                        span => span.fill(colour),
                    }
                    bits &= bits - 1;
                }
            }
        });
    }

    /// Draws a line along the right and bottom of each visible cell of `area`.
    pub fn draw_grid(&self, canvas: &mut Canvas, area: Area, colour: Colour) {
        let (rect, pixels) = (self.rect, self.scale.pixels);
        let is_line = |from_edge: i32| from_edge % pixels == pixels - 1;
        canvas.paint_rows(self.rect_of(area).intersection(rect), |start, row| {
            if is_line(start.y - rect.y) {
                row.fill(colour);
            } else {
                let first = pixels - 1 - (start.x - rect.x) % pixels;
                row.iter_mut()
                    .skip(first as usize)
                    .step_by(pixels as usize)
                    .for_each(|pixel| *pixel = colour);
            }
        });
    }
}
