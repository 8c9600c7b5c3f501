//! The window's picture, repainted only where the scene or a historic screen has changed.

use crate::frame::{self, Fonts, Scene, Shape, Source};
use crate::gfx::{Afterglow, Canvas, Glass, Picture, Projection, WindowRect};
use crate::ui::Millis;

/// In the kiosk, a run that changes more than this share of the screen at a time is shown no more
/// than three times a second, which keeps within the guidelines on flashing.
const MUCH: f32 = 0.07;
const CALM_PERIOD: Millis = 334;
/// Such a run has its quieter generations, so it stays slowed for this long.
const CALM_TIME: Millis = 2000;

#[derive(Default)]
pub struct Display {
    picture: Picture,
    scene: Option<Scene>,
    /// Each historic screen as it was last shown.
    screens: Vec<(Source, Canvas)>,
    spare: Canvas,
    afterglow: Afterglow,
    /// The time for which the screen is not redrawn, and for which each frame of a run is so held.
    held_for: Millis,
    calm_for: Millis,
}

impl Display {
    pub fn picture(&self) -> &Picture {
        &self.picture
    }

    pub fn pass(&mut self, time: Millis) {
        self.afterglow.pass(time);
        (self.held_for, self.calm_for) =
            (self.held_for.saturating_sub(time), self.calm_for.saturating_sub(time));
    }

    /// How long it is until a screen that is being held back can be shown, or has faded.
    pub fn idle_for(&self) -> Option<Millis> {
        Some(self.held_for).filter(|&time| time > 0).or(self.afterglow.idle_for())
    }

    /// Brings the picture up to date, and gives the parts of it that changed.
    pub fn update(
        &mut self,
        scene: Scene,
        fonts: &Fonts,
        draw: impl Fn(Source, &mut Canvas),
        calms: bool,
    ) -> Vec<WindowRect> {
        let mut damage =
            self.scene.as_ref().map_or(vec![scene.window], |old| scene.differences(old));
        if self.picture.bounds() != scene.window {
            self.picture = Picture::new(scene.window.width, scene.window.height);
        }
        for item in &scene.items {
            let Shape::Screen { source, glass } = item.shape else { continue };
            let known = self.screens.iter().position(|(own, _)| *own == source);
            if known.is_some() && self.held_for > 0 {
                continue;
            }
            let index = known.unwrap_or_else(|| {
                self.screens.push((source, Canvas::default()));
                self.screens.len() - 1
            });
            let shown = &mut self.screens[index].1;
            draw(source, &mut self.spare);
            if glass == Glass::Tube {
                self.afterglow.add(&mut self.spare, shown);
            }
            std::mem::swap(shown, &mut self.spare);
            let (changed, projection) =
                (shown.differences(&self.spare), Projection { target: item.rect, glass });
            damage.extend(changed.iter().map(|&rect| projection.image_of(shown, rect)));
            if calms && !changed.is_empty() {
                if shown.share_unlike(&self.spare) > MUCH {
                    self.calm_for = CALM_TIME;
                }
                self.held_for = if self.calm_for > 0 { CALM_PERIOD } else { 0 };
            }
        }
        let damage = merged(damage, scene.window);
        for &rect in &damage {
            frame::paint(&scene, fonts, &self.screens, &mut self.picture, rect);
        }
        self.scene = Some(scene);
        damage
    }
}

/// The parts of these that are in the window, less any that another encloses.
fn merged(mut rects: Vec<WindowRect>, window: WindowRect) -> Vec<WindowRect> {
    rects.sort_by_key(|rect| -i64::from(rect.width) * i64::from(rect.height));
    let mut kept: Vec<WindowRect> = Vec::new();
    for rect in rects.into_iter().map(|rect| rect.intersection(window)) {
        if !rect.is_empty() && !kept.iter().any(|larger| larger.encloses(rect)) {
            kept.push(rect);
        }
    }
    kept
}
