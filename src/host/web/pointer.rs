//! The mouse, fingers and the wheel, as the app's input.

use js_sys::Reflect;
use web_sys::{MouseEvent, PointerEvent, WheelEvent};

use super::keyboard::modifiers;
use super::screen::Screen;
use crate::app::Roll;
use crate::frame::Place;
use crate::gfx::WindowPoint;
use crate::script::{Input, Origin};
use crate::ui::{Action, Button};

/// Each button's bit in an event's `buttons`.
const BUTTONS: [(u16, Button); 3] = [(1, Button::Left), (2, Button::Right), (4, Button::Middle)];

/// Where an event was. The browser gives fractions, which matter on a dense screen.
pub fn position(event: &MouseEvent, screen: &Screen) -> WindowPoint {
    let [x, y] = ["clientX", "clientY"]
        .map(|name| Reflect::get(event, &name.into()).ok().and_then(|it| it.as_f64()));
    screen.scaled(x.unwrap_or(0.0), y.unwrap_or(0.0))
}

pub fn is_finger(event: &PointerEvent) -> bool {
    event.pointer_type() == "touch"
}

#[derive(Default)]
pub struct Pointer {
    /// The buttons that are down.
    held: u16,
    /// How far the wheel has turned towards its next notch.
    part_notch: f64,
}

impl Pointer {
    pub fn let_go(&mut self) {
        self.held = 0;
    }

    /// What a pointer event comes to. A second button is reported only as a move.
    pub fn inputs(&mut self, event: &PointerEvent, screen: &Screen) -> Vec<Input> {
        let (kind, is_finger) = (event.type_(), is_finger(event));
        let input = |action| Input {
            action,
            at: Place::Window(position(event, screen)),
            modifiers: modifiers(event.shift_key(), event.ctrl_key(), event.alt_key()),
            origin: if is_finger {
                Origin::Touch(event.pointer_id() as u32)
            } else {
                Origin::Person
            },
        };
        let mut actions =
            Vec::from_iter((!is_finger || kind == "pointermove").then_some(Action::Move));
        match &*kind {
            "pointerdown" if is_finger => actions.push(Action::Press(Button::Left)),
            "pointerup" if is_finger => actions.push(Action::Release(Button::Left)),
            _ if is_finger => {}
            // A drag that began outside the page presses nothing in it.
            "pointermove" if self.held == 0 => {}
            _ => {
                // A screen reader's press names no button.
                let now =
                    if kind == "pointerdown" { event.buttons().max(1) } else { event.buttons() };
                let changed = now ^ std::mem::replace(&mut self.held, now);
                let changed = BUTTONS.into_iter().filter(|(bit, _)| changed & bit != 0);
                actions.extend(changed.map(|(bit, button)| match now & bit {
                    0 => Action::Release(button),
                    _ => Action::Press(button),
                }));
            }
        }
        actions.into_iter().map(input).collect()
    }

    /// Over the historic screen a wheel zooms, as does a touch pad's pinch, which comes with Ctrl.
    pub fn roll(&mut self, event: &WheelEvent, is_on_screen: bool, screen: &Screen) -> Roll {
        const LINE: f64 = 40.0;
        const NOTCH: f64 = 100.0;
        const PINCH_NOTCH: f64 = 30.0;
        // Firefox gives pixels only to a page that reads these before their unit.
        let deltas = [event.delta_x(), event.delta_y()];
        let unit = if event.delta_mode() == WheelEvent::DOM_DELTA_PIXEL { 1.0 } else { LINE };
        let [across, down] = deltas.map(|delta| delta * unit);
        if !is_on_screen || event.shift_key() || across.abs() > down.abs() {
            return Roll::Scroll(screen.scaled(across, down));
        }
        // Wheels differ in how far one notch goes, but it is further than a touch pad's step.
        self.part_notch -= match down.abs() {
            LINE.. => (down.abs() / NOTCH).trunc().max(1.0).copysign(down),
            _ => down / if event.ctrl_key() { PINCH_NOTCH } else { NOTCH },
        };
        let notches = self.part_notch.trunc();
        self.part_notch -= notches;
        Roll::Notches(notches as i32)
    }
}
