//! What the frame has to say just now. It stands at the foot of the sidebar, so it covers nothing.

use super::builder::{Builder, GAP};
use super::theme::{
    BODY, CARD, CHALK, FADED_INK, HEADING, INK, MIST, NEWS, PAPER, RUST, SMALL, WALL,
};
use super::{AppCommand, Command, Offer, Playback, explain, findings, stopwatch};
use crate::content::Message;
use crate::gfx::{Align, WindowRect};
use crate::workspace::Activity;

/// More pieces of work than this are counted, not named.
const MOST_NAMED: usize = 12;

pub fn column(b: &mut Builder, column: &mut WindowRect) {
    let context = b.context;
    let (state, conditions, is_framed) = (context.state, &context.conditions, !context.setup.bare);
    if let Some(seconds) = conditions.countdown {
        b.card(column, b.accent, |b, inside| {
            let heading = b.say(Message::new("afresh-in").with("seconds", seconds));
            b.paragraph(inside, &heading, NEWS.sized(22.0).bold().in_colour(WALL));
            b.paragraph(inside, &b.say("touch-to-carry-on"), BODY.in_colour(WALL));
        });
    }
    if let Some(key) = state.key_badge().filter(|_| is_framed) {
        let width = b.text_px(32.0 + 13.0 * key.chars().count() as f32).min(column.width);
        let cap = b.row(column, b.text_px(44.0)).left_edge(width);
        b.fill(cap, MIST, GAP);
        b.fill(cap.trimmed(0, 0, 0, b.px(4.0)), CHALK, GAP);
        b.fitted(cap.inset(b.px(4.0)), key, BODY.sized(22.0).bold().in_colour(WALL), Align::Centre);
        b.space(column, GAP);
    }
    let failure = conditions
        .autosave_failure
        .as_deref()
        .map(|cause| Message::new("not-kept").with("cause", cause));
    let is_offered = matches!(conditions.offer, Some(Offer::Standing));
    let bare_offer = (is_offered && !is_framed).then(|| Message::new("bare-offer"));
    for news in [state.notice(), failure.as_slice(), bare_offer.as_slice()] {
        if !news.is_empty() {
            b.card(column, CARD, |b, inside| {
                b.paragraph(inside, &context.say_all(news), NEWS.in_colour(b.accent))
            });
        }
    }
    if state.explaining && context.workspace.current().is_some() {
        explain::card(b, column);
    }
    if let Some(stopwatch) = state.stopwatch.as_ref().filter(|_| is_framed) {
        stopwatch::card(b, column, stopwatch);
    }
    if is_framed {
        caption(b, column);
    }
    if conditions.is_recording {
        return b.card(column, CARD, |b, inside| {
            b.paragraph(inside, &b.say("recording-a-tour"), NEWS.in_colour(b.accent));
            b.space(inside, GAP);
            b.commands(inside, &[Command::App(AppCommand::Record)], 150.0);
        });
    }
    match &conditions.offer {
        Some(Offer::Standing) if !is_framed => {}
        Some(offer) => self::offer(b, column, offer),
        None if is_framed
            && conditions.tour.is_none()
            && state.page.is_none()
            && state.stopwatch.is_none() =>
        {
            suggestion(b, column)
        }
        None => {}
    }
}

fn caption(b: &mut Builder, column: &mut WindowRect) {
    let (context, watched) = (b.context, b.context.watched());
    if context.state.caption.is_none() && watched.is_none() {
        return;
    }
    b.card(column, PAPER, |b, inside| {
        if let Some(caption) = &context.state.caption {
            let size = (inside.width as f32 / b.px(16.0) as f32).clamp(17.0, 28.0);
            b.paragraph(inside, context.caption(caption), NEWS.sized(size).in_colour(INK));
        }
        match watched {
            Some(Playback::Task { hint, .. }) => {
                if let Some(Some(hint)) = hint {
                    b.space(inside, 4.0);
                    b.paragraph(inside, context.caption(hint), NEWS.sized(18.0).in_colour(RUST));
                }
                b.space(inside, GAP);
                b.commands(
                    inside,
                    &[AppCommand::Hint, AppCommand::ShowMe].map(Command::App),
                    130.0,
                );
            }
            Some(playback)
                if !context.conditions.is_challenge || *playback == Playback::Waiting =>
            {
                let id =
                    if *playback == Playback::Waiting { "press-next" } else { "this-is-a-tour" };
                b.space(inside, 4.0);
                b.paragraph(inside, &b.say(id), SMALL.in_colour(FADED_INK));
            }
            _ => {}
        }
    });
}

fn offer(b: &mut Builder, column: &mut WindowRect, offer: &Offer) {
    b.card(column, CARD, |b, inside| {
        b.paragraph(inside, &b.say("unsaved-work"), HEADING);
        match offer {
            Offer::Standing => b.paragraph(inside, &b.say("offer"), NEWS),
            Offer::Deleting(works) => {
                b.paragraph(
                    inside,
                    &b.say(Message::new("delete-these").with("count", works.len() as u64)),
                    NEWS,
                );
                works
                    .iter()
                    .take(MOST_NAMED)
                    .for_each(|work| b.paragraph(inside, &b.say(work.clone()), SMALL));
            }
        }
        b.space(inside, GAP);
        let answers =
            [AppCommand::Recover, AppCommand::Discard, AppCommand::KeepOffer, AppCommand::Delete];
        b.commands(inside, &answers.map(Command::App), 150.0);
    });
}

/// Says what has happened or why nothing is happening, and offers a way on.
fn suggestion(b: &mut Builder, column: &mut WindowRect) {
    let context = b.context;
    if context.workspace.status().typing || context.state.explaining {
        return;
    }
    let (news, commands): (_, &[_]) = match context.workspace.activity() {
        Some(Activity::Blank) if context.workspace.can_undo() => {
            (Some(b.say("blank")), &[Command::Surprise, Command::Undo])
        }
        Some(Activity::Blank) => (Some(b.say("blank")), &[Command::Surprise]),
        Some(Activity::OutOfSight) => (Some(b.say("out-of-sight")), &[Command::Find]),
        Some(Activity::Died | Activity::Still) => (findings::news(context), &[Command::Surprise]),
        None => (findings::news(context), &[]),
    };
    let Some(news) = news else { return };
    b.card(column, CARD, |b, inside| {
        b.paragraph(inside, &news, NEWS);
        b.paragraph(inside, &findings::remains(context).unwrap_or_default(), SMALL);
        if !commands.is_empty() {
            b.space(inside, GAP);
            b.commands(inside, commands, 150.0);
        }
    });
}
