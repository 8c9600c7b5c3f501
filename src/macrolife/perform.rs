//! Carries out commands.

use anyhow::Result;

use super::MacroLife;
use super::choices::Setting;
use super::command::Command;
use super::dialogue::Subject;
use super::filer::Listing;
use super::gesture::Gesture;
use super::lifeforms::Catalogue;
use super::menus::Root;
use super::overview::Level;
use super::patterns::Patterns;
use super::skin::Anchor;
use super::window::{Body, Content};
use crate::life::Cell;
use crate::program::{self, Report};

impl MacroLife {
    /// Carries out a command, and reports any failure in an error box.
    pub(super) fn perform(&mut self, command: Command, anchor: Anchor) {
        let outcome = self.carry_out(command, anchor);
        self.report(outcome);
    }

    /// `anchor` is where any menu or dialogue box should open from.
    fn carry_out(&mut self, command: Command, anchor: Anchor) -> Result<()> {
        let now = self.now;
        let frame = self.windows.find(&Content::Plane).map(|window| window.frame());
        match (command, self.plane.as_mut().zip(frame)) {
            (Command::ShowPlane, _) if !self.is_loaded => self.launch()?,
            (Command::ShowPlane, _) => self.show_plane()?,
            (Command::ShowManual, _) => {
                self.windows.show(Content::Manual, Body::Text(include_str!("manual.txt").into()))
            }
            (Command::ShowInteractiveHelp, _) => {
                self.windows.show(Content::InteractiveHelp, Body::Nothing)
            }
            (Command::ShowDirectory(path), _) => {
                let listing = Listing::of(&self.files, &path);
                self.windows.show(Content::Directory(path), Body::Listing(listing));
            }
            (Command::ShowCatalogue(directory), _) => {
                let Catalogue(text) = Catalogue::of(&self.files, &directory);
                self.windows.show(Content::Catalogue(directory), Body::Text(text));
            }
            (Command::ShowPatterns, _) => {
                self.windows.show(Content::Patterns, Body::Patterns(Patterns::new()))
            }
            (Command::FileAs(naming, typed), _) => self.file_as(&naming, &typed)?,
            (Command::Delete(path), _) => self.delete(&path)?,
            (Command::SetPalette(palette), _) => self.palette = palette,
            (Command::Ask(Subject::Confirm(change)), Some((plane, _))) if !plane.allows(change) => {
            }
            (Command::Ask(subject), _) => self.ask(subject, anchor),
            (Command::Load(source, landing), _) => self.load(source, landing)?,
            (Command::Save(then), _) => self.save(then, anchor)?,
            (Command::SaveAs(request), _) => self.save_as(request, false)?,
            (Command::Overwrite(request), _) => {
                self.popup = Default::default();
                self.save_as(request, true)?;
            }
            (Command::Leave(leave), _) => self.ask_to_leave(leave)?,
            (Command::Discard(leave), _) => {
                self.leave(leave)?;
                self.reports.push(Report::Changed(0, program::Change::Discarded));
            }

            (_, None) => {}
            (Command::SaveChoices, Some((plane, _))) => {
                self.files.save_choices(plane.choices())?;
                self.saved_choices = *plane.choices();
            }
            (Command::RunOrStop, Some((plane, _))) if plane.is_running() => plane.stop(),
            (Command::RunOrStop, Some((plane, _))) => plane.run(now),
            (Command::Step, Some((plane, _))) => plane.step(),
            (Command::Set(setting), Some((plane, _))) => plane.choose(setting),
            (Command::StopAt { generation, beep }, Some((plane, _))) => {
                plane.stop_at = generation;
                plane.choose(Setting::Beep(beep));
            }
            (Command::Arm(job), Some((plane, _))) => plane.arm(job),
            (Command::PopUpLifeforms, _) => self.open_menu(Root::Lifeforms, anchor),
            (Command::Float(source), Some((plane, frame))) => {
                plane.float_lifeform(self.files.read(&source)?, frame)?;
                self.windows.give_focus(&Content::Plane);
            }
            (Command::Turn(turn), Some((plane, _))) => plane.turn(turn)?,
            (Command::Abort, Some((plane, _))) if plane.gesture.is_pen() => plane.stop(),
            (Command::Abort, Some((plane, _))) => plane.gesture = Gesture::Pen,
            (Command::Make(change), Some((plane, _))) => plane.make(change)?,

            (Command::CentreView, Some((plane, _))) => plane.move_view(Cell::ORIGIN),
            (Command::AverageView, Some((plane, _))) => {
                plane.move_view(plane.cells().mean().unwrap_or(plane.centre()))
            }
            (Command::ShiftView, Some((plane, _))) => plane.gesture = Gesture::Hand,
            (Command::MoveView(cell), Some((plane, _))) => plane.move_view(cell),
            (Command::ToggleMouse, _) if self.windows.is_on_show(&Content::Mouse) => {
                self.windows.close(|content| *content == Content::Mouse);
            }
            (Command::ToggleMouse, _) => self.windows.show(Content::Mouse, Body::Nothing),
            (Command::ShowOverviews, _) => {
                Level::ALL.into_iter().for_each(|level| self.windows.show_overview(level))
            }
            (Command::ShowOverview(level), _) => self.windows.show_overview(level),
        }
        Ok(())
    }
}
