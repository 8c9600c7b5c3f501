//! The inside of a dialogue box: a table of widgets at fixed places.

use super::{Action, Button, Event, Key, LineEditor};
use crate::gfx::{Canvas, Point, Rect};

/// How a desktop's dialogue boxes look, and where their behaviour differs.
pub trait FormSkin: Sized {
    /// Whatever else this skin's boxes hold, such as text, pictures and radio buttons.
    type Face;

    /// Whether a button acts when it is let go, as on Windows, or as soon as it is pressed.
    const ACTS_ON_RELEASE: bool;
    /// Whether the keyboard can move to buttons, and a field's text is selected on arrival.
    const TABS_TO_BUTTONS: bool;

    /// Moves the caret of the field in `rect` to a click.
    fn place_caret(editor: &mut LineEditor, rect: Rect, at: Point);

    fn draw_widget<I>(
        canvas: &mut Canvas,
        rect: Rect,
        widget: &Widget<I, Self>,
        state: WidgetState,
    );
}

/// What a widget is.
pub enum Kind<F> {
    /// The default button is the one that Enter presses.
    Button {
        default: bool,
    },
    Field(LineEditor),
    Face(F),
}

/// One thing in a form, known by an `I`.
pub struct Widget<I, S: FormSkin> {
    /// What a click on it reports. One without an id is only for show.
    pub id: Option<I>,
    /// From the form's top left.
    pub rect: Rect,
    pub label: String,
    pub kind: Kind<S::Face>,
    pub enabled: bool,
}

impl<I, S: FormSkin> Widget<I, S> {
    /// A widget that can be worked.
    pub fn new(id: I, rect: Rect, label: impl Into<String>, kind: Kind<S::Face>) -> Self {
        Self { id: Some(id), rect, label: label.into(), kind, enabled: true }
    }

    /// A widget that is only for show.
    pub fn shown(rect: Rect, label: impl Into<String>, face: S::Face) -> Self {
        Self { id: None, rect, label: label.into(), kind: Kind::Face(face), enabled: true }
    }

    fn takes_focus(&self) -> bool {
        match self.kind {
            Kind::Field(_) => self.enabled,
            Kind::Button { .. } => self.enabled && S::TABS_TO_BUTTONS,
            Kind::Face(_) => false,
        }
    }
}

/// What a skin shows of the keyboard and pointer on a widget.
#[derive(Clone, Copy)]
pub struct WidgetState {
    pub focused: bool,
    /// Whether it is held down with the pointer over it.
    pub pressed: bool,
}

/// What an event in a form comes to.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Outcome<I> {
    /// A widget was clicked with this button, or pressed from the keyboard as if with the left.
    Chosen(I, Button),
    /// Enter, in a form with no default button.
    Entered,
    Cancelled,
}

/// Widgets, with the keyboard focus and any button that is held down.
pub struct Form<I, S: FormSkin> {
    pub widgets: Vec<Widget<I, S>>,
    focus: Option<usize>,
    /// The widget that a button went down on, and whether the pointer is still over it.
    held: Option<(usize, bool)>,
}

impl<I: Copy + PartialEq, S: FormSkin> Form<I, S> {
    /// Starts with the focus on the first widget that takes it.
    pub fn new(widgets: impl IntoIterator<Item = Widget<I, S>>) -> Self {
        let mut form = Self { widgets: widgets.into_iter().collect(), focus: None, held: None };
        form.focus_first();
        form
    }

    /// Moves the focus to the first widget that takes it.
    pub fn focus_first(&mut self) {
        self.focus = None;
        self.move_focus(1);
    }

    /// Leaves no widget with the focus until one is clicked or tabbed to.
    pub fn drop_focus(&mut self) {
        self.focus = None;
    }

    /// Moves the focus to a widget, if it can take it.
    pub fn focus_on(&mut self, id: I) {
        let wanted = |widget: &Widget<I, S>| widget.id == Some(id) && widget.takes_focus();
        self.focus = self.widgets.iter().position(wanted).or(self.focus);
    }

