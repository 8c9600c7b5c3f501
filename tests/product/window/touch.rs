//! Real touches, from Xorg's `inputtest` driver on its `dummy` screen.

use std::io::{Read, Write};
use std::os::unix::net::UnixStream;
use std::process::Command;

use super::server::{MACROLIFE, Server, WINLIFE, eventually};
use crate::harness::Desk;

const SCREEN: (i32, i32) = (1280, 1024);
const CONFIGURATION: &str = r#"
Section "ServerFlags"
    Option "AutoAddDevices" "false"
    Option "AutoAddGPU" "false"
EndSection
Section "Device"
    Identifier "card"
    Driver "dummy"
    VideoRam 16384
EndSection
Section "Monitor"
    Identifier "monitor"
    HorizSync 5-200
    VertRefresh 5-200
EndSection
Section "Screen"
    Identifier "screen"
    Device "card"
    Monitor "monitor"
    DefaultDepth 24
    SubSection "Display"
        Depth 24
        Modes "1280x1024"
        Virtual 1280 1024
    EndSubSection
EndSection
Section "InputDevice"
    Identifier "fingers"
    Driver "inputtest"
    Option "DeviceType" "Touch"
    Option "SocketPath" "SOCKET"
EndSection
Section "ServerLayout"
    Identifier "layout"
    Screen "screen"
    InputDevice "fingers" "CorePointer"
EndSection
"#;

/// XInput's numbers for what a finger does.
#[derive(Clone, Copy)]
enum Phase {
    Begin = 18,
    Update,
    End,
}

/// The driver's socket. Its messages are in `xf86-input-inputtest-protocol.h`.
struct TouchScreen {
    socket: UnixStream,
    _folder: Desk,
}

impl TouchScreen {
    fn start() -> (Server, Self) {
        let folder = Desk::new();
        let path = folder.path("socket");
        folder.write("xorg.conf", CONFIGURATION.replace("SOCKET", path.to_str().unwrap()));
        let mut xorg = Command::new("/usr/lib/xorg/Xorg");
        xorg.args(["-novtswitch", "-sharevts", "-config"]).arg(folder.path("xorg.conf"));
        let process = Server::spawn(xorg.arg("-logfile").arg(folder.path("log")));
        // The server does not finish starting until its driver has someone to listen to.
        let mut socket = None;
        eventually(|| {
            socket = UnixStream::connect(&path).ok();
            socket.is_some()
        });
        let mut screen = Self { socket: socket.unwrap(), _folder: folder };
        screen.send(0, &[1_u16.to_ne_bytes(); 2].concat());
        screen.socket.read_exact(&mut [0; 12]).unwrap();
        (Server::of(process), screen)
    }

    fn send(&mut self, kind: u32, body: &[u8]) {
        let header = [8 + body.len() as u32, kind].map(u32::to_ne_bytes).concat();
        self.socket.write_all(&[&header, body].concat()).unwrap();
    }

    /// Takes a place on the screen, and returns once the server has dealt with it.
    fn touch(&mut self, finger: u32, phase: Phase, (x, y): (i32, i32)) {
        let mut body = [finger, phase as u32, 0, 0b11, 0, 0].map(u32::to_ne_bytes).concat();
        for (at, length) in [(x, SCREEN.0), (y, SCREEN.1)] {
            body.extend(((f64::from(at) + 0.5) * 65536.0 / f64::from(length)).to_ne_bytes());
        }
        body.resize(24 + 2 * 64 * 8, 0);
        self.send(6, &body);
        self.send(1, &[]);
        self.socket.read_exact(&mut [0; 8]).unwrap();
    }

    fn tap(&mut self, at: (i32, i32)) {
        self.touch(1, Phase::Begin, at);
        self.touch(1, Phase::End, at);
    }

    fn spread(&mut self, (x, y): (i32, i32)) {
        let apart = (20..=120).step_by(10).map(|gap| (Phase::Update, gap));
        for (phase, gap) in [(Phase::Begin, 20)].into_iter().chain(apart).chain([(Phase::End, 120)])
        {
            self.touch(1, phase, (x - gap, y));
            self.touch(2, phase, (x + gap, y));
        }
    }
}

#[test]
#[ignore = "needs Xorg with its dummy driver, xdotool, xclip, openbox and wmctrl"]
fn a_finger_taps_and_draws_as_a_mouse_does() {
    let (mut server, mut screen) = TouchScreen::start();
    for is_managed in [false, true] {
        if is_managed {
            server.manage("");
        }
        let winlife = server.open("--mode winlife --scale 1");
        let on_screen = server.placer();
        Server::fifty_places().for_each(|at| screen.tap(on_screen(at)));
        eventually(|| server.copied() == Some((0, 50)));
        drop(winlife);

        let _macrolife = server.open("--mode macrolife --scale 1");
        let on_screen = server.placer();
        server.xdotool(
            "mousemove --window W 121 120 mousedown 1 mousemove --window W 301 120 mouseup 1",
        );
        eventually(|| server.copied().is_some());
        let (_, by_mouse) = server.copied().unwrap();
        for (phase, x) in [(Phase::Begin, 121), (Phase::Update, 301), (Phase::End, 301)] {
            screen.touch(1, phase, on_screen((x, 160)));
        }
        eventually(|| by_mouse > 10 && server.copied() == Some((0, 2 * by_mouse)));
    }
}

#[test]
#[ignore = "needs Xorg with its dummy driver, xdotool, xclip, openbox and wmctrl"]
fn two_fingers_zoom_and_draw_nothing() {
    let (mut server, mut screen) = TouchScreen::start();
    server.manage("");
    let _retrolife = server.open("--mode macrolife --fullscreen block");
    eventually(|| server.size() == (1280, 1024) && server.copied() == Some((0, 4)));
    let before = server.count(0);
    screen.spread(server.find("", "mode macrolife")("306,222"));
    eventually(|| server.count(0) > before + 10_000);
    assert_eq!(server.copied(), Some((0, 4)));
}

#[test]
#[ignore = "needs Xorg with its dummy driver, xdotool, openbox and wmctrl"]
fn the_kiosk_still_hears_fingers_after_many_touches() {
    let (mut server, mut screen) = TouchScreen::start();
    server.manage("");
    let mut kiosk = server.open("--kiosk --visits visits.csv");
    eventually(|| server.size() == (1280, 1024));
    screen.tap((2, 2));
    screen.tap(server.find("--kiosk", "wait 100; click")("WinLife"));
    eventually(|| server.shows(WINLIFE));
    let place = server.find("--kiosk", "wait 100; click; mode winlife");
    for _ in 0..20 {
        screen.spread(place("300,200"));
    }
    screen.tap(place("MacroLife"));
    eventually(|| server.shows(MACROLIFE));
    // The attract loop shows both programs too, but is no visit.
    server.run("kill", &kiosk.0.id().to_string());
    eventually(|| kiosk.has_ended());
    assert!(server.visits()[0].contains("macrolife"));
}
