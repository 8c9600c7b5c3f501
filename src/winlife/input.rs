//! Where each key and click goes.

use super::WinLife;
use super::command::{self, Command};
use super::dialogue::Answer;
use super::menus::{Choice, Menus};
use super::outline::Outline;
use super::window::{Control, Id, Placement, Tool, within_reach};
use crate::gfx::{Point, Rect};
use crate::program::{Change, Report};
use crate::ui::{Action, Axis, Button, Event, Key, Millis, Part, ScrollGesture, Sides};

/// Something that has all the input until it ends.
pub enum Gesture {
    /// A caption button is held down.
    Button(Command, Rect),
    Scroll(ScrollGesture),
    /// Of a window, or else of the front dialogue box.
    Outline(Option<Id>, Outline),
}

impl Gesture {
    /// When a held scroll button next repeats.
    pub fn wake(&self) -> Option<Millis> {
        match self {
            Self::Scroll(scroll) => scroll.wake(),
            _ => None,
        }
    }
}

impl WinLife {
    /// Gives an event to whatever is in front.
    pub(super) fn dispatch(&mut self, event: Event) {
        self.menus.take_if(|menus| menus.gives_way_to(event));
        if self.gesture.is_some() {
            self.continue_gesture(event);
        } else if let Some(command) = self.short_cut(event) {
            self.menus = None;
            self.carry_out(command, event.now);
        } else if self.menus.is_some() {
            self.work_menus(event);
        } else if !self.dialogues.is_empty() {
            self.work_dialogue(event);
        } else if let Action::Key(key) = event.action {
            self.key(key, event);
        } else if event.action == Action::Press(Button::Left) {
            self.press(event);
        }
    }

    /// What works even in a menu: the system's own keys, and a double click on a control-menu box,
    /// whose first click has opened that menu.
    fn short_cut(&self, event: Event) -> Option<Command> {
        let is_close_key = event.alt() && event.action == Action::Key(Key::Function(4));
        if let Some(dialogue) = self.dialogues.last() {
            let is_doubled = event.double && dialogue.control_box().contains(event.at);
            return (is_close_key || is_doubled).then_some(Command::CloseDialogue);
        }
        match self.desktop.hit(event.at) {
            _ if is_close_key => Some(Command::Window(self.desktop.active(), Control::Close)),
            _ if event.ctrl() && event.action == Action::Key(Key::Escape) => {
                Some(Command::TaskList)
            }
            _ if !event.double => None,
            Some((id, Some(Part::Tool(Tool::ControlBox)))) => {
                let is_icon = self.desktop.window(id).is_icon();
                Some(Command::Window(id, if is_icon { Control::Restore } else { Control::Close }))
            }
            None if self.menus.is_none() => Some(Command::TaskList),
            _ => None,
        }
    }

    fn key(&mut self, key: Key, event: Event) {
        let id = self.desktop.active();
        let is_icon = self.desktop.window(id).is_icon();
        match key {
            Key::Alt => self.open_menus(id).light(),
            Key::Char('-') if event.alt() && id == Id::Manager && !is_icon => {
                self.open_menus(Id::Group).drop_down(0)
            }
            Key::Char(letter) if event.alt() => match self.menu_tree(id).find_letter(letter) {
                Some(title) => self.open_menus(id).drop_down(title),
                None => self.reports.push(Report::Beep),
            },
            Key::Enter if is_icon => self.desktop.switch_to(id),
            Key::Enter if id == Id::Manager => self.carry_out(self.open_selected(), event.now),
            _ if is_icon || id == Id::Manager => {}
            _ => self.key_in_life(key, event),
        }
    }

    fn key_in_life(&mut self, key: Key, event: Event) {
        let view = &mut self.desktop.view;
        match (key, key.direction(), Command::with_ctrl(key)) {
            (Key::PageUp, ..) => view.scroll_by(0, -view.page().height),
            (Key::PageDown, ..) => view.scroll_by(0, view.page().height),
            (_, Some((dx, dy)), _) => view.scroll_by(dx, dy),
            (_, _, Some(command)) if event.ctrl() => self.carry_out(command, event.now),
            _ => {}
        }
    }

    fn press(&mut self, event: Event) {
        let was_on_icon = std::mem::take(&mut self.has_pressed_icon);
        let Some((id, part)) = self.desktop.hit(event.at) else { return };
        self.desktop.activate(id);
        let (Some(part), window) = (part, self.desktop.window(id)) else { return };
        let outline = |sides| {
            let outline = Outline::dragged(sides, window.outer(), event.at);
            Some(Gesture::Outline(Some(id), outline.at_least(id.least_size())))
        };
        match (part, window.placement) {
            (_, Placement::Minimized) => self.gesture = outline(Sides::all()),
            (Part::Tool(Tool::Button(control)), _) => {
                let rect = window.furniture().rect(part);
                self.gesture = Some(Gesture::Button(Command::Window(id, control), rect));
            }
            (Part::Tool(_), _) => {
                self.open_menus(id);
                self.work_menus(event);
            }
            (Part::Grip(sides), _) if sides.is_all() && event.double => {
                self.carry_out(Command::Window(id, window.maximize_or_restore()), event.now);
            }
            (Part::Grip(sides), Placement::Normal) => self.gesture = outline(sides),
            (Part::Grip(_), _) => {}
            (Part::Scroll(axis), _) => self.press_scroll_bar(axis, event),
            // A finger cannot make a true double click, so any two presses in a row will do.
            (Part::Work, _) if id == Id::Group && self.desktop.is_on_program_icon(event.at) => {
                self.has_pressed_icon = !was_on_icon;
                if was_on_icon {
                    self.desktop.switch_to(Id::Life);
                }
            }
            (Part::Work, _) => self.toggle_cell(event.at),
        }
    }

