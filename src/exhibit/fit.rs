//! Getting a pattern ready for a program.

use std::path::Path;

use anyhow::Result;

use crate::format::{self, Document};
use crate::life::Rule;
use crate::program::Profile;

/// The pattern as a program can take it, and a sentence for each thing that was lost on the way.
pub fn fit(document: Document, profile: &Profile) -> (Document, Vec<String>) {
    let Some(world) = profile.world else { return (document, Vec::new()) };
    let (title, mut losses) = (profile.title, Vec::new());
    let cells = match document.cells.bounds() {
        // Clipping first keeps the cost in proportion to the small world.
        Some(bounds) => {
            let offset = world.centre() - bounds.centre();
            document.cells.clipped(world.offset(-offset.x, -offset.y)).shifted(offset)
        }
        None => document.cells.clone(),
    };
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

/// Reads a file, standard input or a library pattern, and gives its name too if it is stored.
pub fn open_pattern(source: &Path, memory: usize) -> Result<(Document, Option<String>)> {
    let name = source
        .file_stem()
        .filter(|_| source != "-")
        .map(|stem| stem.to_string_lossy().into_owned());
    Ok((format::open(source, memory)?, name))
}
