//! The scene again as unseen elements, for screen readers and the Tab key.

use web_sys::{Element, EventTarget, HtmlElement};

use super::dom;
use super::screen::Screen;
use crate::frame::{Command, Context, Placed, Role, Scene};
use crate::gfx::WindowRect;

/// Paragraphs and headings inside one element.
struct Passage {
    parent: Element,
    lines: Vec<(&'static str, String, Element)>,
}

impl Passage {
    fn new(id: &str) -> Self {
        Self { parent: dom::element(id), lines: Vec::new() }
    }

    /// Leaves alone each line that is as it was, so that a reader keeps its place.
    fn update<'a>(&mut self, lines: impl Iterator<Item = (&'static str, &'a str)>) {
        let mut old = std::mem::take(&mut self.lines);
        for (tag, text) in lines {
            let same = old.iter().position(|line| (line.0, line.1.as_str()) == (tag, text));
            self.lines.push(same.map(|at| old.remove(at)).unwrap_or_else(|| {
                let element: Element = dom::new_element(tag);
                element.set_text_content(Some(text));
                (tag, text.to_owned(), element)
            }));
        }
        old.iter().for_each(|(.., element)| element.remove());
        arrange(&self.parent, self.lines.iter().map(|(.., element)| element));
    }
}

/// Puts elements in order, moving none that need not move, since that would take its focus.
fn arrange<'a>(parent: &Element, children: impl Iterator<Item = &'a Element>) {
    let mut next = parent.first_element_child();
    for child in children {
        if next.as_ref() == Some(child) {
            next = child.next_element_sibling();
        } else {
            _ = parent.insert_before(child, next.as_deref());
        }
    }
}

fn set(element: &Element, attribute: &str, value: Option<&str>) {
    if element.get_attribute(attribute).as_deref() != value {
        _ = match value {
            Some(value) => element.set_attribute(attribute, value),
            None => element.remove_attribute(attribute),
        };
    }
}

struct Button {
    placed: Placed,
    /// The part of it that is in sight, and the density that it was placed for.
    place: Option<(WindowRect, f32)>,
    element: HtmlElement,
}

pub struct Mirror {
    texts: Passage,
    news: Passage,
    screen_text: Passage,
    buttons: Vec<Button>,
}

impl Mirror {
    pub fn new() -> Self {
        let [texts, news, screen_text] = ["texts", "news", "screen-text"].map(Passage::new);
        Self { texts, news, screen_text, buttons: Vec::new() }
    }

    /// The control that an element stands for.
    pub fn control(&self, target: &EventTarget) -> Option<&Placed> {
        let is_target = |button: &&Button| AsRef::<EventTarget>::as_ref(&button.element) == target;
        self.buttons.iter().find(is_target).map(|button| &button.placed)
    }

    pub fn update(&mut self, scene: &Scene, context: &Context, screen: &Screen) {
        self.texts.update(scene.texts().filter_map(|(text, role)| match role {
            Role::Heading => Some(("h2", text)),
            Role::Body => Some(("p", text)),
            Role::News | Role::Label => None,
        }));
        let news = scene.texts().filter(|&(_, role)| role == Role::News);
        self.news.update(news.map(|(text, _)| ("p", text)));
        let legend = crate::script::screen_legend(context);
        self.screen_text.update([("p", &*Vec::from_iter(legend.strings()).join(" "))].into_iter());
        let title = context.workspace.profile().map_or("retrolife", |profile| profile.title);
        set(&screen.canvas, "aria-label", Some(title));
        if let Some(page) = dom::document().document_element() {
            set(&page, "lang", Some(&context.language().code));
        }
        self.update_buttons(scene, context.state.focus, screen);
    }

    fn update_buttons(&mut self, scene: &Scene, picked: Option<Command>, screen: &Screen) {
        let focused = dom::document().active_element();
        let had_focus = focused.as_ref().is_some_and(|element| self.control(element).is_some());
        let (mut old, mut first_new_entry) = (std::mem::take(&mut self.buttons), None);
        for placed in &scene.controls {
            let control = &placed.control;
            let same = old.iter().position(|it| it.placed.control.command == control.command);
            let mut button = same.map(|at| old.remove(at)).unwrap_or_else(|| {
                let element: HtmlElement = dom::new_element("button");
                if placed.is_entry {
                    first_new_entry.get_or_insert_with(|| element.clone());
                }
                Button { placed: placed.clone(), place: None, element }
            });
            let element = &button.element;
            if same.is_none() || button.placed.control != *control {
                element.set_text_content(Some(&control.label));
                set(element, "aria-disabled", (!control.enabled).then_some("true"));
                // These are lit only to catch the eye.
                let is_switch = !matches!(control.command, Command::Play | Command::App(_));
                set(element, "aria-pressed", (is_switch && control.lit).then_some("true"));
            }
            set(element, "id", (picked == Some(control.command)).then_some("picked"));
            let list = placed.scroller.and_then(|id| scene.scroller(id));
            let in_sight = placed.rect.intersection(list.map_or(scene.window, |it| it.viewport));
            let in_sight = if in_sight.is_empty() { WindowRect::new(0, 0, 1, 1) } else { in_sight };
            if button.place.replace((in_sight, screen.window.density)) != button.place {
                screen.place(element, in_sight);
            }
            button.placed.clone_from(placed);
            self.buttons.push(button);
        }
        old.iter().for_each(|button| button.element.remove());
        arrange(&dom::element("controls"), self.buttons.iter().map(|button| &*button.element));
        set(&screen.canvas, "aria-activedescendant", picked.map(|_| "picked"));
        // The focus goes into a list that has just opened, and never to nothing.
        if had_focus && dom::is_engaged() {
            let kept = self
                .buttons
                .iter()
                .map(|it| &it.element)
                .find(|it| Some(&***it) == focused.as_ref());
            _ = first_new_entry.as_ref().or(kept).unwrap_or(&screen.canvas).focus();
        }
    }
}
