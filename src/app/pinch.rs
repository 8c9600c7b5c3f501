//! Two fingers on the screen, as zooming and scrolling.

use crate::gfx::WindowPoint;
use crate::ui::Action;

/// How much further apart the fingers go for each step of zoom.
const STEP: f32 = 1.4;

/// What one finger's doing comes to.
#[derive(PartialEq, Debug)]
pub enum Touch {
    /// It is the only one, so it works as a mouse.
    Alone,
    /// It has made a pinch of what began as a press.
    Second,
    Pinch {
        centre: WindowPoint,
        zoom: i32,
        moved: WindowPoint,
    },
    Ignored,
}

#[derive(Default)]
pub struct Pinch {
    fingers: Vec<(u32, WindowPoint)>,
    /// The distance between the fingers at the last step. It lasts until both have lifted.
    span: Option<f32>,
}

impl Pinch {
    pub fn follow(&mut self, finger: u32, action: Action, at: WindowPoint) -> Touch {
        let (before, was_pinching) = (self.shape(), self.span.is_some());
        match action {
            Action::Press(_) if self.fingers.iter().all(|&(id, _)| id != finger) => {
                self.fingers.push((finger, at))
            }
            Action::Release(_) => self.fingers.retain(|&(id, _)| id != finger),
            _ => self
                .fingers
                .iter_mut()
                .filter(|(id, _)| *id == finger)
                .for_each(|(_, place)| *place = at),
        }
        self.span.take_if(|_| self.fingers.is_empty());
        match (before, self.shape(), &mut self.span) {
            (None, Some((_, span)), _) => {
                self.span = Some(span);
                if was_pinching { Touch::Ignored } else { Touch::Second }
            }
            (Some((from, _)), Some((centre, span)), Some(last)) if action == Action::Move => {
                let zoom = (span / *last).log(STEP) as i32;
                *last *= STEP.powi(zoom);
                Touch::Pinch { centre, zoom, moved: centre - from }
            }
            _ if was_pinching => Touch::Ignored,
            _ => Touch::Alone,
        }
    }

    /// The point between the first two fingers, and the distance between them.
    fn shape(&self) -> Option<(WindowPoint, f32)> {
        let [(_, a), (_, b), ..] = self.fingers[..] else { return None };
        Some((a.towards(b, 1, 2), ((a.x - b.x) as f32).hypot((a.y - b.y) as f32).max(1.0)))
    }
}
