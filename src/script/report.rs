//! What is on show, as a script reads it.

use serde::Serialize;

use crate::format::{Document, Summary};
use crate::frame::{self, Context, Window};
use crate::gfx::{Canvas, Legend, WindowRect};
use crate::workspace::Workspace;

pub fn screen_text(context: &Context) -> Vec<String> {
    screen_legend(context).strings().map(str::to_owned).collect()
}

pub fn screen_legend(context: &Context) -> Legend {
    Canvas::legend_of(|canvas| frame::draw_screen(context, canvas))
}

/// What the frame says, in a window of a fixed size so that no script depends on the real one.
pub fn frame_text(context: &Context, is_english: bool) -> Vec<String> {
    let window = Window::at_scale(2, context.setup.bare);
    frame::view(&Context { window, is_english, ..context.clone() })
        .texts()
        .map(|(text, _)| text.to_owned())
        .collect()
}

/// Empty at Home.
pub fn pattern_on_show(workspace: &Workspace) -> Document {
    workspace.program().map(|program| program.hand_over()).unwrap_or_default()
}

fn summary(workspace: &Workspace) -> Summary {
    let (status, pattern) = (workspace.status(), pattern_on_show(workspace));
    Summary::new(
        status.generation,
        status.population.into(),
        pattern.rule,
        pattern.grid,
        pattern.cells.bounds().map(Into::into),
    )
}

/// What the `state` command prints.
#[derive(Serialize)]
pub struct State {
    #[serde(flatten)]
    summary: Summary,
    mode: Option<&'static str>,
    running: bool,
    text: Vec<String>,
    frame_text: Vec<String>,
    language: String,
    screens: Vec<[i32; 4]>,
    controls: Vec<OnShow>,
}

#[derive(Serialize)]
struct OnShow {
    label: String,
    rect: [i32; 4],
}

fn corner_and_size(rect: WindowRect) -> [i32; 4] {
    [rect.x, rect.y, rect.width, rect.height]
}

impl State {
    pub fn of(context: &Context) -> Self {
        let scene = frame::view(context);
        let on_show = scene.controls.iter().filter(|placed| scene.scroll_to(placed).is_none());
        Self {
            summary: summary(context.workspace),
            mode: context.workspace.profile().map(|profile| profile.name),
            running: context.workspace.status().running,
            text: screen_text(context),
            frame_text: frame_text(context, false),
            language: context.language().code.clone(),
            screens: scene.screens().map(corner_and_size).collect(),
            controls: on_show
                .map(|placed| OnShow {
                    label: placed.control.name.clone(),
                    rect: corner_and_size(placed.rect),
                })
                .collect(),
        }
    }
}
