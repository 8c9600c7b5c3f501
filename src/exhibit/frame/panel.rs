//! The panels that open over the screen: the guide, and lists of patterns, tours and shelved work.

use super::GAP;
use super::label::placard_height;
use super::painter::{ACCENT, FADED_INK, FAWN, INK, IVORY, LINE, Painter, WALL, table};
use crate::exhibit::command::{Command, Control};
use crate::exhibit::placard::Placard;
use crate::exhibit::shelf::Shelved;
use crate::exhibit::{Exhibit, Request};
use crate::format::library::{self, Group, Lifeform};
use crate::gfx::{Align, Point, Rect};
use crate::life::{Cell, Pattern, Rule};
use crate::ui::Key;

const SIZE: (i32, i32) = (624, 464);
const BUTTON: i32 = 30;
/// The side of a pattern's thumbnail.
const THUMBNAIL: i32 = 24;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Page {
    Guide,
    Patterns(Group),
    Tours,
    Shelf,
}

pub struct Panel {
    pub page: Page,
    /// The entry that Return would pick.
    focus: usize,
    /// For each entry of a page of patterns, the squares that picture it.
    thumbnails: Vec<Vec<Rect>>,
}

impl Panel {
    pub fn new(page: Page) -> Self {
        let thumbnails =
            lifeforms(page).map(|(_, lifeform)| thumbnail(&lifeform.document().cells)).collect();
        Self { page, focus: 0, thumbnails }
    }
}

/// The Lifeforms on a page, with their positions in the library.
fn lifeforms(page: Page) -> impl Iterator<Item = (usize, &'static Lifeform)> {
    library::all()
        .iter()
        .enumerate()
        .filter(move |(_, lifeform)| page == Page::Patterns(lifeform.group))
}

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

impl Exhibit {
    pub(super) fn panel_rect(&self) -> Option<Rect> {
        // In a very small window it needs the strip's room too.
        let room = if self.layout.room.height < SIZE.1 * 3 / 4 {
            self.layout.frame()
        } else {
            self.layout.room
        }
        .inset(4);
        let height = match self.panel.as_ref()?.page {
            Page::Guide => {
                let columns =
                    self.guide(Rect::new(0, 0, SIZE.0.min(room.width), SIZE.1).inset(GAP));
                columns.map(|(column, placard)| placard_height(column, placard)).max().unwrap_or(0)
                    + 2 * GAP
            }
            Page::Patterns(_) => SIZE.1,
            Page::Tours | Page::Shelf => {
                (self.entries().len() as i32 * (BUTTON + GAP)).min(SIZE.1 - 96) + 96
            }
        };
        Some(
            Rect::around(self.centre(), SIZE.0.min(room.width), height.min(room.height))
                .kept_inside(room),
        )
    }

    /// What the open panel offers.
    fn entries(&self) -> Vec<Control> {
        match self.panel.as_ref().map(|panel| panel.page) {
            None | Some(Page::Guide) => Vec::new(),
            Some(page @ Page::Patterns(_)) => lifeforms(page)
                .map(|(index, lifeform)| Control::new(lifeform.title, Command::Pick(index)))
                .collect(),
            Some(Page::Tours) => {
                let tours = self.setup.tours.iter().enumerate();
                tours
                    .map(|(index, title)| {
                        Control::new(title, Command::Ask(Request::StartTour(index)))
                    })
                    .collect()
            }
            Some(Page::Shelf) => {
                let entry = |(index, shelved): (usize, &Shelved)| {
                    let profile = self
                        .setup
                        .programs
                        .iter()
                        .find(|profile| profile.name == shelved.work.program);
                    let title = profile.map_or(shelved.work.program, |profile| profile.title);
                    let label = format!(
                        "{title}: population {}, generation {}",
                        shelved.population, shelved.work.document.generation
                    );
                    Control::new(label, Command::BringBack(index))
                };
                self.stage.shelf.entries().iter().enumerate().map(entry).collect()
            }
        }
    }

