//! What WinLife's scripts cannot check alone: its looks, and its luck.

use crate::harness::Desk;

#[test]
fn it_looks_as_it_did() {
    let desk = Desk::new();
    desk.play(
        "--mode winlife --scale 1 glider-gun",
        "key ctrl+r; wait 9000; key alt+o; move cell 60 60; screenshot winlife-menu.png
        key t; type 5; key enter; screenshot winlife-timer.png",
    );
    desk.matches_golden("winlife-menu");
    desk.matches_golden("winlife-timer");
}

#[test]
fn an_empty_display_is_filled_one_cell_in_three_as_the_seed_decides() {
    let desk = Desk::new();
    let fill = |seed: u32| {
        let state = desk
            .play(
                &format!("--mode winlife --seed {seed}"),
                "key ctrl+e; state; screenshot fill.png",
            )
            .remove(0);
        assert_eq!(state["generation"], 1);
        assert_eq!(state["bounds"], serde_json::json!([20, 30, 79, 69]));
        assert!((720..880).contains(&state["population"].as_u64().unwrap()), "{state}");
        desk.picture("fill.png")
    };
    assert!(fill(1) == fill(1));
    assert!(fill(1) != fill(2));
}

#[test]
fn the_pointer_is_a_hand_over_cells_an_arrow_elsewhere_and_a_sizing_arrow_on_the_frame() {
    let desk = Desk::new();
    // Each is known by the box round the pixels that it changes, measured from its hot spot.
    let shape = |x: i32, y: i32| {
        desk.play(
            "--mode winlife --scale 1",
            &format!("move 639 479; screenshot off.png; move {x} {y}; screenshot on.png"),
        );
        let (off, on) = (desk.picture("off.png"), desk.picture("on.png"));
        let changed = (0..640 * 470).filter(|&index| off.pixels[index] != on.pixels[index]);
        let (across, down): (Vec<_>, Vec<_>) =
            changed.map(|index| (index as i32 % 640 - x, index as i32 / 640 - y)).unzip();
        [across.iter().min(), down.iter().min(), across.iter().max(), down.iter().max()]
            .map(|edge| *edge.unwrap())
    };
    let (arrow, hand, side, bottom) =
        (shape(20, 20), shape(300, 200), shape(69, 200), shape(300, 424));
    assert!(arrow[..2] == [0, 0] && shape(300, 70)[..2] == [0, 0], "{arrow:?}");
    assert!(hand[0] < 0 && hand[1] == 0, "{hand:?}");
    assert!(side[0] < side[1] && side[1] < 0, "{side:?}");
    assert!(bottom[1] < bottom[0] && bottom[0] < 0, "{bottom:?}");
}

#[test]
fn a_pattern_that_is_too_large_or_for_another_rule_is_referred_to_macrolife() {
    let desk = Desk::new();
    desk.write("wide.rle", "x = 101, y = 1\n101o!");
    desk.write("highlife.rle", "x = 3, y = 1, rule = B36/S23\n3o!");
    for (file, cause) in [("wide.rle", "100x100"), ("highlife.rle", "B36/S23")] {
        let output = desk.run(&format!("--mode winlife {file} --headless --script -"), "");
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(1));
        assert!(message.contains(cause) && message.contains("MacroLife can run it"), "{message}");
    }
}

#[test]
fn step_back_goes_as_far_as_the_memory_allows() {
    let script = format!("key ctrl+r; wait 15000; {}state", "key f7; ".repeat(60));
    let earliest = |arguments| Desk::new().play(arguments, &script)[0]["generation"].clone();
    assert_eq!(earliest("--mode winlife blinker"), 0);
    assert_eq!(earliest("--mode winlife blinker --memory 1"), 9);
}

#[test]
fn a_cell_that_is_dragged_off_the_screen_cannot_be_pointed_at() {
    let script = "move 300 56\npress\nmove 600 56\nrelease\nmove cell 20 50\nmove cell 79 50";
    let output = Desk::new().run("--mode winlife --headless --script -", script);
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.code() == Some(1) && message.contains("79"), "{message}");
}
