//! A pattern on the screen of one program, or of several side by side.

use std::io::Write;
use std::path::Path;

use anyhow::{Result, anyhow, ensure};

use super::sheet::Sheet;
use super::{Kind, LONGEST_RUN, Order};
use crate::capture::{self, Gif};
use crate::cli::window::pattern_for;
use crate::cli::{bad_usage, run, tell};
use crate::format::{Document, Fault};
use crate::frame::Fonts;
use crate::gfx::{Canvas, Picture, Projection, WindowRect};
use crate::life::{Grid, Pattern, Universe};
use crate::program::{Machine, Profile, Program};
use crate::workspace::{Given, fit};

/// A program at the first generation that is to be drawn.
struct Screen {
    program: Box<dyn Program>,
    /// The cells that it must come to, unless it has edges or ways of its own.
    ending: Option<Pattern>,
    drawn: Canvas,
}

impl Screen {
    fn start(order: &Order, profile: &Profile, given: &Given) -> Result<Self> {
        let Order { arguments, kind, last, memory } = *order;
        let start = |document| -> Result<_> {
            let (seed, cga) = (arguments.seed, arguments.look.palette);
            let mut program = (profile.start)(Machine { seed, cga, ..Machine::discless(memory) });
            program.accept(document, given.name.as_deref())?;
            Ok(program)
        };
        let mut document = fit(given.document.clone(), profile).0;
        let ending =
            profile.world.is_none().then(|| ending(&document, last, memory)).transpose()?;
        let mut program = start(ending.as_ref().unwrap_or(&document).clone())?;
        match ending {
            // The view is chosen for the last generation, which is usually the largest.
            Some(_) if kind == Kind::Gif => {
                document.settings = program.hand_over().settings;
                program = start(document)?;
            }
            None if kind != Kind::Gif => program.step_on(last)?,
            _ => {}
        }
        Ok(Self { program, ending: ending.map(|it| it.cells), drawn: Canvas::default() })
    }

    /// Gives the parts of the picture that have changed.
    fn paint(&mut self, projection: Projection, picture: &mut Picture) -> Vec<WindowRect> {
        let earlier = std::mem::take(&mut self.drawn);
        self.program.draw(&mut self.drawn, None);
        projection.repaint(&self.drawn, &earlier, picture)
    }
}

/// The picture before any screen is in it, and where each goes. Several have their names below.
fn backdrop(profiles: &[&Profile], one: Projection) -> (Picture, Vec<Projection>) {
    let WindowRect { width, height, .. } = one.target;
    if let [_] = profiles {
        return (Picture::new(width, height), vec![one]);
    }
    let (gap, label) = (width / 40, height / 10);
    let place = |index| one.target.offset(gap + index * (width + gap), gap);
    let places = Vec::from_iter((0..profiles.len() as i32).map(place));
    let name = |(place, profile): (&WindowRect, &&Profile)| {
        (place.bottom_edge(label).offset(0, label), profile.title.to_owned())
    };
    let sheet = Sheet {
        bounds: WindowRect::new(0, 0, place(profiles.len() as i32).x, gap + height + label),
        layers: Vec::new(),
        labels: places.iter().zip(profiles).map(name).collect(),
    };
    let projections = places.into_iter().map(|target| Projection { target, ..one });
    (sheet.picture(&Fonts::new(Vec::new())), projections.collect())
}

pub fn draw(order: &Order, source: &Path, profiles: &[&Profile], out: impl Write) -> Result<()> {
    let Order { arguments, kind, last, memory } = *order;
    // The others can take whatever the smallest can.
    let area = |profile: &&Profile| profile.world.map_or(i32::MAX, |it| it.width * it.height);
    let given = pattern_for(profiles.iter().copied().min_by_key(area), source, memory)?;
    if let Some(slow) = profiles.iter().find(|it| it.world.is_some() && last > LONGEST_RUN) {
        let title = slow.title;
        return Err(bad_usage(format!(
            "{title} can be rendered for at most {LONGEST_RUN} generations"
        )));
    }
    let screens = profiles.iter().map(|profile| Screen::start(order, profile, &given));
    let mut screens = screens.collect::<Result<Vec<_>>>()?;
    let style =
        if profiles.len() > 1 { arguments.look.style_at(1) } else { arguments.look.style() };
    let style = if kind == Kind::Gif { style.for_gif() } else { style };
    let (mut picture, places) = backdrop(profiles, style.projection());
    let paint = |screens: &mut [Screen], picture: &mut Picture| {
        let all = screens.iter_mut().zip(&places);
        Vec::from_iter(all.flat_map(|(screen, &place)| screen.paint(place, picture)))
    };
    paint(&mut screens, &mut picture);
    if kind != Kind::Gif {
        tell_of_edges(&screens, profiles);
        return order.saving(capture::write_png(&picture, out));
    }

    let mut gif = order.saving(Gif::new(out, picture.width, picture.height))?;
    let mut parts = vec![picture.bounds()];
    for generation in 0..=last {
        if generation > 0 {
            screens.iter_mut().try_for_each(|screen| screen.program.step_on(1))?;
            parts = paint(&mut screens, &mut picture);
        }
        // A GIF counts hundredths, so what is left over is carried on.
        let [from, to] = [generation, generation + 1].map(|it| it * arguments.delay / 10 * 10);
        order.saving(gif.add(&picture, &parts, to - from))?;
    }
    tell_of_edges(&screens, profiles);
    for Screen { program, ending, .. } in screens {
        ensure!(ending.is_none_or(|cells| program.hand_over().cells == cells), outgrown(last));
    }
    order.saving(gif.finish().map(drop))
}

fn tell_of_edges(screens: &[Screen], profiles: &[&Profile]) {
    for (screen, Profile { title, .. }) in screens.iter().zip(profiles) {
        if screen.ending.is_none() && screen.program.status().met_edge {
            tell(format_args!("live cells met {title}'s edge, so an endless plane would differ"));
        }
    }
}

/// A pattern after some generations on its own grid, which may be endless, if it then lies on
/// MacroLife's plane.
fn ending(document: &Document, generations: u64, memory: usize) -> Result<Document> {
    let mut universe =
        Universe::new(document.cells.clone().into(), document.rule, document.grid, memory);
    let generation = run::advance(&mut universe, document.generation, generations)?;
    let is_on_plane = universe.bounds().is_none_or(|bounds| bounds.is_within(Grid::FULL.area()));
    ensure!(is_on_plane, outgrown(generations));
    let cells = universe.to_pattern(memory).ok_or(Fault::Memory)?;
    Ok(Document { cells, generation, settings: Default::default(), ..document.clone() })
}

fn outgrown(generations: u64) -> anyhow::Error {
    anyhow!(
        "within {generations} generations the pattern passes the edge of MacroLife's plane, which \
         would change it. Ask for fewer, or give the file that edge with `run --rule \
         B3/S23:P65536,65536`"
    )
}
