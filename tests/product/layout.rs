//! Every screen and panel of the frame, in windows of many sizes and in every language.

use retrolife::content::{BUILT_IN, Content, Message};
use retrolife::disc::RamDisc;
use retrolife::frame::{self, Context, Scene, Window, faults};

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
    "move Challenges; click",
    "move Challenges; click; key enter; wait 9000; move Hint; click",
    "mode macrolife; pattern glider-gun; compare; say 'Three at once, and a caption under them.'",
    "mode macrolife; compare; move Stopwatch; click",
    "mode fastlife; move Stopwatch; click; key g",
    "mode winlife; move 'Record a tour'; click",
    "mode macrolife; pattern r-pentomino; step 1200",
    "mode fastlife; pattern acorn; step 3000; move Graph; click",
    "mode macrolife; pattern pulsar; step 1e15; move Graph; click",
    "mode winlife; pattern block; step 85; move History; click",
    "move History; click",
];

fn at(script: &str) -> Rig {
    let mut rig = rig::start(rig::options(RamDisc::drive(0), 64 << 20), None);
    play(&mut rig, script);
    rig
}

fn scene(rig: &Rig, (width, height): (i32, i32)) -> Scene {
    frame::view(&Context { window: Window::new(width, height), ..rig.app.context() })
}

#[test]
fn nothing_overlaps_is_cut_off_is_too_small_or_is_hard_to_read() {
    let mut all = Vec::new();
    let kiosk = |script: &'static str| {
        let drive = RamDisc::drive(1 << 20);
        drive.save("exhibit.toml", |file| file.write_all(b"link = 'https://example.org'")).unwrap();
        let mut options = rig::options(drive, 64 << 20);
        options.set_kiosk(retrolife::app::Kiosk::new(5000));
        let mut rig = rig::start(options, None);
        play(&mut rig, script);
        (script, rig)
    };
    let in_kiosk =
        ["wait 500", "key f4; wait 6000", "key f2; move 'Take it home'; click"].map(kiosk);
    for (script, mut rig) in SCREENS.iter().map(|&script| (script, at(script))).chain(in_kiosk) {
        for (language, large_text) in [(0, false), (1, false), (2, false), (2, true)] {
            rig.app.frame().preferences.language = language;
            rig.app.frame().preferences.large_text = large_text;
            for size in SIZES {
                let found = faults(&scene(&rig, size));
                all.extend(found.first().map(|fault| {
                    format!("{script} in {language}/{large_text} at {size:?}: {fault:?}")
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
