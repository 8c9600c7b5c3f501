//! Explain: what will become of a cell, and why.

use super::builder::Builder;
use super::layout::table;
use super::placard::rule_text;
use super::theme::{BUTTON, CARD, CHALK, DIM, HEADING, NEWS, WALL};
use super::{Context, findings};
use crate::content::Message;
use crate::gfx::WindowRect;
use crate::life::{Neighbours, Rule};
use crate::program::{Explanation, Fate, Need};

pub fn card(b: &mut Builder, column: &mut WindowRect) {
    b.card(column, CARD, |b, inside| {
        let Some(explanation) = b.context.workspace.explanation() else {
            let how =
                if b.context.touch_asks() { "explain-by-touch" } else { "explain-by-pointing" };
            b.paragraph(inside, &b.say("explain"), HEADING);
            return b.paragraph(inside, &b.say(how), NEWS);
        };
        let (side, counted) = (b.px(72.0), explanation.rule.neighbours());
        let cells = [-1, 0, 1].map(|dy| {
            [-1, 0, 1].map(|dx| {
                let is_counted =
                    (counted & Neighbours::from_fn(|x, y| (x, y) == (dx, dy))).count() > 0;
                (explanation.around[(dy + 1) as usize][(dx + 1) as usize], is_counted)
            })
        });
        b.space(inside, 3.0);
        let square = inside.top_edge(side).left_edge(side);
        neighbourhood(b, square, cells);
        let mut beside = inside.trimmed(side + b.px(12.0), 0, 0, 0);
        let place = Message::new("cell")
            .with("x", explanation.cell.x.to_string())
            .with("y", explanation.cell.y.to_string());
        let state =
            Message::new(if explanation.is_alive() { "cell-is-alive" } else { "cell-is-empty" });
        b.paragraph(&mut beside, &b.say(place), HEADING);
        b.paragraph(&mut beside, &b.say(state.with("count", u64::from(explanation.count()))), NEWS);
        inside.y = beside.y.max(square.bottom()) + b.px(6.0);
        b.paragraph(inside, &verdict(b.context, &explanation), NEWS.in_colour(b.accent));
        let workspace = b.context.workspace;
        let inventory = workspace.measure().and_then(|measure| measure.inventory());
        let kind = inventory.and_then(|it| it.kind_at(&explanation, workspace.status().generation));
        if let Some(kind) = kind {
            b.space(inside, 6.0);
            b.paragraph(inside, &findings::name(b.context, kind), NEWS);
        }
    });
}

/// A cell among its neighbours: whether each is alive, and whether the rule counts it.
pub fn neighbourhood(b: &mut Builder, square: WindowRect, cells: [[(bool, bool); 3]; 3]) {
    let gap = (square.width / 32).max(1);
    let side = (square.width - 2 * gap) / 3;
    let places = table(square.left_edge(3 * side + 2 * gap), 3, side, gap);
    for (index, (place, (is_alive, is_counted))) in places.zip(cells.concat()).enumerate() {
        let colour = match (is_alive, index == 4, is_counted) {
            (true, true, _) => b.accent,
            (true, false, true) => CHALK,
            (true, false, false) => DIM,
            (false, false, true) | (false, true, _) => BUTTON,
            (false, false, false) => WALL,
        };
        if index == 4 {
            b.fill(place, b.accent, 3.0);
        }
        b.fill(place.inset(if index == 4 { gap } else { 0 }), colour, 2.0);
    }
}

/// "1, 2 or 3".
fn alternatives(context: &Context, items: &[impl ToString]) -> String {
    let items: Vec<_> = items.iter().map(ToString::to_string).collect();
    match items.split_last() {
        Some((last, others)) if !others.is_empty() => context.say(
            &Message::new("alternatives")
                .with("others", others.join(", "))
                .with("last", last.as_str()),
        ),
        _ => items.concat(),
    }
}

/// A cell's fate, in sentences.
fn verdict(context: &Context, explanation: &Explanation) -> String {
    let Explanation { rule, twists, .. } = explanation;
    let fate = Message::new(match explanation.fate() {
        Fate::Survives => "survives",
        Fate::Lonely => "dies-of-loneliness",
        Fate::Overcrowded => "dies-of-overcrowding",
        Fate::Dies => "dies",
        Fate::Born => "is-born",
        Fate::StaysEmpty => "stays-empty",
    });
    let reason = match explanation.need() {
        Need::Counts(counts) if counts.is_empty() => Message::new("is-impossible"),
        Need::Counts(counts) => {
            Message::new("needs").with("counts", alternatives(context, &counts))
        }
        Need::Shapes { count, has, needs } => Message::new("needs-shape")
            .with("count", u64::from(count))
            .with("shape", has.to_string())
            .with("shapes", alternatives(context, &needs)),
        Need::AnyShape { count } => {
            Message::new(if explanation.lives() { "allows" } else { "never-allows" })
                .with("count", u64::from(count))
        }
        Need::Table => Message::new("is-listed"),
    };
    let event =
        context.say(&Message::new(if explanation.is_alive() { "survival" } else { "birth" }));
    let names_rule = *rule != Rule::CONWAY && rule.counts().is_some();
    let by_rule = Message::new(if names_rule { "verdict-under" } else { "verdict" })
        .with("fate", context.say(&fate))
        .with("rule", rule_text(*rule))
        .with("reason", context.say(&reason.with("event", event)));
    let mut sentences = match twists.age.filter(|_| explanation.lives()) {
        _ if twists.is_refilled => vec![Message::new("refilled")],
        Some((age, lifespan)) if age + 1 == lifespan => {
            vec![Message::new("dies-of-age").with("lifespan", lifespan)]
        }
        Some((age, lifespan)) => {
            vec![by_rule, Message::new("its-age").with("age", age).with("lifespan", lifespan)]
        }
        None => vec![by_rule],
    };
    if twists.has_frozen_neighbours {
        sentences.push(Message::new("frozen-neighbours"));
    }
    context.say_all(&sentences)
}
