//! Finding where a script's pointer must go.

use anyhow::{Context as _, Result, bail, ensure};

use super::report::screen_legend;
use super::{Performer, Target};
use crate::frame::{self, Command, Hit, Page, Place, Placed, Scene};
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

/// Looks where a person would: at what is on show, on the picker's other shelves, and under More,
/// Keys and Graph. It leaves the panel open that has the control.
fn search(label: &str, performer: &mut impl Performer) -> Option<(Scene, Placed)> {
    let context = performer.context();
    let (page, shelf) = (context.state.page, context.state.shelf);
    let shelves = frame::shelves(&context)
        .filter(|_| page == Some(Page::Patterns))
        .map(|(shelf, _)| (page, shelf));
    let panels = [Page::More, Page::Keys, Page::Graph].map(|page| (Some(page), shelf));
    let places: Vec<_> = [(page, shelf)].into_iter().chain(shelves).chain(panels).collect();
    for place in places {
        (performer.frame().page, performer.frame().shelf) = place;
        let scene = frame::view(&performer.context());
        if let Some(placed) = scene.control(label).cloned() {
            return Some((scene, placed));
        }
    }
    (performer.frame().page, performer.frame().shelf) = (page, shelf);
    None
}

/// Brings a control of the frame into sight.
fn in_frame(label: &str, performer: &mut impl Performer) -> Option<Place> {
    let (scene, placed) = search(label, performer)?;
    if let Some((list, offset)) = scene.scroll_to(&placed) {
        performer.frame().scroll_to(list, offset);
    }
    frame::view(&performer.context())
        .control(label)
        .map(|placed| Place::Window(placed.rect.centre()))
}

/// The command of a control of the frame, found without opening anything.
pub fn command(label: &str, performer: &mut impl Performer) -> Result<Command> {
    let before = (performer.frame().page, performer.frame().shelf);
    // These can be used even where no frame is on show.
    let mut usual = Command::IN_TOURS
        .into_iter()
        .filter_map(|command| frame::control(&performer.context(), command));
    let found = usual.find(|control| control.name.eq_ignore_ascii_case(label));
    let found = found.or_else(|| Some(search(label, performer)?.1.control));
    (performer.frame().page, performer.frame().shelf) = before;
    let control = found.with_context(|| format!("the frame has no control {label:?}"))?;
    ensure!(control.enabled, "{label:?} cannot be used just now");
    Ok(control.command)
}
