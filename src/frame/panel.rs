//! The panels that take the placard's place for a while: More, Keys, the guide and the lists.

use super::builder::{Builder, GAP, PADDING};
use super::theme::{CARD, HEADING, SMALL, TITLE};
use super::{
    AppCommand, Command, Control, Page, Pasting, Scroller, controls, graph, picker, placard,
};
use crate::gfx::{Align, WindowRect};
use crate::program::StandIn;
use crate::ui::{Key, Modifiers};

const LETTERS: &str = "1234567890qwertyuiopasdfghjkl-zxcvbnm_.,";
/// For where a row cannot hold ten keys.
const IN_ORDER: &str = "abcdefghijklmnopqrstuvwxyz1234567890-_.,";

pub fn panel(b: &mut Builder, rect: WindowRect, page: Page) {
    b.panel(rect, CARD);
    let (padding, target) = (b.px(PADDING).min(rect.width / 28), b.layout.target());
    let head = rect.inset(b.px(4.0)).top_edge(target);
    let title = b.control(Command::Open(page)).map(|control| control.label).unwrap_or_default();
    b.fitted(
        head.trimmed(padding - b.px(4.0), 0, target, 0),
        &title,
        TITLE.sized(20.0),
        Align::Left,
    );
    if let Some(close) = b.control(Command::ClosePanel) {
        let place = head.right_edge(target);
        let ink = b.face(place, &close, None);
        b.icon(place.inset(target / 5), super::icons::CLOSE, ink);
    }
    let body = rect.trimmed(padding, head.height + b.px(GAP), padding, padding);
    match page {
        Page::Patterns => return picker::picker(b, body),
        Page::TakeHome => return super::take_home::page(b, body),
        _ => {}
    }
    b.are_entries = !page.is_companion();
    b.scrolled(Scroller::Panel, body, |b, column| {
        match page {
            Page::More => more(b, column),
            Page::Keys => keys(b, column),
            Page::Guide => {
                for ending in ["", "-keys"] {
                    placard::placard(b, column, placard::current(b.context, ending));
                }
                return;
            }
            Page::History => return placard::history(b, column),
            Page::Graph => graph::page(b, column),
            Page::Tours => tours(b, column, "about-tours", &b.context.setup.tours, 0),
            Page::Challenges => tours(
                b,
                column,
                "about-challenges",
                &b.context.setup.challenges,
                b.context.setup.tours.len(),
            ),
            Page::BringBack => bring_back(b, column),
            Page::Languages => {
                let all = Vec::from_iter(
                    (0..b.context.setup.content.languages.len()).map(Command::Language),
                );
                b.commands(column, &all, 200.0);
                b.space(column, GAP);
                b.paragraph(column, &b.say("about-translations"), SMALL);
            }
            Page::Patterns | Page::TakeHome => {}
        }
        b.space(column, GAP);
    });
    b.are_entries = false;
}

fn introduce(b: &mut Builder, column: &mut WindowRect, id: &'static str) {
    b.paragraph(column, &b.say(id), SMALL);
    b.space(column, GAP);
}

fn more(b: &mut Builder, column: &mut WindowRect) {
    use Command::*;
    let is_home = b.context.workspace.current().is_none();
    let groups: [(_, &[_]); 5] = [
        (
            "explore",
            &[
                Open(Page::Tours),
                Open(Page::Challenges),
                Open(Page::Guide),
                Open(Page::History),
                Surprise,
            ],
        ),
        (
            "your-cells",
            &[
                Undo,
                Open(Page::BringBack),
                if is_home { Open(Page::Patterns) } else { Find },
                Turbo,
            ],
        ),
        ("for-a-class", &[Open(Page::Graph), Compare, Stopwatch, App(AppCommand::Record)]),
        (
            "keep-and-share",
            &[
                OpenFile,
                Save,
                CopyLink,
                Copy,
                Paste(Pasting::Instead),
                Paste(Pasting::Into),
                Picture,
                Animation,
                Open(Page::TakeHome),
            ],
        ),
        ("display", &[Open(Page::Languages), LargeText, FullScreen, LimitFlashing, Tube, SwitchOn]),
    ];
    for (heading, commands) in groups {
        if commands.iter().any(|&command| b.control(command).is_some()) {
            b.paragraph(column, &b.say(heading), HEADING.sized(14.0).in_colour(SMALL.colour));
            b.space(column, 4.0);
            b.commands(column, commands, 170.0);
            b.space(column, GAP);
        }
    }
    b.space(column, -GAP);
}

