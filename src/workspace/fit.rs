//! Getting a pattern ready for a program.

use std::cmp::Reverse;

use crate::content::Message;
use crate::format::Document;
use crate::life::{Area, Grid, Pattern, Rule};
use crate::program::Profile;

/// The pattern as a program can take it, and a message for each thing that was lost on the way.
pub fn fit(document: Document, profile: &Profile) -> (Document, Vec<Message>) {
    let Some(world) = profile.world else { return (document, Vec::new()) };
    let (loss, mut losses) = (|id| Message::new(id).with("program", profile.title), Vec::new());
    let cells = best_part(&document.cells, world);
    let (kept, all) = (cells.population(), document.cells.population());
    if kept < all {
        let size = format!("{}x{}", world.width, world.height);
        losses.push(loss("clipped").with("kept", kept).with("cells", all).with("size", size));
    }
    if document.rule != Rule::CONWAY {
        losses.push(loss("only-conway").with("rule", document.rule.to_string()));
    }
    if document.grid != Grid::FULL {
        losses.push(loss("other-grid").with("grid", document.rule_on_grid().to_string()));
    }
    (Document { title: document.title, ..Document::of(cells) }, losses)
}

/// A pattern centred in a world. Of one that is too large, the fullest of a few likely parts.
fn best_part(cells: &Pattern, world: Area) -> Pattern {
    let (Some(bounds), Some(first)) = (cells.bounds(), cells.cells().next()) else {
        return Pattern::default();
    };
    let (width, height) = (world.width.min(bounds.width), world.height.min(bounds.height));
    let corners = [
        bounds.top_left(),
        bounds.top_left().offset(bounds.width, 0),
        bounds.bottom_right().offset(-bounds.width, 0),
        bounds.bottom_right(),
    ];
    let centres = [bounds.centre(), first].into_iter().chain(corners);
    let parts = centres
        .map(|centre| cells.clipped(Area::around(centre, width, height).kept_inside(bounds)));
    parts
        .min_by_key(|part| Reverse(part.population()))
        .unwrap_or_default()
        .centred_on(world.centre())
}
