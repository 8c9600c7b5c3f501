//! The first screen: a picture and a label for each program.

use super::painter::{ACCENT, CHALK, IVORY, LARGE, LINE, MIST, Painter, table};
use super::{Command, Control, GAP, Source, View};
use crate::gfx::font::LABEL;
use crate::gfx::{Align, Rect};

/// The room for the welcome above the cards, and for a label under a picture.
const HEAD: i32 = 92;
const LABEL_HEIGHT: i32 = 88;

impl View<'_> {
    fn cards(&self) -> impl Iterator<Item = Rect> + use<> {
        let (room, count) = (self.layout.room, self.workspace.profiles().len() as i32);
        let tallest = (room.height - HEAD - LABEL_HEIGHT - GAP).min(480);
        let quarter = (((room.width - GAP) / count - GAP) / 4).min(tallest / 3).max(1);
        let (pitch, height) = (4 * quarter + GAP, 3 * quarter + LABEL_HEIGHT);
        let group =
            Rect::around(room.centre(), pitch * count, HEAD + height).trimmed(0, HEAD, 0, 0);
        table(group, count, height)
            .take(count as usize)
            .map(|place| place.trimmed(GAP / 2, 0, GAP / 2, 0))
    }

    fn paint_welcome(&self, painter: &mut Painter) {
        let welcome = self.placard("");
        let top = self.cards().next().map_or(0, |card| card.y - HEAD);
        let line = self.layout.room.trimmed(GAP, top, GAP, 0).top_edge(LARGE.height + GAP);
        painter.text_in(&LARGE, line, Align::Centre, CHALK, &welcome.title);
        let first_line = line.top_edge(LINE).offset(0, line.height);
        painter.paragraph_in(&LABEL, first_line, Align::Centre, MIST, &welcome.byline.join("\n"));
    }

    pub(super) fn paint_chooser(&self, painter: &mut Painter) {
        if self.floating_aside().is_none() {
            self.paint_welcome(painter);
        }
        for (index, (card, profile)) in self.cards().zip(self.workspace.profiles()).enumerate() {
            let control = Control::new(profile.title, Command::Switch(index));
            if painter.entry(card, &control, self.state.page.is_none()) {
                painter.fill(card.inset(-3), ACCENT);
            }
            painter.screen(
                self.layout.in_window(card.trimmed(0, 0, 0, LABEL_HEIGHT)),
                Source::Showcase(index),
                false,
            );
            let label = card.bottom_edge(LABEL_HEIGHT);
            painter.fill(label, IVORY);
            painter.placard_head(
                label.trimmed(GAP, GAP - 2, GAP / 2, 0),
                self.setup.content.placard(profile.name),
            );
        }
    }
}
