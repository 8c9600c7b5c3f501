//! The first screen: a picture and a label for each program.

use super::GAP;
use super::painter::{ACCENT, CHALK, IVORY, LARGE, LINE, MIST, Painter, table};
use crate::exhibit::command::{Command, Control};
use crate::exhibit::{Exhibit, fit};
use crate::format::library;
use crate::gfx::font::LABEL;
use crate::gfx::{Align, Canvas, Rect};
use crate::program::{Machine, Profile};
use crate::ui::Key;

/// The room for the welcome above the cards, and for a label under a picture.
const HEAD: i32 = 92;
const LABEL_HEIGHT: i32 = 88;

impl Exhibit {
    /// Each program running the same pattern.
    pub(in crate::exhibit) fn portraits(&self) -> Vec<Canvas> {
        let machine = Machine { cga: self.setup.cga, ..Machine::discless(usize::MAX) };
        let gun = library::find("glider-gun").expect("the gun is in the library");
        let portrait = |profile: &&Profile| {
            let (mut program, mut canvas) = ((profile.start)(machine.clone()), Canvas::default());
            let posed = program
                .accept(fit(gun.document(), profile).0, Some(gun.name))
                .and_then(|()| program.step_on(75));
            posed.expect("there is no memory limit");
            program.draw(&mut canvas, None);
            canvas
        };
        self.setup.programs.iter().map(portrait).collect()
    }

    pub(in crate::exhibit) fn portrait_places(&self) -> impl Iterator<Item = Rect> {
        self.cards().map(|card| card.trimmed(0, 0, 0, LABEL_HEIGHT))
    }

    fn cards(&self) -> impl Iterator<Item = Rect> + use<> {
        let (room, count) = (self.layout.room, self.setup.programs.len() as i32);
        let tallest = (room.height - HEAD - LABEL_HEIGHT - GAP).min(480);
        let quarter = (((room.width - GAP) / count - GAP) / 4).min(tallest / 3).max(1);
        let (pitch, height) = (4 * quarter + GAP, 3 * quarter + LABEL_HEIGHT);
        let group =
            Rect::around(room.centre(), pitch * count, HEAD + height).trimmed(0, HEAD, 0, 0);
        table(group, count, height)
            .take(count as usize)
            .map(|place| place.trimmed(GAP / 2, 0, GAP / 2, 0))
    }

    /// Gives a key to the chooser if it is on show, and says whether it is.
    pub(in crate::exhibit) fn key_in_chooser(&mut self, key: Key) -> bool {
        let programs = &self.setup.programs;
        match key {
            _ if self.program().is_some() => return false,
            Key::Right | Key::Down | Key::Tab => {
                self.choice = Some(self.choice.map_or(0, |choice| (choice + 1) % programs.len()))
            }
            Key::Left | Key::Up => {
                self.choice = Some((self.choice.unwrap_or(0) + programs.len() - 1) % programs.len())
            }
            Key::Enter | Key::Char(' ') => self.switch(self.choice.unwrap_or(0)),
            Key::Char(letter) => {
                let named = programs
                    .iter()
                    .position(|profile| profile.name.starts_with(letter.to_ascii_lowercase()));
                named.into_iter().for_each(|program| self.switch(program));
            }
            _ => {}
        }
        true
    }

    fn paint_welcome(&self, painter: &mut Painter) {
        let welcome = self.placard("");
        let top = self.cards().next().map_or(0, |card| card.y - HEAD);
        let line = self.layout.room.trimmed(GAP, top, GAP, 0).top_edge(LARGE.height + GAP);
        painter.canvas.text_in(&LARGE, line, Align::Centre, CHALK, &welcome.title);
        let first_line = line.top_edge(LINE).offset(0, line.height);
        painter.canvas.paragraph(
            &LABEL,
            first_line,
            Align::Centre,
            MIST,
            &welcome.byline.join("\n"),
        );
    }

    pub(super) fn paint_chooser(&self, painter: &mut Painter) {
        if self.floating_aside().is_none() {
            self.paint_welcome(painter);
        }
        for (index, (card, profile)) in self.cards().zip(&self.setup.programs).enumerate() {
            let is_pointed_at =
                painter.control(card, &Control::new(profile.title, Command::Switch(index)));
            if self.choice.map_or(is_pointed_at, |choice| choice == index) {
                painter.canvas.fill(card.inset(-3), ACCENT);
            }
            let label = card.bottom_edge(LABEL_HEIGHT);
            painter.canvas.fill(label, IVORY);
            painter.placard_head(
                label.trimmed(GAP, GAP - 2, GAP / 2, 0),
                self.setup.placards.get(profile.name),
            );
        }
    }
}
