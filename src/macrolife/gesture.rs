//! What the pointer does on the plane: drawing, dragging a box, aiming a block and pulling the
//! view.

use anyhow::{Result, bail};

use super::choices::Setting;
use super::command::{Command, Job};
use super::dialogue::Subject;
use super::files::Saving;
use super::plane::{Floating, LifePlane, Placing};
use super::skin::{Frame, SPRITES};
use crate::gfx::{Point, Sprite};
use crate::life::{Area, Cell, Edit};
use crate::ui::{Action, Button, Event};

/// What the pointer is doing on the plane, or is ready to do.
#[allow(clippy::large_enum_variant, reason = "a plane has only one")]
pub enum Gesture {
    /// Ready to draw.
    Pen,
    Stroke {
        last: Cell,
        alive: bool,
    },
    /// Ready for a box to be dragged.
    Armed(Job),
    Boxing(Boxing),
    Floating(Floating),
    /// Ready to pull the view.
    Hand,
    Pulling {
        grabbed: Point,
        centre: Cell,
    },
}

/// A box being dragged. Each corner is all the cells under one pixel.
pub struct Boxing {
    job: Job,
    from: Area,
    to: Area,
    /// Whether Shift has been down at any time.
    merge: bool,
}

impl Boxing {
    /// The cells in the box so far.
    pub fn area(&self) -> Area {
        self.from.union(self.to)
    }
}

impl Gesture {
    /// Whether nothing is in hand.
    pub fn is_pen(&self) -> bool {
        matches!(self, Self::Pen)
    }

    /// The job whose button is pushed in.
    pub fn job(&self) -> Option<Job> {
        match *self {
            Self::Armed(job) | Self::Boxing(Boxing { job, .. }) => Some(job),
            _ => None,
        }
    }

    /// The shape of the pointer while it is over the plane.
    pub fn pointer(&self) -> &Sprite {
        match self {
            Self::Floating(floating) => &floating.pointer,
            Self::Hand | Self::Pulling { .. } => &SPRITES["hand"],
            _ if self.job() == Some(Job::Save) => &SPRITES["arrow-lifeform"],
            Self::Armed(_) | Self::Boxing(_) => &SPRITES["cross"],
            Self::Pen | Self::Stroke { .. } => &SPRITES["arrow"],
        }
    }

    /// Takes any floating block out of the hand, leaving the pen.
    pub fn take_floating(&mut self) -> Option<Floating> {
        match std::mem::replace(self, Self::Pen) {
            Self::Floating(floating) => Some(floating),
            other => {
                *self = other;
                None
            }
        }
    }
}

impl LifePlane {
    /// Waits for a box. Asking for the job that is already waiting gives it up, as its button pops
    /// out.
    pub fn arm(&mut self, job: Job) {
        if let Job::Random(density) = job {
            self.choose(Setting::Density(density));
        } else if self.gesture.job() == Some(job) {
            self.gesture = Gesture::Pen;
            return;
        }
        self.gesture = Gesture::Armed(job);
    }

    /// The cells under the pointer, which a drag keeps inside the view and on the plane.
    fn under(&self, at: Point, frame: Frame) -> Area {
        let view = self.viewport(frame);
        let cell = self.area().nearest(view.cell_at(view.rect.nearest(at)));
        Area::at(cell, view.scale.cells, view.scale.cells).intersection(self.area())
    }

    /// Takes a press of Select or Adjust in the view.
    pub fn press(&mut self, event: Event, frame: Frame) -> Result<()> {
        let (under, view) = (self.under(event.at, frame), self.viewport(frame));
        let centre = self.centre();
        let on_plane = view.rect_of(self.area()).contains(event.at);
        match &mut self.gesture {
            Gesture::Pen if on_plane => {
                let (last, alive) = (under.top_left(), event.action == Action::Press(Button::Left));
                self.gesture = Gesture::Stroke { last, alive };
                self.set(last, alive)?;
            }
            &mut Gesture::Armed(job) => {
                self.gesture =
                    Gesture::Boxing(Boxing { job, from: under, to: under, merge: event.shift() })
            }
            Gesture::Floating(floating) => {
                (floating.aim, floating.pressed) = (under.top_left(), Some(event.shift()))
            }
            Gesture::Hand => self.gesture = Gesture::Pulling { grabbed: event.at, centre },
            _ => {}
        }
        Ok(())
    }

