//! The start-up banner, with its picture of the glider gun.

use super::skin::{self, BLACK, DARK_BLUE, GREY, LINE, SCREEN, WHITE};
use crate::format::library;
use crate::gfx::{Align, Canvas, Rect};
use crate::life::{Budget, Grid, Plane, Rule};
use crate::ui::{Millis, Scale, Viewport};

/// The banner, while it is on show.
pub struct Banner {
    gun: Plane,
    /// When it goes by itself.
    pub until: Millis,
}

impl Banner {
    const DURATION: Millis = 3000;

    /// The banner, if the library has the gun that it shows.
    pub fn new(now: Millis) -> Option<Self> {
        let mut gun = Plane::new(Grid::FULL, Rule::CONWAY, usize::MAX);
        gun.load(&library::find("glider-gun")?.document().cells, 0).ok()?;
        gun.advance(61, Budget::UNLIMITED).ok()?;
        Some(Self { gun, until: now + Self::DURATION })
    }

    /// Draws it over the desktop.
    pub fn draw(&self, canvas: &mut Canvas) {
        let (gun, headline) = (&self.gun, &*skin::HEADLINE);
        let outer = Rect::around(SCREEN.bounds().centre(), 300, 248).offset(-16, -10);
        canvas.cover(outer);
        canvas.outline(outer, BLACK);
        skin::slab(canvas, outer.inset(1), false);
        let inside = outer.inset(14);
        let top = inside.top_edge(headline.height);
        canvas.text_in(headline, top.offset(2, 2), Align::Centre, GREY, "MacroLife");
        canvas.text_in(headline, top, Align::Centre, DARK_BLUE, "MacroLife");
        let picture = inside.trimmed(0, headline.height + 8, 0, 2 * LINE + 10);
        canvas.panel(picture, BLACK, WHITE);
        if let Some(bounds) = gun.bounds() {
            let view = Viewport::centred(picture.inset(1), Scale::magnified(6), bounds.centre());
            view.draw_cells(canvas, gun, BLACK, 1);
        }
        let last = inside.bottom_edge(LINE);
        skin::write(
            canvas,
            last.offset(0, -LINE - 2),
            Align::Centre,
            BLACK,
            "By Chris Taylor, 1995",
        );
        skin::write(canvas, last, Align::Centre, BLACK, "A recreation of version 1.60");
    }
}