    /// What a field holds.
    pub fn text(&self, id: I) -> &str {
        match self.widgets.iter().find(|widget| widget.id == Some(id)).map(|widget| &widget.kind) {
            Some(Kind::Field(editor)) => editor.text(),
            _ => "",
        }
    }

    /// Whether a field has the focus.
    pub fn is_typing(&self) -> bool {
        self.focus.is_some_and(|index| matches!(self.widgets[index].kind, Kind::Field(_)))
    }

    /// The position of the working widget at a point, measured from the form's top left.
    pub fn hit(&self, at: Point) -> Option<usize> {
        self.widgets
            .iter()
            .rposition(|widget| widget.id.is_some() && widget.enabled && widget.rect.contains(at))
    }

    /// Takes an event, with the form's top left at `origin`.
    pub fn handle(&mut self, event: Event, origin: Point) -> Option<Outcome<I>> {
        let at = event.at - origin;
        match event.action {
            Action::Key(key) => self.key(key, event),
            Action::Press(button) => self.press(button, at),
            Action::Move => {
                self.held = self.held.map(|(index, _)| (index, self.hit(at) == Some(index)));
                None
            }
            Action::Release(button) => match self.held.take() {
                Some((index, true)) => self.chosen(index, button),
                _ => None,
            },
        }
    }

    fn press(&mut self, button: Button, at: Point) -> Option<Outcome<I>> {
        let index = self.hit(at)?;
        let widget = &mut self.widgets[index];
        if widget.takes_focus() {
            self.focus = Some(index);
        }
        match &mut widget.kind {
            Kind::Field(editor) => S::place_caret(editor, widget.rect, at),
            _ if S::ACTS_ON_RELEASE => self.held = Some((index, true)),
            _ => return self.chosen(index, button),
        }
        None
    }

    fn key(&mut self, key: Key, event: Event) -> Option<Outcome<I>> {
        if let Some(Kind::Field(editor)) = self.focus.map(|index| &mut self.widgets[index].kind)
            && editor.handle(event)
        {
            return None;
        }
        let focused_button = self.focus.filter(|_| !self.is_typing());
        match key {
            Key::Escape => return Some(Outcome::Cancelled),
            Key::Char(' ') => return self.chosen(focused_button?, Button::Left),
            Key::Enter => {
                let default = self
                    .widgets
                    .iter()
                    .position(|widget| matches!(widget.kind, Kind::Button { default: true }));
                return focused_button
                    .or(default)
                    .map_or(Some(Outcome::Entered), |index| self.chosen(index, Button::Left));
            }
            Key::Tab if event.shift() => self.move_focus(-1),
            Key::Tab | Key::Down | Key::Right => self.move_focus(1),
            Key::Up | Key::Left => self.move_focus(-1),
            _ => {}
        }
        None
    }

    fn chosen(&self, index: usize, button: Button) -> Option<Outcome<I>> {
        Some(Outcome::Chosen(self.widgets[index].id?, button))
    }

    fn move_focus(&mut self, by: i32) {
        let (count, from) =
            (self.widgets.len() as i32, self.focus.map_or(-1, |index| index as i32));
        let mut onwards = (1..=count).map(|steps| (from + by * steps).rem_euclid(count) as usize);
        self.focus = onwards.find(|&index| self.widgets[index].takes_focus());
        if let Some(Kind::Field(editor)) = self.focus.map(|index| &mut self.widgets[index].kind)
            && S::TABS_TO_BUTTONS
        {
            editor.select_all();
        }
    }

    /// Draws every widget. Only an `active` form shows its focus.
    pub fn draw(&self, canvas: &mut Canvas, origin: Point, active: bool) {
        for (index, widget) in self.widgets.iter().enumerate() {
            let rect = widget.rect.shifted(origin);
            let state = WidgetState {
                focused: active && self.focus == Some(index),
                pressed: self.held == Some((index, true)),
            };
            S::draw_widget(canvas, rect, widget, state);
            if widget.id.is_some() {
                canvas.control(rect, &widget.label);
            }
        }
    }
}
