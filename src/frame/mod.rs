//! Everything modern round the historic screen. [`view`] turns state into a [`Scene`], and changes
//! nothing.

mod attract;
mod builder;
mod catalogue;
mod command;
mod compare;
mod controls;
mod explain;
mod findings;
mod graph;
mod home;
mod icons;
mod inspect;
mod layout;
mod messages;
mod navigate;
mod paint;
mod panel;
mod picker;
mod placard;
mod scene;
mod state;
mod stopwatch;
mod take_home;
mod text;
mod theme;
mod toolbar;

use self::builder::{Builder, GAP};
pub use self::catalogue::{About, Catalogue, PATTERNS, Shelf};
pub use self::command::{AppCommand, Command, Page, Pasting};
pub use self::controls::{Control, command_for_key, control, describe};
pub use self::graph::picture as graph_picture;
pub use self::inspect::faults;
pub use self::layout::{LEAST_SIZE, Layout};
pub use self::navigate::next_focus;
pub use self::paint::{paint, paint_label};
pub use self::picker::shelves;
pub use self::scene::{Hit, Item, Place, Placed, Scene, Scrolling, Shape, Source};
pub use self::state::{Conditions, FrameState, Offer, Playback, Pointer, Preferences, Scroller};
pub use self::stopwatch::Stopwatch;
pub use self::take_home::qr_code;
pub use self::text::Fonts;
pub use self::theme::{BAR, Role, luminance};
use crate::content::{Content, Language, Message};
use crate::disc::Drive;
use crate::gfx::{Canvas, Glass, WindowRect};
use crate::program::Profile;
use crate::workspace::{ScreenPoint, Workspace};

/// What does not change while the process runs.
pub struct Setup {
    pub content: Content,
    pub fonts: Fonts,
    pub accent: u32,
    /// The data folder, which even a kiosk may read.
    pub data: Drive,
    /// The title of each tour, and of each challenge. The challenges are numbered after the tours.
    pub tours: Vec<String>,
    pub challenges: Vec<String>,
    pub bare: bool,
    /// Whether the user is a visitor, who must not reach the host.
    pub kiosk: bool,
    /// Whether the host is a browser, which has a pointer and a file chooser of its own.
    pub is_web: bool,
    /// The address that links lead to, if it is not the curator's.
    pub own_page: Option<String>,
    /// What screens are seen through at first. The Tube control changes that.
    pub glass: Glass,
}

impl Setup {
    /// With this data folder's content, and every switch off.
    pub fn new(data: Drive) -> Self {
        let mut content = Content::load(&data);
        let (fonts, accent) =
            (Fonts::new(std::mem::take(&mut content.fonts)), theme::accent(content.exhibit.colour));
        Self {
            content,
            fonts,
            accent,
            data,
            tours: Vec::new(),
            challenges: Vec::new(),
            bare: false,
            kiosk: false,
            is_web: false,
            own_page: None,
            glass: Glass::Plain,
        }
    }

    /// The address of the web page, if it is known.
    pub fn page(&self) -> Option<&str> {
        self.own_page.as_deref().or(self.content.exhibit.link.as_deref())
    }
}

/// A window's size, and how many of its pixels make one of a desktop monitor's.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Window {
    pub width: i32,
    pub height: i32,
    pub density: f32,
}

impl Window {
    pub const fn new(width: i32, height: i32) -> Self {
        Self { width, height, density: 1.0 }
    }

    /// The window for `--scale`.
    pub const fn at_scale(scale: i32, bare: bool) -> Self {
        if bare { Self::new(640 * scale, 480 * scale) } else { Self::new(960 * scale, 540 * scale) }
    }
}

/// All that a scene depends on.
#[derive(Clone)]
pub struct Context<'a> {
    pub workspace: &'a Workspace,
    pub state: &'a FrameState,
    pub setup: &'a Setup,
    pub conditions: Conditions,
    pub window: Window,
    /// Whether it is in the built-in English whatever the user has chosen, as a script may ask.
    pub is_english: bool,
}

impl<'a> Context<'a> {
    pub fn language(&self) -> &'a Language {
        let content = &self.setup.content;
        if self.is_english {
            &content.english
        } else {
            &content.languages[self.state.preferences.language]
        }
    }

    pub fn say(&self, message: &Message) -> String {
        self.setup.content.say(self.language(), message)
    }

    pub fn say_all(&self, messages: &[Message]) -> String {
        Vec::from_iter(messages.iter().map(|message| self.say(message))).join(" ")
    }

    pub fn year_of(&self, profile: &Profile) -> String {
        self.say(&Message::named(format!("year-{}", profile.name)))
    }

    /// A tour's own words, translated if they have been.
    pub fn caption<'b>(&'b self, english: &'b str) -> &'b str {
        self.language().translation(english).unwrap_or(english)
    }

    /// Whether, with Explain on, a press asks about a cell and does not change it. A finger cannot
    /// hover, and a kiosk's screen may pass for a mouse.
    pub fn touch_asks(&self) -> bool {
        self.setup.kiosk || !self.state.pointer.is_mouse
    }

    pub fn glass(&self) -> Glass {
        match (self.setup.glass, self.state.preferences.is_tube_switched) {
            (glass, false) => glass,
            (Glass::Tube, true) => Glass::Plain,
            (_, true) => Glass::Tube,
        }
    }

    /// The tour that the user sees, if there is one.
    pub fn watched(&self) -> Option<&Playback> {
        self.conditions.tour.as_ref().filter(|playback| **playback != Playback::Performing)
    }

    /// Whether a tour has the program, and the user is watching.
    pub fn is_led(&self) -> bool {
        self.watched().is_some_and(|playback| !matches!(playback, Playback::Task { .. }))
    }

    pub fn layout(&self) -> Layout {
        let Window { width, height, density } = self.window;
        let window = WindowRect::new(0, 0, width.max(LEAST_SIZE.0), height.max(LEAST_SIZE.1));
        if self.setup.bare { Layout::bare(window, density) } else { Layout::new(window, density) }
    }
}

