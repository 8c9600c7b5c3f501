//! The few controls that are always on show.

use super::builder::Builder;
use super::layout::{columns, table};
use super::theme::{BAR, BUTTON, CHALK, LABEL, MIST};
use super::{AppCommand, Command, Control, Hit, Page, Playback, controls};
use crate::gfx::{Align, WindowRect};

/// A control or a space, and its width beside the others in its row.
type Slot = (Option<Control>, f32);

/// The widest that a slot of width 1 gets, in units.
const WIDEST: f32 = 104.0;

pub fn toolbar(b: &mut Builder) {
    let (bar, count) = (b.layout.toolbar, b.layout.toolbar_rows);
    b.fill(bar, BAR, 0.0);
    b.scene.hits.push((bar, Hit::Panel));
    let rows = if b.context.workspace.current().is_some() {
        program_rows(b, count)
    } else {
        vec![home_row(b)]
    };
    let (margin, gap) = (b.px(4.0), b.px(2.0));
    let inside = bar.inset(margin);
    let height = (inside.height + gap) / rows.len() as i32 - gap;
    let mut placed = Vec::new();
    for (room, slots) in table(inside, 1, height, gap).zip(rows) {
        let weights: Vec<_> = slots.iter().map(|&(_, weight)| weight).collect();
        let width = room.width.min(b.px(WIDEST * weights.iter().sum::<f32>()));
        let places = columns(WindowRect::around(room.centre(), width, height), &weights, gap);
        placed.extend(
            places.into_iter().zip(slots).filter_map(|(rect, (control, _))| Some((rect, control?))),
        );
    }
    // Labels of one size look calmer, unless one long word would make them all small.
    let style = LABEL.sized(14.0);
    let sizes = placed
        .iter()
        .map(|(rect, control)| b.fitting_size(label_room(*rect), &control.label, style));
    let size = sizes.fold(style.size, f32::min).max(12.5);
    placed.iter().for_each(|(rect, control)| tool(b, *rect, control, size));
}

fn slots(b: &Builder, commands: &[Command]) -> Vec<Slot> {
    commands.iter().filter_map(|&command| Some((Some(b.control(command)?), 1.0))).collect()
}

fn home_row(b: &Builder) -> Vec<Slot> {
    use AppCommand::{Back, EndTour, Next, PauseTour};
    let commands = match b.context.is_led() {
        true => Vec::from([Back, PauseTour, Next, EndTour].map(Command::App)),
        false => {
            vec![Command::Open(Page::Tours), Command::Open(Page::Challenges), Command::Compare]
        }
    };
    let all = slots(
        b,
        &[
            &commands[..],
            &[Command::Open(Page::Languages), Command::LargeText, Command::Open(Page::More)],
        ]
        .concat(),
    );
    all.into_iter().map(|(control, _)| (control, 1.3)).collect()
}

fn program_rows(b: &Builder, rows: i32) -> Vec<Vec<Slot>> {
    use AppCommand::{Back, EndTour, Next, PauseTour};
    let context = b.context;
    let programs = (0..context.workspace.profiles().len()).map(Command::Switch);
    let places = slots(b, &Vec::from_iter([Command::Home].into_iter().chain(programs)));
    let of_tour = |commands: &[AppCommand]| {
        Vec::from_iter(commands.iter().filter_map(|&command| b.control(Command::App(command))))
    };
    // While a tour leads, the large button is the tour's own.
    let (main, extras, last) = match context.watched() {
        Some(Playback::Waiting) => (Command::App(Next), of_tour(&[Back]), Command::App(EndTour)),
        Some(Playback::Task { .. }) => {
            (Command::Play, of_tour(&[Back, EndTour]), Command::Open(Page::Keys))
        }
        Some(_) => (Command::App(PauseTour), of_tour(&[Back, Next]), Command::App(EndTour)),
        None => (Command::Play, controls::main_stand_ins(context), Command::Open(Page::Keys)),
    };
    let main = (b.control(main).map(|control| Control { lit: control.enabled, ..control }), 1.4);
    let run =
        [slots(b, &[Command::StepBack]), vec![main], slots(b, &[Command::StepOn, Command::Clear])]
            .concat();
    // Their room is kept even if they are absent, so that nothing moves from program to program.
    let extras: Vec<_> = (0..2).map(|index| (extras.get(index).cloned(), 1.0)).collect();
    let mut tools = slots(b, &[Command::Open(Page::Patterns), Command::Explain]);
    if context.setup.kiosk && b.layout.toolbar.width >= 960 {
        tools.extend(slots(b, &[Command::Open(Page::TakeHome)]));
    }
    let [last, more] = [last, Command::Open(Page::More)].map(|command| slots(b, &[command]));
    let space = vec![(None, 0.3)];
    match rows {
        1 => vec![[places, space.clone(), run, space, tools, extras, last, more].concat()],
        2 => vec![[places, tools, more].concat(), [run, extras, last].concat()],
        _ => vec![[places, more].concat(), [tools, extras, last].concat(), run],
    }
}

fn label_room(rect: WindowRect) -> WindowRect {
    rect.trimmed(1, rect.height * 9 / 16, 1, rect.height / 24)
}

/// An icon over a label. A program has its year for an icon.
fn tool(b: &mut Builder, rect: WindowRect, control: &Control, size: f32) {
    let is_stand_in = matches!(control.command, Command::StandIn(_));
    let ink = match control.command {
        // The program in use and the open panel are marked quietly, so that Play stands out.
        Command::Switch(_) | Command::Open(_) if control.lit => {
            b.face(rect, &control.clone().lit(false), Some(BUTTON));
            b.scene.controls.last_mut().expect("it has just been added").control.lit = true;
            b.fill(rect.trimmed(b.px(12.0), 0, b.px(12.0), 0).top_edge(b.px(3.0)), b.accent, 1.5);
            CHALK
        }
        _ => b.face(rect, control, None),
    };
    let above = rect.top_edge(rect.height * 9 / 16).trimmed(0, rect.height / 8, 0, 0);
    match (control.command, control.icon) {
        (Command::Switch(index), _) => {
            let year = b.context.year_of(b.context.workspace.profiles()[index]);
            b.fitted(above, &year, LABEL.sized(17.0).bold().in_colour(ink), Align::Centre);
        }
        (_, Some(icon)) => {
            b.icon(above, icon, if is_stand_in && ink == CHALK { MIST } else { ink })
        }
        _ => {}
    }
    b.fitted(label_room(rect), &control.label, LABEL.sized(size).in_colour(ink), Align::Centre);
    let corner =
        above.top_edge(b.px(15.0)).offset(0, -b.px(3.0)).right_edge((rect.width - b.px(44.0)) / 2);
    if let Some(key) = b.hot_key(control).filter(|key| key.len() <= 2 && corner.width >= b.px(16.0))
    {
        b.fitted(
            corner,
            &key,
            LABEL.sized(11.0).in_colour(if ink == CHALK { MIST } else { ink }),
            Align::Centre,
        );
    }
}
