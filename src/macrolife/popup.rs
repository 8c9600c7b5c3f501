//! The menu tree and the dialogue box that are open until a click elsewhere, and the alert that
//! stays until it is answered.

use super::MacroLife;
use super::command::Command;
use super::dialogue::{Dialogue, Facts, Reply, Subject};
use super::drag::Drag;
use super::menus::Root;
use super::plane::LifePlane;
use super::skin::{ABOVE_HELP, Anchor};
use super::window::Content;
use crate::gfx::{Point, Rect};
use crate::life::OutOfMemory;
use crate::program::Report;
use crate::ui::{Action, Button, Event, MenuStack, Sides, WindowDrag};

/// A menu tree, a dialogue box, or a tree with the box that one of its items leads to.
#[derive(Default)]
pub struct Popup {
    pub menu: Option<OpenMenu>,
    pub dialogue: Option<Dialogue>,
}

/// A menu tree on show.
pub struct OpenMenu {
    root: Root,
    pub stack: MenuStack<Command, Anchor>,
    /// The item that the dialogue box opened from.
    branch: Option<Rect>,
}

impl Popup {
    /// Whether it has a menu or a box.
    pub fn is_open(&self) -> bool {
        self.menu.is_some() || self.dialogue.is_some()
    }

    /// Whether its box covers a point.
    pub fn has_dialogue_at(&self, at: Point) -> bool {
        self.dialogue.as_ref().is_some_and(|dialogue| dialogue.outer().contains(at))
    }

    /// Whether one of its menus covers a point.
    pub fn has_menu_at(&self, at: Point) -> bool {
        self.menu.as_ref().is_some_and(|menu| menu.stack.contains(at))
    }
}

impl MacroLife {
    fn facts(&self) -> Facts {
        let facts = self.plane.as_ref().map(LifePlane::facts).unwrap_or_default();
        let has_help = self.windows.find(&Content::InteractiveHelp).is_some();
        Facts {
            palette: self.palette,
            room: if has_help { ABOVE_HELP } else { facts.room },
            ..facts
        }
    }

    /// Opens a menu tree in place of any popup.
    pub(super) fn open_menu(&mut self, root: Root, anchor: Anchor) {
        let stack = MenuStack::new(anchor, self.menu(&root));
        self.popup = Popup { menu: Some(OpenMenu { root, stack, branch: None }), dialogue: None };
        if let Some(at) = self.pointer {
            self.point_in_menu(at);
        }
    }

    /// Opens a dialogue box. An alert goes in the middle of the screen, over any other.
    pub(super) fn ask(&mut self, subject: Subject, anchor: Anchor) {
        if subject.is_alert() {
            if matches!(subject, Subject::Error(_)) {
                self.reports.push(Report::Beep);
            }
            self.alert = Some(Dialogue::open(subject, &self.facts(), Anchor::Centre));
        } else {
            self.popup = Popup {
                menu: None,
                dialogue: Some(Dialogue::open(subject, &self.facts(), anchor)),
            };
        }
    }

    /// Puts up an error box if something failed.
    pub(super) fn report(&mut self, outcome: anyhow::Result<()>) {
        if let Err(error) = outcome {
            let message = match error.downcast_ref() {
                Some(OutOfMemory) => {
                    "There is not enough memory for that. No cells have been lost.".to_owned()
                }
                None => format!("{error:#}."),
            };
            self.ask(Subject::Error(message), Anchor::Centre);
        }
    }

    /// Brings ticks, shading and figures up to date.
    pub(super) fn refresh_popup(&mut self) {
        let tree = self.popup.menu.as_ref().map(|menu| self.menu(&menu.root));
        if let Some((menu, tree)) = self.popup.menu.as_mut().zip(tree) {
            menu.stack.refresh(tree);
        }
        if let Some(mut dialogue) = self.popup.dialogue.take() {
            dialogue.refresh(&self.facts());
            self.popup.dialogue = Some(dialogue);
        }
    }

    /// Lets the open menu follow the pointer.
    pub(super) fn point_in_menu(&mut self, at: Point) {
        if !self.popup.has_dialogue_at(at)
            && let Some(menu) = &mut self.popup.menu
        {
            menu.stack.point_at(at);
            self.match_dialogue_to_menu();
        }
    }

    fn match_dialogue_to_menu(&mut self) {
        let facts = self.facts();
        let Popup { menu: Some(menu), dialogue } = &mut self.popup else { return };
        let wanted = menu.stack.dialogue();
        let branch = wanted.map(|(_, item)| item);
        if std::mem::replace(&mut menu.branch, branch) != branch {
            *dialogue = match wanted {
                Some((Command::Ask(subject), item)) => {
                    Some(Dialogue::open(subject.clone(), &facts, Anchor::Beside(item)))
                }
                _ => None,
            };
        }
    }

    /// Any button chooses an item, and Adjust leaves the menu open.
    pub(super) fn press_menu(&mut self, at: Point, button: Button) {
        self.point_in_menu(at);
        let named = self.plane.as_ref().is_some_and(|plane| plane.filing.path.is_some());
        let Some(OpenMenu { stack, .. }) = &mut self.popup.menu else { return };
        let Some(item) = stack.item_at(at).filter(|item| item.enabled) else { return };
        match item.command.clone().filter(|command| named || !matches!(command, Command::Save(_))) {
            Some(command) => {
                if button != Button::Right {
                    self.popup = Popup::default();
                }
                self.perform(command, Anchor::Pointer(at));
            }
            // A finger cannot hover over the arrow, so a click anywhere on the item does as well.
            None => {
                if let Some((depth, index, _)) = stack.hit(at) {
                    stack.highlight(depth, index);
                    stack.open();
                }
                self.match_dialogue_to_menu();
            }
        }
    }

    /// Takes a key or a press for the frontmost dialogue box.
    pub(super) fn work_dialogue(&mut self, event: Event) {
        let (facts, is_alert) = (self.facts(), self.alert.is_some());
        let Some(dialogue) = self.front_dialogue() else { return };
        if matches!(event.action, Action::Press(_)) && dialogue.is_title(event.at) {
            self.drag = Some(Drag::Dialogue(WindowDrag {
                sides: Sides::all(),
                from: dialogue.outer(),
                grabbed: event.at,
            }));
            return;
        }
        match dialogue.handle(event, &facts) {
            None => {}
            Some(Reply::DragFile(icon)) => self.drag = Some(Drag::file(None, icon, event.at)),
            Some(Reply::Close) if is_alert => self.alert = None,
            Some(Reply::Close) => self.popup = Popup::default(),
            Some(Reply::Apply(command) | Reply::Finish(command)) if is_alert => {
                self.alert = None;
                self.perform(command, Anchor::Centre);
            }
            Some(Reply::Apply(command)) => self.perform(command, Anchor::Centre),
            Some(Reply::Finish(command)) => self.finish_dialogue(command),
        }
    }

    /// Closes the dialogue box with a command, unless that raises an alert: what was typed may yet
    /// be needed.
    pub(super) fn finish_dialogue(&mut self, command: Command) {
        self.perform(command, Anchor::Centre);
        if self.alert.is_none() {
            self.popup = Popup::default();
        }
    }

    /// The alert, or else the dialogue box.
    pub(super) fn front_dialogue(&mut self) -> Option<&mut Dialogue> {
        self.alert.as_mut().or(self.popup.dialogue.as_mut())
    }
}
