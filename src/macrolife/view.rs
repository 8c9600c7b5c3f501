//! The part of the plane that its window shows: scrolling it, scaling it and drawing it.

use super::choices::Setting;
use super::files::UNTITLED;
use super::gesture::Gesture;
use super::plane::LifePlane;
use super::skin::{self, DARK_GREY, Frame, GREY};
use super::toolbar::Toolbar;
use crate::gfx::{Canvas, Point, Rect};
use crate::life::{Area, Cell};
use crate::program::{Scaling, Wheel};
use crate::ui::{Axis, Millis, ScrollBar, Viewport};

/// How many pixels a scroll arrow moves the view, to the next whole cell.
const SCROLL_STEP: i32 = 16;
/// The least magnification at which the grid is drawn.
const GRID_FROM: i32 = 3;
/// A floating block with this many live cells shows only its box.
const TOO_MANY_TO_FLOAT: usize = 10_000;

impl LifePlane {
    /// Its name, a star if it has changed, and its scale.
    pub fn title(&self) -> String {
        let (name, scale) =
            (self.filing.name.as_deref().unwrap_or(UNTITLED), self.choices().zoom.scale());
        format!(
            "{name}{} {}:{}",
            if self.filing.modified { " *" } else { "" },
            scale.pixels,
            scale.cells
        )
    }

    fn view_rect(&self, frame: Frame) -> Rect {
        frame.work().trimmed(0, Toolbar::of(self, frame.work()).rect.height, 0, 0)
    }

    /// Whether the view is long enough for the whole plane, and so has nowhere to scroll.
    fn spans_plane(&self, axis: Axis, frame: Frame) -> bool {
        let (rect, area, scale) = (self.view_rect(frame), self.area(), self.choices().zoom.scale());
        scale.cells_in(axis.pick(rect.width, rect.height))
            > axis.pick(area.width, area.height) + scale.cells
    }

    /// The cells that its window shows.
    pub fn viewport(&self, frame: Frame) -> Viewport {
        let along = |axis: Axis, position| if self.spans_plane(axis, frame) { 0 } else { position };
        let centre = Cell::new(
            along(Axis::Horizontal, self.centre().x),
            along(Axis::Vertical, self.centre().y),
        );
        Viewport::centred(self.view_rect(frame), self.choices().zoom.scale(), centre)
    }

    /// Cells to a click on a scroll arrow.
    pub fn scroll_step(&self) -> i32 {
        self.choices().zoom.scale().cells_in(SCROLL_STEP)
    }

    /// A scroll bar whose travel lets any cell come to the centre.
    pub fn bar(&self, axis: Axis, frame: Frame) -> ScrollBar {
        let (area, visible) = (self.area(), self.viewport(frame).visible());
        let (inside, page) =
            (self.centre() - area.top_left(), axis.pick(visible.width, visible.height));
        let (position, travel) = match self.spans_plane(axis, frame) {
            true => (0, 0),
            false => axis.pick((inside.x, area.width - 1), (inside.y, area.height - 1)),
        };
        frame.bar(axis, position, page, travel + page, self.scroll_step())
    }

    /// Moves the view by that many cells.
    pub fn scroll(&mut self, axis: Axis, cells: i32) {
        self.move_view(self.centre() + axis.pick(Cell::new(cells, 0), Cell::new(0, cells)));
    }

    /// Scales down until something of this size could be seen whole in the middle of the view.
    pub fn scale_to_fit(&mut self, area: Area, frame: Frame) {
        let centred =
            Area::around(self.centre(), area.width, area.height).intersection(self.area());
        while self.choices().zoom.index() > 0 && !self.shows(centred, frame) {
            self.choose(Setting::Zoom(-1));
        }
    }

    /// Moves and scales the view as far as it takes to show all of an area.
    pub fn reveal(&mut self, area: Area, frame: Frame) {
        if !self.shows(area, frame) {
            self.move_view(area.centre());
            self.scale_to_fit(area, frame);
        }
    }

    /// Centres the view on an area, at the largest of the scales allowed that shows it all.
    pub fn show(&mut self, area: Area, scaling: Scaling, frame: Frame) {
        if scaling == Scaling::Largest {
            self.choose(Setting::Zoom(i8::MAX));
        }
        self.move_view(area.centre());
        self.scale_to_fit(area, frame);
    }

    /// Scrolls, or zooms so that the cell at this pixel stays there.
    pub fn roll(&mut self, at: Point, wheel: Wheel, frame: Frame) {
        let before = self.viewport(frame);
        let by = match wheel {
            Wheel::Scroll(pixels) => {
                let cells = |pixels: i32| pixels.signum() * before.scale.cells_in(pixels.abs());
                Cell::new(cells(pixels.x), cells(pixels.y))
            }
            Wheel::Zoom(steps) => {
                self.choose(Setting::Zoom(steps.clamp(-15, 15) as i8));
                let at = before.rect.nearest(at);
                before.cell_at(at) - self.viewport(frame).cell_at(at)
            }
        };
        self.move_view(self.centre() + by);
    }

    fn shows(&self, area: Area, frame: Frame) -> bool {
        let view = self.viewport(frame);
        view.rect.encloses(view.rect_of(area))
    }

    /// The box that is being dragged or placed.
    pub fn dragged_area(&self) -> Option<Area> {
        match &self.gesture {
            Gesture::Boxing(boxing) => Some(boxing.area()),
            Gesture::Floating(floating) => Some(self.landing(floating.block.area, floating.aim)),
            _ => None,
        }
    }

    /// Draws the cells, and any box or block that is being dragged.
    pub fn draw_view(&self, canvas: &mut Canvas, frame: Frame, now: Millis) {
        let view = self.viewport(frame);
        let [cells, background, grid] = self.choices().options.colours.map(|ink| ink.colour());
        let gap = i32::from(self.choices().grid && view.scale.pixels >= GRID_FROM);
        let grey = if [cells, background].contains(&GREY) { DARK_GREY } else { GREY };
        canvas.clipped(view.rect, |canvas| {
            let plane = view.rect_of(self.area());
            if !plane.encloses(view.rect) {
                canvas.fill(view.rect, grey);
            }
            canvas.fill(plane, background);
            if gap > 0 {
                view.draw_grid(canvas, self.area(), grid);
            }
            view.draw_cells(canvas, self.cells(), cells, gap);
            let Some(area) = self.dragged_area() else { return };
            if let Gesture::Floating(floating) = &self.gesture
                && floating.block.cells.cells().nth(TOO_MANY_TO_FLOAT - 1).is_none()
            {
                let by = area.top_left() - floating.block.area.top_left();
                for cell in floating.block.cells.cells() {
                    canvas.fill(view.rect_of_cell(cell + by).trimmed(0, 0, gap, gap), grey);
                }
            }
            skin::dashed_box(canvas, view.rect_of(area).trimmed(-1, -1, gap - 1, gap - 1), now);
        });
    }
}
