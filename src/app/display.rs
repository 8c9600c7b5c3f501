//! The window's picture, repainted only where the scene or a historic screen has changed.

use super::flash::Limiter;
use crate::frame::{self, Fonts, Scene, Scrolling, Shape, Source};
use crate::gfx::{Afterglow, Canvas, Glass, Picture, Projection, WindowRect};
use crate::ui::Millis;

/// How soon a picture that is being held back is tried again.
const RETRY: Millis = 50;

#[derive(Default)]
pub struct Display {
    picture: Picture,
    scene: Option<Scene>,
    /// Each historic screen as it was last painted.
    screens: Vec<(Source, Canvas)>,
    spare: Canvas,
    afterglow: Afterglow,
    limiter: Option<Limiter>,
    /// What has been painted and, lest it flash, not yet shown.
    held: Vec<WindowRect>,
}

impl Display {
    pub fn is_holding_back(&self) -> bool {
        !self.held.is_empty()
    }

    pub fn picture(&self) -> &Picture {
        &self.picture
    }

    pub fn pass(&mut self, time: Millis) {
        self.afterglow.pass(time);
        if let Some(limiter) = &mut self.limiter {
            limiter.pass(time);
        }
    }

    /// How fast a run's clock should go, up to 1.
    pub fn pace(&self) -> f32 {
        self.limiter.as_ref().map_or(1.0, Limiter::pace)
    }

    pub fn reset_pace(&mut self) {
        self.limiter.iter_mut().for_each(Limiter::reset_pace);
    }

    /// How long it is until a picture that is being held back might be shown, or has faded.
    pub fn idle_for(&self) -> Option<Millis> {
        (!self.held.is_empty()).then_some(RETRY).or(self.afterglow.idle_for())
    }

    /// Brings the picture up to date, and gives the parts of it that should now be shown.
    pub fn update(
        &mut self,
        scene: Scene,
        fonts: &Fonts,
        draw: impl Fn(Source, &mut Canvas),
        limits_flashing: bool,
    ) -> Vec<WindowRect> {
        let mut damage =
            self.scene.as_ref().map_or(vec![scene.window], |old| scene.differences(old));
        if self.picture.bounds() != scene.window {
            self.picture = Picture::new(scene.window.width, scene.window.height);
        }
        for item in &scene.items {
            let Shape::Screen { source, glass } = item.shape else { continue };
            let known = self.screens.iter().position(|(own, _)| *own == source);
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
        }
        let damage = merged(damage, scene.window);
        for &rect in &damage {
            frame::paint(&scene, fonts, &self.screens, &mut self.picture, rect);
        }
        let damage = merged([damage, std::mem::take(&mut self.held)].concat(), scene.window);
        let has_moved = |list: &&Scrolling| {
            self.scene
                .as_ref()
                .and_then(|old| old.scroller(list.id))
                .is_some_and(|old| old.offset != list.offset)
        };
        let scrolled = scene.scrollers.iter().find(has_moved).map(|list| list.viewport);
        self.limiter.take_if(|limiter| !limits_flashing || limiter.window() != scene.window);
        // A new limiter must first see all that there is.
        let seen = if self.limiter.is_none() { &[scene.window][..] } else { &damage };
        let is_allowed = !limits_flashing
            || seen.is_empty()
            || self.limiter.get_or_insert_with(|| Limiter::new(scene.window)).allows(
                &self.picture,
                seen,
                scrolled,
            );
        self.scene = Some(scene);
        if is_allowed {
            return damage;
        }
        self.held = damage;
        Vec::new()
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
