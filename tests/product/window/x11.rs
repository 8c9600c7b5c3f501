//! Layouts, depths, window managers and screens that are not the usual ones.

use std::process::Stdio;

use x11rb::protocol::xproto::{ConnectionExt as _, PropMode};
use x11rb::wrapper::ConnectionExt as _;

use super::server::{MACROLIFE, Process, Server, eventually};
use crate::harness::BINARY;

/// The codes of the keys where QWERTY has these letters.
const Q: u8 = 24;
const S: u8 = 39;

#[test]
#[ignore = "needs xvfb, xdotool, xclip and setxkbmap"]
fn letters_command_and_staff_can_leave_in_any_alphabet() {
    let server = Server::start(false);
    let retrolife = server.open("--mode fastlife --scale 1 glider");
    // The layout changes while the window is open, and the last is used as a second group.
    for (steps, layout) in (1..).zip(["us", "ru", "gr", "us,ru -option grp:caps_toggle"]) {
        server.run("setxkbmap", layout);
        let toggle = if layout.contains(',') { "66" } else { "" };
        server.xdotool(&format!("key {toggle} {S} {toggle}"));
        eventually(|| server.copied() == Some((steps, 5)));
    }
    drop(retrolife);
    for layout in ["ru", "gr"] {
        server.run("setxkbmap", layout);
        let mut kiosk = server.open("--kiosk");
        server.xdotool(&format!("keydown ctrl keydown shift keydown {Q}"));
        eventually(|| kiosk.has_ended());
        server.xdotool(&format!("keyup ctrl keyup shift keyup {Q}"));
    }
}

#[test]
#[ignore = "needs xvfb, xdotool and xclip"]
fn keys_that_another_program_sends_arrive_once() {
    let server = Server::start(true);
    let _retrolife = server.open("--mode fastlife --scale 1 glider");
    // xdotool sends events only to a window that does not have the focus.
    let client = server.client();
    client.connection.map_window(client.new_window()).unwrap().check().unwrap();
    server.wait_for_manager();
    server.xdotool(&format!("key --window W --delay 0 {}", "s ".repeat(10)));
    server.xdotool("windowactivate --sync W ");
    eventually(|| server.copied() == Some((10, 5)));
}

#[test]
#[ignore = "needs xvfb and xdotool"]
fn a_stuck_key_with_no_name_is_not_a_visitor() {
    let server = Server::start(false);
    let _kiosk = server.open("--kiosk --idle 1 --visits visits.csv");
    server.xdotool("key F3 F3 keydown 94");
    eventually(|| !server.visits().is_empty());
}

#[test]
#[ignore = "needs xvfb, xdotool, openbox and wmctrl"]
fn a_window_manager_cannot_take_the_kiosk_away() {
    let server = Server::start(true);
    let client = server.client();
    client.connection.map_window(client.new_window()).unwrap().check().unwrap();
    let _kiosk = server.open("--kiosk");
    let kiosk = server.window().parse().unwrap();
    let is_in_front = || {
        server.wait_for_manager();
        client.property(client.root, "_NET_CLIENT_LIST_STACKING").pop() == Some(kiosk)
            && server.size() == (1920, 1080)
    };
    eventually(is_in_front);
    // Openbox lowers a window for Alt with the middle button, and changes desktop for the wheel.
    for button in [2, 4, 5] {
        server.xdotool(&format!("mousemove 900 500 keydown alt click {button} keyup alt"));
        assert!(is_in_front(), "button {button}");
    }
    for command in ["set_desktop 1", "windowminimize W "] {
        server.xdotool(command);
        eventually(is_in_front);
    }
}

