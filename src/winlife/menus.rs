//! The menu bar and control menu, as Windows 3.0 worked and drew them.

use super::SCREEN;
use super::command::Command;
use super::skin::{BAR, BLACK, DARK_GREY, GREY, SPRITES, WHITE};
use super::window::{Id, Tool, Window};
use crate::gfx::font::SYSTEM;
use crate::gfx::{Canvas, Colour, Point, Rect};
use crate::ui::{Action, Button, Event, Item, Key, Menu, MenuLayout, MenuSkin, MenuStack, Part};

/// The room for a tick, at the left of an item.
const MARGIN: i32 = 16;
/// From the left of a title to its first letter, and from its last letter to the next title's
/// first.
const TITLE_INDENT: i32 = 9;
const TITLE_GAP: i32 = 16;
/// The blank columns at the right of a letter.
const LETTER_SPACING: i32 = 2;
const SEPARATOR: i32 = 7;

/// What an event did to the menus.
pub enum Choice {
    Pending,
    Made(Command),
    Cancelled,
    /// A letter that picks nothing.
    Refused,
}

/// The root is the row of titles, with the control-menu box as its first.
pub struct Menus {
    /// The window that they belong to, or else the front dialogue box.
    pub owner: Option<Id>,
    stack: MenuStack<Command, Skin>,
    /// Whether the button is down. Windows 3.0 followed the pointer only then.
    held: bool,
    /// The title whose menu was already open when it was pressed, so that letting go closes it.
    closing: Option<usize>,
}

impl Menus {
    pub fn new(window: Window, tree: Menu<Command>) -> Self {
        let furniture = window.furniture();
        let skin = Skin {
            control_box: furniture.rect(Part::Tool(Tool::ControlBox)),
            bar: furniture.rect(Part::Tool(Tool::MenuBar)),
            is_icon: window.is_icon(),
        };
        Self {
            owner: Some(window.id),
            stack: MenuStack::new(skin, tree),
            held: false,
            closing: None,
        }
    }

    pub fn of_dialogue(control_box: Rect, tree: Menu<Command>) -> Self {
        let skin = Skin { control_box, bar: control_box, is_icon: false };
        Self { owner: None, stack: MenuStack::new(skin, tree), held: false, closing: None }
    }

    pub fn refresh(&mut self, tree: Menu<Command>) {
        self.stack.refresh(tree);
    }

    pub fn contains(&self, at: Point) -> bool {
        self.stack.contains(at)
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        self.stack.draw(canvas);
    }

    /// Whether this is for the window instead. Escape leaves a title lit with its menu shut, which
    /// is easy to miss, so that must not swallow a hot key or a click.
    pub fn gives_way_to(&self, event: Event) -> bool {
        let is_for_window = match event.action {
            Action::Key(key) => event.ctrl() || matches!(key, Key::PageUp | Key::PageDown),
            Action::Press(_) => self.stack.hit(event.at).is_none(),
            Action::Move | Action::Release(_) => false,
        };
        is_for_window && self.stack.depth() == 0
    }

    /// Takes any event while the menus are in use.
    pub fn handle(&mut self, event: Event) -> Choice {
        let title =
            self.stack.hit(event.at).filter(|&(depth, ..)| depth == 0).map(|(_, index, _)| index);
        match event.action {
            Action::Key(key) => return self.key(key, event),
            Action::Press(_) if title.is_none() && !self.in_drop_down(event.at) => {
                return Choice::Cancelled;
            }
            Action::Press(Button::Left) => {
                self.held = true;
                self.closing =
                    title.filter(|_| self.stack.depth() > 0 && title == self.stack.path().next());
                self.stack.point_at(event.at);
            }
            Action::Move if self.held && (title.is_some() || self.stack.depth() > 0) => {
                self.stack.point_at(event.at)
            }
            Action::Release(_) if std::mem::take(&mut self.held) => match title {
                Some(_) if title == self.closing => return Choice::Cancelled,
                Some(index) => self.drop_down(index),
                None if self.in_drop_down(event.at) => return self.choose(),
                None => return Choice::Cancelled,
            },
            _ => {}
        }
        Choice::Pending
    }

    /// Lights the first title of the bar, and leaves its menu shut.
    pub fn light(&mut self) {
        self.stack.highlight(0, 1.min(self.stack.menu().items.len() - 1));
    }

    /// Opens a title's menu with its first item highlighted.
    pub fn drop_down(&mut self, title: usize) {
        self.stack.highlight(0, title);
        self.stack.open();
        self.stack.step(1);
    }

    fn in_drop_down(&self, at: Point) -> bool {
        self.stack.layouts().get(1).is_some_and(|layout| layout.outer.contains(at))
    }

