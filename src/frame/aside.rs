//! What stands beside the screen: the placard, or for a while the keyboard, an explanation or an
//! offer of recovered work. In a narrow window those three lie over a corner of the screen.

use super::label::placard_height;
use super::painter::{FADED_INK, FAWN, INK, IVORY, Painter, RUST, table};
use super::{BADGE, Command, Control, GAP, Offer, View, command};
use crate::gfx::Rect;
use crate::program::StandIn;
use crate::ui::{Key, Modifiers};
use crate::workspace::ScreenPoint;

const KEY_ROWS: [&str; 4] = ["1234567890", "qwertyuiop", "asdfghjkl-", "zxcvbnm_.,"];
const OFFER: &str =
    "Last time ended with cells that had not been saved. They are kept until you choose.";
/// The size of an aside that lies over the screen.
const FLOATING: (i32, i32) = (296, 200);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Aside {
    Keyboard,
    Explanation,
    Offer,
    Placard,
}

impl View<'_> {
    fn aside(&self) -> Option<Aside> {
        let is_typing = self.workspace.status().typing && self.conditions.tour.is_none();
        if matches!(self.conditions.offer, Some(Offer::Deleting(_))) {
            Some(Aside::Offer)
        } else if is_typing && (self.setup.kiosk || self.side().is_some()) {
            Some(Aside::Keyboard)
        } else if self.state.explaining {
            Some(Aside::Explanation)
        } else if self.conditions.offer.is_some() && !self.setup.bare {
            Some(Aside::Offer)
        } else {
            self.side().map(|_| Aside::Placard)
        }
    }

    pub(super) fn aside_has_buttons(&self) -> bool {
        matches!(self.aside(), Some(Aside::Keyboard | Aside::Offer))
    }

    /// Where the aside is, if the window has no room for it beside the screen.
    pub(super) fn floating_aside(&self) -> Option<Rect> {
        self.side().is_none().then(|| self.aside_rect())?
    }

    fn aside_rect(&self) -> Option<Rect> {
        let aside = self.aside()?;
        let ((width, height), screen) = (FLOATING, self.layout.screen_in_frame().inset(GAP / 2));
        let room = match self.side() {
            Some(side) if self.conditions.tour.is_some() => {
                side.trimmed(0, 0, 0, self.side_taken() + BADGE + GAP)
            }
            Some(side) => side.trimmed(0, 0, 0, self.side_taken()),
            // At the chooser it takes the place of the welcome.
            None if self.workspace.program().is_none() => {
                let room = self.layout.room;
                room.left_edge(width).offset((room.width - width) / 2, 4)
            }
            // An explanation keeps to the corner that is furthest from the pointer.
            None if aside == Aside::Explanation => {
                let from_centre = self.workspace.pointer() - ScreenPoint::CENTRE;
                let side = if from_centre.x > 0 {
                    screen.left_edge(width)
                } else {
                    screen.right_edge(width)
                };
                if from_centre.y > 0 { side } else { side.bottom_edge(height) }
            }
            None => screen.right_edge(width),
        };
        Some(match aside {
            Aside::Placard => {
                room.top_edge(placard_height(room.inset(GAP), self.placard("")) + 2 * GAP)
            }
            Aside::Offer => room.top_edge(120),
            Aside::Keyboard if self.side().is_none() => room.top_edge(height - 3 * GAP),
            Aside::Keyboard | Aside::Explanation => room.top_edge(height),
        })
    }

    pub(super) fn paint_aside(&self, painter: &mut Painter) {
        let (Some(aside), Some(rect)) = (self.aside(), self.aside_rect()) else { return };
        painter.cover(rect, IVORY);
        if self.aside_has_buttons() {
            painter.block(rect);
        }
        let inside = rect.inset(GAP);
        match aside {
            Aside::Keyboard => self.paint_keyboard(painter, rect.inset(4)),
            Aside::Explanation => self.paint_explanation(painter, inside),
            Aside::Offer => {
                let rest = painter.title(inside, "Unsaved work");
                let text = match &self.conditions.offer {
                    Some(Offer::Deleting(works)) => {
                        let names: Vec<_> =
                            works.iter().take(2).map(|work| self.setup.content.say(work)).collect();
                        format!("Delete all {}? {}", works.len(), names.join("; "))
                    }
                    _ => OFFER.to_owned(),
                };
                painter.paragraph(rest, INK, &text);
                for (place, answer) in table(inside.bottom_edge(32).offset(0, 2), 2, 32)
                    .zip(command::offer_answers(self))
                {
                    painter.button(place, &answer);
                }
            }
            Aside::Placard => _ = painter.placard(inside, self.placard("")),
        }
    }

    fn paint_keyboard(&self, painter: &mut Painter, rect: Rect) {
        let shift = StandIn::Modifier(Modifiers::SHIFT);
        let (shifted, height) = (self.workspace.is_latched(shift), rect.height / 5);
        for (place, character) in table(rect, 10, height).zip(KEY_ROWS.concat().chars()) {
            let label = if shifted { character.to_ascii_uppercase() } else { character };
            painter.button(
                place,
                &Control::new(label, Command::StandIn(StandIn::Key(Key::Char(character)))),
            );
        }
        let last_row = [
            ("Shift", shift),
            ("Space", StandIn::Key(Key::Char(' '))),
            ("Rub out", StandIn::Key(Key::Backspace)),
            ("Escape", StandIn::Key(Key::Escape)),
            ("Return", StandIn::Key(Key::Enter)),
        ];
        for (place, (label, stand_in)) in table(rect.offset(0, 4 * height), 5, height).zip(last_row)
        {
            painter.button(
                place,
                &Control::new(label, Command::StandIn(stand_in))
                    .lit(self.workspace.is_latched(stand_in)),
            );
        }
    }

    fn paint_explanation(&self, painter: &mut Painter, rect: Rect) {
        const SQUARE: i32 = 24;
        let Some(explanation) = self.workspace.explanation() else {
            let rest = painter.title(rect, "Explain");
            let (how, then) = if self.setup.kiosk {
                ("Touch", " Press Explain again to draw.")
            } else {
                ("Point at", "")
            };
            painter.paragraph(
                rest,
                INK,
                &format!("{how} a cell to see what will become of it, and why.{then}"),
            );
            return;
        };
        let rest =
            painter.title(rect, &format!("Cell {}, {}", explanation.cell.x, explanation.cell.y));
        let squares = Rect::at(rest.top_left().offset(0, 2), 3 * SQUARE, 3 * SQUARE);
        let counted: Vec<_> = explanation.rule.neighbours().offsets().collect();
        for (square, at) in table(squares, 3, SQUARE).zip(Rect::new(-1, -1, 3, 3).points()) {
            let (is_middle, counts) = ((at.x, at.y) == (0, 0), counted.contains(&(at.x, at.y)));
            let edge = if is_middle {
                RUST
            } else if counts {
                FADED_INK
            } else {
                FAWN
            };
            painter.outline(square.inset(1), edge);
            if is_middle {
                painter.outline(square.inset(2), edge);
            }
            if explanation.around[(at.y + 1) as usize][(at.x + 1) as usize] {
                painter.fill(square.inset(5), if is_middle || counts { INK } else { FAWN });
            }
        }
        let (state, count) =
            (if explanation.is_alive() { "alive" } else { "empty" }, explanation.count());
        let neighbours = if count == 1 { "neighbour" } else { "neighbours" };
        let beside = rest.trimmed(squares.width + GAP, SQUARE - 2, 0, 0);
        painter.paragraph(
            beside,
            INK,
            &format!("This cell is {state}, with {count} live {neighbours}."),
        );
        painter.paragraph(rest.trimmed(0, squares.height + 10, 0, 0), RUST, &explanation.verdict());
    }
}
