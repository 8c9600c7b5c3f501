//! What stands beside the screen when no panel does: the counters, the key to the cells' ages, the
//! chosen pattern's label and the program's placard.

use super::builder::{Builder, PADDING};
use super::layout::columns;
use super::theme::{
    BODY, CARD, CHALK, FADED_INK, FAWN, HEADING, INK, MIST, PAPER, RUST, SMALL, TITLE,
};
use super::{About, Context, graph};
use crate::content::{Message, Passage, Placard};
use crate::gfx::{Align, WindowRect};
use crate::life::Rule;

/// From this generation a tour has the graph beside it.
const GRAPH_FROM: u64 = 20;

/// A number with its thousands set apart, or from a million million, as a calculator shows it.
pub fn grouped(b: &Builder, number: u64) -> String {
    let digits = number.to_string();
    if digits.len() <= 4 {
        return digits;
    } else if digits.len() > 12 {
        return format!("{:.2e}", number as f64);
    }
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    Vec::from_iter(groups).join(&b.say("thousands"))
}

/// A rule's text, cut short if it is a whole table.
pub fn rule_text(rule: Rule) -> String {
    let text = rule.to_string();
    if text.len() > 24 { format!("{}…", &text[..12]) } else { text }
}

pub fn counters(b: &mut Builder) {
    let (rect, status) = (b.layout.counters, b.context.workspace.status());
    if status.in_shell {
        return;
    }
    b.panel(rect, CARD);
    let rule = if status.rule == Rule::CONWAY { "conways-rule" } else { "rule" };
    let readings = [
        ("generation", grouped(b, status.generation)),
        ("population", grouped(b, status.population)),
        (rule, rule_text(status.rule)),
    ];
    let scale = (rect.height as f32 / b.px(62.0) as f32).min(1.4);
    let inside = WindowRect::around(rect.centre(), rect.width - b.px(PADDING), b.px(52.0 * scale));
    // The graph has a fourth place, and more where the numbers can spare it.
    let spare = inside.width as f32 / b.px(130.0 * scale) as f32 - 3.0;
    let places = columns(inside, &[1.0, 1.0, 1.0, spare.clamp(0.8, 3.0)], b.px(4.0));
    let graph = WindowRect::new(places[3].x, rect.y, places[3].width, rect.height);
    graph::small(b, graph.trimmed(b.px(4.0), b.px(10.0), b.px(6.0), b.px(10.0)));
    for (place, (name, value)) in places.into_iter().zip(readings) {
        let name_height = place.height * 2 / 5;
        b.fitted(
            place.top_edge(name_height),
            &b.say(name),
            SMALL.sized(14.0 * scale),
            Align::Centre,
        );
        b.fitted(
            place.trimmed(0, name_height, 0, 0),
            &value,
            BODY.sized(22.0 * scale).bold(),
            Align::Centre,
        );
    }
}

/// The placard of whatever is on show, or with an ending such as `-keys` its companion.
pub fn current<'a>(context: &Context<'a>, ending: &str) -> &'a Placard {
    let name = context.workspace.profile().map_or("welcome", |profile| profile.name);
    context.language().placard(&format!("{name}{ending}"))
}

pub fn column(b: &mut Builder, column: &mut WindowRect) {
    let context = b.context;
    ages(b, column);
    // A tour has its own words, and a label would give away the answers to its questions.
    if context.watched().is_some() {
        if context.workspace.status().generation >= GRAPH_FROM {
            b.card(column, CARD, graph::chart);
        }
        return;
    }
    if let Some(about) = context.state.chosen(context.workspace) {
        pattern(b, column, about);
    }
    placard(b, column, current(context, ""));
}

/// The history of the program on show, or at Home of each, and then of Life.
pub fn history(b: &mut Builder, column: &mut WindowRect) {
    let (workspace, language) = (b.context.workspace, b.context.language());
    let own = workspace.profile();
    for profile in own.as_ref().map_or(workspace.profiles(), std::slice::from_ref) {
        placard(b, column, language.placard(&format!("{}-history", profile.name)));
    }
    placard(b, column, language.placard("history"));
}