    fn key(&mut self, key: Key, event: Event) -> Choice {
        let is_open = self.stack.depth() > 0;
        match key {
            Key::Alt => return Choice::Cancelled,
            Key::Escape if !self.stack.close() => return Choice::Cancelled,
            Key::Left | Key::Right => {
                self.stack.close();
                self.stack.step(if key == Key::Left { -1 } else { 1 });
                if is_open {
                    return self.choose();
                }
            }
            Key::Up | Key::Down if is_open => self.stack.step(if key == Key::Up { -1 } else { 1 }),
            Key::Up | Key::Down | Key::Enter => return self.choose(),
            Key::Char(letter) if !event.ctrl() => {
                // Alt may still be held for an item's letter, and otherwise it picks another title.
                if event.alt() && self.stack.menu().find_letter(letter).is_none() {
                    self.stack.close();
                }
                let Some(index) = self.stack.menu().find_letter(letter) else {
                    return Choice::Refused;
                };
                self.stack.highlight(self.stack.depth(), index);
                return self.choose();
            }
            _ => {}
        }
        Choice::Pending
    }

    /// Acts on whatever is highlighted.
    fn choose(&mut self) -> Choice {
        if self.stack.open() {
            self.stack.step(1);
            return Choice::Pending;
        }
        let command =
            self.stack.highlighted().filter(|item| item.enabled).and_then(|item| item.command);
        command.map_or(Choice::Pending, Choice::Made)
    }
}

struct Skin {
    control_box: Rect,
    bar: Rect,
    is_icon: bool,
}

impl MenuSkin for Skin {
    fn lay_out<C>(&self, menu: &Menu<C>, parent: Option<Rect>) -> MenuLayout {
        let Some(parent) = parent else {
            let mut left = self.bar.x;
            let titles = menu.items.iter().skip(1).map(|item| {
                let width = SYSTEM.width(&item.label) - LETTER_SPACING + TITLE_GAP;
                let title = Rect::new(left, self.bar.y, width, BAR);
                left = title.right();
                title
            });
            let items: Vec<_> = std::iter::once(self.control_box).chain(titles).collect();
            return MenuLayout {
                outer: items.iter().copied().fold(self.control_box, Rect::union),
                items,
            };
        };
        let (labels, hot_keys) = columns(menu);
        let pitch = |item: &Item<C>| BAR + if item.ends_group { SEPARATOR } else { 0 };
        let (width, height) =
            (labels + hot_keys + MARGIN, menu.items.iter().map(pitch).sum::<i32>() + 2);
        let fits_below = parent.bottom() + height <= SCREEN.height;
        let top = if fits_below { parent.bottom() } else { parent.y - height };
        let outer = Rect::new(parent.x - 1, top, width, height).kept_inside(SCREEN.bounds());
        let mut next = outer.inset(1).top_edge(BAR);
        let items = menu.items.iter().map(|item| {
            next.y += pitch(item);
            next.offset(0, -pitch(item))
        });
        MenuLayout { outer, items: items.collect() }
    }

    fn draw<C>(
        &self,
        canvas: &mut Canvas,
        menu: &Menu<C>,
        layout: &MenuLayout,
        depth: usize,
        highlight: Option<usize>,
    ) {
        if depth > 0 {
            canvas.fill(layout.outer.offset(1, 1), GREY);
            canvas.panel(layout.outer, BLACK, WHITE);
        }
        for (index, (item, &rect)) in menu.items.iter().zip(&layout.items).enumerate() {
            let lit = highlight == Some(index);
            if (depth, index) == (0, 0) {
                if lit && !self.is_icon {
                    canvas.paint(rect, |_, old| old ^ WHITE);
                }
                continue;
            }
            let (paper, ink) = if lit { (BLACK, WHITE) } else { (WHITE, BLACK) };
            let ink = if item.enabled { ink } else { DARK_GREY };
            canvas.fill(rect, paper);
            label(
                canvas,
                rect.top_left().offset(if depth == 0 { TITLE_INDENT } else { MARGIN }, 0),
                ink,
                item,
            );
            canvas.text(&SYSTEM, rect.top_left().offset(columns(menu).0, 0), ink, &item.hot_key);
            if item.ticked {
                canvas.sprite_centred(&SPRITES["tick"], rect.left_edge(MARGIN), ink);
            }
            if item.ends_group {
                canvas.fill(rect.top_edge(1).offset(0, BAR + SEPARATOR / 2), BLACK);
            }
        }
    }
}

/// The widths of a menu's two columns, the first with the margins on both its sides.
fn columns<C>(menu: &Menu<C>) -> (i32, i32) {
    let widest = |text: fn(&Item<C>) -> &str| {
        menu.items.iter().map(|item| SYSTEM.width(text(item))).max().unwrap_or(0)
    };
    let hot_keys = widest(|item| &item.hot_key);
    (MARGIN + widest(|item| &item.label) + hot_keys.min(MARGIN), hot_keys)
}

/// An item's label with its letter underlined.
fn label<C>(canvas: &mut Canvas, at: Point, ink: Colour, item: &Item<C>) {
    canvas.text(&SYSTEM, at, ink, &item.label);
    let (before, letter) = (&item.label[..item.mnemonic], &item.label[item.mnemonic..][..1]);
    let underline = Rect::at(at.offset(SYSTEM.width(before), 14), SYSTEM.width(letter) - 1, 1);
    canvas.fill(underline, ink);
}
