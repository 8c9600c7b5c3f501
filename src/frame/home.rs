//! Home: a period monitor for each program, and the rules of Life in three pictures.

use super::builder::{Builder, GAP};
use super::layout::{columns, four_by_three, table};
use super::theme::{BODY, CARD, HEADING, LABEL, MIST, SMALL, TITLE};
use super::{Command, Scroller, Shape, Source, explain, icons, placard};
use crate::gfx::{Align, Glass, WindowRect};

/// Each rule's message, and a cell among its neighbours before it applies.
const RULES: [(&str, &str, bool); 3] = [
    ("rule-birth", "#.#....#.", true),
    ("rule-survival", "#...##...", true),
    ("rule-death", "....#...#", false),
];

/// A monitor's case and trim, and what it has to the right of the tube and under the case, as shares
/// of the tube's width.
struct Casing {
    case: u32,
    trim: u32,
    knobs: f32,
    stand: f32,
}

/// Oldest first: a boxy one with knobs, and two on swivel stands.
const CASINGS: [(&str, Casing); 3] = [
    ("fastlife", Casing { case: 0xD6CDB4, trim: 0x3B3A37, knobs: 0.13, stand: 0.03 }),
    ("winlife", Casing { case: 0xDAD8D0, trim: 0xB5B3AA, knobs: 0.0, stand: 0.09 }),
    ("macrolife", Casing { case: 0xE9E3CF, trim: 0x6F706D, knobs: 0.0, stand: 0.06 }),
];

pub fn home(b: &mut Builder, room: WindowRect) {
    let room = room.inset(b.px(GAP + 4.0));
    b.scrolled(Scroller::Main, room, |b, column| {
        let is_wide = column.width > room.height * 9 / 10;
        let fixed = b.height_of(*column, |b, column| {
            heading(b, column);
            rules(b, column);
        });
        let count = b.context.workspace.profiles().len() as i32;
        let least = if is_wide { b.px(210.0) } else { count * b.px(120.0) };
        let wanted = if is_wide {
            column.width / count * 3 / 4 + b.text_px(90.0)
        } else {
            count * column.width / 2
        };
        let height = (room.height - fixed - b.px(2.0 * GAP)).min(wanted).max(least);
        let spare = (room.height - fixed - height - b.px(2.0 * GAP)).max(0);
        column.y += spare / 4;
        heading(b, column);
        column.y += spare / 4;
        let band = b.row(column, height);
        let (across, down) = if is_wide { (count, 1) } else { (1, count) };
        b.are_entries = true;
        for (index, place) in
            table(band, across as usize, height / down, 0).take(count as usize).enumerate()
        {
            program(b, place.inset(b.px(3.0)), index, is_wide);
        }
        b.are_entries = false;
        column.y += spare / 4 + b.px(GAP);
        rules(b, column);
    });
}

fn heading(b: &mut Builder, column: &mut WindowRect) {
    let (context, welcome) = (b.context, placard::current(b.context, ""));
    logo(b, column, 56.0);
    let title = context.setup.content.exhibit.title.as_ref().unwrap_or(&welcome.title);
    let size = (column.width as f32 / b.px(20.0) as f32).clamp(24.0, 38.0);
    b.aligned(column, title, TITLE.sized(size), Align::Centre);
    for line in &welcome.byline {
        b.aligned(column, line, BODY.sized((size / 2.1).max(15.0)).in_colour(MIST), Align::Centre);
    }
    b.space(column, GAP);
}

/// The curator's logo, if there is one, up to that many units high.
pub fn logo(b: &mut Builder, column: &mut WindowRect, height: f32) {
    if let Some(logo) = &b.context.setup.content.exhibit.logo {
        let scale =
            (b.px(height) as f32 / logo.height as f32).min(column.width as f32 / logo.width as f32);
        let [width, height] =
            [logo.width, logo.height].map(|length| ((length as f32 * scale) as i32).max(1));
        let row = b.row(column, height);
        b.add(WindowRect::around(row.centre(), width, height), Shape::Image(logo.clone()));
        b.space(column, GAP);
    }
}

/// A monitor with its label under it or, in a tall window, beside it.
fn program(b: &mut Builder, place: WindowRect, index: usize, is_wide: bool) {
    let Some(control) = b.control(Command::Switch(index)) else { return };
    b.face(place, &control, None);
    let (name, inside) = (b.context.workspace.profiles()[index].name, place.inset(b.px(GAP)));
    let placard = b.context.language().placard(name);
    let (room, label, align) = if is_wide {
        let height = b.text_px(76.0).min(inside.height / 2);
        (inside.trimmed(0, 0, 0, height + b.px(4.0)), inside.bottom_edge(height), Align::Centre)
    } else {
        let room = inside.left_edge((inside.width * 11 / 20).min(inside.height * 3 / 2));
        let beside = inside.trimmed(room.width + b.px(16.0), 0, 0, 0);
        (
            room,
            WindowRect::around(
                beside.centre(),
                beside.width,
                b.text_px(if beside.width < b.px(260.0) { 124.0 } else { 90.0 }).min(inside.height),
            ),
            Align::Left,
        )
    };
    monitor(b, room, name, Source::Showcase(index));
    let title = label.top_edge(label.height * 2 / 5);
    b.fitted(title, &placard.title, LABEL.sized(22.0).bold(), align);
    let lines = &placard.byline[..placard.byline.len().min(2)];
    for (place, line) in
        table(label.offset(0, title.height), 1, label.height * 3 / 10, 0).zip(lines)
    {
        b.fitted(place, line, SMALL.sized(15.0), align);
    }
}

