//! Every screen and panel of the frame, in windows of many sizes and in every language.

use retrolife::content::{BUILT_IN, Content, Message};
use retrolife::disc::RamDisc;
use retrolife::frame::{self, Context, Item, Role, Scene, Shape, Window, luminance};
use retrolife::gfx::WindowRect;

use crate::harness::Desk;
use crate::rig::{self, Rig, play};

const SIZES: [(i32, i32); 19] = [
    (3840, 2160),
    (2560, 1440),
    (1920, 1080),
    (1920, 1200),
    (1600, 900),
    (1440, 900),
    (1366, 768),
    (1280, 720),
    (1280, 800),
    (960, 540),
    (1280, 1024),
    (1024, 768),
    (1600, 1200),
    (2560, 1080),
    (1080, 1920),
    (768, 1024),
    (390, 844),
    (360, 740),
    (844, 390),
];

/// Scripts that lead from Home to each thing that the frame can show.
const SCREENS: &[&str] = &[
    "wait 0",
    "move More; click",
    "key f1",
    "key f8",
    "move Language; click",
    "key f5; move Guns; click",
    "mode fastlife; pattern glider-gun; move Play; click",
    "mode winlife; pattern pulsar; move Play; click",
    "mode macrolife; pattern highlife-replicator; move Play; click; key f6; move cell 0 0",
    "mode macrolife; move cell 0 0; click; move 'Clear all'; click",
    "mode winlife; pattern glider; key shift+f4",
    "mode fastlife; move Keys; click",
    "mode winlife; key ctrl+t",
    "mode winlife; key f1",
    "mode macrolife; key f5",
    "mode macrolife; key f5; move Oscillators; click",
    "mode macrolife; pattern breeder; mode winlife; pattern acorn; key shift+f7",
    "key f8; key enter; wait 9000",
];

fn at(script: &str) -> Rig {
    let mut rig = rig::start(rig::options(RamDisc::drive(0), 64 << 20), None);
    play(&mut rig, script);
    rig
}

fn scene(rig: &Rig, (width, height): (i32, i32)) -> Scene {
    frame::view(&Context { window: Window::new(width, height), ..rig.app.context() })
}

fn overlap(a: WindowRect, b: WindowRect) -> bool {
    !a.intersection(b).is_empty()
}

/// What is wrong with a scene.
pub fn faults(scene: &Scene) -> Vec<String> {
    let (mut faults, window) = (Vec::new(), scene.window);
    let least = (window.width.min(window.height) + 24) / 25;
    let visible = |placed: &frame::Placed| {
        let list = placed.scroller.and_then(|list| scene.scroller(list));
        list.map_or(placed.rect, |list| placed.rect.intersection(list.viewport))
    };
    for (index, placed) in scene.controls.iter().enumerate() {
        let (rect, name) = (placed.rect, &placed.control.name);
        let room = placed
            .scroller
            .and_then(|list| scene.scroller(list))
            .map_or(window, |list| list.viewport);
        if rect.width.min(rect.height) < least
            || rect.x < 0
            || rect.right() > window.right()
            || placed.scroller.is_none() && !room.encloses(rect)
        {
            faults.push(format!("{name} is {rect:?}"));
        }
        let others =
            scene.controls[..index].iter().filter(|other| overlap(visible(other), visible(placed)));
        faults.extend(others.map(|other| format!("{name} overlaps {}", other.control.name)));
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
            (block.setting.size < smallest, "is too small"),
            (block.missing.is_some(), "has a letter that the font lacks"),
        ] {
            faults.extend(is_wrong.then(|| format!("{text:?} {what}")));
        }
    }
    faults
}

#[test]
fn nothing_overlaps_is_cut_off_is_too_small_or_is_hard_to_read() {
    let mut all = Vec::new();
    for script in SCREENS {
        let mut rig = at(script);
        for (language, large_text) in [(0, false), (1, false), (2, false), (2, true)] {
            rig.app.frame().preferences.language = language;
            rig.app.frame().preferences.large_text = large_text;
            for size in SIZES {
                let found = faults(&scene(&rig, size));
                all.extend(found.first().map(|fault| {
                    format!("{script} in {language}/{large_text} at {size:?}: {fault}")
                }));
            }
        }
    }
    assert!(all.is_empty(), "{}", all.join("\n"));
}

