//! What has been measured, in words.

use super::Context;
use crate::content::Message;
use crate::workspace::{Activity, Event, Inventory, Kind};

/// What has happened to the pattern on show.
pub fn news(context: &Context) -> Option<String> {
    let measure = context.workspace.measure()?;
    let at = |id, generation: u64| Message::new(id).with("generation", generation);
    let is_all_still =
        measure.remains().is_some_and(|it| it.kinds.iter().all(|(kind, _)| !kind.is_moving));
    let message = match (measure.event(), context.workspace.activity()) {
        (Some(Event::Died(generation)), _) => at("died-at", generation),
        (Some(Event::Refilled(generation)), _) => at("refilled-after", generation),
        (Some(Event::Repeats(motion)), _) if motion.is_still() => "stopped-changing".into(),
        (Some(Event::Repeats(motion)), _) => {
            Message::new(if motion.is_moving() { "travels" } else { "repeats" })
                .with("period", motion.period)
        }
        (Some(Event::Settled { at: Some(generation), period: 1 }), _) if is_all_still => {
            at("stopped-at", generation)
        }
        (Some(Event::Settled { at: Some(generation), period }), _) => {
            at("settled-at", generation).with("period", period)
        }
        (Some(Event::Settled { at: None, .. }), _) => "settled".into(),
        (Some(Event::Grows), _) => "keeps-growing".into(),
        (None, Some(Activity::Died)) => "all-died".into(),
        (None, Some(Activity::Still)) if measure.cells_age() => "still-but-ageing".into(),
        (None, Some(Activity::Still)) => "stopped-changing".into(),
        (None, _) => return None,
    };
    Some(context.say(&message))
}

/// "8 blocks", and so on for each kind.
pub fn census(context: &Context, inventory: &Inventory) -> Vec<String> {
    let counted = |&(kind, count): &(Kind, u64)| {
        let own = kind.lifeform.and_then(|lifeform| {
            let message = Message::named(format!("count-{}", lifeform.name)).with("count", count);
            context.setup.content.try_to_say(context.language(), &message)
        });
        let general = match title(context, kind) {
            Some(title) => Message::new("count-named").with("name", title),
            None => about("count", kind),
        };
        own.unwrap_or_else(|| context.say(&general.with("count", count)))
    };
    let others = Some(inventory.other_cells).filter(|&count| count > 0);
    let others = others.map(|count| context.say(&Message::new("count-cells").with("count", count)));
    inventory.kinds.iter().map(counted).chain(others).collect()
}

/// The commonest of what a pattern has settled into.
pub fn remains(context: &Context) -> Option<String> {
    const MOST: usize = 3;
    let measure = context.workspace.measure()?;
    let inventory =
        measure.remains().filter(|_| matches!(measure.event(), Some(Event::Settled { .. })))?;
    let kinds = census(context, inventory);
    let id = if kinds.len() > MOST { "some-of-what-is-left" } else { "what-is-left" };
    Some(context.say(&Message::new(id).with("objects", kinds[..kinds.len().min(MOST)].join(", "))))
}

/// "Blinker: an oscillator of period 2."
pub fn name(context: &Context, kind: Kind) -> String {
    let message = title(context, kind).map_or(Message::new("unnamed-object"), |title| {
        Message::new("named-object").with("name", title)
    });
    context.say(&message.with("kind", context.say(&about("is", kind))))
}

fn about(prefix: &str, kind: Kind) -> Message {
    let class = match kind {
        Kind { is_moving: true, .. } => "spaceship",
        Kind { period: 1, .. } => "still-life",
        _ => "oscillator",
    };
    Message::named(format!("{prefix}-{class}")).with("period", kind.period)
}

fn title(context: &Context, kind: Kind) -> Option<String> {
    let lifeform = kind.lifeform?;
    let message = Message::named(format!("pattern-{}", lifeform.name));
    let translated = context.setup.content.try_to_say(context.language(), &message);
    Some(translated.unwrap_or_else(|| lifeform.title.to_owned()))
}