fn keys(b: &mut Builder, column: &mut WindowRect) {
    let context = b.context;
    introduce(b, column, "about-keys");
    if context.setup.is_web {
        introduce(b, column, "about-keys-on-web");
    }
    let all = context.workspace.profile().into_iter().flat_map(|profile| profile.stand_ins);
    let own: Vec<_> =
        all.map(|&(name, stand_in)| controls::stand_in(context, name, stand_in)).collect();
    b.buttons(column, &own, 76.0);
    b.space(column, PADDING);
    keyboard(b, column, &own);
}

/// The keyboard that comes by itself at a prompt.
pub fn prompt_keyboard(b: &mut Builder, column: &mut WindowRect) {
    b.card(column, CARD, |b, inside| {
        *inside = inside.trimmed(-b.px(GAP), 0, -b.px(GAP), 0);
        keyboard(b, inside, &[]);
    });
}

/// Letters, digits and the keys that typing needs, less any that are `already` on show.
fn keyboard(b: &mut Builder, column: &mut WindowRect, already: &[Control]) {
    let (context, shift) = (b.context, StandIn::Modifier(Modifiers::SHIFT));
    let (window, gap) = (b.layout.window, b.px(3.0));
    let narrowest = b.px(30.0).max(window.width.min(window.height) / 25 + 1);
    let across = ((column.width + gap) / (narrowest + gap)).clamp(1, 10) as usize;
    let places = super::layout::table(*column, across, b.layout.target(), gap);
    for (place, letter) in places.zip(if across == 10 { LETTERS } else { IN_ORDER }.chars()) {
        let label =
            if context.workspace.is_latched(shift) { letter.to_ascii_uppercase() } else { letter };
        b.button(
            place,
            &Control::new(Command::StandIn(StandIn::Key(Key::Char(letter))), label, label),
        );
        column.y = place.bottom() + gap;
    }
    let others = [
        ("Shift", shift),
        ("Space", StandIn::Key(Key::Char(' '))),
        ("Rub out", StandIn::Key(Key::Backspace)),
        ("Escape", StandIn::Key(Key::Escape)),
        ("Return", StandIn::Key(Key::Enter)),
    ];
    let mut others =
        Vec::from(others.map(|(name, stand_in)| controls::stand_in(context, name, stand_in)));
    others.retain(|other| already.iter().all(|own| own.command != other.command));
    b.buttons(column, &others, 72.0);
}

/// `first` is the number of the first of them.
fn tours(
    b: &mut Builder,
    column: &mut WindowRect,
    about: &'static str,
    titles: &[String],
    first: usize,
) {
    let context = b.context;
    introduce(b, column, about);
    let entry = |(index, title): (usize, &String)| Control {
        icon: Some(if context.conditions.solved.contains(&(first + index)) {
            super::icons::TICK
        } else {
            super::icons::PLAY
        }),
        ..Control::new(
            Command::App(AppCommand::StartTour(first + index)),
            context.caption(title),
            title,
        )
    };
    b.buttons(column, &Vec::from_iter(titles.iter().enumerate().map(entry)), 300.0);
}

fn bring_back(b: &mut Builder, column: &mut WindowRect) {
    let context = b.context;
    introduce(b, column, "about-bring-back");
    for work in context.workspace.kept() {
        let message = controls::describe(work, context.workspace.profiles());
        let control = Control::saying(context, Command::BringBack(work.id), &message);
        let row = b.row(column, b.layout.target().max(b.text_px(64.0)));
        let ink = b.face(row, &control, Some(super::theme::BUTTON));
        let inside = row.inset(b.px(6.0));
        // A picture of a huge pattern would take longer than a frame.
        let picture =
            (work.population <= 2000).then(|| super::catalogue::picture(&work.document.cells));
        picker::picture(b, inside.left_edge(inside.height), picture.flatten());
        let label = inside.trimmed(inside.height + b.px(GAP), 0, 0, 0);
        b.fitted(label, &control.label, super::theme::LABEL.in_colour(ink), Align::Left);
        b.space(column, 6.0);
    }
    b.space(column, -6.0);
}
