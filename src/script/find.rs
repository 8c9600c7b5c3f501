//! Finding where a script's pointer must go.

use anyhow::{Context as _, Result, bail};

use super::expectation::screen_legend;
use super::{Performer, Target};
use crate::frame::{self, Hit, Page, Place};
use crate::gfx::Point;
use crate::workspace::ScreenPoint;

pub fn find(target: &Target, performer: &mut impl Performer) -> Result<Place> {
    let context = performer.context();
    let program = context.workspace.program();
    let on_screen = |at: Point| Some(Place::Screen(ScreenPoint::of_pixel(at, program?.screen())));
    match target {
        Target::Pixel(at) => {
            let screen = program.context("no program is on show; choose one with `mode`")?.screen();
            let off = || format!("{at:?} is off the {}x{} screen", screen.width, screen.height);
            on_screen(*at).filter(|_| screen.bounds().contains(*at)).with_context(off)
        }
        Target::Cell(cell) => {
            let place = program.and_then(|program| program.locate(*cell)).and_then(on_screen);
            place.with_context(|| format!("cell {cell:?} is not on show"))
        }
        Target::Label(label) => {
            let (legend, scene) = (screen_legend(&context), frame::view(&context));
            let in_program = legend.control(label).and_then(|rect| on_screen(rect.centre()));
            let in_program = in_program.filter(|&place| scene.hit(place) == Hit::Screen);
            if let Some(place) = in_program.or_else(|| in_frame(label, performer)) {
                return Ok(place);
            }
            let in_frame = scene.controls.iter().map(|placed| placed.control.name.as_str());
            bail!(
                "no control {label:?} is on show; there are {:?}",
                Vec::from_iter(legend.labels().chain(in_frame))
            )
        }
    }
}

/// Looks where a person would: at what is on show, on the picker's other shelves, and under More
/// and Keys. It leaves the control in sight.
fn in_frame(label: &str, performer: &mut impl Performer) -> Option<Place> {
    let context = performer.context();
    let (page, shelf) = (context.state.page, context.state.shelf);
    let shelves = frame::shelves(&context)
        .filter(|_| page == Some(Page::Patterns))
        .map(|(shelf, _)| (page, shelf));
    let panels = [Page::More, Page::Keys].map(|page| (Some(page), shelf));
    let places: Vec<_> = [(page, shelf)].into_iter().chain(shelves).chain(panels).collect();
    for place in places {
        (performer.frame().page, performer.frame().shelf) = place;
        let scene = frame::view(&performer.context());
        let Some(placed) = scene.control(label) else { continue };
        if let Some((list, offset)) = scene.scroll_to(placed) {
            performer.frame().scroll_to(list, offset);
        }
        return frame::view(&performer.context())
            .control(label)
            .map(|placed| Place::Window(placed.rect.centre()));
    }
    (performer.frame().page, performer.frame().shelf) = (page, shelf);
    None
}
