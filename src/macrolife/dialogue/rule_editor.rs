//! The box in which the User rule is defined.

use super::Icon;
use super::icons::{HIGH, ROW, Template, Widget, button, caption, clickable};
use crate::gfx::Rect;
use crate::life::{Counts, Neighbours, Rule};
use crate::macrolife::skin::Face;

const fn example(birth: u16, survival: u16) -> Rule {
    Rule::new(birth, survival, Neighbours::MOORE).unwrap()
}

const EXAMPLES: [(&str, Rule); 8] = [
    ("Conway", Rule::CONWAY),
    ("HighLife", Rule::HIGHLIFE),
    ("3-4", Rule::THREE_FOUR),
    ("Fredkin", Rule::FREDKIN),
    ("Seeds", example(0b100, 0)),
    ("Maze", example(0b1000, 0b11_1110)),
    ("Coral", example(0b1000, 0b1_1111_0000)),
    ("Diamoeba", example(0b1_1110_1000, 0b1_1110_0000)),
];

/// What a click in the box does to the rule.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Edit {
    Birth(u32),
    Survival(u32),
    Neighbour(Neighbours),
    Example(Rule),
}

impl Edit {
    /// The rule after the click. One from a file that did more than count now only counts.
    pub fn applied_to(self, rule: Rule) -> Rule {
        let (Counts { birth, survival }, neighbours) = (rule.sure_counts(), rule.neighbours());
        let edited = match self {
            Self::Birth(count) => Rule::new(birth ^ 1 << count, survival, neighbours),
            Self::Survival(count) => Rule::new(birth, survival ^ 1 << count, neighbours),
            Self::Neighbour(neighbour) => Rule::new(birth, survival, neighbours ^ neighbour),
            Self::Example(example) => Some(example),
        };
        edited.unwrap_or(rule)
    }
}

/// A rule in a few characters, which its full form is not when it has an unusual Cells block or
/// many letters.
pub fn summary(rule: Rule) -> String {
    const ROOM: usize = 20;
    let Some(Counts { birth, survival }) = rule.counts() else {
        let written = rule.to_string();
        return match written.get(..ROOM - 3) {
            Some(start) if written.len() > ROOM => format!("{start}..."),
            _ => written,
        };
    };
    let counts = |mask: u16| {
        (0..=8)
            .filter(|count| mask >> count & 1 == 1)
            .map(|count| count.to_string())
            .collect::<String>()
    };
    let written = format!("B{}/S{}", counts(birth), counts(survival));
    match rule.neighbours().count() {
        8 => written,
        counted => format!("{written} of {counted}"),
    }
}

/// The box, showing `rule`.
pub fn template(rule: Rule) -> Template {
    const LATCH: i32 = 22;
    let latch = |edit, x, y, label: String, face| {
        clickable(Icon::Edit(edit), Rect::new(x, y, LATCH + 1, LATCH + 1), label, face)
    };
    let mut icons = vec![
        Widget::shown(Rect::new(6, 4, 292, 96), "Live neighbours for", Face::Group),
        Widget::shown(Rect::new(304, 4, 86, 96), "Cells", Face::Group),
        Widget::shown(Rect::new(336, 47, LATCH + 1, LATCH + 1), "", Face::Picture("radio-on")),
        Widget::shown(Rect::new(6, 104, 384, 80), "Examples", Face::Group),
    ];
    let Counts { birth, survival } = rule.sure_counts();
    let rows = [
        (30, "Birth", birth, Edit::Birth as fn(u32) -> Edit),
        (62, "Survival", survival, Edit::Survival),
    ];
    for (y, name, mask, edit) in rows {
        icons.push(caption(88, y, name));
        icons.extend((0..=8).zip('0'..).map(|(count, digit)| {
            let face = Face::Latch(digit, mask >> count & 1 == 1);
            // Birth on 0 would fill the whole plane at once.
            let enabled = edit(count) != Edit::Birth(0) && count <= rule.neighbours().count();
            Widget {
                enabled,
                ..latch(edit(count), 88 + LATCH * count as i32, y, format!("{name} {count}"), face)
            }
        }));
    }
    for ((name, neighbour), (dx, dy)) in
        Neighbours::MOORE.iter_names().zip(Neighbours::MOORE.offsets())
    {
        let counted = rule.neighbours().contains(neighbour);
        let face = Face::Picture(if counted { "option-on" } else { "option-off" });
        icons.push(latch(
            Edit::Neighbour(neighbour),
            336 + LATCH * dx,
            47 + LATCH * dy,
            format!("Cell {name}"),
            face,
        ));
    }
    icons.extend((0..).zip(EXAMPLES).map(|(index, (name, example))| {
        let rect = Rect::new(16 + 92 * (index % 4), 124 + (ROW + 2) * (index / 4), 88, HIGH);
        button(Icon::Edit(Edit::Example(example)), rect, name)
    }));
    Template::new("User rule", 396, 220, icons).with_cancel_and_ok()
}
