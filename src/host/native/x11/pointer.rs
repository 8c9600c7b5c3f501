//! The mouse and the touch screen, through XInput 2.2.

use x11rb::protocol::Event;
use x11rb::protocol::xinput::{Fp1616, NotifyMode, PointerEventFlags, XIEventMask};

use super::keys::modifiers;
use crate::gfx::WindowPoint;
use crate::host::native::Happening;
use crate::ui::{Action, Button};

const BUTTONS: [Button; 3] = [Button::Left, Button::Middle, Button::Right];
/// What the buttons from 4 to 7 mean: across, and away from the user.
const WHEEL: [(i32, i32); 4] = [(0, 1), (0, -1), (-1, 0), (1, 0)];

pub fn events() -> XIEventMask {
    XIEventMask::BUTTON_PRESS
        | XIEventMask::BUTTON_RELEASE
        | XIEventMask::MOTION
        | XIEventMask::ENTER
        | XIEventMask::LEAVE
        | XIEventMask::TOUCH_BEGIN
        | XIEventMask::TOUCH_UPDATE
        | XIEventMask::TOUCH_END
}

pub fn happening(event: &Event) -> Option<Happening> {
    let button = |number: u32| BUTTONS.get((number as usize).checked_sub(1)?).copied();
    let (action, mouse) = match event {
        Event::XinputTouchBegin(touch)
        | Event::XinputTouchUpdate(touch)
        | Event::XinputTouchEnd(touch) => {
            let action = match event {
                Event::XinputTouchBegin(_) => Action::Press(Button::Left),
                Event::XinputTouchEnd(_) => Action::Release(Button::Left),
                _ => Action::Move,
            };
            let at = place(touch.event_x, touch.event_y);
            return Some(Happening::Touch(
                touch.detail,
                action,
                at,
                modifiers(touch.mods.effective),
            ));
        }
        // A window manager's grab of a click or a touch is reported as a crossing too.
        Event::XinputEnter(crossing) | Event::XinputLeave(crossing)
            if crossing.mode == NotifyMode::NORMAL =>
        {
            let at = place(crossing.event_x, crossing.event_y);
            return Some(Happening::Pointer(Action::Move, at, modifiers(crossing.mods.effective)));
        }
        Event::XinputButtonPress(wheel) if (4..=7).contains(&wheel.detail) => {
            let (at, turn) =
                (place(wheel.event_x, wheel.event_y), WHEEL[wheel.detail as usize - 4]);
            return Some(Happening::wheel(at, turn, modifiers(wheel.mods.effective)));
        }
        Event::XinputMotion(mouse) => (Action::Move, mouse),
        Event::XinputButtonPress(mouse) => (Action::Press(button(mouse.detail)?), mouse),
        Event::XinputButtonRelease(mouse) => (Action::Release(button(mouse.detail)?), mouse),
        _ => return None,
    };
    // The server makes a mouse of the first finger, which is heard as a touch as well.
    (!mouse.flags.contains(PointerEventFlags::POINTER_EMULATED)).then(|| {
        let at = place(mouse.event_x, mouse.event_y);
        Happening::Pointer(action, at, modifiers(mouse.mods.effective))
    })
}

fn place(x: Fp1616, y: Fp1616) -> WindowPoint {
    WindowPoint::new(x >> 16, y >> 16)
}