#[test]
fn the_historic_screen_is_4_to_3_and_as_large_as_promised_with_few_controls_round_it() {
    for mode in ["fastlife", "winlife", "macrolife"] {
        let rig =
            at(&format!("mode {mode}; pattern blinker; move 'Clear all'; click; move Play; click"));
        for (width, height) in SIZES {
            let scene = scene(&rig, (width, height));
            let share = 100.0 * f64::from(scene.screen.width * scene.screen.height)
                / f64::from(width * height);
            let is_large = match f64::from(width) / f64::from(height) {
                ..1.0 => scene.screen.width == width,
                ..1.4 => share >= 60.0,
                _ if height == 1080 && width == 1920 => share >= 60.0,
                ..1.8 => share >= 55.0,
                _ => scene.screen.height >= height * 85 / 100,
            };
            assert!(
                is_large && (scene.screen.width * 3 - scene.screen.height * 4).abs() < 4,
                "{width}x{height}: {share}"
            );
            assert!(scene.controls.len() <= 16, "{mode}: {}", scene.controls.len());
        }
    }
}

#[test]
fn a_window_of_any_shape_is_laid_out_without_a_panic() {
    for script in SCREENS {
        let rig = at(script);
        for size in [(1, 1), (320, 240), (320, 3000), (5000, 240), (700, 701), (701, 700)] {
            let context = Context { window: Window::new(size.0, size.1), ..rig.app.context() };
            assert!(rig.app.fresh_picture(&context).width >= size.0);
        }
    }
}

#[test]
fn every_message_and_placard_is_in_every_language() {
    let content = Content::load(&RamDisc::drive(0));
    let file = |path: String| BUILT_IN.get_file(path).unwrap().contents_utf8().unwrap();
    let ids = |code| {
        let starts =
            file(format!("{code}/frame.ftl")).lines().filter_map(|line| line.split_once(" = "));
        let ids = starts.map(|(id, _)| id).filter(|id| {
            !["key-", "year-", "verbatim", "#"].iter().any(|start| id.starts_with(start))
        });
        std::collections::BTreeSet::from_iter(ids)
    };
    for language in &content.languages[1..] {
        assert_eq!(Vec::from_iter(ids("en").symmetric_difference(&ids(&language.code))), [&""; 0]);
        for (name, _) in retrolife::content::built_in("en/placards") {
            let [own, english] =
                [language, &content.english].map(|language| language.placard(name));
            assert!(
                own != english && own.passages.len() == english.passages.len(),
                "{name} in {}",
                language.code
            );
        }
        assert!(language.say(&Message::new("copied").with("cells", 1)).is_some());
    }
}

#[test]
fn the_frame_speaks_the_chosen_language_and_scripts_still_use_english() {
    let desk = Desk::new();
    let states = desk.play(
        "--lang de --mode winlife",
        "move 'Clear all'; click; state; move Language; click; move Français; click; state",
    );
    assert_eq!([&states[0]["language"], &states[1]["language"]], ["de", "fr"]);
    assert!(states[0]["frame_text"].as_array().unwrap().contains(&"Leeren".into()));
    assert!(
        states[0]["controls"]
            .as_array()
            .unwrap()
            .iter()
            .any(|control| control["label"] == "Clear all")
    );
    assert_eq!(desk.run("--lang xx --tour rules --headless", "").status.code(), Some(1));

    desk.write("data/languages/cy/frame.ftl", "language-name = Cymraeg\nplay = Chwarae\n");
    desk.write("data/languages/cy/placards/winlife.txt", "Tŷ ŵyn\n\nЖизнь και ζωή");
    desk.play(
        "--lang cy --data data --mode winlife",
        "expect text Chwarae; expect text 'Step back'; expect text 'Tŷ ŵyn'; expect text Жизнь",
    );
}
