//! Compare: every program at once, side by side or stacked.

use super::builder::{Builder, GAP};
use super::layout::{four_by_three, table};
use super::theme::{BODY, BUTTON, HEADING, MIST};
use super::{Hit, Source};
use crate::content::Message;
use crate::gfx::{Align, WindowRect};

/// Lays the screens out, and gives the room that is left for messages and panels.
pub fn screens(b: &mut Builder) -> WindowRect {
    let (workspace, gap) = (b.context.workspace, b.px(GAP));
    let (room, count) = (b.layout.room().inset(gap), workspace.profiles().len() as i32);
    let is_wide = room.width > room.height;
    let usual = (room.width / count - gap) * 3 / 4 + b.text_px(56.0);
    // A few lines say why each program may go its own way, unless a tour is about to ask.
    let has_room = room.height - usual > b.text_px(280.0)
        && b.context.state.page.is_none()
        && b.context.conditions.tour.is_none();
    let note = if is_wide && has_room { b.text_px(64.0) } else { 0 };
    let (places, rest) = if is_wide {
        let height = usual.min(room.height * 3 / 4);
        (table(room, count as usize, height, gap), room.trimmed(0, height + note + gap, 0, 0))
    } else {
        let height = (room.height * 3 / 4 / count - gap).min(room.width / 2);
        (table(room, 1, height, gap), room.trimmed(0, count * (height + gap), 0, 0))
    };
    for (index, place) in places.take(count as usize).enumerate() {
        let (screen, label, align) = if is_wide {
            let label = place.bottom_edge(b.text_px(56.0).min(place.height / 3));
            (
                four_by_three(place.top_edge(place.height - label.height).inset(b.px(3.0))),
                label,
                Align::Centre,
            )
        } else {
            let screen = four_by_three(place.left_edge(place.height * 4 / 3).inset(b.px(3.0)));
            let beside = place.trimmed(screen.width + 2 * gap, 0, 0, 0);
            (
                screen,
                WindowRect::around(
                    beside.centre(),
                    beside.width,
                    b.text_px(80.0).min(place.height),
                ),
                Align::Left,
            )
        };
        let is_in_use = workspace.current() == Some(index);
        b.fill(screen.inset(-b.px(3.0)), if is_in_use { b.accent } else { BUTTON }, 4.0);
        b.screen(screen, if is_in_use { Source::Current } else { Source::Follower(index) });
        b.scene.hits.push((screen, if is_in_use { Hit::Screen } else { Hit::Follower(index) }));
        if is_in_use {
            b.scene.screen = screen;
        }
        let (profile, status) = (
            workspace.profiles()[index],
            workspace.started(index).map(|program| program.status()).unwrap_or_default(),
        );
        let name = format!("{}, {}", profile.title, b.context.year_of(profile));
        let counts = Message::new("counts")
            .with("generation", status.generation)
            .with("population", status.population);
        let top = if is_wide { label.height / 2 } else { label.height / 3 };
        b.fitted(label.top_edge(top), &name, HEADING.sized(18.0), align);
        b.fitted(label.trimmed(0, top, 0, 0), &b.say(counts), BODY.in_colour(MIST), align);
        if note > 0 {
            let below = WindowRect::new(place.x, place.bottom(), place.width, note);
            let way = b.say(Message::named(format!("way-{}", profile.name)));
            b.fitted(below.trimmed(gap, 0, gap, 0), &way, BODY, align);
        }
    }
    WindowRect::around(rest.centre(), rest.width.min(b.text_px(860.0)), rest.height)
}
