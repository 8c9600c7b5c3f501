//! Sending each press and key to whatever is in front.

use super::MacroLife;
use super::command::Command;
use super::drag::Drag;
use super::filer::{Item, Listing, Object};
use super::files::Leave;
use super::files::split;
use super::icon_bar::Icon;
use super::menus::Root;
use super::popup::Popup;
use super::skin::{Anchor, Frame, Tool};
use super::toolbar::Toolbar;
use super::window::{Body, Content};
use crate::gfx::Rect;
use crate::ui::{Action, Axis, Button, Event, Key, Part, ScrollGesture, WindowDrag};

impl MacroLife {
    /// Acts on one event.
    pub(super) fn take(&mut self, event: Event) {
        match event.action {
            Action::Move if self.drag.is_some() => self.follow_drag(event.at),
            Action::Move if self.alert.is_some() => {}
            Action::Move => self.point_in_menu(event.at),
            Action::Press(button) => self.press(event, button),
            Action::Release(_) => self.end_drag(event),
            Action::Key(key) => self.key(event, key),
        }
    }

    fn key(&mut self, event: Event, key: Key) {
        if key == Key::Escape && matches!(self.drag, Some(Drag::File { .. } | Drag::Window(..))) {
            self.abandon_drag();
        } else if self.front_dialogue().is_some() {
            self.work_dialogue(event);
        } else if key == Key::Escape && self.popup.is_open() {
            self.popup = Popup::default();
        } else if key == Key::Escape {
            self.perform(Command::Abort, Anchor::Centre);
        } else if let Some(command) = event.typed().and_then(Command::for_letter) {
            self.perform(command, Anchor::Centre);
        } else {
            self.scroll_text(key);
        }
    }

    fn scroll_text(&mut self, key: Key) {
        let Some(window) =
            self.windows.focus().cloned().and_then(|focus| self.windows.find_mut(&focus))
        else {
            return;
        };
        let Some(bar) = window.bar() else { return };
        window.scroll_to(match key {
            Key::Up => bar.position - bar.line,
            Key::Down => bar.position + bar.line,
            Key::PageUp => bar.position - bar.page,
            Key::PageDown => bar.position + bar.page,
            Key::Home => 0,
            Key::End => bar.extent,
            _ => bar.position,
        });
    }

    fn press(&mut self, event: Event, button: Button) {
        let at = event.at;
        if self.alert.is_some() || self.popup.has_dialogue_at(at) {
            if button != Button::Middle {
                self.work_dialogue(event);
            }
            return;
        }
        if self.popup.has_menu_at(at) {
            return self.press_menu(at, button);
        }
        self.popup = Popup::default();
        if let Some(window) = self.windows.at(at) {
            return self.press_window(window.content.clone(), window.frame(), event, button);
        }
        let Some(icon) = Icon::at(at, self.is_loaded) else { return };
        match (icon.command().filter(|_| button != Button::Middle), icon.menu()) {
            (Some(command), _) => self.perform(command, Anchor::IconBar(at)),
            (None, Some(root)) => self.open_menu(root, Anchor::IconBar(at)),
            (None, None) => {}
        }
    }

