//! Setting a placard's words on an ivory label.

use super::Layout;
use super::painter::{FADED_INK, FAWN, INK, LARGE, LINE, Painter, RUST};
use crate::content::{Passage, Placard};
use crate::gfx::font::LABEL;
use crate::gfx::{Align, Rect};

const INDENT: i32 = 12;
/// The width of the column of keys.
const KEYS: i32 = 100;

impl Painter {
    /// A title, large if it fits. Gives what is left of `rect` below it.
    pub fn title(&mut self, rect: Rect, title: &str) -> Rect {
        if LARGE.width(title) <= rect.width {
            self.text(&LARGE, rect.top_left(), INK, title);
        } else {
            self.line(rect.top_edge(LARGE.height), Align::Left, INK, title);
        }
        rect.trimmed(0, LARGE.height + 2, 0, 0)
    }

    /// The title and byline. Gives what is left of `rect` below them.
    pub fn placard_head(&mut self, rect: Rect, placard: &Placard) -> Rect {
        let mut rest = self.title(rect, &placard.title);
        for line in &placard.byline {
            if height_of(line, rest.width) <= rest.height {
                rest = self.paragraph(rest, FADED_INK, line);
            }
        }
        rest
    }

    /// As much of a placard as fits, in whole passages, and never a heading with nothing under it.
    /// Gives the height that it took.
    pub fn placard(&mut self, rect: Rect, placard: &Placard) -> i32 {
        let mut rest = self.placard_head(rect, placard);
        self.fill(rest.top_edge(1).offset(0, 6), FAWN);
        rest = rest.trimmed(0, 7, 0, 0);
        let height = |passage| {
            let (space, indent, text) = setting(passage);
            space + height_of(text, rect.width - indent)
        };
        for (index, passage) in placard.passages.iter().enumerate() {
            let follower =
                placard.passages.get(index + 1).filter(|_| matches!(passage, Passage::Heading(_)));
            if height(passage) + follower.map_or(0, height) > rest.height {
                break;
            }
            let (space, indent, text) = setting(passage);
            rest = rest.trimmed(0, space, 0, 0);
            let margin = rest.top_edge(LINE).left_edge(indent);
            match passage {
                Passage::Item(_) => self.line(margin, Align::Left, RUST, "•"),
                Passage::Key(key, _) => self.line(margin, Align::Left, RUST, key),
                Passage::Heading(_) | Passage::Paragraph(_) => {}
            }
            let ink = if matches!(passage, Passage::Heading(_)) { RUST } else { INK };
            rest =
                self.paragraph(rest.trimmed(indent, 0, 0, 0), ink, text).trimmed(-indent, 0, 0, 0);
        }
        rest.y - rect.y
    }
}

/// The height that a placard would take of `room`.
pub fn placard_height(room: Rect, placard: &Placard) -> i32 {
    Painter::new(Layout::new(0, 0, true), None, None).placard(room, placard)
}

/// The space above a passage, its indent, and its text.
fn setting(passage: &Passage) -> (i32, i32, &str) {
    match passage {
        Passage::Heading(text) => (10, 0, text),
        Passage::Paragraph(text) => (8, 0, text),
        Passage::Item(text) => (4, INDENT, text),
        Passage::Key(_, text) => (4, KEYS, text),
    }
}

fn height_of(text: &str, width: i32) -> i32 {
    LABEL.wrap(text, width).len() as i32 * LINE
}
