//! An open dialogue box, and the commands that working it yields.

mod boxes;
mod hints;
mod icons;
mod rule_editor;
mod subject;

pub use self::subject::{Change, Facts, Subject};
use super::choices::{Choices, Ink, Rate, RuleChoice, Setting, Zoom};
use super::command::{Command, Job};
use super::files::{SaveRequest, Saving};
use super::palette::{Level, Palette};
use super::skin::{Anchor, Frame, PALE_GREY, SCREEN, Tool, Trim, WHITE, Wimp};
use crate::gfx::{Canvas, Point, Rect};
use crate::life::Cell;
use crate::ui::{Action, Button, Event, Form, Kind, LineEditor, Outcome, Part};

/// An icon that can be worked.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Icon {
    Ok,
    Cancel,
    Discard,
    /// The first or second writable icon.
    Field(u8),
    Bump(i8),
    Rate(Rate),
    FullSpeed,
    Rule(RuleChoice),
    Define,
    Edit(rule_editor::Edit),
    /// A position in [`boxes::SWITCHES`].
    Switch(usize),
    /// A position in the options' colours, and the colour for it.
    Colour(usize, Ink),
    /// A colour of the palette.
    Ink(Ink),
    /// A position in the primaries, and the level for it.
    Level(usize, Level),
    Default,
    Beep,
    WithSettings,
    File,
}

/// What has been set in a box and not yet confirmed.
struct Draft {
    choices: Choices,
    with_settings: bool,
    /// Whether the toggle size tool has revealed the title of a Lifeform.
    expanded: bool,
    /// The colour of the palette that is being changed.
    ink: Ink,
}

/// What the desktop should do about something done to a box.
pub enum Reply {
    /// Carry out a command and leave the box open.
    Apply(Command),
    /// Carry out a command and close the box.
    Finish(Command),
    Close,
    /// Start dragging the file icon, which is here.
    DragFile(Rect),
}

/// An open dialogue box.
pub struct Dialogue {
    pub subject: Subject,
    frame: Frame,
    title: &'static str,
    draft: Draft,
    form: Form<Icon, Wimp>,
}

impl Dialogue {
    /// Opens a box on the plane as it stands.
    pub fn open(subject: Subject, facts: &Facts, anchor: Anchor) -> Self {
        let draft = Draft {
            choices: facts.choices,
            with_settings: facts.with_settings,
            expanded: false,
            ink: Ink::default(),
        };
        let template = boxes::template(&subject, facts, &draft);
        let mut frame =
            Frame::holding(Point::ORIGIN, template.width, template.height, trim(&subject));
        frame.outer = anchor.place(frame.outer.width, frame.outer.height).kept_inside(facts.room);
        let mut form = Form::new(template.icons);
        // Its arrows are what is mostly used, and a caret would bring up a keyboard on a touch screen.
        if let Subject::Magnifier = subject {
            form.drop_focus();
        }
        Self { subject, frame, title: template.title, draft, form }
    }

    /// Where it is, with its title bar.
    pub fn outer(&self) -> Rect {
        self.frame.outer
    }

    /// Moves it, as far as the screen allows.
    pub fn move_to(&mut self, outer: Rect) {
        self.frame.outer = outer.kept_inside(SCREEN.bounds());
    }

    /// Whether a press here would drag it.
    pub fn is_title(&self, at: Point) -> bool {
        matches!(self.frame.furniture().hit(at), Some(Part::Grip(_)))
    }

    /// What interactive help says of the icon at a point, if there is one there.
    pub fn hint(&self, at: Point) -> Option<String> {
        hints::at(&self.subject, &self.form.widgets, at - self.frame.work().top_left())
    }

    /// Whether it has the caret.
    pub fn is_typing(&self) -> bool {
        self.form.is_typing()
    }

    /// Brings every icon up to date, keeping what has been typed.
    pub fn refresh(&mut self, facts: &Facts) {
        let template = boxes::template(&self.subject, facts, &self.draft);
        let corner = self.frame.outer.top_left();
        self.move_to(
            Frame::holding(corner, template.width, template.height, self.frame.trim).outer,
        );
        let old_zoom = std::mem::replace(&mut self.draft.choices.zoom, facts.choices.zoom);
        let is_rescaled =
            matches!(self.subject, Subject::Magnifier) && old_zoom != facts.choices.zoom;
        for (icon, fresh) in self.form.widgets.iter_mut().zip(template.icons) {
            match icon.kind {
                Kind::Field(_) if !is_rescaled => {
                    (icon.enabled, icon.rect) = (fresh.enabled, fresh.rect)
                }
                _ => *icon = fresh,
            }
        }
    }