pub fn view(context: &Context) -> Scene {
    let mut b = Builder::new(context, context.layout());
    b.fill(b.layout.window, theme::WALL, 0.0);
    if context.conditions.tour == Some(Playback::Attracting) && !context.setup.bare {
        attract::attract(&mut b);
        return b.scene;
    }
    if context.workspace.current().is_some() {
        in_program(&mut b)
    } else {
        at_home(&mut b)
    }
    if !context.setup.bare {
        toolbar::toolbar(&mut b);
    }
    pointers(&mut b);
    b.scene
}

fn in_program(b: &mut Builder) {
    let (context, layout) = (b.context, b.layout);
    let (page, is_framed) = (context.state.page, !context.setup.bare);
    if let Some(page @ (Page::Patterns | Page::TakeHome)) = page {
        return panel::panel(b, layout.room().inset(b.px(GAP)), page);
    }
    let is_comparing = context.workspace.is_comparing();
    let sidebar = if is_comparing { compare::screens(b) } else { layout.sidebar };
    if !is_comparing {
        let edge = if context.state.is_flashing() { b.accent } else { theme::BUTTON };
        b.fill(layout.screen.inset(-b.px(2.0)), edge, 3.0);
        b.screen(layout.screen, Source::Current);
        b.scene.hits.push((layout.screen, Hit::Screen));
        if is_framed {
            placard::counters(b);
        }
    }
    let is_typing = context.workspace.status().typing && !context.is_led();
    let is_placard = page.is_none() && !is_typing;
    // The placard's title stays in sight, and a panel keeps most of the room.
    let least =
        if is_placard { b.px(56.0).min(sidebar.height / 3) } else { sidebar.height * 2 / 3 };
    let hits = b.scene.hits.len();
    let main = with_messages(b, sidebar, if is_comparing && is_placard { 0 } else { least });
    if !is_framed {
        // Words that lie over the screen let presses through.
        let added = b.scene.hits.split_off(hits).into_iter();
        b.scene.hits.extend(added.filter(|&(_, hit)| hit != Hit::Panel));
    }
    match page {
        Some(page) => panel::panel(b, main, page),
        None if is_typing && (is_framed || context.setup.kiosk) => {
            b.scrolled(Scroller::Panel, main, panel::prompt_keyboard)
        }
        None if is_framed && !is_comparing => b.scrolled(Scroller::Main, main, placard::column),
        None => {}
    }
}

fn at_home(b: &mut Builder) {
    // Home has only one row of controls.
    let (window, rows) = (b.layout.window, b.layout.toolbar_rows);
    b.layout.toolbar =
        window.bottom_edge(b.layout.toolbar.height / rows + if rows > 1 { b.px(GAP) } else { 0 });
    let room = b.layout.room();
    let narrow = |width: i32| WindowRect::around(room.centre(), room.width.min(width), room.height);
    let column = narrow(b.text_px(640.0)).inset(b.px(GAP));
    let above = with_messages(b, column, column.height / 2);
    match b.context.state.page {
        Some(Page::Patterns) => {
            panel::panel(b, room.inset(b.px(GAP)).top_edge(above.height), Page::Patterns)
        }
        Some(page) => panel::panel(b, above, page),
        None => home::home(b, room.top_edge(above.bottom() + b.px(GAP))),
    }
}

/// Puts any messages at the foot of a column, and gives the rest, which is at least `least` high.
fn with_messages(b: &mut Builder, column: WindowRect, least: i32) -> WindowRect {
    let height = b.height_of(column, messages::column).min(column.height - least - b.px(GAP));
    if height <= 0 {
        return column;
    }
    b.scrolled(Scroller::Messages, column.bottom_edge(height), messages::column);
    column.trimmed(0, 0, 0, height + b.px(GAP))
}

/// An arrow for each mouse that the program does not draw itself.
fn pointers(b: &mut Builder) {
    let (context, side) = (b.context, b.px(28.0));
    let is_in_frame = screen_pointer(context, &b.scene).is_none();
    let is_scripted = context.is_led();
    let own = Some(context.state.pointer)
        .filter(|_| is_in_frame && (is_scripted || !context.setup.is_web));
    let onlooker = context.state.onlooker.filter(|_| !context.setup.is_web);
    for pointer in own.into_iter().chain(onlooker).filter(|pointer| pointer.is_mouse) {
        let rect = WindowRect::at(
            b.scene.in_window(pointer.at).offset(-side / 12, -side / 12),
            side,
            side,
        );
        b.icon(rect, icons::POINTER[0], theme::WALL);
        b.icon(rect, icons::POINTER[1], theme::CHALK);
    }
}

/// Where the program's own pointer is, unless the frame has it.
pub fn screen_pointer(context: &Context, scene: &Scene) -> Option<ScreenPoint> {
    let at = context.state.pointer.at;
    (context.workspace.is_button_down() || scene.hit(at) == Hit::Screen)
        .then(|| scene.on_screen(at))
}

/// Draws the program on show, with its pointer unless that is in the frame.
pub fn draw_screen(context: &Context, canvas: &mut Canvas) {
    context.workspace.draw(canvas, screen_pointer(context, &view(context)));
}
