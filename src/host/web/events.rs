//! Listening to the browser.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use js_sys::{Array, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;
use web_sys::{
    DragEvent, Event, File, HtmlElement, HtmlInputElement, IntersectionObserver,
    IntersectionObserverEntry, KeyboardEvent, PointerEvent, StorageEvent, WheelEvent,
};

use super::dom::{self, on};
use super::page::{self, Page, REDUCED_MOTION, with_page};
use super::pointer::{self, Pointer};
use super::{clipboard, keyboard};
use crate::frame::{self, Hit, Pasting, Place};
use crate::script::{Input, Origin};
use crate::ui::{Action, Button, Key, Modifiers};

pub fn listen() {
    pointing();
    keys();
    controls();
    files();
    clipboard::listen();
    surroundings();
    if dom::is_engaged() {
        take_focus();
    }
}

fn take_focus() {
    let options = web_sys::FocusOptions::new();
    options.set_prevent_scroll(true);
    _ = dom::element::<HtmlElement>("screen").focus_with_options(&options);
    follow_engagement();
}

/// Until it is engaged, the style sheet lets a finger scroll the page that it is embedded in.
fn follow_engagement() {
    dom::element::<HtmlElement>("page").set_class_name(if dom::is_engaged() {
        "engaged"
    } else {
        ""
    });
}

thread_local! {
    /// When a pointer last came up.
    static LAST_RELEASE: Cell<Option<Duration>> = const { Cell::new(None) };
}

fn pointing() {
    let (area, pointer) =
        (dom::element::<HtmlElement>("page"), Rc::new(RefCell::new(Pointer::default())));
    for name in ["pointerdown", "pointermove", "pointerup", "pointerleave"] {
        let (own, pointer) = (area.clone(), pointer.clone());
        on(&area, name, move |event: PointerEvent| {
            // The first touch may become a scroll of the outer page, so it counts only as it ends.
            let is_first_touch = pointer::is_finger(&event) && !dom::is_engaged();
            match name {
                "pointerup" => LAST_RELEASE.set(Some(dom::now())),
                _ if is_first_touch => return,
                "pointerdown" => _ = own.set_pointer_capture(event.pointer_id()),
                _ => {}
            }
            if name == "pointerdown" || is_first_touch {
                take_focus();
            }
            with_page(|page| {
                let inputs = pointer.borrow_mut().inputs(&event, &page.screen);
                for input in inputs {
                    if is_first_touch {
                        page.input(Input { action: Action::Press(Button::Left), ..input });
                    }
                    page.input(input);
                }
            });
        });
    }
    for name in ["pointercancel", "blur"] {
        let pointer = pointer.clone();
        on(&dom::window(), name, move |_: Event| {
            follow_engagement();
            with_page(|page| {
                pointer.borrow_mut().let_go();
                if let Some(app) = page.app_for_person() {
                    app.let_go();
                }
            });
        });
    }
    on(&dom::window(), "focus", |_: Event| follow_engagement());
    on(&area, "wheel", move |event: WheelEvent| {
        if !dom::is_engaged() {
            return;
        }
        with_page(|page| {
            let at = pointer::position(&event, &page.screen);
            let is_on_screen = page.app().scene().hit(Place::Window(at)) == Hit::Screen;
            // Over the frame, Ctrl with the wheel is still the browser's zoom.
            if is_on_screen || !event.ctrl_key() {
                event.prevent_default();
                let roll = pointer.borrow_mut().roll(&event, is_on_screen, &page.screen);
                if let Some(app) = page.app_for_person() {
                    app.roll(at, roll);
                }
            }
        });
    });
    // Menus, selection, the middle button's scrolling and pasting, and Safari's pinch.
    for name in ["contextmenu", "mousedown", "auxclick", "gesturestart"] {
        on(&area, name, |event: Event| event.prevent_default());
    }
    on(&area, "mouseup", |event: web_sys::MouseEvent| {
        if event.button() == 1 {
            event.prevent_default();
        }
    });
}

fn keys() {
    thread_local! {
        /// Whether Alt is down, with no other key or button since.
        static IS_ALT_ALONE: Cell<bool> = const { Cell::new(false) };
    }
    on(&dom::window(), "keydown", |event: KeyboardEvent| {
        IS_ALT_ALONE.set(event.key() == "Alt" && !event.ctrl_key() && !event.shift_key());
        with_page(|page| key(page, &event));
    });
    for name in ["pointerdown", "blur"] {
        on(&dom::window(), name, |_: Event| IS_ALT_ALONE.set(false));
    }
    on(&dom::window(), "keyup", |event: KeyboardEvent| {
        if IS_ALT_ALONE.take() {
            // It would open the browser's own menus.
            event.prevent_default();
            let (action, modifiers) = (Action::Key(Key::Alt), Modifiers::empty());
            with_page(|page| {
                page.input(Input { action, at: page.pointer, modifiers, origin: Origin::Person })
            });
        }
    });
}

