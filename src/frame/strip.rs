//! The rows of buttons under the screen.

use super::painter::{LINE, MIST, Painter};
use super::{Control, View, command};
use crate::gfx::font::LABEL;
use crate::gfx::{Align, Rect};

/// The least width of a button, before a row is stretched or squeezed.
const FINGER: i32 = 44;

impl View<'_> {
    pub(super) fn paint_strip(&self, painter: &mut Painter) {
        let [(commands_rect, rows), (stand_ins_rect, _)] = self.layout.strip;
        let commands = command::toolbar(self);
        let height = commands_rect.height / rows;
        for (index, controls) in (0..).zip(commands.chunks(commands.len().div_ceil(rows as usize)))
        {
            paint_row(
                painter,
                commands_rect.top_edge(height).offset(0, index * height),
                controls,
                2 * FINGER + 32,
            );
        }
        let rest = paint_row(painter, stand_ins_rect, &command::stand_ins(self), 2 * FINGER - 16)
            .trimmed(LINE, 0, 0, 0);
        let hint = match self.workspace.program() {
            _ if self.conditions.tour.is_some() => {
                "This is a tour. Touch the screen or press a key to take over."
            }
            Some(_) => "Buttons and keys that you may lack. A lit one lasts for one use.",
            None => "",
        };
        if LABEL.width(hint) <= rest.width {
            painter.line(rest, Align::Left, MIST, hint);
        }
    }
}

/// Shares a row out in proportion to the labels, up to an average of `widest`, and gives the rest.
fn paint_row(painter: &mut Painter, row: Rect, controls: &[Control], widest: i32) -> Rect {
    let natural = |control: &Control| {
        let key = control.hot_key.map_or(0, |key| LABEL.width(&key.to_string()));
        (LABEL.width(&control.label).max(key) + 10).max(FINGER)
    };
    let total: i32 = controls.iter().map(natural).sum();
    let width = row.width.min(widest * controls.len() as i32);
    let mut before = 0;
    for control in controls {
        let left = width * before / total;
        before += natural(control);
        painter.button(row.left_edge(width * before / total - left).offset(left, 0), control);
    }
    row.trimmed(width, 0, 0, 0)
}
