//! The browser's own objects, in the few forms that the rest needs.

use std::time::Duration;

use anyhow::{Error, anyhow};
use js_sys::{Object, Promise, Reflect};
use wasm_bindgen::prelude::*;
use web_sys::{AddEventListenerOptions, Document, Event, EventTarget, Performance, Window};

use crate::life::Budget;

thread_local! {
    static CLOCK: Performance = window().performance().expect("every browser has a clock");
}

pub fn window() -> Window {
    web_sys::window().expect("it runs in a page")
}

pub fn document() -> Document {
    window().document().expect("it runs in a page")
}

/// An element of `page.html`.
pub fn element<T: JsCast>(id: &str) -> T {
    document().get_element_by_id(id).expect("the page has it").unchecked_into()
}

pub fn new_element<T: JsCast>(tag: &str) -> T {
    document().create_element(tag).expect("it is a tag").unchecked_into()
}

/// Whether the page has the keys and the wheel. Inside another, it must be touched first.
pub fn is_engaged() -> bool {
    let is_embedded = window().parent().ok().flatten().is_some_and(|parent| parent != window());
    !is_embedded || document().has_focus().unwrap_or(true)
}

pub fn media(query: &str) -> Option<web_sys::MediaQueryList> {
    window().match_media(query).ok()?
}

/// The time since the page began to load.
pub fn now() -> Duration {
    Duration::from_secs_f64(CLOCK.with(Performance::now) / 1000.0)
}

pub fn budget(time: Duration) -> Budget {
    Budget::until(now, now() + time)
}

/// Lets the browser take input and paint.
pub async fn next_turn() {
    _ = Promise::new(&mut |resolve, _| _ = window().set_timeout_with_callback(&resolve)).await;
}

/// Listens for as long as the page lasts. The handler may prevent what the browser would do.
pub fn on<E: JsCast>(target: &EventTarget, name: &str, handler: impl Fn(E) + 'static) {
    let listener =
        Closure::<dyn Fn(Event)>::new(move |event: Event| handler(event.unchecked_into()));
    let options = AddEventListenerOptions::new();
    options.set_passive(false);
    _ = target.add_event_listener_with_callback_and_add_event_listener_options(
        name,
        listener.into_js_value().unchecked_ref(),
        &options,
    );
}

/// Whether an object has a member, which some browsers' have not.
pub fn has(object: &JsValue, name: &str) -> bool {
    Reflect::get(object, &name.into()).is_ok_and(|member| !member.is_undefined())
}

/// Notes something with this entry in the tab's history, where it outlasts a reload.
pub fn remember(name: &str, value: &JsValue) {
    let Ok(history) = window().history() else { return };
    let state = Object::assign(&Object::new(), history.state().unwrap_or_default().unchecked_ref());
    _ = Reflect::set(&state, &name.into(), value).and_then(|_| history.replace_state(&state, ""));
}

pub fn recall(name: &str) -> JsValue {
    let state = window().history().and_then(|history| history.state());
    state.and_then(|state| Reflect::get(&state, &name.into())).unwrap_or_default()
}

pub fn log(text: &str) {
    web_sys::console::warn_1(&format!("retrolife: {text}").into());
}

/// What the browser threw.
pub fn error(thrown: JsValue) -> Error {
    let message = Reflect::get(&thrown, &"message".into()).ok().and_then(|it| it.as_string());
    anyhow!(message.unwrap_or_else(|| "the browser refused".into()))
}
