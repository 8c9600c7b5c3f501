//! The picker: shelves of patterns, each with its picture.

use std::rc::Rc;

use super::builder::{Builder, GAP};
use super::layout::table;
use super::placard::translated;
use super::theme::{BODY, BUTTON, CHALK, LABEL, MIST, WALL};
use super::{Command, Control, Scroller, Shape, Shelf, icons};
use crate::content::Message;
use crate::gfx::{Align, WindowRect};
use crate::life::Bitmap;

/// The shelves that have a tab.
pub fn shelves<'a>(
    context: &'a super::Context,
) -> impl Iterator<Item = (Shelf, &'static str)> + 'a {
    // A user's own shelf says how to fill it.
    let has_tab = |shelf| {
        shelf == Shelf::Files && !context.setup.kiosk
            || !context.state.catalogue.shelf(shelf).is_empty()
    };
    Shelf::ALL.into_iter().filter(move |&(shelf, _)| has_tab(shelf))
}

pub fn picker(b: &mut Builder, body: WindowRect) {
    let context = b.context;
    let tab = |(shelf, id)| {
        Control::saying(context, Command::Shelf(shelf), &Message::new(id))
            .lit(shelf == context.state.shelf)
    };
    let tabs: Vec<_> = shelves(context).map(tab).collect();
    let add_tabs = |b: &mut Builder, column: &mut WindowRect| {
        b.buttons(column, &tabs, 108.0);
        b.space(column, GAP + 2.0);
    };
    // The tabs stay put, unless they would leave too little room.
    let (mut rest, are_fixed) = (body, 3 * b.height_of(body, add_tabs) < body.height);
    if are_fixed {
        add_tabs(b, &mut rest);
    }
    let viewport = body.trimmed(0, rest.y - body.y, 0, 0);
    b.scrolled(Scroller::Panel, viewport, |b, column| {
        if !are_fixed {
            add_tabs(b, column);
        }
        cards(b, column, viewport.height);
    });
}

fn cards(b: &mut Builder, column: &mut WindowRect, room: i32) {
    let (context, gap) = (b.context, b.px(GAP));
    let (catalogue, shelf) = (&context.state.catalogue, context.state.shelf);
    if shelf == Shelf::Files && !context.setup.kiosk {
        b.paragraph(
            column,
            &b.say(if context.setup.is_web { "about-files-on-web" } else { "about-files" }),
            BODY.in_colour(MIST),
        );
        b.space(column, GAP);
    }
    let indices = catalogue.shelf(shelf);
    let most_across = ((column.width + gap) / (b.text_px(154.0) + gap)).max(1);
    let words = b.text_px(46.0);
    let height_for = |across: i32| ((column.width + gap) / across - gap) * 2 / 3 + words;
    // The largest cards at which the whole shelf is in sight.
    let fits = |&across: &i32| {
        (indices.len() as i32 + across - 1) / across * (height_for(across) + gap) - gap <= room
    };
    let across = (most_across.min(4)..most_across).find(fits).unwrap_or(most_across);
    let filling = (room + gap) / ((indices.len() as i32 + across - 1) / across).max(1) - gap;
    let height =
        filling.clamp(height_for(across), height_for(across) * 4 / 3).min(room.max(2 * words));
    b.are_entries = true;
    for (card, index) in table(*column, across as usize, height, gap).zip(indices) {
        let entry = &catalogue.entries[index];
        let title = translated(context, &entry.about, "pattern", &entry.about.title);
        let control = Control::new(Command::Pick(index), title, &entry.about.title);
        b.face(card, &control, Some(BUTTON));
        let inside = card.inset(b.px(6.0));
        picture(b, inside.trimmed(0, 0, 0, words - b.px(2.0)), entry.picture());
        let below = inside.bottom_edge(words - b.px(4.0));
        let credit = if entry.about.credit.is_empty() { 0 } else { below.height * 9 / 20 };
        b.fitted(
            below.trimmed(0, 0, 0, credit),
            &shortened(&control.label, 28),
            LABEL.bold(),
            Align::Centre,
        );
        if credit > 0 {
            let credit_style = LABEL.sized(13.0).in_colour(MIST);
            b.fitted(
                below.bottom_edge(credit),
                &shortened(&entry.about.credit, 24),
                credit_style,
                Align::Centre,
            );
        }
        column.y = card.bottom() + gap;
    }
    b.are_entries = false;
}

fn shortened(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some(_) => text.chars().take(most - 1).chain(['…']).collect(),
        None => text.to_owned(),
    }
}

/// Cells on a dark ground, as large as fits.
pub fn picture(b: &mut Builder, rect: WindowRect, dots: Option<Rc<Bitmap>>) {
    b.fill(rect, WALL, 5.0);
    let room = rect.inset(rect.height / 12);
    let Some(dots) = dots else { return b.icon(room.inset(room.height / 4), icons::OPEN, BUTTON) };
    let side =
        (room.width / dots.width).min(room.height / dots.height).clamp(1, (room.height / 7).max(1));
    let whole = WindowRect::around(room.centre(), side * dots.width, side * dots.height);
    b.add(whole, Shape::Dots { dots, side, gap: (side + 4) / 8, colour: CHALK });
    if let Some(item) = b.scene.items.last_mut() {
        item.clip = item.clip.intersection(rect);
    }
}
