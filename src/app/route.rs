//! Sharing one input out between the frame and the program.

use crate::frame::{self, Command, Context, FrameState, Hit, Page, Pointer, Scene, Shelf};
use crate::script::{Input, Origin};
use crate::ui::{Action, Button, Key, Millis, Modifiers};
use crate::workspace::Workspace;

/// Whose input something is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Actor {
    /// Whoever has the program: the user, or a tour while it plays.
    Operator,
    /// A person, while a tour has the program.
    Onlooker,
}

/// What the frame was like when an input came.
pub struct Situation {
    pub scene: Scene,
    /// What the input does if it is a function key.
    pub hot_key: Option<Command>,
    shelves: Vec<Shelf>,
    /// How far a press may wander and still be a press.
    slack: i32,
    is_kiosk: bool,
    now: Millis,
}

impl Situation {
    pub fn new(context: &Context, input: Input) -> Self {
        let (hot_key, shelves) = match input.action {
            Action::Key(Key::Tab) => {
                (None, frame::shelves(context).map(|(shelf, _)| shelf).collect())
            }
            Action::Key(key) => (frame::command_for_key(context, key, input.modifiers), Vec::new()),
            _ => Default::default(),
        };
        let slack = context.layout().px(10.0);
        Self {
            scene: frame::view(context),
            hot_key,
            shelves,
            slack,
            is_kiosk: context.setup.kiosk,
            now: context.workspace.clock(),
        }
    }
}

/// Gives the input to the program or the frame's state, and gives any command that it picks.
pub fn route(
    input: Input,
    actor: Actor,
    situation: &Situation,
    frame: &mut FrameState,
    workspace: &mut Workspace,
) -> Option<Command> {
    let (scene, is_operator) = (&situation.scene, actor == Actor::Operator);
    let hit = scene.hit(input.at);
    let is_on_program = is_operator && (hit == Hit::Screen || workspace.is_button_down());
    if is_on_program {
        workspace.point(scene.on_screen(input.at), input.modifiers);
    }
    if let (Some(stopwatch), Some(program), true) =
        (&mut frame.stopwatch, workspace.current(), is_operator)
    {
        let is_for_program = matches!(input.action, Action::Key(_)) && situation.hot_key.is_none();
        if is_for_program || is_on_program && !matches!(input.action, Action::Key(_)) {
            stopwatch.count(program, input.action, workspace.pointer(), situation.now);
        }
    }
    let mut pointer = if is_operator { frame.pointer } else { frame.onlooker.unwrap_or_default() };
    pointer.at = input.at;
    pointer.hovered = if let (Hit::Control(command), false) = (hit, is_on_program) {
        Some(command)
    } else {
        None
    };
    if !matches!(input.action, Action::Key(_)) {
        pointer.is_mouse = !matches!(input.origin, Origin::Touch(_));
    }
    let command = match input.action {
        Action::Key(key) => {
            frame.preferences.has_keyboard |=
                !matches!(input.origin, Origin::Script { is_tour: true, .. });
            match situation.hot_key {
                // Holding a key must not fill a folder with pictures.
                Some(command) => Some(command)
                    .filter(|command| input.origin != Origin::Repeat || command.repeats()),
                None if is_operator => self::key(key, input.modifiers, situation, frame, workspace),
                None => None,
            }
        }
        Action::Press(button) if is_on_program => {
            press_program(button, input, situation.is_kiosk || !pointer.is_mouse, frame, workspace);
            None
        }
        Action::Release(button) if is_on_program => {
            workspace.release(button, input.modifiers);
            (pointer.pressed, pointer.grip) = (None, None);
            None
        }
        action => point_at_frame(action, hit, situation, &mut pointer, frame),
    };
    if is_operator {
        frame.pointer = pointer
    } else {
        frame.onlooker = Some(pointer)
    }
    command
}

