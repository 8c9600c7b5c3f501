//! Everything modern round the historic screen. [`view`] turns state into a [`Scene`], and changes
//! nothing.

mod aside;
mod chooser;
mod command;
mod label;
mod layout;
mod navigate;
mod painter;
mod panel;
mod scene;
mod state;
mod strip;

pub use self::command::{AppCommand, Command, Control, HotKey, Page, command_for_key, describe};
pub use self::layout::Layout;
pub use self::navigate::next_focus;
pub use self::painter::paint;
use self::painter::{ACCENT, BEZEL, CHALK, LARGE, Painter, SLATE, WALL};
pub use self::scene::{Hit, Item, Place, Placed, Scene, Shape, Source};
pub use self::state::{Conditions, FrameState, Offer, Playback};
use crate::content::{Content, Message, Placard};
use crate::gfx::font::LABEL;
use crate::gfx::{Align, Canvas, Point, Rect, WindowRect};
use crate::workspace::{ScreenPoint, WHOLE_SCREEN, Workspace};

/// The space between things.
const GAP: i32 = 12;
/// The height of the badge that names a script's key.
const BADGE: i32 = 36;

/// What does not change while the process runs.
pub struct Setup {
    pub content: Content,
    /// The title of each tour.
    pub tours: Vec<String>,
    pub bare: bool,
    /// Whether the user is a visitor, who must not reach the host.
    pub kiosk: bool,
    pub scanlines: bool,
}

/// All that a scene depends on.
#[derive(Clone)]
pub struct Context<'a> {
    pub workspace: &'a Workspace,
    pub state: &'a FrameState,
    pub setup: &'a Setup,
    pub conditions: Conditions,
    pub window: WindowRect,
}

pub fn window_at_scale(scale: i32, bare: bool) -> WindowRect {
    let (width, height) = Layout::natural_size(bare);
    WindowRect::new(0, 0, width * scale, height * scale)
}

pub fn view(context: &Context) -> Scene {
    let layout = Layout::new(context.window.width, context.window.height, context.setup.bare);
    let (view, state) = (View { context, layout }, context.state);
    // What the pointer is on depends on where things are, but not the other way round.
    let mut painter = Painter::new(layout, None, state.focus);
    view.paint(&mut painter);
    let own = screen_pointer(context, &painter.scene).is_none().then_some(state.pointer);
    let Some(pointer) = own.or(state.onlooker) else { return painter.scene };
    let at = layout.frame_pixel(painter.scene.in_window(pointer.at));
    let mut painter = Painter::new(layout, Some(at), state.focus);
    view.paint(&mut painter);
    painter.pointer(at);
    painter.scene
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

struct View<'a> {
    context: &'a Context<'a>,
    layout: Layout,
}

impl<'a> std::ops::Deref for View<'a> {
    type Target = Context<'a>;

    fn deref(&self) -> &Self::Target {
        self.context
    }
}

