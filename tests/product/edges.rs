//! The historic worlds have edges: what the programs and `render` do about them, and how they leap
//! while a pattern is clear of them.

use retrolife::format::{Document, RuleOnGrid, library};
use retrolife::life::{Budget, Cell, Grid};
use retrolife::program::{Machine, Order, Profile, Program, Report, Tick};
use retrolife::ui::{Action, Button, Event, Modifiers};
use retrolife::workspace::fit;
use retrolife::{fastlife, macrolife, winlife};

use crate::harness::Desk;

fn started(profile: &Profile, document: Document) -> Box<dyn Program> {
    let mut program = (profile.start)(Machine::discless(256 << 20));
    program.accept(fit(document, profile).0, None).unwrap();
    program
}

fn lifeform(name: &str, rule: &str) -> Document {
    let RuleOnGrid { rule, grid } = rule.parse().unwrap();
    Document { rule, grid, ..library::find(name).unwrap().document() }
}

#[test]
fn each_program_tells_when_cells_have_met_its_edge() {
    for (profile, generations) in
        [(&fastlife::PROFILE, 400), (&winlife::PROFILE, 240), (&macrolife::PROFILE, 140_000)]
    {
        let mut program = started(profile, lifeform("glider", "Life"));
        program.step_on(20).unwrap();
        assert!(!program.status().met_edge, "{}", profile.name);
        if let Some(world) = profile.world {
            // WinLife cycles only what is on display.
            let corner = world.bottom_right();
            let cells = program.hand_over().cells.centred_on(corner - Cell::new(6, 6));
            program.accept(Document::of(cells), None).unwrap();
        }
        program.step_on(generations).unwrap();
        assert!(program.status().met_edge, "{}", profile.name);
        program.obey(Order::Clear, 0);
        assert!(!program.status().met_edge, "{}", profile.name);
    }
}

#[test]
fn an_empty_plane_takes_a_files_grid_and_rule_and_another_says_what_it_dropped() {
    let desk = Desk::new();
    desk.write("macrolife/Tube", "x = 3, y = 3, rule = B3/S2-i34q:T20,20\nbo$2bo$3o!");
    let add = "move Disc; click; move Tube; double-click; state";
    let state = desk.play("--mode macrolife --bare --data .", add);
    assert_eq!(state[0]["rule"], "B3/S2-i34q:T20,20");

    let torus = lifeform("glider", "B36/S23:T20,20");
    let mut program = started(&macrolife::PROFILE, Document::default());
    program.place(torus.clone()).unwrap();
    let plane = program.hand_over();
    assert_eq!((plane.rule_on_grid(), &plane.cells), (torus.rule_on_grid(), &torus.cells));
    assert!(!program.take_reports().iter().any(|report| matches!(report, Report::Dropped(_))));

    let mut program = started(&macrolife::PROFILE, lifeform("block", "Life"));
    program.place(torus.clone()).unwrap();
    let at = program.locate(Cell::new(8, 8)).unwrap();
    for action in [Action::Move, Action::Press(Button::Left), Action::Release(Button::Left)] {
        program.handle(Event { action, at, modifiers: Modifiers::empty(), double: false, now: 0 });
    }
    assert!(program.take_reports().contains(&Report::Dropped(torus.rule_on_grid())));
    let plane = program.hand_over();
    assert_eq!((plane.grid, plane.cells.population()), (Grid::FULL, 9));
}

#[test]
fn full_speed_leaps_to_a_far_stop() {
    let desk = Desk::new();
    let set_up = "move 'Stop at'; click; type 1000000000; key enter
        move Speed; click ctrl+right; move Save; click; key ctrl+u; type Far
        move 'With settings'; click; key enter";
    desk.play("--mode macrolife --bare --data . pulsar", set_up);
    let plane = retrolife::host::files::open(desk.path("macrolife/Far"), usize::MAX).unwrap();
    let mut program = started(&macrolife::PROFILE, plane);
    program.obey(Order::Play, 0);
    let arrived = (1..1000).any(|now| {
        program.advance(Tick { now, budget: Budget::SPENT, scripted: false, turbo: false });
        !program.status().running
    });
    let status = program.status();
    // 10^9 leaves 1 over from the pulsar's period.
    assert_eq!((arrived, status.generation, status.population), (true, 1_000_000_000, 56));
}

#[test]
fn render_leaps_and_refuses_what_the_edge_would_change() {
    let desk = Desk::new();
    let glider = |rule| format!("#CXRLE Pos=32760,0\nx = 3, y = 3, rule = {rule}\nbo$2bo$3o!");
    desk.write("open.rle", glider("B3/S23"));
    desk.write("tube.rle", glider("B3/S23:T0,20"));
    desk.write("walled.rle", glider("B3/S23:P65536,65536"));
    for (arguments, out, is_made) in [
        ("pulsar --gens 1e12", "a.png", true),
        ("glider-gun --gens 1e12", "b.png", false),
        ("open.rle --gens 8", "c.png", true),
        ("open.rle --gens 40", "d.gif", false),
        ("tube.rle --gens 40", "e.png", false),
        ("walled.rle --gens 40", "f.gif", true),
    ] {
        let output =
            desk.run(&format!("render {arguments} --mode macrolife --scale 1 --out {out}"), "");
        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!(
            (output.status.success(), desk.path(out).exists()),
            (is_made, is_made),
            "{message}"
        );
        assert_eq!(message.contains("edge of MacroLife's plane"), !is_made, "{arguments}");
    }
}

#[test]
fn the_frame_says_what_macrolife_made_of_a_files_grid() {
    let desk = Desk::new();
    desk.write("macrolife/Tube", "x = 3, y = 3, rule = B3/S23:T0,20\nbo$2bo$3o!");
    desk.write("macrolife/Torus", "x = 3, y = 3, rule = B3/S23:T20,20\nbo$2bo$3o!");
    desk.play("--mode macrolife macrolife/Tube", "expect text 'ends join after 65,536'");
    desk.play("--mode macrolife macrolife/Torus", "expect no text 'ends join'");
    let add = "move Disc; click; move Torus; double-click";
    let expect = "expect text 'were made for B3/S23:T20,20'";
    desk.play("--mode macrolife --data . block", &format!("{add}; {expect}"));
}

#[test]
fn the_frame_says_in_words_what_a_smaller_program_lacks() {
    let desk = Desk::new();
    for (grid, words) in [
        ("T40,30", "a grid of 40x30 cells whose edges join"),
        ("P0,20", "an endless strip 20 cells wide with dead edges"),
    ] {
        desk.write("odd.rle", format!("x = 3, y = 3, rule = B36/S23:{grid}\nbo$2bo$3o!"));
        desk.play("--mode fastlife", &format!("pattern odd.rle; expect text '{words}'"));
    }
}

#[test]
fn winlifes_window_and_a_render_tell_of_their_edges() {
    let desk = Desk::new();
    let fly =
        "step 40; expect no text 'reached the edge'; step 40; expect text \"WinLife's window\"";
    desk.play("--mode winlife glider", fly);
    let told = |generations| {
        let arguments = format!("render glider --mode fastlife --gens {generations} --out a.png");
        String::from_utf8(desk.run(&arguments, "").stderr).unwrap()
    };
    assert!(told(100).is_empty() && told(400).contains("met FastLife's edge"));
}
