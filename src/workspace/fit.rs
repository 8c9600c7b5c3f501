//! Getting a pattern ready for a program.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use crate::content::Message;
use crate::format::Document;
use crate::life::{Area, Cell, Edges, Grid, Pattern, Rule};
use crate::program::Profile;

/// The setting that names the program in which a pattern keeps its place, and is not centred.
pub const PLACED_IN: &str = "placed-in";

/// The part of a pattern that a view of this size should show: all of it, or else its fullest part.
pub fn fullest(cells: &Pattern, width: i32, height: i32) -> Option<Area> {
    let bounds = cells.bounds()?;
    if bounds.width <= width && bounds.height <= height {
        return Some(bounds);
    }
    // Cells are counted in boxes, of which the view holds three by three and a margin.
    let (across, down) = ((width / 4).max(1), (height / 4).max(1));
    let mut counts = FxHashMap::<Cell, u32>::default();
    for (start, bits) in cells.words() {
        let x = start.x + ((bits.trailing_zeros() + bits.ilog2()) / 2) as i32;
        *counts.entry(Cell::new(x.div_euclid(across), start.y.div_euclid(down))).or_default() +=
            bits.count_ones();
    }
    let count = |boxes: Area| boxes.points().filter_map(|at| counts.get(&at)).sum::<u32>();
    let best = counts
        .keys()
        .max_by_key(|&&at| (count(Area::around(at, 3, 3)), counts[&at], Reverse(at)))?;
    let part = Area::around(
        Cell::new(best.x * across + across / 2, best.y * down + down / 2),
        width,
        height,
    );
    cells.clipped(part).bounds().or(Some(part))
}

/// How far a pattern must move for `focus` to be as near the middle of a world as it can be
/// without wasting room: none of a small pattern is cut off, and a large one fills the world.
fn centring(bounds: Area, focus: Area, world: Area) -> Cell {
    let along = |wanted: i32, first: i32, last: i32| wanted.clamp(first.min(last), first.max(last));
    let (wanted, first, last) = (
        world.centre() - focus.centre(),
        world.top_left() - bounds.top_left(),
        world.bottom_right() - bounds.bottom_right(),
    );
    Cell::new(along(wanted.x, first.x, last.x), along(wanted.y, first.y, last.y))
}

/// A copy of a pattern for another program, at generation 0, with what was lost and where `focus`
/// now is.
pub fn carried(
    original: &Document,
    focus: Option<Area>,
    profile: &Profile,
) -> (Document, Vec<Message>, Option<Area>) {
    let Document { rule, grid, .. } = *original;
    let copy = Document { rule, grid, ..Document::of(original.cells.clone()) };
    let (document, losses, by) = fit_around(copy, focus, profile);
    (document, losses, focus.map(|focus| focus.shifted(by)))
}

/// The pattern as a program can take it, and a message for each thing that was lost on the way.
pub fn fit(mut document: Document, profile: &Profile) -> (Document, Vec<Message>) {
    let is_placed = document.settings.remove(PLACED_IN).is_some_and(|name| name == profile.name);
    let Some(world) = profile.world else { return (document, Vec::new()) };
    let focus = fullest(&document.cells, world.width, world.height).filter(|_| !is_placed);
    let (document, losses, _) = fit_around(document, focus, profile);
    (document, losses)
}

/// Gives the distance moved as well.
fn fit_around(
    document: Document,
    focus: Option<Area>,
    profile: &Profile,
) -> (Document, Vec<Message>, Cell) {
    let world = profile.world.unwrap_or(document.grid.area());
    let by = document
        .cells
        .bounds()
        .zip(focus)
        .map_or(Cell::ORIGIN, |(bounds, focus)| centring(bounds, focus, world));
    let cells = document.cells.clipped(world.shifted(Cell::ORIGIN - by)).shifted(by);
    if profile.world.is_none() {
        return (Document { cells, ..document }, Vec::new(), by);
    }
    let (loss, mut losses) = (|id| Message::new(id).with("program", profile.title), Vec::new());
    let (kept, all) = (cells.population(), document.cells.population());
    if kept < all {
        let size = format!("{}x{}", world.width, world.height);
        losses.push(loss("clipped").with("kept", kept).with("cells", all).with("size", size));
    }
    if document.rule != Rule::CONWAY {
        losses.push(loss("only-conway").with("rule", document.rule.to_string()));
    }
    if let Some((shape, size)) = shape_of(document.grid) {
        let edges = if document.grid.edges == Edges::Wrap { "joined" } else { "dead" };
        losses
            .push(loss("other-grid").with("shape", shape).with("size", size).with("edges", edges));
    }
    (Document { title: document.title, ..Document::of(cells) }, losses, by)
}

/// What a grid is called in a message, and its size, unless it is the endless plane.
fn shape_of(grid: Grid) -> Option<(&'static str, String)> {
    match grid.sides() {
        [Some(width), Some(height)] => Some(("rectangle", format!("{width}x{height}"))),
        [width, height] => width.or(height).map(|side| ("strip", side.to_string())),
    }
}
