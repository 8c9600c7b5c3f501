//! The panels that open over the screen: the guide, and lists of patterns, tours and shelved work.

use super::label::placard_height;
use super::painter::{ACCENT, FADED_INK, FAWN, INK, IVORY, LINE, Painter, WALL, table};
use super::{Command, Control, GAP, Page, View, command};
use crate::content::Placard;
use crate::format::library::{self, Group};
use crate::gfx::{Align, Point, Rect};
use crate::life::{Cell, Pattern, Rule};

const SIZE: (i32, i32) = (624, 464);
const BUTTON: i32 = 30;
/// The side of a pattern's thumbnail.
const THUMBNAIL: i32 = 24;

/// Squares round (0,0) that show a pattern as large as a thumbnail allows.
fn thumbnail(cells: &Pattern) -> Vec<Rect> {
    let Some(bounds) = cells.bounds() else { return Vec::new() };
    let longest = bounds.width.max(bounds.height);
    let (pixels, to_cells) =
        ((THUMBNAIL / longest).clamp(1, 4), (longest + THUMBNAIL - 1) / THUMBNAIL);
    let place =
        |position: i32, length: i32| (position * pixels - length * pixels / 2).div_euclid(to_cells);
    let side = if pixels > 2 { pixels - 1 } else { pixels };
    let square = |cell: Cell| {
        Rect::new(
            place(cell.x - bounds.x, bounds.width),
            place(cell.y - bounds.y, bounds.height),
            side,
            side,
        )
    };
    let mut squares: Vec<_> = cells.cells().map(square).collect();
    squares.dedup();
    squares
}

impl View<'_> {
    pub(super) fn panel_rect(&self) -> Option<Rect> {
        // In a very small window it needs the strip's room too.
        let room = if self.layout.room.height < SIZE.1 * 3 / 4 {
            self.layout.frame()
        } else {
            self.layout.room
        }
        .inset(4);
        let height = match self.state.page? {
            Page::Guide => {
                let columns =
                    self.guide(Rect::new(0, 0, SIZE.0.min(room.width), SIZE.1).inset(GAP));
                columns.map(|(column, placard)| placard_height(column, placard)).max().unwrap_or(0)
                    + 2 * GAP
            }
            Page::Patterns(_) => SIZE.1,
            Page::Tours | Page::BringBack => {
                (self.entries().len() as i32 * (BUTTON + GAP)).min(SIZE.1 - 96) + 96
            }
        };
        Some(
            Rect::around(self.centre(), SIZE.0.min(room.width), height.min(room.height))
                .kept_inside(room),
        )
    }

    fn entries(&self) -> Vec<Control> {
        command::entries(self)
    }

    /// The number of columns of entries, and each entry's place.
    fn entry_places(&self, count: usize) -> (i32, Vec<Rect>) {
        let (Some(page), Some(rect)) = (self.state.page, self.panel_rect()) else {
            return (1, Vec::new());
        };
        let (columns, list) = match page {
            Page::Patterns(_) => {
                (3, rect.trimmed(GAP, 2 * GAP + 2 * BUTTON + 4, GAP, GAP + 3 * LINE + 4))
            }
            _ => (
                if count > 12 { 2 } else { 1 },
                rect.trimmed(GAP, 2 * GAP + BUTTON + 2 * LINE, GAP, GAP),
            ),
        };
        let rows = (count as i32 + columns - 1) / columns;
        (
            columns,
            table(list, columns, (list.height / rows.max(1)).min(BUTTON + GAP))
                .take(count)
                .collect(),
        )
    }

    pub(super) fn paint_panel(&self, painter: &mut Painter) {
        let (Some(page), Some(rect)) = (self.state.page, self.panel_rect()) else { return };
        painter.cover(rect, WALL);
        painter.block(rect);
        let entries = self.entries();
        painter.scene.focus = self.state.focus.or(entries.first().map(|entry| entry.command));
        painter.fill(rect.inset(2), IVORY);
        let inside = rect.inset(GAP);
        let mut introduce = |title, words| {
            let rest = painter.title(inside, title);
            painter.line(rest.top_edge(2 * LINE), Align::Left, FADED_INK, words);
        };
        match page {
            Page::Guide => self
                .guide(inside)
                .for_each(|(column, placard)| _ = painter.placard(column, placard)),
            Page::Patterns(group) => paint_catalogue(painter, inside, group),
            Page::Tours => {
                introduce("Tours", "Each takes about a minute, and leaves your own work as it is.")
            }
            Page::BringBack => introduce(
                "Bring back",
                "Patterns that were replaced, newest first. What is on show now will join them.",
            ),
        }
        painter.button(
            inside.top_edge(BUTTON).right_edge(84),
            &Control::new("Close panel", Command::ClosePanel),
        );

        for (place, entry) in self.entry_places(entries.len()).1.into_iter().zip(&entries) {
            let is_focus = painter.entry(place, entry, true);
            painter.fill(place.inset(1), if is_focus { ACCENT } else { FAWN });
            let thumbnail = match entry.command {
                Command::Pick(index) if place.height > THUMBNAIL => {
                    Some(thumbnail(&library::all()[index].document().cells))
                }
                _ => None,
            };
            let centre = Point::new(place.x + THUMBNAIL / 2 + 6, place.centre().y);
            thumbnail.iter().flatten().for_each(|square| painter.fill(square.shifted(centre), INK));
            let indent = if thumbnail.is_some() { THUMBNAIL + GAP } else { GAP };
            painter.line(place.trimmed(indent, 0, 2, 0), Align::Left, INK, &entry.label);
        }
    }

    /// The guide's two placards, each with its column of `rect`.
    fn guide(&self, rect: Rect) -> impl Iterator<Item = (Rect, &Placard)> {
        let columns = table(rect.trimmed(0, 0, -2 * GAP, 0), 2, rect.height);
        columns
            .map(|column| column.trimmed(0, 0, 2 * GAP, 0))
            .zip([self.placard(""), self.placard("-keys")])
    }
}

/// The tabs above the list of patterns, and the words about the one in focus below it.
fn paint_catalogue(painter: &mut Painter, rect: Rect, shown: Group) {
    let tabs = painter.title(rect, "Patterns").offset(0, GAP / 2);
    for (place, group) in table(tabs, Group::ALL.len() as i32, BUTTON).zip(Group::ALL) {
        let tab = Control::new(group.name(), Command::Open(Page::Patterns(group)));
        painter.button(place, &Control { enabled: group != shown, ..tab.lit(group == shown) });
    }
    if let Some(Command::Pick(index)) = painter.scene.focus {
        let lifeform = &library::all()[index];
        let facts = [
            Some(format!("{}×{} cells", lifeform.width, lifeform.height)),
            Some(format!("rule {}", lifeform.rule)).filter(|_| lifeform.rule != Rule::CONWAY),
            lifeform.finder.map(str::to_owned),
            lifeform.year.map(|year| year.to_string()),
        ];
        let facts: Vec<_> = facts.into_iter().flatten().collect();
        let rest = painter.paragraph(rect.bottom_edge(3 * LINE), INK, lifeform.description);
        painter.line(rest.top_edge(LINE), Align::Left, FADED_INK, &facts.join(", "));
    }
}