    /// The number of columns of entries, and each entry's place.
    fn entry_places(&self, count: usize) -> (i32, Vec<Rect>) {
        let (Some(panel), Some(rect)) = (&self.panel, self.panel_rect()) else {
            return (1, Vec::new());
        };
        let (columns, list) = match panel.page {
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

    pub(in crate::exhibit) fn follow_pointer_in_panel(&mut self) {
        let at = self.layout.frame_pixel(self.hands.pointer);
        let pointed_at =
            self.entry_places(self.entries().len()).1.iter().position(|place| place.contains(at));
        if let (Some(panel), Some(index)) = (&mut self.panel, pointed_at) {
            panel.focus = index;
        }
    }

    /// Gives a key to the open panel, and says whether it took it.
    pub(in crate::exhibit) fn key_in_panel(&mut self, key: Key) -> bool {
        let entries = self.entries();
        let (columns, _) = self.entry_places(entries.len());
        let Some(panel) = &mut self.panel else { return false };
        match (key, panel.page) {
            (Key::Escape, _) | (Key::Enter, Page::Guide) => self.panel = None,
            // The guide suggests keys to try, so it gets out of their way.
            (_, Page::Guide) => return self.panel.take().is_none(),
            (Key::Enter, _) => {
                entries.get(panel.focus).into_iter().for_each(|entry| self.carry_out(entry.command))
            }
            (Key::Tab, Page::Patterns(group)) => {
                let mut onwards =
                    Group::ALL.into_iter().cycle().skip_while(|&other| other != group);
                *panel = Panel::new(Page::Patterns(onwards.nth(1).unwrap_or(group)));
            }
            (Key::Char(letter), _) => {
                let starts = |&index: &usize| {
                    entries[index]
                        .label
                        .starts_with(|first: char| first.eq_ignore_ascii_case(&letter))
                };
                let mut onwards =
                    (1..=entries.len()).map(|steps| (panel.focus + steps) % entries.len());
                panel.focus = onwards.find(starts).unwrap_or(panel.focus);
            }
            _ => {
                let moved = key.direction().and_then(|(dx, dy)| {
                    panel.focus.checked_add_signed((dx + dy * columns) as isize)
                });
                panel.focus = moved.filter(|&index| index < entries.len()).unwrap_or(panel.focus);
            }
        }
        true
    }

    pub(super) fn paint_panel(&self, painter: &mut Painter) {
        let (Some(panel), Some(rect)) = (&self.panel, self.panel_rect()) else { return };
        painter.cover(rect, WALL);
        painter.canvas.fill(rect.inset(2), IVORY);
        let inside = rect.inset(GAP);
        let mut introduce = |title, words| {
            let rest = painter.title(inside, title);
            painter.line(rest.top_edge(2 * LINE), Align::Left, FADED_INK, words);
        };
        match panel.page {
            Page::Guide => self
                .guide(inside)
                .for_each(|(column, placard)| _ = painter.placard(column, placard)),
            Page::Patterns(group) => paint_catalogue(painter, inside, group, panel.focus),
            Page::Tours => {
                introduce("Tours", "Each takes about a minute, and leaves your own work as it is.")
            }
            Page::Shelf => introduce(
                "Bring back",
                "Patterns that were replaced, newest first. What is on show now will join them.",
            ),
        }
        painter.button(
            inside.top_edge(BUTTON).right_edge(84),
            &Control::new("Close panel", Command::ClosePanel),
        );

        let entries = self.entries();
        for (index, (place, entry)) in
            self.entry_places(entries.len()).1.into_iter().zip(&entries).enumerate()
        {
            painter.control(place, entry);
            painter.canvas.fill(place.inset(1), if index == panel.focus { ACCENT } else { FAWN });
            let thumbnail = panel.thumbnails.get(index).filter(|_| place.height > THUMBNAIL);
            let centre = Point::new(place.x + THUMBNAIL / 2 + 6, place.centre().y);
            thumbnail
                .into_iter()
                .flatten()
                .for_each(|square| painter.canvas.fill(square.shifted(centre), INK));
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
fn paint_catalogue(painter: &mut Painter, rect: Rect, shown: Group, focus: usize) {
    let tabs = painter.title(rect, "Patterns").offset(0, GAP / 2);
    for (place, group) in table(tabs, Group::ALL.len() as i32, BUTTON).zip(Group::ALL) {
        let tab = Control::new(group.name(), Command::Open(Page::Patterns(group)));
        painter.button(place, &Control { enabled: group != shown, ..tab.lit(group == shown) });
    }
    if let Some((_, lifeform)) = lifeforms(Page::Patterns(shown)).nth(focus) {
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
