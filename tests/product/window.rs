//! The real window, under an X server of each test's own, worked with instant xdotool clicks.

mod server;
mod touch;
mod wine;
mod x11;

use std::collections::BTreeSet;
use std::fs;
use std::io::Write;
use std::process::Stdio;
use std::thread::sleep;
use std::time::Duration;

use self::server::{MACROLIFE, Process, Server, WINLIFE, eventually};

#[test]
#[ignore = "needs xvfb, xdotool and xclip"]
fn every_instant_click_and_every_quick_key_arrives() {
    let server = Server::start(false);
    let _retrolife = server.open("--mode winlife --scale 1");
    server.click_all(Server::fifty_places());
    eventually(|| server.copied() == Some((0, 50)));
    server.xdotool(&format!("key --delay 0 F2 {}", "s ".repeat(25)));
    eventually(|| server.copied() == Some((25, 0)));
}

#[test]
#[ignore = "needs xvfb, xdotool and xclip"]
fn the_gun_runs_in_each_program() {
    let server = Server::start(false);
    for mode in ["fastlife", "winlife", "macrolife"] {
        let _retrolife = server.open(&format!("--mode {mode} --scale 1 glider-gun"));
        eventually(|| server.copied() == Some((0, 36)));
        // The middle of the screen, where no notice goes.
        let cells = || {
            server
                .picture()
                .pixels
                .chunks(960)
                .skip(170)
                .take(140)
                .flat_map(|row| row[..640].to_vec())
                .collect::<Vec<_>>()
        };
        let before = cells();
        server.click(server.find("", &format!("mode {mode}"))("Play"));
        eventually(|| server.copied().is_some_and(|(generation, _)| generation > 2));
        let changed = cells().iter().zip(&before).filter(|(now, then)| now != then).count();
        assert!(changed > 20, "{mode}");
    }
}

#[test]
#[ignore = "needs xvfb, xdotool and xclip"]
fn a_script_gives_the_same_pixels_in_a_window_as_headless() {
    let server = Server::start(false);
    let script = "mode macrolife\npattern acorn\nmove Run in 200\nclick\nwait 500\nclick\nmove 300 300\nclick middle\n";
    server.desk.write("a.script", format!("{script}screenshot shown.png"));
    server.desk.play("--bare --scale 1", &format!("{script}screenshot headless.png"));
    let _retrolife = server.open("--bare --scale 1 --script a.script");
    eventually(|| server.desk.path("shown.png").exists());
    assert!(server.desk.picture("shown.png") == server.desk.picture("headless.png"));
    // What was sent piece by piece adds up to the same picture.
    eventually(|| server.picture() == server.desk.picture("headless.png"));
}

#[test]
#[ignore = "needs xvfb, xdotool, xclip, openbox and wmctrl"]
fn unsaved_cells_are_offered_back_after_a_kill_or_a_close_until_discarded() {
    let server = Server::start(true);
    let killed = server.open("--mode winlife --scale 1");
    server.click((200, 200));
    eventually(|| server.recovery_files().len() == 1);
    drop(killed);
    let left = server.recovery_files();
    server.desk.play(
        "--data data --mode winlife",
        "expect no text \"Unsaved work\"; key shift+f2; move cell 50 50; click; wait 5000",
    );
    assert_eq!(server.recovery_files(), left);

    let mut closed = server.open("--scale 1");
    server.xdotool("key shift+F1");
    server.click((300, 200));
    eventually(|| server.copied() == Some((0, 2)));
    server.click((400, 200));
    server.output("wmctrl", "-c retrolife");
    eventually(|| closed.has_ended());

    let mut signalled = server.open("--mode fastlife --scale 1");
    server.xdotool("key shift+F1");
    eventually(|| server.copied() == Some((0, 3)));
    server.output("kill", &signalled.0.id().to_string());
    eventually(|| signalled.has_ended());
    assert_eq!(server.recovery_files().len(), 1);

    let _discarding = server.open("--mode fastlife --scale 1");
    server.xdotool("key shift+F2 shift+F3");
    eventually(|| server.recovery_files().is_empty());
}

