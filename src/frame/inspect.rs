//! Looking a scene over for what a visitor could not read or touch.

use super::{Item, Placed, Role, Scene, Shape, luminance};
use crate::gfx::WindowRect;

fn overlap(a: WindowRect, b: WindowRect) -> bool {
    !a.intersection(b).is_empty()
}

/// What is wrong with a scene: the words or the label of each thing that is, and how.
pub fn faults(scene: &Scene) -> Vec<(String, String)> {
    let (mut faults, window) = (Vec::new(), scene.window);
    let least = (window.width.min(window.height) + 24) / 25;
    let visible = |placed: &Placed| {
        let list = placed.scroller.and_then(|list| scene.scroller(list));
        list.map_or(placed.rect, |list| placed.rect.intersection(list.viewport))
    };
    for (index, placed) in scene.controls.iter().enumerate() {
        let (rect, name) = (placed.rect, &placed.control.label);
        let room = placed
            .scroller
            .and_then(|list| scene.scroller(list))
            .map_or(window, |list| list.viewport);
        if rect.width.min(rect.height) < least
            || rect.x < 0
            || rect.right() > window.right()
            || placed.scroller.is_none() && !room.encloses(rect)
        {
            faults.push((name.clone(), format!("is too small or out of reach ({rect:?})")));
        }
        let others =
            scene.controls[..index].iter().filter(|other| overlap(visible(other), visible(placed)));
        faults.extend(
            others.map(|other| (name.clone(), format!("overlaps {}", other.control.label))),
        );
    }
    let seen = |item: &Item| item.rect.intersection(item.clip);
    for (index, item) in scene.items.iter().enumerate() {
        let Shape::Text { block, colour, role } = &item.shape else { continue };
        let (text, behind) = (&block.text, &scene.items[..index]);
        let ground = behind.iter().rev().find_map(|other| match other.shape {
            Shape::Fill { colour, .. }
                if other.rect.contains(item.rect.centre()) && overlap(other.clip, item.clip) =>
            {
                Some((colour, other.rect))
            }
            _ => None,
        });
        let Some((ground, ground_rect)) = ground.filter(|_| !seen(item).is_empty()) else {
            continue;
        };
        let [a, b] = [*colour, ground].map(|colour| luminance(colour) + 0.05);
        let is_cut_off = !ground_rect.intersection(item.clip).inset(-1).encloses(seen(item))
            || seen(item).width < item.rect.width
            || seen(item).height < item.rect.height && item.clip == window;
        let is_over_another = behind.iter().any(|other| {
            matches!(other.shape, Shape::Text { .. } | Shape::Screen { .. })
                && overlap(seen(other).inset(1), seen(item))
        });
        let smallest = if *role == Role::Label { 9 } else { 10 };
        for (is_wrong, what) in [
            (a.max(b) / a.min(b) < 4.5, "has too little contrast"),
            (is_cut_off, "is cut off"),
            (is_over_another, "lies over something"),
            (block.setting.size < smallest, "is too long to be read in its place"),
        ] {
            faults.extend(is_wrong.then(|| (text.clone(), what.to_owned())));
        }
    }
    faults
}
