//! Where each key and click goes.

use super::WinLife;
use super::command::Command;
use super::dialogue::Answer;
use super::menus::{Choice, Menus};
use super::outline::Outline;
use super::window::{Placement, Tool, within_reach};
use crate::gfx::{Point, Rect};
use crate::program::{Change, Report};
use crate::ui::{Action, Button, Event, Key, Millis, Part, ScrollGesture, Sides};

/// Something that has all the input until it ends.
pub enum Gesture {
    /// A caption button is held down.
    Button(Command, Rect),
    Scroll(ScrollGesture),
    Outline(Outline),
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

fn is_close_key(event: Event) -> bool {
    event.alt() && event.action == Action::Key(Key::Function(4))
}

impl WinLife {
    /// Gives an event to whatever is in front.
    pub(super) fn dispatch(&mut self, event: Event) {
        self.menus.take_if(|menus| menus.gives_way_to(event));
        // The first of the two clicks has opened the control menu.
        let doubled = event.double && self.part_at(event.at) == Some(Part::Tool(Tool::ControlBox));
        if self.gesture.is_some() {
            self.continue_gesture(event);
        } else if !self.dialogues.is_empty() {
            self.work_dialogue(event);
        } else if doubled && self.window.placement == Placement::Minimized {
            self.menus = None;
            self.carry_out(Command::Restore, event.now);
        } else if doubled || is_close_key(event) {
            self.carry_out(Command::Close, event.now);
        } else if self.menus.is_some() {
            self.work_menus(event);
        } else if let Action::Key(key) = event.action {
            self.key(key, event);
        } else if event.action == Action::Press(Button::Left) {
            self.press(event);
        }
    }

    pub(super) fn part_at(&self, at: Point) -> Option<Part<Tool>> {
        self.window.furniture().hit(at)
    }

    fn key(&mut self, key: Key, event: Event) {
        let page = self.window.page().height;
        match key {
            Key::Char(letter) if event.alt() => match self.menu_tree().find_letter(letter) {
                Some(title) => self.open_menus().drop_down(title),
                None => self.reports.push(Report::Beep),
            },
            Key::Enter if self.window.placement == Placement::Minimized => {
                self.carry_out(Command::Restore, event.now)
            }
            _ if self.window.placement == Placement::Minimized => {}
            Key::PageUp => self.window.scroll_by(0, -page),
            Key::PageDown => self.window.scroll_by(0, page),
            _ => {
                if let Some((dx, dy)) = key.direction() {
                    self.window.scroll_by(dx, dy);
                } else if let Some(command) = Command::with_ctrl(key).filter(|_| event.ctrl()) {
                    self.carry_out(command, event.now);
                }
            }
        }
    }

    fn press(&mut self, event: Event) {
        let Some(part) = self.part_at(event.at) else { return };
        let outline =
            |sides| Some(Gesture::Outline(Outline::dragged(sides, self.window.outer(), event.at)));
        match (part, self.window.placement) {
            (_, Placement::Minimized) => self.gesture = outline(Sides::all()),
            (Part::Tool(Tool::Button(command)), _) => {
                self.gesture = Some(Gesture::Button(command, self.window.furniture().rect(part)));
            }
            (Part::Tool(_), _) => {
                self.open_menus();
                self.work_menus(event);
            }
            (Part::Grip(sides), _) if sides.is_all() && event.double => {
                self.carry_out(self.window.maximize_or_restore(), event.now);
            }
            (Part::Grip(sides), Placement::Normal) => self.gesture = outline(sides),
            (Part::Grip(_), _) => {}
            (Part::Scroll(axis), _) => {
                let bar = self.window.scroll_bar(axis);
                if let Some((scroll, position)) =
                    ScrollGesture::begin(&bar, event.at, event.now, false)
                {
                    self.window.set_scroll(axis, position);
                    self.gesture = Some(Gesture::Scroll(scroll));
                }
            }
            (Part::Work, _) => {
                if let Some(cell) = self.window.cell_at(event.at) {
                    self.colony.toggle(cell);
                    self.edited = true;
                    self.reports.push(Report::Changed(0, Change::Edited));
                }
            }
        }
    }

    fn continue_gesture(&mut self, event: Event) {
        match (&mut self.gesture, event.action) {
            (Some(Gesture::Outline(outline)), _) => {
                let Some(keep) = outline.handle(event) else { return };
                let (rect, was_a_click) = (outline.rect(), outline.is_a_click());
                self.gesture = None;
                match self.dialogues.last_mut() {
                    _ if !keep => {}
                    Some(dialogue) => dialogue.outer = within_reach(rect),
                    None if was_a_click && self.window.placement == Placement::Minimized => {
                        self.open_menus().drop_down(0)
                    }
                    None => self.window.set_outer(rect),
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
            let position = scroll.follow(&self.window.scroll_bar(scroll.axis), self.pointer, now);
            self.window.set_scroll(scroll.axis, position);
        }
    }

    fn open_menus(&mut self) -> &mut Menus {
        self.menus.insert(Menus::new(&self.window, self.menu_tree()))
    }

    /// Brings the labels of an open menu up to date.
    pub(super) fn refresh_menus(&mut self) {
        let tree = self.menu_tree();
        if let Some(menus) = &mut self.menus {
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
        match event.action {
            _ if is_close_key(event) => _ = self.dialogues.pop(),
            Action::Press(_) if !dialogue.outer.contains(event.at) => {
                self.reports.push(Report::Beep)
            }
            Action::Press(Button::Left) if dialogue.caption().contains(event.at) => {
                let outline = Outline::dragged(Sides::all(), dialogue.outer, event.at);
                self.gesture = Some(Gesture::Outline(outline));
            }
            Action::Press(Button::Middle | Button::Right) => {}
            _ => match dialogue.handle(event) {
                None => {}
                Some(Answer::Dismissed) => _ = self.dialogues.pop(),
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