    fn press_window(&mut self, content: Content, frame: Frame, event: Event, button: Button) {
        let (at, adjust) = (event.at, button == Button::Right);
        match (frame.furniture().hit(at), button) {
            (Some(Part::Work), Button::Middle) => match content {
                Content::Directory(ref path) => {
                    if let Some((listing, sheet)) = self.listing_mut(&content)
                        && listing.hit(sheet, at).is_some()
                    {
                        listing.select(sheet, Some(at));
                    }
                    self.open_menu(Root::Filer(path.clone()), Anchor::Pointer(at))
                }
                _ if content.is_of_plane() => self.open_menu(Root::Main, Anchor::Pointer(at)),
                _ => {}
            },
            (None, _) | (_, Button::Middle) => {}
            (Some(Part::Work), _) => {
                self.windows.give_focus(&content);
                self.press_work(&content, frame, event, button);
            }
            (Some(Part::Tool(Tool::Back)), _) if adjust => self.windows.raise(&content),
            (Some(Part::Tool(Tool::Back)), _) => self.windows.lower(&content),
            (Some(Part::Tool(Tool::Close)), _) => self.close_window(&content, adjust),
            (Some(Part::Tool(Tool::ToggleSize)), _) => {
                self.raise_unless(adjust, &content);
                if let Some(window) = self.windows.find_mut(&content) {
                    window.toggle_size();
                }
            }
            (Some(Part::Grip(sides)), _) => {
                self.raise_unless(adjust, &content);
                self.drag = Some(Drag::Window(
                    content,
                    WindowDrag { sides, from: frame.outer, grabbed: at },
                ));
            }
            (Some(Part::Scroll(axis)), _) => self.press_bar(content, axis, event, adjust),
        }
    }

    fn raise_unless(&mut self, adjust: bool, content: &Content) {
        if !adjust {
            self.windows.raise(content);
        }
    }

    fn close_window(&mut self, content: &Content, adjust: bool) {
        if *content == Content::Plane {
            return self.perform(Command::Leave(Leave::Close), Anchor::Centre);
        }
        if let (Content::Directory(path), true) = (content, adjust) {
            self.perform(Command::ShowDirectory(split(path).0.to_owned()), Anchor::Centre);
        }
        self.windows.close(|other| other == content);
    }

    fn press_bar(&mut self, content: Content, axis: Axis, event: Event, adjust: bool) {
        if let Some(bar) = self.bar(&content, axis)
            && let Some((gesture, position)) =
                ScrollGesture::begin(&bar, event.at, event.now, adjust)
        {
            self.scroll(&content, &bar, position);
            self.drag = Some(Drag::Scroll(content, gesture));
        }
    }

    fn press_work(&mut self, content: &Content, frame: Frame, event: Event, button: Button) {
        let (at, work) = (event.at, frame.work());
        match (content, &mut self.plane) {
            (Content::Plane, Some(plane)) if plane.viewport(frame).rect.contains(at) => {
                let outcome = plane.press(event, frame);
                self.drag = Some(Drag::Plane);
                self.report(outcome);
            }
            (Content::Plane, Some(plane)) => {
                if let Some((entry, rect)) = Toolbar::of(plane, work).hit(at)
                    && let Some(command) = entry.control.command(event)
                {
                    self.perform(command, Anchor::Below(rect));
                }
            }
            (Content::Overview(level), Some(plane)) => {
                let target = level.target(plane.centre(), at - work.top_left());
                self.perform(Command::MoveView(target), Anchor::Centre);
            }
            (Content::Directory(_), _) => self.press_directory(content, event, button),
            _ => {}
        }
    }

    /// What a directory's window shows, and where the top of that is.
    fn listing_mut(&mut self, content: &Content) -> Option<(&mut Listing, Rect)> {
        let window = self.windows.find_mut(content)?;
        let sheet = window.sheet();
        if let Body::Listing(listing) = &mut window.body { Some((listing, sheet)) } else { None }
    }

    fn press_directory(&mut self, content: &Content, event: Event, button: Button) {
        let shift = std::mem::replace(&mut self.had_shift, event.shift()) || event.shift();
        let Some((listing, sheet)) = self.listing_mut(content) else { return };
        listing.select(sheet, (!event.double).then_some(event.at));
        match listing.hit(sheet, event.at) {
            Some((item, _)) if event.double => {
                let command = item.object.command(shift);
                if button == Button::Right {
                    self.windows.close(|other| other == content);
                }
                self.perform(command, Anchor::Centre);
            }
            Some((Item { object: Object::File(source, _), name, .. }, icon)) => {
                self.drag = Some(Drag::file(Some((source.clone(), name.clone())), icon, event.at))
            }
            _ => {}
        }
    }
}
