//! The desktop and everything on it.

use super::colony::{CYCLES_PER_AGE, WORLD};
use super::input::Gesture;
use super::menus::Menus;
use super::skin::{self, AGES, BAR, BLACK, FRAME, GREY, SPRITES, WHITE};
use super::window::{Control, Id, Tool, Window, title_under};
use super::{SCREEN, WinLife};
use crate::gfx::{Canvas, Point, Rect};
use crate::ui::{Axis, Part, Sides};

fn draw_icon(canvas: &mut Canvas, rect: Rect, id: Id, active: bool) {
    canvas.sprite_centred(&SPRITES[id.sprite()], rect, BLACK);
    let title = title_under(rect, id.title());
    skin::icon_title(canvas, title, id.title(), active);
    canvas.control(title, id.title());
}

impl WinLife {
    pub(super) fn draw_desktop(&self, canvas: &mut Canvas) {
        canvas.reset(SCREEN);
        canvas.fill(SCREEN.bounds(), GREY);
        for id in self.desktop.tasks().into_iter().rev() {
            self.draw_window(canvas, id, id == self.desktop.active() && self.dialogues.is_empty());
        }
        for (index, dialogue) in self.dialogues.iter().enumerate() {
            dialogue.draw(canvas, index + 1 == self.dialogues.len());
        }
        if let Some(menus) = &self.menus {
            menus.draw(canvas);
        }
        if let Some(Gesture::Outline(_, outline)) = &self.gesture {
            skin::drag_outline(canvas, outline.rect());
        }
    }

    fn draw_window(&self, canvas: &mut Canvas, id: Id, active: bool) {
        let window = self.desktop.window(id);
        if window.is_icon() {
            draw_icon(canvas, window.outer(), id, active);
        } else {
            self.draw_furniture(canvas, window, active);
            canvas.clipped(window.work(), |canvas| match id {
                Id::Life => self.draw_cells(canvas),
                Id::Manager => self.draw_window(canvas, Id::Group, active),
                Id::Group => draw_icon(canvas, self.desktop.program_icon(), Id::Life, active),
            });
        }
        // Menus that are in use are drawn last of all. A group's would answer to its parent's label.
        if id != Id::Group && self.menus.as_ref().is_none_or(|menus| menus.owner != Some(id)) {
            Menus::new(window, self.menu_tree(id)).draw(canvas);
        }
    }

    fn draw_furniture(&self, canvas: &mut Canvas, window: Window, active: bool) {
        let (id, outer) = (window.id, window.outer());
        canvas.cover(outer);
        skin::sizing_frame(canvas, outer, active);
        canvas.fill(outer.inset(FRAME).bottom_edge(BAR).right_edge(BAR), GREY);
        for (part, rect) in window.furniture().0 {
            match part {
                Part::Tool(Tool::ControlBox) if id == Id::Group => {
                    skin::control_box(canvas, rect, skin::CHILD_BAR);
                    canvas.control(rect, "Group control menu");
                }
                Part::Tool(Tool::ControlBox) => skin::control_box(canvas, rect, skin::PROGRAM_BAR),
                Part::Tool(Tool::MenuBar) => canvas.fill(rect, WHITE),
                Part::Tool(Tool::Button(control)) => {
                    self.draw_caption_button(canvas, rect, id, control)
                }
                Part::Grip(sides) if sides.is_all() => {
                    skin::caption(canvas, rect, id.title(), active)
                }
                Part::Grip(_) => {}
                Part::Scroll(axis) => self.draw_scroll_bar(canvas, axis),
                Part::Work => canvas.fill(rect, if id == Id::Life { GREY } else { WHITE }),
            }
        }
    }

    fn draw_caption_button(&self, canvas: &mut Canvas, rect: Rect, id: Id, control: Control) {
        let label = match control {
            Control::Minimize => "Minimize",
            Control::Maximize => "Maximize",
            _ => "Restore",
        };
        let held = matches!(self.gesture, Some(Gesture::Button(_, held)) if held == rect);
        skin::arrow_button(
            canvas,
            rect,
            &label.to_lowercase(),
            held && rect.contains(self.pointer),
        );
        canvas
            .control(rect, &if id == Id::Group { format!("{label} group") } else { label.into() });
    }

    fn draw_scroll_bar(&self, canvas: &mut Canvas, axis: Axis) {
        let held = match &self.gesture {
            Some(Gesture::Scroll(scroll)) if scroll.axis == axis => Some(scroll.part),
            _ => None,
        };
        skin::scroll_bar(canvas, &self.desktop.view.scroll_bar(axis), held);
    }

    fn draw_cells(&self, canvas: &mut Canvas) {
        let viewport = self.desktop.view.viewport();
        canvas.outline(viewport.rect.inset(-1), BLACK);
        canvas.clipped(viewport.rect, |canvas| {
            canvas.fill(viewport.rect_of(WORLD), WHITE);
            if self.grid_lines {
                viewport.draw_grid(canvas, WORLD, GREY);
            }
            for (cell, age) in self
                .desktop
                .view
                .display()
                .into_iter()
                .flat_map(|display| self.colony.living(display))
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
        match (&self.gesture, self.dialogues.last(), self.desktop.hit(at)) {
            (Some(Gesture::Outline(_, outline)), ..)
                if outline.steered && outline.drag.sides.is_all() =>
            {
                "move"
            }
            (Some(Gesture::Outline(_, outline)), ..) => sizing_cursor(outline.drag.sides),
            (None, Some(dialogue), _) if dialogue.is_field_at(at) => "beam",
            (None, None, _) if self.menus.is_some() => "arrow",
            (None, None, Some((_, Some(Part::Grip(sides))))) => sizing_cursor(sides),
            (None, None, _) if self.cell_at(at).is_some() => "hand",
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
