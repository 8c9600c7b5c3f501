//! Putting the frame and the historic screen together into the window's picture, repainting only
//! what has changed.

use super::frame::pointer_dots;
use super::{Exhibit, Layout};
use crate::gfx::{Canvas, Picture, Point, Projection, Rect, WindowRect};
use crate::ui::Millis;

/// In the kiosk, a run that changes more than this share of the screen at a time is shown no more
/// than three times a second, which keeps within the guidelines on flashing.
const MUCH: f32 = 0.07;
const CALM_PERIOD: Millis = 334;
/// Such a run has its quieter generations, so it stays slowed for this long.
const CALM_TIME: Millis = 2000;

/// A canvas as last shown, and a spare to draw its successor on.
#[derive(Default)]
struct Layer {
    shown: Canvas,
    spare: Canvas,
    revision: Option<u64>,
}

impl Layer {
    /// Draws afresh unless `revision` is already shown, and gives what changed.
    fn update(&mut self, revision: u64, draw: impl FnOnce(&mut Canvas)) -> Vec<Rect> {
        if self.revision.replace(revision) == Some(revision) {
            return Vec::new();
        }
        draw(&mut self.spare);
        std::mem::swap(&mut self.shown, &mut self.spare);
        self.shown.differences(&self.spare)
    }
}

/// What must all be the same for the last picture to be worth mending.
#[derive(PartialEq)]
struct Arrangement {
    layout: Layout,
    choosing: bool,
    /// The parts of the frame that lie over the screen.
    overlays: Vec<Rect>,
}

#[derive(Default)]
pub struct Display {
    picture: Picture,
    arrangement: Option<Arrangement>,
    frame: Layer,
    screen: Layer,
    /// The chooser's picture of each program, made when first wanted.
    portraits: Vec<Canvas>,
    pointer: Option<Point>,
    /// The screen is not redrawn before this.
    held_until: Millis,
    /// Until this, each frame of a run is held.
    calm_until: Millis,
}

impl Display {
    pub fn picture(&self) -> &Picture {
        &self.picture
    }

    /// How long it is until a screen that is being held back can be shown.
    pub fn idle_for(&self, exhibit: &Exhibit) -> Option<Millis> {
        (self.screen.revision != Some(exhibit.screen_revision))
            .then(|| self.held_until.saturating_sub(exhibit.now))
    }

    /// Brings the picture up to date, and gives the parts of it that changed.
    pub fn update(&mut self, exhibit: &Exhibit) -> Vec<WindowRect> {
        let layout = exhibit.layout;
        let arrangement = Arrangement {
            layout,
            choosing: exhibit.program().is_none(),
            overlays: exhibit.cover(),
        };
        let frame = Projection { target: layout.in_window(layout.frame()), scanlines: false };
        let screen = Projection { target: layout.screen, scanlines: exhibit.setup.style.scanlines };

        let changed =
            self.frame.update(exhibit.frame_revision, |canvas| exhibit.draw_frame(canvas));
        let mut damage: Vec<_> =
            changed.iter().map(|&rect| frame.image_of(&self.frame.shown, rect)).collect();
        let rearranged = self.arrangement.as_ref() != Some(&arrangement);
        if arrangement.choosing {
            self.screen.revision = Some(exhibit.screen_revision);
        } else if rearranged || exhibit.now >= self.held_until {
            damage.extend(
                self.update_screen(exhibit, rearranged)
                    .iter()
                    .map(|&rect| screen.image_of(&self.screen.shown, rect)),
            );
        }
        let pointer = exhibit.frame_pointer();
        if self.pointer != pointer {
            let places =
                [std::mem::replace(&mut self.pointer, pointer), pointer].into_iter().flatten();
            let covered =
                places.filter_map(|at| pointer_dots(at).map(|(dot, _)| dot).reduce(Rect::union));
            damage.extend(covered.map(|rect| layout.in_window(rect)));
        }
        if rearranged {
            if self.picture.bounds() != layout.window {
                self.picture = Picture::new(layout.window.width, layout.window.height);
            }
            damage = vec![layout.window];
        }

        if arrangement.choosing && self.portraits.is_empty() {
            self.portraits = exhibit.portraits();
        }
        let tubes: Vec<_> = if arrangement.choosing {
            let places = exhibit
                .portrait_places()
                .map(|rect| Projection { target: layout.in_window(rect), scanlines: false });
            places.zip(&self.portraits).collect()
        } else {
            vec![(screen, &self.screen.shown)]
        };
        for rect in &mut damage {
            *rect = rect.intersection(layout.window);
            // Most damage is to the screen, and the frame behind it need not be painted.
            for part in
                rect.parts_outside(tubes.first().map_or(layout.screen, |(tube, _)| tube.target))
            {
                frame.paint(&self.frame.shown, &mut self.picture, part);
            }
            for (tube, canvas) in &tubes {
                tube.paint(canvas, &mut self.picture, *rect);
            }
            for &overlay in &arrangement.overlays {
                frame.paint(
                    &self.frame.shown,
                    &mut self.picture,
                    rect.intersection(layout.in_window(overlay)),
                );
            }
        }
        for (dot, colour) in pointer.into_iter().flat_map(pointer_dots) {
            self.picture.fill(layout.in_window(dot), colour);
        }
        self.arrangement = Some(arrangement);
        damage
    }

    fn update_screen(&mut self, exhibit: &Exhibit, is_rearranged: bool) -> Vec<Rect> {
        let changed =
            self.screen.update(exhibit.screen_revision, |canvas| exhibit.draw_screen(canvas));
        if exhibit.setup.kiosk && !changed.is_empty() && exhibit.status().running {
            if !is_rearranged && self.screen.shown.share_unlike(&self.screen.spare) > MUCH {
                self.calm_until = exhibit.now + CALM_TIME;
            }
            if exhibit.now < self.calm_until {
                self.held_until = exhibit.now + CALM_PERIOD;
            }
        }
        changed
    }
}
