//! A moving bar along the top of the page, for as long as the page's thread is held up.
//!
//! The browser plays a style sheet's animation on another thread. This one begins after a delay, so
//! it is never seen for as long as it is started afresh often enough.

use std::cell::Cell;

use js_sys::{Function, Promise};
use wasm_bindgen::prelude::*;
use web_sys::HtmlElement;

use super::dom;

/// The milliseconds between fresh starts, which are well within the delay in `page.html`.
const PERIOD: i32 = 60;

thread_local! {
    static RESTART: Function = Closure::<dyn Fn()>::new(restart).into_js_value().unchecked_into();
    static TIMER: Cell<Option<i32>> = const { Cell::new(None) };
}

fn bar() -> HtmlElement {
    dom::element("busy")
}

fn restart() {
    bar().set_class_name(if bar().class_name() == "tick" { "tock" } else { "tick" });
}

/// Makes the bar ready for a hold-up, or puts it away so that the page can sleep.
pub fn expect(is_likely: bool) {
    match (is_likely, TIMER.get()) {
        (true, None) => {
            restart();
            let repeat = |it: &Function| {
                dom::window().set_interval_with_callback_and_timeout_and_arguments_0(it, PERIOD)
            };
            TIMER.set(RESTART.with(repeat).ok());
        }
        (false, Some(timer)) => {
            dom::window().clear_interval_with_handle(timer);
            TIMER.set(None);
            bar().set_class_name("");
        }
        _ => {}
    }
}

/// Returns once the browser has the animation. A frame of the page's own would put it away again, so
/// it is started after any.
pub async fn prepare() {
    if !dom::document().hidden() {
        _ = Promise::new(&mut |resolve, _| _ = dom::window().request_animation_frame(&resolve))
            .await;
        expect(true);
        dom::next_turn().await;
    }
}