#[test]
#[ignore = "needs xvfb, xdotool and xclip"]
fn a_pattern_can_be_pasted_or_dropped() {
    let server = Server::start(false);
    let _retrolife = server.open("--mode macrolife --scale 1");
    let mut xclip = Process(
        server
            .command("xclip", "-quiet -selection clipboard")
            .stdin(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap(),
    );
    xclip.0.stdin.take().unwrap().write_all(b"x = 3, y = 1\n3o!").unwrap();
    eventually(|| server.output("xclip", "-selection clipboard -out").ends_with('!'));
    server.xdotool("key shift+F6 key shift+F5");
    eventually(|| xclip.has_ended());
    assert_eq!(server.copied(), Some((0, 3)));

    server.desk.write("été 1.rle", "x = 7, y = 1\n7o!");
    server.drop_file(&format!("file://{}%C3%A9t%C3%A9%201.rle", server.desk.path("").display()));
    eventually(|| server.copied() == Some((0, 7)));
}

#[test]
#[ignore = "needs xvfb and xdotool"]
fn a_bar_moves_while_the_window_is_held_up() {
    let server = Server::start(false);
    let _retrolife = server.open("--mode macrolife --scale 1");
    let top_row = || {
        let picture = server.picture();
        picture.pixels[..picture.width as usize].to_vec()
    };
    let idle = top_row();
    // A pipe takes as long to open as the test likes.
    server.run("mkfifo", "slow.rle");
    server.drop_file(&format!("file://{}", server.desk.path("slow.rle").display()));
    let mut seen = BTreeSet::new();
    eventually(|| seen.insert(top_row()) && seen.len() > 4);
    server.desk.write("slow.rle", "x = 7, y = 1\n7o!");
    eventually(|| server.copied() == Some((0, 7)) && top_row() == idle);
}

#[test]
#[ignore = "needs xvfb and xdotool"]
fn the_window_opens_large_and_its_wheel_zooms() {
    let server = Server::start(false);
    let _retrolife = server.open("--mode macrolife block");
    assert!(server.picture().width > 1700);
    let black = || server.picture().pixels.iter().filter(|&&pixel| pixel == 0).count();
    let (x, y) = server.find("", "mode macrolife")("306,222");
    server.xdotool(&format!("key Escape mousemove --window W {x} {y}"));
    sleep(Duration::from_millis(300));
    let before = black();
    server.xdotool("click --repeat 3 4");
    eventually(|| black() > before + 10_000);
}

#[test]
#[ignore = "needs xvfb, xdotool, openbox and wmctrl"]
fn the_window_resizes_goes_full_screen_and_repaints() {
    let server = Server::start(true);
    let _retrolife = server.open("--mode winlife --scale 1");
    let has_screen = |width: u32, screen: usize| {
        let picture = server.picture();
        let desktop_rows = picture
            .pixels
            .chunks(picture.width as usize)
            .map(|row| row.iter().filter(|&&pixel| pixel == 0xC0C0C0).count());
        picture.width == width && desktop_rows.max().is_some_and(|most| most.abs_diff(screen) < 12)
    };
    server.xdotool("key F11");
    eventually(|| has_screen(1920, 1299));
    server.xdotool("key F11");
    eventually(|| has_screen(960, 616));
    server.xdotool("windowsize W 500 480");
    eventually(|| has_screen(500, 401));
    let window = server.window();
    server.output("xdotool", &format!("windowunmap --sync {window} windowmap --sync {window}"));
    eventually(|| has_screen(500, 401));
}

#[test]
#[ignore = "needs xvfb, xdotool, openbox and wmctrl"]
fn the_kiosk_fills_the_screen_serves_a_finger_and_lets_only_staff_out() {
    for is_managed in [false, true] {
        let server = Server::start(is_managed);
        let mut kiosk = server.open("--kiosk");
        eventually(|| (server.picture().width, server.picture().height) == (1920, 1080));
        let shows = |colour: u32| eventually(|| server.shows(colour));
        // The first touch only ends the attract loop.
        server.click((2, 2));
        server.click(server.find("--kiosk", "wait 100; click")("WinLife"));
        shows(WINLIFE);
        let place = server.find("--kiosk", "wait 100; click; mode winlife");
        server.click(place("Clear all"));
        server.click(place("300,200"));
        server.click(place("MacroLife"));
        shows(MACROLIFE);
        server.click(place("FastLife"));
        eventually(|| server.count(MACROLIFE) == 0 && server.count(0x55FFFF) > 0);

        server.xdotool(
            "key super+d ctrl+alt+Right F9 F10 F11 shift+F5 Escape F3 alt+F4 ctrl+shift+q ctrl+q",
        );
        server.output("wmctrl", "-c retrolife");
        server.xdotool("key F4");
        shows(MACROLIFE);
        assert!(!kiosk.has_ended() && server.picture().width == 1920);
        server.xdotool("keydown ctrl keydown shift keydown q");
        eventually(|| kiosk.has_ended());
        assert_eq!(fs::read_dir(server.desk.path("")).unwrap().count(), 0);
    }
}
