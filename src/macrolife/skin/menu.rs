//! Where menus go and how they look.

use super::frame::{TOOL, draw_title};
use super::{BLACK, LIGHT_GREY, SCREEN, SPRITES, WHITE, width_of, write};
use crate::gfx::{Align, Canvas, Point, Rect};
use crate::ui::{Menu, MenuLayout, MenuSkin};

const ITEM_HEIGHT: i32 = 22;
/// The width of the tick column and of the arrow column.
const GUTTER: i32 = 12;
const SEPARATOR: i32 = 12;
/// Menus keep off the place where interactive help describes their items.
pub const ABOVE_HELP: Rect = SCREEN.bounds().top_edge(407);

/// What a menu or a dialogue box opens from.
#[derive(Clone, Copy, Debug)]
pub enum Anchor {
    /// The pointer, which ends up over the first item.
    Pointer(Point),
    /// The pointer on the icon bar, where every menu stands on one line.
    IconBar(Point),
    /// A toolbar button.
    Below(Rect),
    /// An item of a menu.
    Beside(Rect),
    /// The middle of the screen.
    Centre,
}

impl Anchor {
    /// Where something of this size goes.
    pub fn place(self, width: i32, height: i32) -> Rect {
        const INDENT: i32 = 32;
        let corner = match self {
            Self::Pointer(at) => at.offset(-INDENT, -TOOL - ITEM_HEIGHT / 2),
            Self::IconBar(at) => Point::new(at.x - INDENT, SCREEN.height - 48 - height),
            Self::Below(button) => Point::new(button.x, button.bottom()),
            // Sliding it back over its arrow would put an item under a finger that is still down.
            Self::Beside(item) if item.right() + width > SCREEN.width => {
                item.top_left().offset(-width, -TOOL)
            }
            Self::Beside(item) => item.top_left().offset(item.width, -TOOL),
            Self::Centre => Rect::around(SCREEN.bounds().centre(), width, height).top_left(),
        };
        Rect::at(corner, width, height).kept_inside(SCREEN.bounds())
    }
}

impl MenuSkin for Anchor {
    fn lay_out<C>(&self, menu: &Menu<C>, parent: Option<Rect>) -> MenuLayout {
        let labels = menu.items.iter().map(|item| width_of(&item.label));
        let width = labels.fold(width_of(&menu.title), i32::max) + 2 * GUTTER + 8;
        let mut bottom = TOOL;
        let mut items = Vec::new();
        for item in &menu.items {
            items.push(Rect::new(1, bottom, width, ITEM_HEIGHT));
            bottom += ITEM_HEIGHT + if item.ends_group { SEPARATOR } else { 0 };
        }
        let mut outer = parent.map_or(*self, Self::Beside).place(width + 2, bottom + 1);
        if !matches!(self, Self::IconBar(_)) && outer.height <= ABOVE_HELP.height {
            outer = outer.kept_inside(ABOVE_HELP);
        }
        MenuLayout {
            outer,
            items: items.iter().map(|item| item.shifted(outer.top_left())).collect(),
        }
    }

    fn branch_zone(&self, item: Rect) -> Rect {
        item.right_edge(GUTTER)
    }

    fn draw<C>(
        &self,
        canvas: &mut Canvas,
        menu: &Menu<C>,
        layout: &MenuLayout,
        _depth: usize,
        highlight: Option<usize>,
    ) {
        canvas.panel(layout.outer, BLACK, WHITE);
        draw_title(canvas, layout.outer.top_edge(TOOL), &menu.title, LIGHT_GREY);
        for (index, (item, &rect)) in menu.items.iter().zip(&layout.items).enumerate() {
            let label = rect.trimmed(GUTTER, 0, GUTTER, 0);
            let ink = if item.enabled { BLACK } else { LIGHT_GREY };
            let inverted = item.enabled && highlight == Some(index);
            if inverted {
                canvas.fill(label, BLACK);
            }
            write(
                canvas,
                label.trimmed(3, 0, 0, 0),
                Align::Left,
                if inverted { WHITE } else { ink },
                &item.label,
            );
            if item.ticked {
                canvas.sprite_centred(&SPRITES["tick"], rect.left_edge(GUTTER), ink);
            }
            if item.branch.is_some() {
                canvas.sprite_centred(&SPRITES["submenu"], rect.right_edge(GUTTER), ink);
            }
            if item.ends_group {
                let line = rect.bottom_edge(1).offset(0, SEPARATOR / 2);
                canvas.paint(line, |at, under| if (at.x - line.x) % 8 < 4 { BLACK } else { under });
            }
        }
    }
}
