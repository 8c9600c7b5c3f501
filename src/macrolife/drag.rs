//! What a held button is doing, from its press to its release.

use rand::Rng;

use super::MacroLife;
use super::command::{Command, Landing};
use super::filer::{Naming, Task};
use super::files::{Source, split};
use super::icon_bar::Icon;
use super::lifeforms::directory_of;
use super::skin::Anchor;
use super::window::{Content, Window};
use crate::gfx::{Point, Rect};
use crate::ui::{Axis, Event, Millis, ScrollBar, ScrollGesture, WindowDrag};

/// A drag in progress.
pub enum Drag {
    Window(Content, WindowDrag),
    Dialogue(WindowDrag),
    Scroll(Content, ScrollGesture),
    /// On the plane, whose gesture says what it means.
    Plane,
    /// A file's icon: one from a directory, with its name, or else the one in a Save as box.
    File {
        source: Option<(Source, String)>,
        icon: Rect,
        grabbed: Point,
        under_way: bool,
    },
}

impl Drag {
    /// A drag of the file icon at `icon`, which shows once the pointer has moved a little.
    pub fn file(source: Option<(Source, String)>, icon: Rect, grabbed: Point) -> Self {
        Self::File { source, icon, grabbed, under_way: false }
    }

    /// When a held scroll arrow next repeats.
    pub fn wake(&self) -> Option<Millis> {
        if let Self::Scroll(_, gesture) = self { gesture.wake() } else { None }
    }
}

impl MacroLife {
    /// The dashed box that follows the pointer while a file is dragged.
    pub(super) fn ghost(&self) -> Option<Rect> {
        match self.drag {
            Some(Drag::File { icon, grabbed, under_way: true, .. }) => {
                Some(icon.shifted(self.pointer? - grabbed))
            }
            _ => None,
        }
    }

    /// A window's scroll bars, as they stand.
    pub(super) fn bars(&self, window: &Window) -> Vec<ScrollBar> {
        match (&window.content, &self.plane) {
            (Content::Plane, Some(plane)) => {
                Axis::BOTH.map(|axis| plane.bar(axis, window.frame())).into()
            }
            _ => window.bar().into_iter().collect(),
        }
    }

    /// One of a window's scroll bars.
    pub(super) fn bar(&self, content: &Content, axis: Axis) -> Option<ScrollBar> {
        self.bars(self.windows.find(content)?).into_iter().find(|bar| bar.axis == axis)
    }

    /// Scrolls a window so that its bar stands at `position`.
    pub(super) fn scroll(&mut self, content: &Content, bar: &ScrollBar, position: i32) {
        match (content, &mut self.plane, self.windows.find_mut(content)) {
            (Content::Plane, Some(plane), _) => plane.scroll(bar.axis, position - bar.position),
            (_, _, Some(window)) => window.scroll_to(position),
            _ => {}
        }
    }

    /// Brings the drag up to date with the pointer and the clock.
    pub(super) fn follow_drag(&mut self, at: Point) {
        const LEAST_DRAG: i32 = 8;
        let Some(mut drag) = self.drag.take() else { return };
        match &mut drag {
            Drag::Window(content, drag) => {
                if let Some(window) = self.windows.find_mut(content) {
                    window.place(drag.rect(at, Window::LEAST));
                }
            }
            Drag::Dialogue(drag) => {
                if let Some(dialogue) = self.front_dialogue() {
                    dialogue.move_to(drag.rect(at, (0, 0)));
                }
            }
            Drag::Scroll(content, gesture) => {
                if let Some(bar) = self.bar(content, gesture.axis) {
                    self.scroll(content, &bar, gesture.follow(&bar, at, self.now));
                }
            }
            Drag::File { grabbed, under_way, .. } => {
                *under_way |= at.distance(*grabbed) >= LEAST_DRAG
            }
            Drag::Plane => {}
        }
        self.drag = Some(drag);
    }

    /// Ends the drag without dropping anything, and puts a window back where it was.
    pub(super) fn abandon_drag(&mut self) {
        if let Some(Drag::Window(_, drag)) = self.drag {
            self.follow_drag(drag.grabbed);
        }
        self.drag = None;
    }

    /// What it means to let go of a file. In another directory it is copied, or with Shift moved.
    fn drop_command(&self, source: Source, name: String, release: Event) -> Option<Command> {
        let Some(window) = self.windows.at(release.at) else {
            let on_icon = Icon::at(release.at, self.is_loaded) == Some(Icon::MacroLife);
            return on_icon.then_some(Command::Load(source, Landing::IconBar));
        };
        let Content::Directory(directory) = &window.content else {
            return Some(Command::Load(source, Landing::Cell(self.cell_at(release.at)?)));
        };
        let task = match source {
            Source::Library(lifeform) if directory_of(lifeform.group) == *directory => return None,
            Source::Disc(path) if split(&path).0 == directory => return None,
            Source::Disc(path) if release.shift() => Task::Rename(path),
            source => Task::Copy(source),
        };
        let naming = Naming { task, directory: directory.clone(), name: name.clone() };
        Some(Command::FileAs(naming, name))
    }

    /// Ends the drag, dropping whatever it carried.
    pub(super) fn end_drag(&mut self, release: Event) {
        match self.drag.take() {
            Some(Drag::Plane) => {
                let Some(plane) = &mut self.plane else { return };
                match plane.release(release, self.random.next_u64()) {
                    Ok(Some(command)) => self.perform(command, Anchor::Pointer(release.at)),
                    outcome => self.report(outcome.map(drop)),
                }
            }
            Some(Drag::File { source: Some((source, name)), under_way: true, .. }) => {
                if let Some(command) = self.drop_command(source, name, release) {
                    self.perform(command, Anchor::Centre);
                }
            }
            Some(Drag::File { source: None, under_way: true, .. })
                if !self.popup.has_dialogue_at(release.at) =>
            {
                if let Some(Window { content: Content::Directory(directory), .. }) =
                    self.windows.at(release.at)
                    && let Some(dialogue) = &self.popup.dialogue
                    && let Some(request) = dialogue.save_request(Some(directory.clone()))
                {
                    self.finish_dialogue(Command::SaveAs(request));
                }
            }
            _ => {}
        }
    }
}