/// A program's own kind of monitor, standing on the foot of `room`.
pub fn monitor(b: &mut Builder, room: WindowRect, program: &str, source: Source) {
    let casing = &CASINGS.iter().find(|(name, _)| *name == program).unwrap_or(&CASINGS[1]).1;
    // Every tube is the same size, whatever is round it.
    let tube = (room.width as f32 / 1.3).min(room.height as f32 / 1.02);
    let part = |share: f32| (tube * share).round() as i32;
    let (rim, chin) = (part(0.06), part(if casing.knobs > 0.0 { 0.0 } else { 0.05 }));
    let (width, height) = (part(1.0 + casing.knobs) + 2 * rim, part(0.75) + 2 * rim + chin);
    let foot = room.centre().y + part(0.51);
    let case = WindowRect::new(
        room.centre().x - width / 2,
        foot - part(casing.stand) - height,
        width,
        height,
    );
    let mut fill = |rect, colour, radius| b.add(rect, Shape::Fill { colour, radius: part(radius) });
    let shade = crate::gfx::palette::blend(casing.case, 0, 56);
    let under = WindowRect::new(case.x, case.bottom() - rim, width, part(casing.stand) + rim);
    fill(under.trimmed(width / 3, 0, width / 3, 1), shade, 0.0);
    fill(under.trimmed(width / 6, 0, width / 6, 0).bottom_edge(part(0.03)), shade, 0.012);
    fill(case, casing.case, 0.035);
    let screen = four_by_three(case.trimmed(rim, rim, rim + part(casing.knobs), rim + chin));
    let surround = screen.inset(-rim * 3 / 5);
    fill(surround.trimmed(0, 0, -part(casing.knobs), 0), casing.trim, 0.025);
    fill(screen.inset(-rim / 4), 0, 0.02);
    let dot = |centre, share| WindowRect::around(centre, part(share).max(2), part(share).max(2));
    if casing.knobs > 0.0 {
        let x = surround.right() + part(casing.knobs) / 2 - rim / 6;
        for down in [0.42, 0.55, 0.68] {
            fill(dot(screen.top_left().offset(x - screen.x, part(down)), 0.06), casing.case, 0.03);
        }
        fill(dot(screen.top_left().offset(x - screen.x, part(0.3)), 0.02), 0x4CD964, 0.01);
    } else {
        let light = screen.bottom_right().offset(-part(0.12), (rim + chin) * 3 / 4);
        fill(dot(light, 0.018), 0x3DAE52, 0.009);
        fill(
            WindowRect::around(light.offset(part(0.075), 0), part(0.07), part(0.028).max(2)),
            shade,
            0.006,
        );
    }
    b.add(screen, Shape::Screen { source, glass: Glass::Plain });
}

fn rules(b: &mut Builder, column: &mut WindowRect) {
    let across = if column.width >= b.text_px(900.0) { 3 } else { 1 };
    let width = column.width.min(b.text_px(1320.0));
    let mut middle = column.trimmed((column.width - width) / 2, 0, (column.width - width) / 2, 0);
    b.card(&mut middle, CARD, |b, inside| {
        for group in RULES.chunks(across) {
            let places = columns(*inside, &vec![1.0; across], b.px(20.0));
            let bottoms =
                places.into_iter().zip(group).map(|(place, rule)| self::rule(b, place, rule));
            inside.y = bottoms.max().unwrap_or(inside.y) + b.px(GAP);
        }
        b.space(inside, -GAP);
    });
    column.y = middle.y;
}

/// Before and after, and then the words. Gives its bottom.
fn rule(
    b: &mut Builder,
    place: WindowRect,
    &(id, before, lives): &(&'static str, &str, bool),
) -> i32 {
    let (side, arrow) = (b.px(60.0), b.px(28.0));
    let cells = [0, 3, 6].map(|row| [0, 1, 2].map(|x| (before.as_bytes()[row + x] == b'#', true)));
    let square = place.top_edge(side).left_edge(side).offset(0, b.px(3.0));
    explain::neighbourhood(b, square, cells);
    b.icon(square.offset(side, 0).left_edge(arrow).inset(b.px(4.0)), icons::NEXT, MIST);
    let after = WindowRect::around(
        square.centre().offset(side / 2 + arrow + side / 6, 0),
        side / 3,
        side / 3,
    );
    b.fill(after, b.accent, 3.0);
    if !lives {
        b.fill(after.inset((side / 32).max(1)), super::theme::BUTTON, 2.0);
    }
    let mut words = place.trimmed(after.right() - place.x + b.px(14.0), 0, 0, 0);
    b.paragraph(&mut words, &b.say(id), HEADING);
    b.paragraph(
        &mut words,
        &b.say(crate::content::Message::named(format!("{id}-text"))),
        SMALL.sized(15.0),
    );
    words.y.max(square.bottom())
}