    /// Takes a key, or a press inside the box.
    pub fn handle(&mut self, event: Event, facts: &Facts) -> Option<Reply> {
        let part = self.frame.furniture().hit(event.at);
        if matches!(event.action, Action::Press(_)) && part == Some(Part::Tool(Tool::ToggleSize)) {
            self.draft.expanded ^= true;
            self.refresh(facts);
            self.form.focus_on(Icon::Field(self.draft.expanded.into()));
            return None;
        }
        match self.form.handle(event, self.frame.work().top_left())? {
            Outcome::Chosen(icon, button) => self.choose(icon, button == Button::Right, facts),
            Outcome::Entered => self.confirm(false, facts),
            Outcome::Cancelled => self.dismiss(facts),
        }
    }

    fn choose(&mut self, icon: Icon, adjust: bool, facts: &Facts) -> Option<Reply> {
        let choices = &mut self.draft.choices;
        match icon {
            Icon::Ok => return self.confirm(adjust, facts),
            Icon::Cancel => return self.dismiss(facts),
            Icon::Discard => {
                return Some(Reply::Finish(match &self.subject {
                    Subject::Unsaved(leave) => Command::Discard(leave.clone()),
                    Subject::Delete(path, _) => Command::Delete(path.clone()),
                    _ => return None,
                }));
            }
            Icon::Bump(by) => return self.bump(if adjust { -by } else { by }),
            Icon::Rate(rate) => return Some(Reply::Apply(Command::Set(Setting::Rate(rate)))),
            Icon::FullSpeed => {
                return Some(Reply::Apply(Command::Set(Setting::FullSpeed(
                    !facts.choices.full_speed,
                ))));
            }
            Icon::Rule(rule) => return Some(Reply::Apply(Command::Set(Setting::Rule(rule)))),
            Icon::File => {
                let work = self.frame.work();
                return Some(Reply::DragFile(
                    boxes::file_icon(work.width).shifted(work.top_left()),
                ));
            }
            Icon::Ink(ink) => self.draft.ink = ink,
            Icon::Level(primary, level) => {
                let palette = facts.palette.with(self.draft.ink, primary, level);
                return Some(Reply::Apply(Command::SetPalette(palette)));
            }
            Icon::Default => return Some(Reply::Apply(Command::SetPalette(Palette::default()))),
            Icon::Define => self.turn_into(Subject::Define, facts),
            Icon::Edit(edit) => choices.user_rule = edit.applied_to(choices.user_rule),
            Icon::Switch(index) => *(boxes::SWITCHES[index].1)(&mut choices.options) ^= true,
            Icon::Colour(index, ink) => {
                let colours = &mut choices.options.colours;
                // Cells in the background's colour could not be seen, so the two change places.
                if index < 2 && colours[1 - index] == ink {
                    colours.swap(0, 1);
                }
                colours[index] = ink;
            }
            Icon::Beep => choices.beep ^= true,
            Icon::WithSettings => self.draft.with_settings ^= true,
            Icon::Field(_) => {}
        }
        None
    }

    fn turn_into(&mut self, subject: Subject, facts: &Facts) {
        let corner = self.outer().top_left();
        *self = Self::open(subject, facts, Anchor::Below(Rect::at(corner, 0, 0)));
    }

    fn dismiss(&mut self, facts: &Facts) -> Option<Reply> {
        if let Subject::Define = self.subject {
            self.turn_into(Subject::Rule, facts);
            return None;
        }
        Some(Reply::Close)
    }

    fn bump(&mut self, by: i8) -> Option<Reply> {
        if let Subject::Magnifier = self.subject {
            return Some(Reply::Apply(Command::Set(Setting::Zoom(by))));
        }
        let density = self.density().unwrap_or(self.draft.choices.density);
        let density = density.saturating_add_signed(by).clamp(1, 100);
        if let Some(field) =
            self.form.widgets.iter_mut().find(|icon| icon.id == Some(Icon::Field(0)))
        {
            field.kind = Kind::Field(LineEditor::new(density.to_string(), 3));
        }
        None
    }

