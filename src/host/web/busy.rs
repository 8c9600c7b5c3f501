//! A moving bar along the top of the page, for as long as the page's thread is held up.
//!
//! The browser plays a style sheet's animation on another thread. This one begins after a delay, so
//! it is never seen for as long as it is started afresh often enough.

use js_sys::Promise;
use web_sys::HtmlElement;

use super::dom;
use crate::ui::Millis;

/// How often it must be started afresh, which is well within the delay in `page.html`.
pub const PERIOD: Millis = 60;

/// Starts the delay afresh, or puts the bar away.
pub fn expect(is_likely: bool) {
    let bar = dom::element::<HtmlElement>("busy");
    match (is_likely, bar.class_name().as_str()) {
        (false, "") => {}
        (false, _) => bar.set_class_name(""),
        (true, "tick") => bar.set_class_name("tock"),
        (true, _) => bar.set_class_name("tick"),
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
