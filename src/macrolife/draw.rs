//! Drawing the desktop, from the backdrop to the pointer.

use super::lifeforms::CATALOGUE;
use super::skin::{self, BLACK, LINE, MID_GREY, PALE_GREY, SCREEN, SPRITES, WHITE};
use super::toolbar::Toolbar;
use super::window::{Content, Window};
use super::{MacroLife, filer, icon_bar};
use crate::gfx::{Align, Canvas, Point, Rect, font};

impl MacroLife {
    /// Draws everything but the pointer.
    pub(super) fn draw_desktop(&self, canvas: &mut Canvas) {
        canvas.reset(SCREEN);
        canvas.colours_mut()[..self.palette.0.len()].copy_from_slice(&self.palette.0);
        canvas.fill(SCREEN.bounds(), MID_GREY);
        icon_bar::draw(canvas, self.is_loaded);
        self.windows.iter().for_each(|window| self.draw_window(canvas, window));
        if let Some(banner) = &self.banner {
            banner.draw(canvas);
        }
        if let Some(menu) = &self.popup.menu {
            menu.stack.draw(canvas);
        }
        if let Some(dialogue) = &self.popup.dialogue {
            dialogue.draw(canvas, self.alert.is_none());
        }
        if let Some(alert) = &self.alert {
            alert.draw(canvas, true);
        }
        if let Some(ghost) = self.ghost() {
            skin::dashed_box(canvas, ghost, self.now);
        }
    }

    fn title(&self, content: &Content) -> String {
        match content {
            Content::Plane => self.plane.as_ref().map(|plane| plane.title()).unwrap_or_default(),
            Content::Overview(level) => level.name().to_owned(),
            Content::Mouse => "Mouse".to_owned(),
            Content::InteractiveHelp => "Interactive help".to_owned(),
            Content::Manual => "!MacroLife.!Help".to_owned(),
            Content::Patterns => "!MacroLife.Docs.Patterns".to_owned(),
            Content::Catalogue(path) => format!("{}.{CATALOGUE}", filer::path::title(path)),
            Content::Directory(path) => filer::path::title(path),
        }
    }

    fn draw_window(&self, canvas: &mut Canvas, window: &Window) {
        let (frame, content) = (window.frame(), &window.content);
        let focused =
            self.windows.focus() == Some(content) && self.alert.is_none() && !self.is_typing();
        frame.draw(canvas, &self.title(content), &self.bars(window), focused, window.is_full());
        let work = frame.work();
        canvas.clipped(work, |canvas| match (content, self.plane_and_frame()) {
            (Content::Plane, Some((plane, _))) => {
                plane.draw_view(canvas, frame, self.now);
                Toolbar::of(plane, work).draw(
                    canvas,
                    plane,
                    self.pointer.filter(|&at| self.is_on_plane_window(at)),
                );
            }
            (Content::Overview(level), Some((plane, frame))) => {
                level.draw(
                    canvas,
                    work,
                    &plane.overview(*level),
                    plane.centre(),
                    plane.viewport(frame).visible(),
                );
            }
            (Content::Mouse, _) => self.draw_mouse_position(canvas, work),
            (Content::InteractiveHelp, _) => {
                canvas.fill(work, PALE_GREY);
                let hint = self.pointer.map(|at| self.hint(at)).unwrap_or_default();
                canvas.paragraph(
                    &font::RISC_OS,
                    work.inset(4).top_edge(LINE),
                    Align::Left,
                    BLACK,
                    &hint,
                );
            }
            _ => window.draw_body(canvas),
        });
    }

    fn draw_mouse_position(&self, canvas: &mut Canvas, work: Rect) {
        canvas.fill(work, PALE_GREY);
        let cell = self.pointer.and_then(|at| self.cell_at(at));
        for (x, label, value) in
            [(6, "X", cell.map(|cell| cell.x)), (86, "Y", cell.map(|cell| cell.y))]
        {
            let rect = Rect::new(work.x + x, work.y + 5, 72, 22);
            skin::write(canvas, rect.offset(0, 1), Align::Left, BLACK, label);
            let value = value.map(|value| value.to_string()).unwrap_or_default();
            skin::readout(canvas, rect.trimmed(12, 0, 0, 0), Align::Right, &value);
        }
    }

    /// Draws the pointer in the shape that it has at a point.
    pub(super) fn draw_pointer(&self, canvas: &mut Canvas, at: Point) {
        match self.plane_and_frame() {
            Some((plane, _)) if self.hourglass.is_some_and(|from| from <= self.now) => {
                skin::sprite(canvas, "hourglass", at);
                if plane.is_frozen() {
                    let generation = plane.cells().generation();
                    let top =
                        at.y - SPRITES["hourglass"].hot_spot.y + SPRITES["hourglass"].height + 1;
                    let width = SPRITES["digit-0"].width;
                    for (x, digit) in
                        [(at.x - width, generation / 10 % 10), (at.x, generation % 10)]
                    {
                        skin::sprite(canvas, &format!("digit-{digit}"), Point::new(x, top));
                    }
                }
            }
            Some((plane, frame))
                if self.is_on_plane_window(at) && plane.viewport(frame).rect.contains(at) =>
            {
                canvas.sprite(plane.gesture.pointer(), at, WHITE);
            }
            _ => skin::sprite(canvas, "arrow", at),
        }
    }
}