    /// As everywhere on RISC OS, Adjust on the default button leaves the box open.
    fn confirm(&mut self, adjust: bool, facts: &Facts) -> Option<Reply> {
        let command = match self.command(facts) {
            Ok(Some(command)) => command,
            Ok(None) => return Some(Reply::Close),
            Err(message) => return Some(Reply::Apply(Command::Ask(Subject::Error(message)))),
        };
        if let (Subject::Define, false) = (&self.subject, adjust) {
            self.turn_into(Subject::Rule, facts);
            return Some(Reply::Apply(command));
        }
        Some(if adjust { Reply::Apply(command) } else { Reply::Finish(command) })
    }

    /// What the default button does, or why it cannot.
    fn command(&self, facts: &Facts) -> Result<Option<Command>, String> {
        let choices = self.draft.choices;
        Ok(Some(match &self.subject {
            Subject::About
            | Subject::PlaneInfo
            | Subject::Palette
            | Subject::Delete(..)
            | Subject::Speed
            | Subject::Rule
            | Subject::Error(_) => return Ok(None),
            Subject::Magnifier => {
                let pixels = self.number(0, "Each side of the scale", 1, 999)?;
                let cells = self.number(1, "Each side of the scale", 1, 999)?;
                let steps = Zoom::nearest(pixels, cells).index() as i8 - choices.zoom.index() as i8;
                Command::Set(Setting::Zoom(steps))
            }
            Subject::Name(naming, _) => {
                Command::FileAs(naming.clone(), self.form.text(Icon::Field(0)).trim().to_owned())
            }
            Subject::Define => Command::Set(Setting::UserRule(choices.user_rule)),
            Subject::StopAt => {
                let given = !self.form.text(Icon::Field(0)).trim().is_empty();
                let generation = given
                    .then(|| self.number(0, "The generation", 1, boxes::LAST_STOP))
                    .transpose()?;
                Command::StopAt { generation, beep: choices.beep }
            }
            Subject::Random => Command::Arm(Job::Random(self.density()?)),
            Subject::MoveView => {
                let (area, last) = (facts.area, facts.area.bottom_right());
                Command::MoveView(Cell::new(
                    self.number(0, "X", area.x, last.x)?,
                    self.number(1, "Y", area.y, last.y)?,
                ))
            }
            Subject::Options => Command::Set(Setting::Options(choices.options)),
            Subject::Confirm(change) => Command::Make(*change),
            Subject::Save(_) => return Ok(self.save_request(None).map(Command::SaveAs)),
            Subject::Unsaved(leave) => Command::Save(Some(leave.clone())),
            Subject::Replace(request) => Command::Overwrite(request.clone()),
        }))
    }

    fn density(&self) -> Result<u8, String> {
        self.number(0, "The density", 1, 100)
    }

    fn number<N>(&self, field: u8, name: &str, least: N, most: N) -> Result<N, String>
    where
        N: std::str::FromStr + std::fmt::Display + PartialOrd,
    {
        let number = self.form.text(Icon::Field(field)).trim().parse().ok();
        let allowed = number.filter(|number| (&least..=&most).contains(&number));
        allowed.ok_or_else(|| format!("{name} must be a whole number from {least} to {most}."))
    }

    /// What a Save as box asks for, into the directory that its icon was dragged to, if it was.
    pub fn save_request(&self, directory: Option<String>) -> Option<SaveRequest> {
        let Subject::Save(saving) = &self.subject else { return None };
        let [name, title] =
            [0, 1].map(|field| self.form.text(Icon::Field(field)).trim().to_owned());
        Some(SaveRequest {
            saving: saving.clone(),
            directory,
            name,
            title,
            with_settings: self.draft.with_settings,
        })
    }

    /// Draws it. Only an `active` box has the input focus.
    pub fn draw(&self, canvas: &mut Canvas, active: bool) {
        let work = self.frame.work();
        let focused = active && (self.is_typing() || self.subject.is_alert());
        self.frame.draw(canvas, self.title, &[], focused, self.draft.expanded);
        canvas.clipped(work, |canvas| {
            canvas
                .fill(work, if let Subject::Magnifier = self.subject { WHITE } else { PALE_GREY });
            self.form.draw(canvas, work.top_left(), active);
        });
    }
}

fn trim(subject: &Subject) -> Trim {
    if let Subject::Save(Saving::Lifeform(_)) = subject { Trim::TOGGLE_SIZE } else { Trim::empty() }
}
