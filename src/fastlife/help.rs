//! The help pages, on the 80×25 text screen.
//!
//! A page is a file in `help/`. Its first line is its title, a line that starts with `#` is a
//! heading, and words between backquotes are bright.

use super::text::{self, CHARACTER};
use crate::gfx::{Align, Canvas, Colour, Point, Rect, font::CGA};

pub const SCREEN: Rect = Rect::new(0, 0, 80 * CHARACTER, 25 * CHARACTER);

const BLUE: Colour = 1;
const GREY: Colour = 7;
pub const CYAN: Colour = 11;
const YELLOW: Colour = 14;
pub const WHITE: Colour = 15;

/// The rows inside the border. The last row of the screen is the menu's.
const ROWS: usize = 22;
const COLUMNS: usize = 78;

#[derive(PartialEq, Eq, Debug)]
pub struct Page {
    pub name: &'static str,
    text: &'static str,
}

pub static CONTENTS: Page = Page { name: "Help", text: include_str!("help/contents.txt") };
pub static PAGES: [Page; 7] = [
    Page { name: "Rules", text: include_str!("help/rules.txt") },
    Page { name: "Function", text: include_str!("help/function.txt") },
    Page { name: "Command", text: include_str!("help/command.txt") },
    Page { name: "Xtra", text: include_str!("help/xtra.txt") },
    Page { name: "Keyboard", text: include_str!("help/keyboard.txt") },
    Page { name: "Shortcut", text: include_str!("help/shortcut.txt") },
    Page { name: "Notice", text: include_str!("help/notice.txt") },
];

impl Page {
    /// The page whose name begins the line under the pointer, in the list of contents.
    pub fn link_at(&self, at: Point) -> Option<&'static Self> {
        let line = self.text.lines().nth((at.y / CHARACTER) as usize)?;
        let name = line.split('`').nth(1).filter(|_| *self == CONTENTS)?;
        PAGES.iter().find(|page| page.name == name)
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let frame = SCREEN.trimmed(0, 0, 0, CHARACTER);
        canvas.fill(frame, BLUE);
        text::double_border(canvas, frame, CYAN);
        let mut lines = self.text.lines();
        let title = format!(" {} ", lines.next().unwrap_or_default());
        let column = (COLUMNS - title.chars().count()) as i32 / 2 + 1;
        let banner = Rect::new(column * CHARACTER, 0, CGA.width(&title), CHARACTER);
        canvas.fill(banner, BLUE);
        canvas.text_in(&CGA, banner, Align::Left, WHITE, &title);
        for (row, line) in (1..).zip(lines.take(ROWS)) {
            draw_line(canvas, text::place(2, row), line);
        }
    }
}

fn draw_line(canvas: &mut Canvas, at: Point, line: &str) {
    if let Some(heading) = line.strip_prefix("# ") {
        canvas.text(&CGA, at, YELLOW, heading);
        return;
    }
    // The line is printed whole and then tinted, so that it stays one string for a script.
    canvas.text(&CGA, at, GREY, &line.replace('`', ""));
    let mut pen = at;
    for (words, colour) in line.split('`').zip([GREY, WHITE].into_iter().cycle()) {
        let span = Rect::at(pen, CGA.width(words), CHARACTER);
        text::tint(canvas, span, GREY, colour);
        pen.x = span.right();
    }
}

/// The mouse driver's pointer in text mode: one character with its colours inverted.
pub fn draw_pointer(canvas: &mut Canvas, at: Point) {
    let character = text::place(at.x / CHARACTER, at.y / CHARACTER);
    canvas.paint(Rect::at(character, CHARACTER, CHARACTER), |_, colour| colour ^ 7);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_page_fits_inside_its_border_and_the_font() {
        for page in PAGES.iter().chain([&CONTENTS]) {
            assert!(page.text.lines().count() <= 1 + ROWS, "{} is too long", page.name);
            for line in page.text.replace('`', "").lines() {
                assert!(line.chars().count() <= COLUMNS - 2, "too wide: {line}");
                assert!(line.chars().all(|character| CGA.has(character)), "no glyph in: {line}");
            }
        }
    }
}