#[test]
#[ignore = "needs xvfb, xdotool, xrandr, openbox and wmctrl"]
fn the_kiosk_fills_the_screen_as_it_and_the_window_manager_change() {
    let mut server = Server::start(false);
    let _kiosk = server.open("--kiosk");
    let resize = |server: &Server, (width, height): (u32, u32)| {
        let timings = format!("60 {width} 0 0 {width} {height} 0 0 {height}");
        server.run("xrandr", &format!("--newmode m{width} {timings}"));
        server.run("xrandr", &format!("--addmode screen m{width}"));
        server.run("xrandr", &format!("--output screen --mode m{width}"));
        eventually(|| server.size() == (width, height));
    };
    resize(&server, (1024, 768));
    resize(&server, (1600, 900));
    server.manage("");
    let (client, kiosk) = (server.client(), server.window().parse().unwrap());
    let full_screen = client.atom("_NET_WM_STATE_FULLSCREEN");
    eventually(|| client.property(kiosk, "_NET_WM_STATE").contains(&full_screen));
    server.manager = None;
    resize(&server, (1280, 1024));
}

#[test]
#[ignore = "needs xvfb, xdotool, openbox and wmctrl"]
fn full_screen_holds_under_a_rule_for_the_class_and_after_a_window_manager_has_died() {
    let mut server = Server::start(false);
    let rule = "<application class='retrolife'><fullscreen>yes</fullscreen></application>";
    server.manage(&format!("<applications>{rule}</applications>"));
    for arguments in ["", "--fullscreen", "--kiosk"] {
        let _retrolife = server.open(&format!("--scale 1 {arguments}"));
        eventually(|| server.size() == (1920, 1080));
    }
    server.manager = None;
    let _retrolife = server.open("--scale 1 --fullscreen");
    eventually(|| server.size() == (1920, 1080));
}

#[test]
#[ignore = "needs xvfb and xdotool"]
fn colours_are_right_at_sixteen_and_thirty_bits() {
    // MacroLife's cream, as those screens hold it.
    let cream_30 = 0x3BB << 20 | 0x3BB << 10 | 0x2EE_u32;
    for (depth, cream) in [(16, &0xEF77_u16.to_le_bytes()[..]), (30, &cream_30.to_le_bytes())] {
        let server = Server::with_depth(depth);
        let _retrolife = server.open("--mode macrolife --scale 1");
        let client = server.client();
        eventually(|| {
            let mut bytes = client.bytes_of(client.root).unwrap().2;
            if depth == 30 {
                bytes.iter_mut().skip(3).step_by(4).for_each(|top| *top &= 0x3F);
            }
            bytes.chunks(cream.len()).filter(|&pixel| pixel == cream).count() > 500
        });
        assert!(server.shows(MACROLIFE));
    }
}

#[test]
#[ignore = "needs xvfb and xdotool"]
fn flashing_is_limited_in_full_screen_and_where_the_desktop_asks_for_less_motion() {
    let server = Server::start(false);
    let client = server.client();
    let (owner, name) = (client.new_window(), client.atom("_XSETTINGS_SETTINGS"));
    client.connection.set_selection_owner(owner, client.atom("_XSETTINGS_S0"), 0u32).unwrap();
    let animate = |is_on: u8| {
        let header = [0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 20, 0];
        let all = [&header[..], b"Gtk/EnableAnimations", &[0, 0, 0, 0, is_on, 0, 0, 0]].concat();
        let change = client.connection.change_property8(PropMode::REPLACE, owner, name, name, &all);
        change.unwrap().check().unwrap();
    };
    // Where the limit is forced, its switch is not offered, and the script fails.
    server.desk.write("a.script", "wait 500\nuse \"Limit flashing\"\nscreenshot offered.png");
    for (animates, arguments, is_offered) in
        [(0, "", false), (1, "--fullscreen", false), (1, "", true)]
    {
        animate(animates);
        let mut command =
            server.command(BINARY, &format!("--mode winlife --script a.script {arguments}"));
        let mut retrolife = Process(command.stderr(Stdio::null()).spawn().unwrap());
        eventually(|| retrolife.has_ended() || server.desk.path("offered.png").exists());
        assert_eq!(server.desk.path("offered.png").exists(), is_offered, "{animates} {arguments}");
    }
}