/// A control acts on release, unless the press has become a drag of its list.
fn point_at_frame(
    action: Action,
    hit: Hit,
    situation: &Situation,
    pointer: &mut Pointer,
    frame: &mut FrameState,
) -> Option<Command> {
    let at = situation.scene.in_window(pointer.at);
    match action {
        Action::Press(_) => {
            let list = situation.scene.scroller_at(at).filter(|list| list.most > 0);
            (pointer.pressed, pointer.grip) =
                (pointer.hovered, list.map(|list| (list.id, at.y, list.offset)));
            (hit == Hit::Nothing && frame.page.is_some()).then_some(Command::ClosePanel)
        }
        Action::Release(_) => {
            pointer.grip = None;
            pointer.pressed.take().filter(|&pressed| Some(pressed) == pointer.hovered)
        }
        _ => {
            frame.focus.take_if(|_| pointer.hovered.is_some());
            if let Some((list, from, offset)) = pointer.grip
                && (pointer.pressed.is_none() || (at.y - from).abs() > situation.slack)
            {
                pointer.pressed = None;
                frame.scroll_to(list, offset + from - at.y);
            }
            None
        }
    }
}

fn press_program(
    button: Button,
    input: Input,
    is_finger: bool,
    frame: &mut FrameState,
    workspace: &mut Workspace,
) {
    frame.page.take_if(|page| !page.is_companion());
    let only_asks = is_finger && frame.explaining && workspace.explanation().is_some();
    match input.origin {
        Origin::Script { double, is_tour } if is_tour || !only_asks => {
            workspace.press(button, input.modifiers, Some(double))
        }
        _ if only_asks => {}
        _ => workspace.press(button, input.modifiers, None),
    }
}

/// Gives a key to the open panel, Home or the program.
fn key(
    key: Key,
    modifiers: Modifiers,
    situation: &Situation,
    frame: &mut FrameState,
    workspace: &mut Workspace,
) -> Option<Command> {
    let scene = &situation.scene;
    let is_for_program = match frame.page {
        None | Some(Page::Keys | Page::Graph) => true,
        // The guide suggests keys to try, so it gets out of their way.
        Some(Page::Guide) => !matches!(key, Key::Escape | Key::Enter),
        Some(Page::More) => frame.focus.is_none() && !matches!(key, Key::Escape | Key::Tab),
        Some(_) => false,
    };
    let first = frame::next_focus(scene, None, Key::Tab);
    let is_entry = |command| {
        scene.controls.iter().any(|placed| placed.is_entry && placed.control.command == command)
    };
    let focus = frame.focus.or(frame.pointer.hovered).filter(|&command| is_entry(command));
    let focus = focus.or(first.filter(|_| frame.page.is_some_and(|page| page != Page::More)));
    match (key, frame.page) {
        (Key::Function(number), _) if number != 4 || !modifiers.contains(Modifiers::ALT) => {}
        _ if is_for_program && workspace.current().is_some() => {
            frame.page.take_if(|page| !page.is_companion());
            workspace.key(key, modifiers);
        }
        (Key::Escape, _) | (Key::Enter, Some(Page::Guide)) => return Some(Command::ClosePanel),
        (Key::Tab, Some(Page::Patterns)) => {
            let after = situation
                .shelves
                .iter()
                .position(|&shelf| shelf == frame.shelf)
                .map_or(0, |position| position + 1);
            return situation.shelves.iter().cycle().nth(after).map(|&next| Command::Shelf(next));
        }
        (Key::Enter | Key::Char(' '), _) => return focus.or(first),
        (Key::Char(_), None) => return frame::next_focus(scene, None, key),
        _ => {
            frame.focus = frame::next_focus(scene, focus, key).or(focus);
            let focused = scene
                .controls
                .iter()
                .find(|placed| placed.is_entry && Some(placed.control.command) == frame.focus);
            if let Some((list, offset)) = focused.and_then(|placed| scene.scroll_to(placed)) {
                frame.scroll_to(list, offset);
            }
        }
    }
    None
}