fn key(page: &mut Page, event: &KeyboardEvent) {
    let is_on_control = event.target().is_some_and(|target| page.mirror.control(&target).is_some());
    let context = page.app().context();
    let is_typing = context.workspace.status().typing;
    let Some((key, modifiers)) = keyboard::meaning(event, is_typing) else { return };
    let is_for_browser = match key {
        Key::Tab | Key::Enter | Key::Char(' ') if is_on_control => true,
        Key::Function(_) if !modifiers.contains(Modifiers::ALT) => {
            frame::command_for_key(&context, key, modifiers).is_none() && !context.setup.kiosk
        }
        // Home has no use for these.
        _ => {
            context.workspace.current().is_none()
                && modifiers.intersects(Modifiers::CTRL | Modifiers::ALT)
        }
    };
    if !is_for_browser {
        event.prevent_default();
        take_focus();
        let origin = if event.repeat() { Origin::Repeat } else { Origin::Person };
        page.input(Input { action: Action::Key(key), at: page.pointer, modifiers, origin });
    }
}

/// The mirror's buttons, as the keyboard and screen readers use them.
fn controls() {
    const SAME_PRESS: Duration = Duration::from_millis(500);
    let controls = dom::element::<HtmlElement>("controls");
    on(&controls, "click", |event: web_sys::MouseEvent| {
        // A pointer's own press has been acted on already.
        if event.detail() > 0
            && LAST_RELEASE.get().is_some_and(|then| dom::now() < then + SAME_PRESS)
        {
            return;
        }
        with_page(|page| {
            let control = page.mirror.control(&event.target()?)?.control.clone();
            page.app_for_person()
                .filter(|_| control.enabled)
                .map(|app| app.use_control(control.command))
        });
    });
    on(&controls, "focusin", |event: Event| {
        with_page(|page| {
            let placed = page.mirror.control(&event.target()?)?.clone();
            let (list, offset) = page.app().scene().scroll_to(&placed)?;
            page.app().frame().scroll_to(list, offset);
            Some(())
        });
    });
}

fn files() {
    on(&dom::window(), "dragover", |event: Event| event.prevent_default());
    on(&dom::window(), "drop", |event: DragEvent| {
        event.prevent_default();
        let Some(data) = event.data_transfer() else { return };
        match (data.files().and_then(|files| files.get(0)), data.get_data("text")) {
            (Some(file), _) => open(file),
            (None, Ok(text)) => page::paste(text, Pasting::Instead),
            (None, Err(_)) => {}
        }
    });
    let chooser = dom::element::<HtmlInputElement>("chooser");
    on(&chooser.clone(), "change", move |_: Event| {
        chooser.files().and_then(|files| files.get(0)).into_iter().for_each(open);
        // The same file can then be chosen again.
        chooser.set_value("");
    });
}

fn open(file: File) {
    spawn_local(async move {
        let bytes = read(&file).await.with_context(|| file.name());
        page::when_ready(|page| page.open_file(&file.name(), bytes)).await;
    });
}

async fn read(file: &File) -> Result<Vec<u8>> {
    const LONGEST: f64 = (128 << 20) as f64;
    ensure!(file.size() <= LONGEST, "larger than the web page's limit of 128 MiB");
    let bytes =
        file.array_buffer().await.ok().context("cannot be read; a folder must be zipped")?;
    Ok(Uint8Array::new(&bytes).to_vec())
}

fn surroundings() {
    let (window, document) = (dom::window(), dom::document());
    on(&window, "hashchange", |_: Event| _ = with_page(Page::relaunch));
    on(&window, "resize", |_: Event| _ = with_page(|_| ()));
    follow_density();
    on(&document, "fullscreenchange", |_: Event| _ = with_page(Page::follow_settings));
    if let Some(list) = dom::media(REDUCED_MOTION) {
        on(&list, "change", |_: Event| _ = with_page(Page::follow_settings));
    }
    on(&dom::element::<HtmlElement>("screen"), "contextrestored", |_: Event| {
        with_page(|page| page.screen.is_blank = true);
    });
    // A hidden tab may be ended with no further word.
    on(&document, "visibilitychange", |_: Event| _ = with_page(Page::save_now));
    on(&window, "pagehide", |_: Event| _ = with_page(Page::save_now));
    on(&window, "beforeunload", |event: Event| {
        if with_page(Page::save_now) == Some(true) {
            event.prevent_default();
        }
    });
    // Where tabs cannot tell that another is open, one may take its files for orphans.
    on(&window, "storage", |event: StorageEvent| {
        if event.new_value().is_none() {
            with_page(|page| page.mend(event.key().as_deref()));
        }
    });
    let on_change = Closure::<dyn Fn(Array)>::new(|changes: Array| {
        let is_in_view =
            changes.at(-1).unchecked_into::<IntersectionObserverEntry>().is_intersecting();
        with_page(|page| page.is_in_view = is_in_view);
    });
    if let Ok(observer) = IntersectionObserver::new(on_change.into_js_value().unchecked_ref()) {
        observer.observe(&dom::element("page"));
    }
}

/// A window that is moved to another monitor may change its density and not its size.
fn follow_density() {
    let query = format!("(resolution: {}dppx)", dom::window().device_pixel_ratio());
    if let Some(list) = dom::media(&query) {
        let own = list.clone();
        let on_change = Closure::once_into_js(move || {
            own.set_onchange(None);
            with_page(|_| follow_density());
        });
        list.set_onchange(Some(on_change.unchecked_ref()));
    }
}
