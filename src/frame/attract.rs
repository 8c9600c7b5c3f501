//! What the kiosk shows when nobody is there, which must be read from across a room.

use super::builder::Builder;
use super::layout::{four_by_three, table};
use super::theme::{BODY, BUTTON, MIST, NEWS, WALL};
use super::{Source, home};
use crate::content::Message;
use crate::gfx::{Align, WindowRect};

/// More invitations than this would each be too small.
const MOST_LANGUAGES: usize = 5;

pub fn attract(b: &mut Builder) {
    let (context, window) = (b.context, b.layout.window);
    let margin = window.width.min(window.height) / 36;
    let room = window.inset(margin);
    let (screen, mut words) = if window.width > window.height * 3 / 2 {
        let screen = four_by_three(room.left_edge((room.height * 4 / 3).min(room.width * 2 / 3)));
        (screen, room.trimmed(screen.width + 2 * margin, 0, 0, 0))
    } else {
        let screen = four_by_three(room.top_edge((room.width * 3 / 4).min(room.height * 2 / 3)));
        (screen, room.trimmed(0, screen.height + margin, 0, 0))
    };
    b.scene.screen = screen;
    if context.workspace.current().is_some() {
        b.fill(screen.inset(-b.px(3.0)), BUTTON, 4.0);
        b.screen(screen, Source::Current);
    }

    let content = &context.setup.content;
    let invitations = content
        .languages
        .iter()
        .take(MOST_LANGUAGES)
        .map(|language| content.say(language, &Message::new("invitation")));
    let invitations: Vec<_> = invitations.collect();
    let (count, is_low) = (invitations.len() as i32, words.width > 2 * words.height);
    let card = if is_low {
        words.right_edge(words.width * 2 / 5)
    } else {
        words.bottom_edge((b.px(62.0) * (count + 1)).min(words.height * 2 / 5))
    };
    words = if is_low {
        words.trimmed(0, 0, card.width + margin, 0)
    } else {
        words.trimmed(0, 0, 0, card.height + margin)
    };

    let bottom = words.bottom();
    let logo = 72.0_f32.min(b.units(words.height) / 5.0);
    home::logo(b, &mut words, logo);
    let title =
        content.exhibit.title.as_ref().unwrap_or(&context.language().placard("welcome").title);
    let height = b.px(44.0).min(words.height / 5);
    let heading = b.row(&mut words, height);
    b.fitted(heading, title, BODY.sized(28.0).in_colour(MIST), Align::Centre);
    let line = context.state.caption.as_deref().map_or("", |caption| context.caption(caption));
    b.fitted(words.top_edge(bottom - words.y), line, NEWS.sized(54.0).bold(), Align::Centre);

    b.fill(card, b.accent, 18.0);
    let inside = card.inset(card.height.min(card.width) / 10);
    let places: Vec<WindowRect> =
        table(inside, 1, inside.height / count, 0).take(invitations.len()).collect();
    let style = BODY.sized(44.0).bold().in_colour(WALL);
    let sizes =
        places.iter().zip(&invitations).map(|(place, text)| b.fitting_size(*place, text, style));
    let style = style.sized(sizes.fold(style.size, f32::min));
    places
        .into_iter()
        .zip(&invitations)
        .for_each(|(place, text)| b.fitted(place, text, style, Align::Centre));
}