    /// Brings the gesture up to date, after the pointer or the view has moved.
    pub fn follow(&mut self, at: Point, shift: bool, frame: Frame) -> Result<()> {
        let (under, scale) = (self.under(at, frame), self.choices().zoom.scale());
        match &mut self.gesture {
            Gesture::Stroke { last, alive } => {
                let (from, alive) = (std::mem::replace(last, under.top_left()), *alive);
                from.line_to(under.top_left()).try_for_each(|cell| self.set(cell, alive))?;
            }
            Gesture::Boxing(boxing) => (boxing.to, boxing.merge) = (under, boxing.merge || shift),
            Gesture::Floating(floating) => floating.aim = under.top_left(),
            &mut Gesture::Pulling { grabbed, centre } => {
                let cells = |pixels: i32| pixels / scale.pixels * scale.cells;
                self.move_view(centre.offset(cells(grabbed.x - at.x), cells(grabbed.y - at.y)));
            }
            Gesture::Pen | Gesture::Armed(_) | Gesture::Hand => {}
        }
        Ok(())
    }

    /// Ends a drag. After one made with Adjust, the same can be done again.
    pub fn release(&mut self, event: Event, seed: u64) -> Result<Option<Command>> {
        let again = event.action == Action::Release(Button::Right);
        match std::mem::replace(&mut self.gesture, Gesture::Pen) {
            Gesture::Boxing(boxing) => return self.finish_box(&boxing, again, seed),
            Gesture::Floating(floating @ Floating { pressed: Some(shift), .. }) => {
                self.place(floating, Placing { merge: shift || event.shift(), again })?
            }
            Gesture::Pulling { .. } if again => self.gesture = Gesture::Hand,
            Gesture::Pulling { .. } | Gesture::Stroke { .. } => {}
            waiting => self.gesture = waiting,
        }
        Ok(None)
    }

    fn finish_box(&mut self, boxing: &Boxing, again: bool, seed: u64) -> Result<Option<Command>> {
        let (job, merge, area) = (boxing.job, boxing.merge, boxing.area());
        if again {
            self.gesture = Gesture::Armed(job);
        }
        match job {
            Job::Clear => self.edit(Edit::Clear(area), area, None)?,
            Job::Fill => self.edit(Edit::Fill(area), area, None)?,
            Job::Random(percent) => {
                self.edit(Edit::Random { area, percent, seed, merge }, area, None)?
            }
            Job::Move | Job::Copy => self.lift(job, area, boxing.to.top_left(), again)?,
            Job::Save => {
                let cells = self.cells().copy(area);
                if cells.is_empty() {
                    bail!("There are no live cells in that area to save");
                }
                return Ok(Some(Command::Ask(Subject::Save(Saving::Lifeform(cells)))));
            }
        }
        Ok(None)
    }

    /// Where Auto scroll would next move the view with the pointer here, if anywhere.
    pub fn drift(&self, at: Point, frame: Frame) -> Option<Cell> {
        const MARGIN: i32 = 10;
        let rect = self.viewport(frame).rect;
        let dragging = match &self.gesture {
            Gesture::Stroke { .. } | Gesture::Boxing(_) => true,
            Gesture::Floating(floating) => floating.pressed.is_some() || rect.contains(at),
            _ => false,
        };
        let outwards = at - rect.inset(MARGIN).nearest(at);
        let step = Cell::new(
            outwards.x.signum() * self.scroll_step(),
            outwards.y.signum() * self.scroll_step(),
        );
        let target = self.area().nearest(self.centre() + step);
        (dragging && self.choices().options.auto_scroll && target != self.centre())
            .then_some(target)
    }
}
