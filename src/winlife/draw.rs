//! The desktop and everything on it.

use super::colony::{CYCLES_PER_AGE, WORLD};
use super::command::Command;
use super::input::Gesture;
use super::menus::Menus;
use super::skin::{self, AGES, BAR, BLACK, FRAME, GREY, SPRITES, WHITE};
use super::window::{Placement, TITLE, Tool};
use super::{SCREEN, WinLife};
use crate::gfx::{Canvas, Point, Rect};
use crate::ui::{Axis, Part, Sides};

impl WinLife {
    pub(super) fn draw_desktop(&self, canvas: &mut Canvas) {
        canvas.reset(SCREEN);
        canvas.fill(SCREEN.bounds(), GREY);
        if self.window.placement == Placement::Minimized {
            self.draw_icon(canvas);
        } else {
            self.draw_window(canvas);
            self.draw_cells(canvas);
        }
        match &self.menus {
            Some(menus) => menus.draw(canvas),
            None => Menus::new(&self.window, self.menu_tree()).draw(canvas),
        }
        for (index, dialogue) in self.dialogues.iter().enumerate() {
            dialogue.draw(canvas, index + 1 == self.dialogues.len());
        }
        if let Some(Gesture::Outline(outline)) = &self.gesture {
            skin::drag_outline(canvas, outline.rect());
        }
    }

    fn draw_icon(&self, canvas: &mut Canvas) {
        canvas.sprite_centred(&SPRITES["icon"], self.window.outer(), BLACK);
        skin::caption(canvas, self.window.icon_title(), TITLE, true);
        canvas.control(self.window.outer(), TITLE);
    }

    fn draw_window(&self, canvas: &mut Canvas) {
        let (outer, active) = (self.window.outer(), self.dialogues.is_empty());
        skin::sizing_frame(canvas, outer, active);
        canvas.fill(outer.inset(FRAME).bottom_edge(BAR).right_edge(BAR), GREY);
        for (part, rect) in self.window.furniture().0 {
            match part {
                Part::Tool(Tool::ControlBox) => skin::control_box(canvas, rect),
                Part::Tool(Tool::MenuBar) => canvas.fill(rect, WHITE),
                Part::Tool(Tool::Button(command)) => {
                    self.draw_caption_button(canvas, rect, command)
                }
                Part::Grip(sides) if sides.is_all() => skin::caption(canvas, rect, TITLE, active),
                Part::Grip(_) => {}
                Part::Scroll(axis) => self.draw_scroll_bar(canvas, axis),
                Part::Work => canvas.fill(rect, GREY),
            }
        }
    }

    fn draw_caption_button(&self, canvas: &mut Canvas, rect: Rect, command: Command) {
        let label = match command {
            Command::Minimize => "Minimize",
            Command::Maximize => "Maximize",
            _ => "Restore",
        };
        let held = matches!(self.gesture, Some(Gesture::Button(held, _)) if held == command);
        skin::arrow_button(
            canvas,
            rect,
            &label.to_lowercase(),
            held && rect.contains(self.pointer),
        );
        canvas.control(rect, label);
    }

    fn draw_scroll_bar(&self, canvas: &mut Canvas, axis: Axis) {
        let held = match &self.gesture {
            Some(Gesture::Scroll(scroll)) if scroll.axis == axis => Some(scroll.part),
            _ => None,
        };
        skin::scroll_bar(canvas, &self.window.scroll_bar(axis), held);
    }

    fn draw_cells(&self, canvas: &mut Canvas) {
        let viewport = self.window.viewport();
        canvas.clipped(viewport.rect, |canvas| {
            canvas.fill(viewport.rect_of(WORLD), WHITE);
            if self.grid_lines {
                viewport.draw_grid(canvas, WORLD, GREY);
            }
            for (cell, age) in
                self.window.display().into_iter().flat_map(|display| self.colony.living(display))
            {
                // The outline lies on the grid lines, as a rectangle drawn with the default pen
                // did.
                let rect = viewport.rect_of_cell(cell).trimmed(-1, -1, 0, 0);
                canvas.panel(rect, BLACK, AGES[usize::from(age / CYCLES_PER_AGE)]);
            }
        });
    }

    /// The name of the pointer's shape.
    pub(super) fn cursor(&self, at: Point) -> &'static str {
        match (&self.gesture, self.dialogues.last(), self.part_at(at)) {
            (Some(Gesture::Outline(outline)), ..)
                if outline.steered && outline.drag.sides.is_all() =>
            {
                "move"
            }
            (Some(Gesture::Outline(outline)), ..) => sizing_cursor(outline.drag.sides),
            (None, Some(dialogue), _) if dialogue.is_field_at(at) => "beam",
            (None, None, _) if self.menus.is_some() => "arrow",
            (None, None, Some(Part::Grip(sides))) => sizing_cursor(sides),
            (None, None, _) if self.window.cell_at(at).is_some() => "hand",
            _ => "arrow",
        }
    }
}

fn sizing_cursor(sides: Sides) -> &'static str {
    let across = sides.intersects(Sides::LEFT | Sides::RIGHT);
    match (across, sides.intersects(Sides::TOP | Sides::BOTTOM)) {
        _ if sides.is_all() => "arrow",
        (false, false) => "move",
        (false, true) => "size-ns",
        (true, false) => "size-we",
        _ if sides.contains(Sides::LEFT) == sides.contains(Sides::TOP) => "size-nwse",
        _ => "size-nesw",
    }
}
