//! Turns keys and the mouse into commands.

use super::command::{self, Command, Commands};
use super::mode::{Mode, Selection};
use super::views::Motion;
use super::{FastLife, help, panel};
use crate::gfx::Point;
use crate::program::Sequence;
use crate::ui::{Action, Button, Event, Key};

impl FastLife {
    /// Carries out whatever an event asks for.
    pub(super) fn take_event(&mut self, event: Event) {
        match &mut self.mode {
            _ if event.action == Action::Key(Key::Alt) => {}
            Mode::StartUp(..) | Mode::Title(_) if Sequence::is_skipped_by(event) => {
                self.mode = self.mode.sequel(event.now)
            }
            Mode::StartUp(..) | Mode::Title(_) => {}
            Mode::Dos(dos) => {
                if dos.handle(event, &self.machine.drive) {
                    self.mode = Mode::title(event.now);
                }
            }
            _ => self.take_in_program(event),
        }
    }

    fn take_in_program(&mut self, event: Event) {
        match event.action {
            Action::Press(Button::Middle) => return,
            Action::Key(_) | Action::Press(_) => self.notice = None,
            Action::Move | Action::Release(_) => {}
        }
        if let Some(command) = self.menu_command(event) {
            self.perform(command);
            let hasty = event.action == Action::Press(Button::Right)
                || event.typed().is_some_and(char::is_uppercase);
            let opens_menu =
                matches!(command, Command::Open(_) | Command::Catalogue | Command::Read(_))
                    || command == Command::Help(&help::CONTENTS);
            if hasty
                && opens_menu
                && self.notice.is_none()
                && let Some(first) = self.mode.first_item()
            {
                self.perform(first);
            }
        } else if let Some(command) = self.other_command(event) {
            self.perform(command);
        }
    }

    /// The item that this event picks from a menu of commands or of images.
    fn menu_command(&self, event: Event) -> Option<Command> {
        let menu = self.mode.menu()?;
        match (event.action, &self.mode) {
            (_, Mode::Drawing(_)) => None,
            (Action::Press(_), mode) => {
                let places = panel::item_rects(&menu, self.video());
                match (places.iter().position(|rect| rect.contains(event.at)), mode) {
                    (Some(index), _) => menu.items[index].command,
                    (None, Mode::Catalogue(catalogue)) => {
                        catalogue.entry_at(event.at).map(Command::Read)
                    }
                    (None, Mode::Help(page)) => page.link_at(event.at).map(Command::Help),
                    (None, _) => None,
                }
            }
            (_, Mode::Catalogue(_)) => None,
            _ => menu.items[menu.find_letter(event.typed()?)?].command,
        }
    }

    /// Typing and aiming need no command, so they take effect here.
    fn other_command(&mut self, event: Event) -> Option<Command> {
        use Action::{Key as Typed, Move, Press, Release};
        let varying = self.vary.is_some();
        match (&mut self.mode, event.action) {
            (Mode::Running(_) | Mode::Menu(Commands::Vary), Typed(Key::Escape)) if varying => {
                Some(Command::EndVary)
            }
            (Mode::Running(_), Typed(Key::Enter | Key::Delete) | Press(Button::Right))
                if varying =>
            {
                Some(Command::NextVariation)
            }
            (Mode::Running(_), Typed(_) | Press(_)) => Some(Command::Stop),
            (Mode::Running(_), _) => None,
            (_, Typed(Key::Escape)) | (Mode::Drawing(_), Release(_)) => Some(Command::Cancel),
            (Mode::Drawing(_), Move) => {
                Some(Command::DragTo(self.views.magnified()?.cell_at(event.at)))
            }
            (Mode::Drawing(_) | Mode::Help(_), _) => None,
            (Mode::Prompt(_), Typed(Key::Enter | Key::Insert) | Press(_)) => Some(Command::Answer),
            (Mode::Prompt(prompt), _) => {
                prompt.editor.handle(event);
                None
            }
            (Mode::Catalogue(catalogue), _) => catalogue.handle(event),
            (Mode::Selecting(selection), Move) => {
                selection.aim = self.views.cell_at(event.at).unwrap_or(selection.aim);
                None
            }
            (
                Mode::Selecting(Selection { first: Some(_), .. }),
                Typed(Key::Delete) | Press(Button::Right),
            ) => Some(Command::StartOver),
            (Mode::Selecting(selection), Typed(Key::Insert)) => Some(Command::Pick(selection.aim)),
            (Mode::Selecting(_), Press(Button::Left)) => {
                self.views.cell_at(event.at).map(Command::Pick)
            }
            (Mode::Menu(Commands::Main), Typed(Key::Enter)) => Some(Command::Step),
            (Mode::Menu(Commands::Main), Typed(Key::Insert)) => {
                Some(Command::Enter { cell: self.views.cursor(), held: false })
            }
            (Mode::Menu(Commands::Main), Press(Button::Left)) => self.click_at(event.at),
            (Mode::Menu(Commands::Vary), Typed(Key::Enter)) => Some(Command::NextVariation),
            (_, Typed(Key::Delete)) => Some(Command::Move(Motion::CentreOn(self.views.cursor()))),
            (_, Press(Button::Right)) => {
                Some(Command::Move(Motion::CentreOn(self.views.cell_at(event.at)?)))
            }
            (_, Typed(key)) => command::motion(key, event).map(Command::Move),
            _ => None,
        }
    }

    fn click_at(&self, at: Point) -> Option<Command> {
        let cell = self.views.cell_at(at)?;
        let magnified = self.views.magnified().is_some_and(|view| view.rect.contains(at));
        Some(if magnified { Command::Enter { cell, held: true } } else { Command::ZoomTo(cell) })
    }
}
