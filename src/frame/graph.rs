//! The population graph: small beside the counters, with its axes on a page, and as a picture.

use super::builder::{Builder, GAP, PADDING};
use super::layout::Layout;
use super::placard::grouped;
use super::theme::{BODY, BUTTON, FADED_INK, FAWN, HEADING, INK, MIST, NEWS, RUST, SMALL};
use super::{Command, Context, Shape, findings, paint};
use crate::gfx::{Align, Picture, WindowRect};
use crate::workspace::{Curve, Reading};

/// The colours of the curve, the ruled lines and the words.
type Colours = (u32, u32, u32);

/// How much a graph spans. It grows by round steps, so that the curve mostly stays where it is.
#[derive(Clone, Copy)]
struct Axes {
    first: u64,
    generations: u64,
    population: u64,
}

/// The least round, even number that is no less.
fn round_up(number: u64) -> u64 {
    let power = 10_u64.pow(number.max(10).ilog10() - 1);
    let mut steps = [10, 12, 16, 20, 30, 40, 50, 60, 80, 100].into_iter();
    steps.find_map(|step| power.checked_mul(step).filter(|&it| it >= number)).unwrap_or(u64::MAX)
}

impl Axes {
    fn of(curve: &Curve) -> Self {
        let (first, _) = curve.readings().next().unwrap_or_default();
        let (last, most) =
            curve.readings().fold((first, 0), |(_, most), it| (it.0, most.max(it.1)));
        Self { first, generations: round_up((last - first).max(20)), population: round_up(most) }
    }

    /// The highest and lowest points of the curve in each column of pixels that it reaches.
    fn trace(self, curve: &Curve, width: i32, height: f32) -> Vec<[f32; 2]> {
        let (across, down) =
            (width as f32 / self.generations as f32, height / self.population as f32);
        let point = |(generation, population): Reading| {
            let x = (generation - self.first) as f32 * across;
            (x.min(width as f32 - 0.01), height - population as f32 * down)
        };
        let (mut columns, mut before) = (Vec::<[f32; 2]>::new(), None);
        for (x, y) in curve.readings().map(point) {
            let (from_x, from_y) = before.replace((x, y)).unwrap_or((x, y));
            let mut include = |column: usize, y: f32| match columns.get_mut(column) {
                Some([top, bottom]) => (*top, *bottom) = (top.min(y), bottom.max(y)),
                None => columns.push([y; 2]),
            };
            for column in from_x as usize + 1..=x as usize {
                let crossing = from_y + (y - from_y) * (column as f32 - from_x) / (x - from_x);
                include(column - 1, crossing);
                include(column, crossing);
            }
            include(x as usize, y);
        }
        columns
    }

    fn plot(self, b: &mut Builder, rect: WindowRect, curve: &Curve, colour: u32) {
        let pen = b.px(1.6).max(1);
        let columns = self.trace(curve, rect.width.max(1), (rect.height - pen) as f32).into();
        b.add(rect, Shape::Curve { columns, pen, colour });
    }
}

/// The bare curve, over a line.
pub fn small(b: &mut Builder, rect: WindowRect) {
    let Some(curve) = b.context.workspace.measure().map(|measure| measure.curve()) else { return };
    b.fill(rect.bottom_edge(b.px(1.6).max(1)), BUTTON, 0.0);
    Axes::of(curve).plot(b, rect, curve, b.accent);
}

