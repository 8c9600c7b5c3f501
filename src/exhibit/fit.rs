//! Getting a pattern ready for a program.

use std::cmp::Reverse;
use std::path::Path;

use anyhow::Result;

use super::Given;
use crate::format::{self, Document};
use crate::life::{Area, Pattern, Rule};
use crate::program::Profile;

/// The pattern as a program can take it, and a sentence for each thing that was lost on the way.
pub fn fit(document: Document, profile: &Profile) -> (Document, Vec<String>) {
    let Some(world) = profile.world else { return (document, Vec::new()) };
    let (title, mut losses) = (profile.title, Vec::new());
    let cells = best_part(&document.cells, world);
    let (kept, all) = (cells.population(), document.cells.population());
    if kept < all {
        let (width, height) = (world.width, world.height);
        losses.push(format!(
            "Only {kept} of the pattern's {all} cells fit in {title}'s {width}x{height} world."
        ));
    }
    if document.rule != Rule::CONWAY {
        losses.push(format!(
            "The pattern's rule is {}, and {title} has only Conway's.",
            document.rule
        ));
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

/// Reads a file, standard input or a library pattern, and gives its name too if it is stored.
pub fn open_pattern(source: &Path, memory: usize) -> Result<Given> {
    let name = source
        .file_stem()
        .filter(|_| source != "-")
        .map(|stem| stem.to_string_lossy().into_owned());
    Ok((format::open(source, memory)?, name))
}
