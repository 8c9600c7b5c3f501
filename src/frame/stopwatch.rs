//! The stopwatch: what one job took in each program.

use std::collections::BTreeMap;

use super::builder::Builder;
use super::layout::columns;
use super::theme::{BODY, CARD, HEADING, SMALL};
use crate::gfx::{Align, WindowRect};
use crate::ui::{Action, Millis};
use crate::workspace::{ScreenPoint, WHOLE_SCREEN};

#[derive(Clone, Copy, Default)]
struct Tally {
    keys: u64,
    clicks: u64,
    /// In widths of the screen.
    travel: f32,
    /// From the first key or click to the last.
    time: Millis,
}

#[derive(Default)]
pub struct Stopwatch {
    /// By the position of the program.
    tallies: BTreeMap<usize, Tally>,
    /// The program that was last used, when, and where the pointer last was on it.
    last: Option<(usize, Millis, ScreenPoint)>,
}

impl Stopwatch {
    /// Counts something done to a program. Its count starts with the first key or click.
    pub fn count(&mut self, program: usize, action: Action, at: ScreenPoint, now: Millis) {
        let last = self.last.filter(|&(last, ..)| last == program);
        let is_stroke = matches!(action, Action::Key(_) | Action::Press(_));
        if last.is_none() && !is_stroke {
            return;
        }
        let ((_, then, from), tally) =
            (last.unwrap_or((program, now, at)), self.tallies.entry(program).or_default());
        tally.travel += ((at.x - from.x) as f32).hypot((at.y - from.y) as f32 * 0.75)
            / WHOLE_SCREEN.width as f32;
        match action {
            Action::Key(_) => tally.keys += 1,
            Action::Press(_) => tally.clicks += 1,
            Action::Move | Action::Release(_) => {}
        }
        let until = if is_stroke { now } else { then };
        tally.time += until - then;
        self.last = Some((program, until, at));
    }
}

pub fn card(b: &mut Builder, column: &mut WindowRect, stopwatch: &Stopwatch) {
    let profiles = b.context.workspace.profiles();
    let tallies = Vec::from_iter(
        (0..profiles.len()).map(|index| stopwatch.tallies.get(&index).copied().unwrap_or_default()),
    );
    let figures = |figure: fn(&Tally) -> String| tallies.iter().map(figure).collect::<Vec<_>>();
    let years = profiles.iter().map(|profile| b.context.year_of(profile));
    let rows = [
        (b.say("stopwatch"), years.collect()),
        (b.say("stopwatch-keys"), figures(|tally| tally.keys.to_string())),
        (b.say("stopwatch-clicks"), figures(|tally| tally.clicks.to_string())),
        (b.say("stopwatch-travel"), figures(|tally| format!("{:.1}", tally.travel))),
        (b.say("stopwatch-seconds"), figures(|tally| format!("{:.1}", tally.time as f32 / 1000.0))),
    ];
    b.card(column, CARD, |b, inside| {
        let weights = [&[2.0], &vec![1.0; profiles.len()][..]].concat();
        for (index, (name, figures)) in rows.iter().enumerate() {
            let (row, style) =
                (b.row(inside, b.text_px(26.0)), if index == 0 { HEADING } else { BODY });
            for (position, (place, text)) in columns(row, &weights, b.px(4.0))
                .into_iter()
                .zip([name].into_iter().chain(figures))
                .enumerate()
            {
                b.fitted(
                    place,
                    text,
                    style,
                    if position == 0 { Align::Left } else { Align::Centre },
                );
            }
        }
        b.paragraph(inside, &b.say("about-stopwatch"), SMALL);
    });
}