/// The curve with its scales and their names.
fn large(b: &mut Builder, rect: WindowRect, curve: &Curve, (colour, ruling, ink): Colours) {
    let (axes, style, line) = (Axes::of(curve), SMALL.in_colour(ink), b.text_px(22.0));
    let populations = [2, 1, 0].map(|halves| grouped(b, axes.population / 2 * halves));
    let margin = b.text_px(8.5 * populations[0].chars().count() as f32 + 8.0).min(rect.width / 2);
    let plot = rect.trimmed(margin, line * 3 / 2, 0, 2 * line);
    b.fitted(rect.top_edge(line), &b.say("population"), style.bold(), Align::Left);
    b.fitted(
        plot.bottom_edge(line).offset(0, 2 * line),
        &b.say("generation"),
        style.bold(),
        Align::Centre,
    );
    let thin = b.px(1.0).max(1);
    for (halves, population) in (0..).zip(populations) {
        let rule = plot.top_edge(thin).offset(0, (plot.height - thin) * halves / 2);
        b.fill(rule, ruling, 0.0);
        b.fill(plot.left_edge(thin).offset((plot.width - thin) * halves / 2, 0), ruling, 0.0);
        let label = WindowRect::new(rect.x, rule.y - line / 2, margin - b.px(4.0), line);
        b.fitted(label, &population, style, Align::Centre);
    }
    // Where the numbers are long, those nearer the end have the room.
    let mut free = plot.right() + line;
    for halves in [2, 1, 0] {
        let generation =
            grouped(b, axes.first.saturating_add(axes.generations / 2 * halves as u64));
        let width = b.text_px(8.5 * generation.chars().count() as f32 + 2.0).min(rect.width);
        let x = (plot.x + plot.width * halves / 2 - width / 2).min(plot.right() - width);
        if x + width + line / 2 <= free
            && x >= if halves == 2 { rect.x } else { plot.x - b.px(8.0) }
        {
            let label = WindowRect::new(x, plot.bottom() + b.px(3.0), width, line);
            b.fitted(label, &generation, style, Align::Centre);
            free = x;
        }
    }
    axes.plot(b, plot, curve, colour);
}

pub fn chart(b: &mut Builder, column: &mut WindowRect) {
    let Some(measure) = b.context.workspace.measure() else { return };
    let rect = b.row(column, (column.width * 2 / 3).clamp(b.text_px(190.0), b.text_px(270.0)));
    large(b, rect, measure.curve(), (b.accent, BUTTON, MIST));
}

pub fn page(b: &mut Builder, column: &mut WindowRect) {
    let context = b.context;
    let Some(measure) = context.workspace.measure() else { return };
    chart(b, column);
    b.space(column, GAP);
    b.commands(column, &[Command::SaveTable, Command::SaveGraph], 150.0);
    if let Some(news) = findings::news(context) {
        b.space(column, PADDING);
        b.paragraph(column, &news, NEWS.in_colour(b.accent));
    }
    let census = measure.inventory().map(|it| findings::census(context, it)).unwrap_or_default();
    if !census.is_empty() {
        b.space(column, PADDING);
        let heading = if measure.remains().is_some() { "census-left" } else { "census-now" };
        b.paragraph(column, &b.say(heading), HEADING);
        census.iter().for_each(|kind| b.paragraph(column, kind, BODY));
    }
}

/// The graph on white, for a report or a slide.
pub fn picture(context: &Context) -> Option<Picture> {
    let (curve, profile) = (context.workspace.measure()?.curve(), context.workspace.profile()?);
    let window = WindowRect::new(0, 0, 1600, 1000);
    let mut b = Builder::new(context, Layout { unit: 2.0, ..Layout::new(window, 1.0) });
    b.fill(window, 0xFFFFFF, 0.0);
    let mut column = window.inset(b.px(24.0));
    let bottom = column.bottom();
    b.paragraph(&mut column, profile.title, HEADING.sized(20.0).in_colour(INK));
    b.paragraph(&mut column, &findings::news(context).unwrap_or_default(), BODY.in_colour(INK));
    b.space(&mut column, PADDING);
    large(&mut b, column.top_edge(bottom - column.y), curve, (RUST, FAWN, FADED_INK));
    let mut picture = Picture::new(window.width, window.height);
    paint(&b.scene, &context.setup.fonts, &[], &mut picture, window);
    Some(picture)
}