impl View<'_> {
    /// The words at the foot of the screen, and whether they are a caption.
    fn message(&self) -> Option<(String, bool)> {
        let failure = self.conditions.autosave_failure.as_deref();
        let lasting = [
            failure.map(|cause| Message::new("not-kept").with("cause", cause)),
            matches!(self.conditions.offer, Some(Offer::Standing) if self.setup.bare)
                .then(|| Message::new("bare-offer")),
        ];
        let notices = self.state.notice().iter().chain(lasting.iter().flatten());
        let notices: Vec<_> = notices.map(|message| self.setup.content.say(message)).collect();
        if notices.is_empty() {
            Some((self.state.caption.clone()?, true))
        } else {
            Some((notices.join(" "), false))
        }
    }

    /// The placard of whatever is on show, or with an ending such as `-keys` its companion.
    fn placard(&self, ending: &str) -> &Placard {
        let name = self.workspace.profile().map_or("welcome", |profile| profile.name);
        self.setup.content.placard(&format!("{name}{ending}"))
    }

    /// Beside the screen. The chooser uses that room itself.
    fn side(&self) -> Option<Rect> {
        self.workspace.program().and(self.layout.side).map(|side| side.inset(GAP))
    }

    fn paint(&self, painter: &mut Painter) {
        painter.fill(self.layout.frame(), WALL);
        if self.state.is_flashing() {
            painter.fill(self.layout.room, BEZEL);
        }
        if self.workspace.program().is_some() {
            painter.fill(
                self.layout.screen_in_frame().inset(-2),
                if self.state.is_flashing() { ACCENT } else { BEZEL },
            );
            painter.screen(self.layout.screen, Source::Current, self.setup.scanlines);
        } else {
            self.paint_chooser(painter);
        }
        if !self.layout.strip[0].0.is_empty() {
            self.paint_strip(painter);
        }
        self.paint_aside(painter);
        if let (Some(rect), Some((text, is_caption))) = (self.message_rect(), self.message()) {
            painter.cover(rect, SLATE);
            painter.fill(rect.left_edge(3), ACCENT);
            painter.message(rect.trimmed(GAP + 3, 2, GAP, 2), &text, is_caption);
        }
        if let (Some(rect), Some(badge)) = (self.badge_rect(), self.state.key_badge()) {
            painter.panel(rect, WALL, ACCENT);
            painter.text_in(&LARGE, rect, Align::Centre, WALL, badge);
        }
        self.paint_panel(painter);
        if let (Some(rect), Some(seconds)) = (self.countdown_rect(), self.conditions.countdown) {
            painter.cover(rect, SLATE);
            painter.block(rect);
            painter.outline(rect, ACCENT);
            let line = rect.top_edge(36).offset(0, GAP);
            painter.text_in(
                &LARGE,
                line,
                Align::Centre,
                CHALK,
                &format!("Starting afresh in {seconds}"),
            );
            painter.text_in(
                &LABEL,
                line.offset(0, 34),
                Align::Centre,
                CHALK,
                "Touch anywhere to carry on.",
            );
        }
    }

    fn message_rect(&self) -> Option<Rect> {
        let is_caption = self.message()?.1;
        let screen = self.layout.screen_in_frame();
        Some(match (self.layout.beneath, self.side()) {
            _ if is_caption && self.setup.bare => return None,
            // With no program there are no stand-ins, so their row is free.
            _ if self.workspace.program().is_none() && !self.setup.bare => {
                self.layout.strip[1].0.inset(1)
            }
            _ if self.workspace.program().is_none() => self.layout.room.bottom_edge(32),
            (Some(beneath), _) => {
                beneath.trimmed(0, GAP, if self.side().is_some() { GAP } else { 0 }, 2)
            }
            (None, Some(side)) => side.bottom_edge(if is_caption { 190 } else { 72 }),
            // With nowhere else to go it lies over the screen, away from the pointer.
            (None, None) if self.workspace.pointer().y > 3 * WHOLE_SCREEN.height / 4 => {
                screen.inset(GAP).top_edge(52)
            }
            (None, None) => screen.trimmed(GAP, 0, GAP, 5 * GAP).bottom_edge(52),
        })
    }

    fn badge_rect(&self) -> Option<Rect> {
        let width = LARGE.width(self.state.key_badge().filter(|_| !self.setup.bare)?) + 2 * GAP;
        let corner = self.layout.screen_in_frame().inset(GAP);
        // Above the caption if that is beside the screen, so that the screen stays historic.
        let place = self.side().map_or(corner.top_edge(BADGE), |side| {
            side.bottom_edge(BADGE).offset(0, -self.side_taken())
        });
        Some(place.right_edge(width))
    }

    /// The height at the foot of the side panel that a message has.
    fn side_taken(&self) -> i32 {
        self.message_rect()
            .filter(|_| self.layout.beneath.is_none())
            .map_or(0, |message| message.height + GAP)
    }

    fn countdown_rect(&self) -> Option<Rect> {
        self.conditions.countdown.map(|_| Rect::around(self.centre(), 360, 92))
    }

    /// The middle of whatever is on show.
    fn centre(&self) -> Point {
        if self.workspace.program().is_some() {
            self.layout.screen_in_frame()
        } else {
            self.layout.room
        }
        .centre()
    }
}
