//! Drawing the frame. The same code finds what a click lands on, by drawing on nothing.

mod aside;
mod chooser;
mod label;
mod painter;
mod panel;
mod strip;

pub use self::painter::pointer_dots;
use self::painter::{ACCENT, BEZEL, CHALK, FRAME_PALETTE, LARGE, Painter, SLATE, WALL};
pub use self::panel::{Page, Panel};
use super::Exhibit;
use super::command::Command;
use super::layout::TUBE;
use super::placard::Placard;
use crate::gfx::font::LABEL;
use crate::gfx::{Align, Canvas, Legend, Point, Rect, Screen};

/// The space between things.
const GAP: i32 = 12;
/// The height of the badge that names a script's key.
const BADGE: i32 = 36;

impl Exhibit {
    pub(super) fn draw_frame(&self, canvas: &mut Canvas) {
        let frame = self.layout.frame();
        canvas.reset(Screen { width: frame.width, height: frame.height, palette: FRAME_PALETTE });
        self.paint(&mut Painter::new(canvas, self.frame_pointer()));
    }

    /// Where the frame's own pointer is, if it is on show. During a tour it is the onlooker's.
    pub(super) fn frame_pointer(&self) -> Option<Point> {
        let own = (!self.is_on_program()).then_some(self.hands.pointer);
        Some(self.layout.frame_pixel(own.or(self.hands.onlooker.filter(|_| self.is_touring()))?))
    }

    pub fn frame_legend(&self) -> Legend {
        Canvas::legend_of(|canvas| self.draw_frame(canvas))
    }

    /// The frontmost working control at a point of the frame.
    pub(super) fn command_at(&self, at: Point) -> Option<Command> {
        let mut nothing = Canvas::default();
        let mut painter = Painter::new(&mut nothing, Some(at));
        self.paint(&mut painter);
        painter.pointed_at()
    }

    pub(super) fn press_frame(&mut self) {
        let at = self.layout.frame_pixel(self.hands.pointer);
        match self.command_at(at) {
            Some(command) => self.carry_out(command),
            None if self.panel_rect().is_some_and(|panel| panel.contains(at)) => {}
            None => self.panel = None,
        }
    }

    /// The parts of the frame that lie over the historic screen and take its clicks.
    pub(super) fn overlays(&self) -> Vec<Rect> {
        let aside = self.floating_aside().filter(|_| self.aside_has_buttons());
        [aside, self.panel_rect(), self.countdown_rect()].into_iter().flatten().collect()
    }

    /// Those, and the words that lie over it and let clicks through.
    pub(super) fn cover(&self) -> Vec<Rect> {
        let screen = self.layout.screen_in_frame();
        let words =
            [self.floating_aside(), self.message_rect(), self.badge_rect()].into_iter().flatten();
        words
            .filter(|rect| self.program().is_none() || !rect.intersection(screen).is_empty())
            .chain(self.overlays())
            .collect()
    }

    /// The placard of whatever is on show, or with an ending such as `-keys` its companion.
    fn placard(&self, ending: &str) -> &Placard {
        let name = self.profile().map_or("welcome", |profile| profile.name);
        self.setup.placards.get(&format!("{name}{ending}"))
    }

    /// Beside the screen. The chooser uses that room itself.
    fn side(&self) -> Option<Rect> {
        self.program().and(self.layout.side).map(|side| side.inset(GAP))
    }

    fn paint(&self, painter: &mut Painter) {
        if self.flash_until.is_some() {
            painter.canvas.fill(self.layout.room, BEZEL);
        }
        if self.program().is_some() {
            painter.canvas.fill(
                self.layout.screen_in_frame().inset(-2),
                if self.flash_until.is_some() { ACCENT } else { BEZEL },
            );
        } else {
            self.paint_chooser(painter);
        }
        if !self.layout.strip[0].0.is_empty() {
            self.paint_strip(painter);
        }
        self.paint_aside(painter);
        if let (Some(rect), Some(message)) = (self.message_rect(), self.message()) {
            painter.cover(rect, SLATE);
            painter.canvas.fill(rect.left_edge(3), ACCENT);
            painter.message(
                rect.trimmed(GAP + 3, 2, GAP, 2),
                &message.text,
                message.until.is_none(),
            );
        }
        if let (Some(rect), Some(badge)) = (self.badge_rect(), &self.key_badge) {
            painter.canvas.panel(rect, WALL, ACCENT);
            painter.canvas.text_in(&LARGE, rect, Align::Centre, WALL, &badge.text);
        }
        self.paint_panel(painter);
        if let (Some(rect), Some(seconds)) = (self.countdown_rect(), self.signs.countdown) {
            painter.cover(rect, SLATE);
            painter.canvas.outline(rect, ACCENT);
            let line = rect.top_edge(36).offset(0, GAP);
            painter.canvas.text_in(
                &LARGE,
                line,
                Align::Centre,
                CHALK,
                &format!("Starting afresh in {seconds}"),
            );
            painter.canvas.text_in(
                &LABEL,
                line.offset(0, 34),
                Align::Centre,
                CHALK,
                "Touch anywhere to carry on.",
            );
        }
    }

    fn message_rect(&self) -> Option<Rect> {
        let is_caption = self.message()?.until.is_none();
        let screen = self.layout.screen_in_frame();
        Some(match (self.layout.beneath, self.side()) {
            _ if is_caption && self.setup.bare => return None,
            // With no program there are no stand-ins, so their row is free.
            _ if self.program().is_none() && !self.setup.bare => self.layout.strip[1].0.inset(1),
            _ if self.program().is_none() => self.layout.room.bottom_edge(32),
            (Some(beneath), _) => {
                beneath.trimmed(0, GAP, if self.side().is_some() { GAP } else { 0 }, 2)
            }
            (None, Some(side)) => side.bottom_edge(if is_caption { 190 } else { 72 }),
            // With nowhere else to go it lies over the screen, away from the pointer.
            (None, None) if self.hands.on_screen.y > 3 * TUBE.height / 4 => {
                screen.inset(GAP).top_edge(52)
            }
            (None, None) => screen.trimmed(GAP, 0, GAP, 5 * GAP).bottom_edge(52),
        })
    }

    fn badge_rect(&self) -> Option<Rect> {
        let width =
            LARGE.width(&self.key_badge.as_ref().filter(|_| !self.setup.bare)?.text) + 2 * GAP;
        let corner = self.layout.screen_in_frame().inset(GAP);
        // Above the caption if that is beside the screen, so that the screen stays historic.
        let place = self.side().map_or(corner.top_edge(BADGE), |side| {
            side.bottom_edge(BADGE).offset(0, -self.side_taken())
        });
        Some(place.right_edge(width))
    }

    /// The height at the foot of the side panel that a message has.
    fn side_taken(&self) -> i32 {
        self.message_rect()
            .filter(|_| self.layout.beneath.is_none())
            .map_or(0, |message| message.height + GAP)
    }

    fn countdown_rect(&self) -> Option<Rect> {
        self.signs.countdown.map(|_| Rect::around(self.centre(), 360, 92))
    }

    /// The middle of whatever is on show.
    fn centre(&self) -> Point {
        if self.program().is_some() { self.layout.screen_in_frame() } else { self.layout.room }
            .centre()
    }
}