/// Each age has its numbers and its count, so that nothing rests on telling the colours apart.
fn ages(b: &mut Builder, column: &mut WindowRect) {
    let ages = b.context.workspace.program().map(|program| program.ages()).unwrap_or_default();
    if ages.is_empty() {
        return;
    }
    b.card(column, CARD, |b, inside| {
        b.paragraph(inside, &b.say("ages"), SMALL);
        b.space(inside, 4.0);
        let line = b.text_px(19.0);
        let row = b.row(inside, 3 * line);
        for (place, (colour, age, count)) in
            columns(row, &vec![1.0; ages.len()], b.px(3.0)).into_iter().zip(ages)
        {
            let swatch = place.trimmed(0, line + b.px(2.0), 0, line + b.px(2.0));
            b.fitted(place.top_edge(line), &age.to_string(), SMALL, Align::Centre);
            b.fill(swatch, MIST, 3.0);
            b.fill(swatch.inset(1), colour, 2.5);
            let count = if count == 0 { "–".to_owned() } else { count.to_string() };
            b.fitted(place.bottom_edge(line), &count, SMALL.bold().in_colour(CHALK), Align::Centre);
        }
    });
}

/// A library pattern's title or description in this language, if it has one there.
pub fn translated(context: &Context, about: &About, part: &str, otherwise: &str) -> String {
    let message = about.name.map(|name| Message::named(format!("{part}-{name}")));
    let text =
        message.and_then(|message| context.setup.content.try_to_say(context.language(), &message));
    text.unwrap_or_else(|| otherwise.to_owned())
}

fn pattern(b: &mut Builder, column: &mut WindowRect, about: &About) {
    let title = translated(b.context, about, "pattern", &about.title);
    let description = translated(b.context, about, "about", &about.description);
    let rule = (about.rule != Rule::CONWAY)
        .then(|| b.say(Message::new("its-rule").with("rule", rule_text(about.rule))));
    if title.is_empty() && description.is_empty() && rule.is_none() {
        return;
    }
    b.card(column, CARD, |b, inside| {
        b.paragraph(inside, &title, HEADING.sized(18.0));
        b.paragraph(inside, &about.credit, SMALL);
        b.paragraph(inside, &description, BODY);
        b.paragraph(inside, &rule.unwrap_or_default(), BODY.in_colour(b.accent));
    });
}

pub fn placard(b: &mut Builder, column: &mut WindowRect, placard: &Placard) {
    b.card(column, PAPER, |b, inside| {
        let title = TITLE.in_colour(INK);
        let size = b.fitting_size(inside.top_edge(i32::MAX / 2), &placard.title, title);
        b.paragraph(inside, &placard.title, title.sized(size));
        for line in &placard.byline {
            b.paragraph(inside, line, SMALL.in_colour(FADED_INK));
        }
        b.space(inside, 8.0);
        let rule = b.row(inside, b.px(1.0).max(1));
        b.fill(rule, FAWN, 0.0);
        placard.passages.iter().for_each(|passage| self::passage(b, inside, passage));
        b.space(inside, 4.0);
    });
}

fn passage(b: &mut Builder, column: &mut WindowRect, passage: &Passage) {
    let (space, mark, indent, text) = match passage {
        Passage::Heading(text) => {
            b.space(column, 12.0);
            return b.paragraph(column, text, HEADING.in_colour(RUST));
        }
        Passage::Paragraph(text) => (8.0, "", 0, text),
        Passage::Item(text) => (5.0, "•", b.text_px(16.0), text),
        Passage::Key(year, text) if year.len() == 4 && year.parse::<u16>().is_ok() => {
            (5.0, year.as_str(), b.text_px(52.0), text)
        }
        Passage::Key(key, text) => {
            (5.0, key.as_str(), (column.width * 2 / 5).min(b.text_px(140.0)), text)
        }
    };
    b.space(column, space);
    let (mut left, mut right) =
        (column.left_edge(indent - b.px(6.0)), column.trimmed(indent, 0, 0, 0));
    b.paragraph(&mut left, mark, BODY.bold().in_colour(RUST));
    b.paragraph(&mut right, text, BODY.in_colour(INK));
    column.y = left.y.max(right.y);
}