    fn press_scroll_bar(&mut self, axis: Axis, event: Event) {
        let bar = self.desktop.view.scroll_bar(axis);
        if let Some((scroll, position)) = ScrollGesture::begin(&bar, event.at, event.now, false) {
            self.desktop.view.set_scroll(axis, position);
            self.gesture = Some(Gesture::Scroll(scroll));
        }
    }

    fn toggle_cell(&mut self, at: Point) {
        if let Some(cell) = self.cell_at(at) {
            self.colony.toggle(cell);
            self.edited = true;
            self.reports.push(Report::Changed(0, Change::Edited));
        }
    }

    fn continue_gesture(&mut self, event: Event) {
        match (&mut self.gesture, event.action) {
            (Some(Gesture::Outline(owner, outline)), _) => {
                let Some(keep) = outline.handle(event) else { return };
                let (owner, rect, was_a_click) = (*owner, outline.rect(), outline.is_a_click());
                self.gesture = None;
                match (owner, self.dialogues.last_mut()) {
                    _ if !keep => {}
                    (Some(id), _) if was_a_click && self.desktop.window(id).is_icon() => {
                        self.open_menus(id).drop_down(0)
                    }
                    (Some(id), _) => self.desktop.change(id, |window| window.set_outer(rect)),
                    (None, Some(dialogue)) => dialogue.outer = within_reach(rect),
                    (None, None) => {}
                }
            }
            (&mut Some(Gesture::Button(command, rect)), Action::Release(_)) => {
                self.gesture = None;
                if rect.contains(event.at) {
                    self.carry_out(command, event.now);
                }
            }
            (_, Action::Release(_)) => self.gesture = None,
            _ => self.follow_scroll(event.now),
        }
    }

    /// Lets a held scroll bar follow the pointer, or repeat.
    pub(super) fn follow_scroll(&mut self, now: Millis) {
        if let Some(Gesture::Scroll(scroll)) = &mut self.gesture {
            let position =
                scroll.follow(&self.desktop.view.scroll_bar(scroll.axis), self.pointer, now);
            self.desktop.view.set_scroll(scroll.axis, position);
        }
    }

    fn open_menus(&mut self, id: Id) -> &mut Menus {
        self.menus.insert(Menus::new(self.desktop.window(id), self.menu_tree(id)))
    }

    /// Brings the labels of Life's open menu up to date.
    pub(super) fn refresh_menus(&mut self) {
        let tree = self.menu_tree(Id::Life);
        if let Some(menus) = self.menus.as_mut().filter(|menus| menus.owner == Some(Id::Life)) {
            menus.refresh(tree);
        }
    }

    fn work_menus(&mut self, event: Event) {
        match self.menus.as_mut().map(|menus| menus.handle(event)) {
            None | Some(Choice::Pending) => {}
            Some(Choice::Refused) => self.reports.push(Report::Beep),
            Some(Choice::Cancelled) => self.menus = None,
            Some(Choice::Made(command)) => {
                self.menus = None;
                self.carry_out(command, event.now);
            }
        }
    }

    fn work_dialogue(&mut self, event: Event) {
        let Some(dialogue) = self.dialogues.last_mut() else { return };
        let menus = Menus::of_dialogue(dialogue.control_box(), command::dialogue_menu_tree());
        match event.action {
            Action::Key(Key::Char(' ')) if event.alt() => self.menus.insert(menus).drop_down(0),
            Action::Press(_) if !dialogue.outer.contains(event.at) && dialogue.gives_way() => {
                self.dialogues.pop();
            }
            Action::Press(_) if !dialogue.outer.contains(event.at) => {
                self.reports.push(Report::Beep)
            }
            Action::Press(Button::Left) if dialogue.control_box().contains(event.at) => {
                self.menus.insert(menus).handle(event);
            }
            Action::Press(Button::Left) if dialogue.caption().contains(event.at) => {
                let outline = Outline::dragged(Sides::all(), dialogue.outer, event.at);
                self.gesture = Some(Gesture::Outline(None, outline));
            }
            Action::Press(Button::Middle | Button::Right) => {}
            _ => match dialogue.handle(event) {
                None => {}
                Some(Answer::Dismissed) => _ = self.dialogues.pop(),
                Some(Answer::Command(command)) => {
                    self.dialogues.pop();
                    self.carry_out(command, event.now);
                }
                Some(Answer::Timer(timer)) => {
                    self.dialogues.pop();
                    self.set_timer(timer, event.now);
                }
                Some(Answer::Refused(message)) => {
                    self.dialogues.push(*message);
                    self.reports.push(Report::Beep);
                }
            },
        }
    }
}
