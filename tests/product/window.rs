//! The real window, under an X server of each test's own, worked with instant xdotool clicks.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use retrolife::format;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    AtomEnum, ClientMessageEvent, ConnectionExt as _, EventMask, PropMode, SELECTION_NOTIFY_EVENT,
    SelectionNotifyEvent, WindowClass,
};
use x11rb::wrapper::ConnectionExt as _;

use crate::harness::{BINARY, Desk, Image};

/// A process that is killed when the test is done with it.
struct Process(Child);

impl Process {
    fn has_ended(&mut self) -> bool {
        self.0.try_wait().unwrap().is_some()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

struct Server {
    display: String,
    desk: Desk,
    /// Any window manager, then the server.
    processes: Vec<Process>,
}

/// Waits for something to become so, for far longer than it should take.
#[track_caller]
fn eventually(mut is_so: impl FnMut() -> bool) {
    for _ in 0..600 {
        if is_so() {
            return;
        }
        sleep(Duration::from_millis(50));
    }
    panic!("it never happened");
}

impl Server {
    fn start(is_managed: bool) -> Self {
        let arguments =
            ["-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", "1920x1080x24"];
        let mut xvfb = Command::new("Xvfb")
            .args(arguments)
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let number = BufReader::new(xvfb.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let mut server = Self {
            display: format!(":{number}"),
            desk: Desk::new(),
            processes: vec![Process(xvfb)],
        };
        if is_managed {
            server.processes.insert(
                0,
                Process(
                    server
                        .command("openbox", "")
                        .stdout(Stdio::null())
                        .stderr(Stdio::null())
                        .spawn()
                        .unwrap(),
                ),
            );
            eventually(|| server.command("wmctrl", "-m").output().unwrap().status.success());
        }
        server
    }

    fn command(&self, program: &str, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command.args(shlex::split(arguments).unwrap()).current_dir(self.desk.path(""));
        command.env("DISPLAY", &self.display).env("RETROLIFE_DATA", self.desk.path("data"));
        command
    }

    fn output(&self, program: &str, arguments: &str) -> String {
        String::from_utf8(self.command(program, arguments).output().unwrap().stdout).unwrap()
    }

    fn window(&self) -> String {
        self.output("xdotool", "search --onlyvisible --class retrolife").trim().to_owned()
    }

    /// Starts retrolife, and waits until it has drawn.
    fn open(&self, arguments: &str) -> Process {
        let process = Process(self.command(BINARY, arguments).spawn().unwrap());
        eventually(|| {
            // Openbox overlooks a window that appears while it is starting, until its next event.
            self.output("xdotool", "set_desktop 0");
            !self.window().is_empty() && self.picture().pixels.iter().any(|&pixel| pixel != 0)
        });
        self.xdotool("mousemove --window W 1 1");
        process
    }

    /// `W` stands for the window.
    fn xdotool(&self, commands: &str) {
        let commands = commands.replace(" W ", &format!(" {} ", self.window()));
        assert!(self.command("xdotool", &commands).status().unwrap().success());
    }

    fn click(&self, (x, y): (i32, i32)) {
        self.xdotool(&format!("mousemove --window W {x} {y} click --delay 0 1"));
    }

    /// Where a control of the frame is, or a historic screen's pixel, after some script.
    fn find(&self, arguments: &str, script: &str) -> impl Fn(&str) -> (i32, i32) + use<> {
        let Image { width, height, .. } = self.picture();
        let state = Desk::new()
            .play(&format!("{arguments} --window {width}x{height}"), &format!("{script}; state"))
            .remove(0);
        move |target| {
            let rect = |value: &serde_json::Value| {
                serde_json::from_value::<[i32; 4]>(value.clone()).unwrap()
            };
            if let Some((x, y)) = target.split_once(',') {
                let [left, top, width, height] = rect(&state["screens"][0]);
                let along =
                    |at: &str, length, of| (2 * at.parse::<i32>().unwrap() + 1) * length / (2 * of);
                return (left + along(x, width, 640), top + along(y, height, 480));
            }
            let control = state["controls"]
                .as_array()
                .unwrap()
                .iter()
                .find(|control| control["label"] == target);
            let [x, y, width, height] = rect(&control.unwrap()["rect"]);
            (x + width / 2, y + height / 2)
        }
    }

    fn picture(&self) -> Image {
        let (connection, _) = x11rb::connect(Some(&self.display)).unwrap();
        let window = self.window().parse().unwrap();
        let size = connection.get_geometry(window).unwrap().reply().unwrap();
        let image = connection.get_image(
            x11rb::protocol::xproto::ImageFormat::Z_PIXMAP,
            window,
            0,
            0,
            size.width,
            size.height,
            !0,
        );
        let bytes = image.unwrap().reply().map(|image| image.data).unwrap_or_default();
        let pixels = bytes
            .as_chunks()
            .0
            .iter()
            .map(|&pixel| u32::from_le_bytes(pixel) & 0xFF_FFFF)
            .collect();
        Image { width: size.width.into(), height: size.height.into(), pixels }
    }

    /// The generation and population, as the frame's Copy gives them.
    fn copied(&self) -> Option<(u64, u64)> {
        self.xdotool("key shift+F5");
        let text = self.output("xclip", "-selection clipboard -out");
        format::read(text.as_bytes(), "", usize::MAX)
            .ok()
            .map(|copy| (copy.generation, copy.cells.population()))
    }

    fn recovery_files(&self) -> Vec<String> {
        let files = fs::read_dir(self.desk.path("data/recovery"))
            .into_iter()
            .flatten()
            .map(|entry| entry.unwrap().path());
        files
            .filter(|path| path.extension().is_some_and(|end| end == "rle"))
            .filter_map(|path| fs::read_to_string(path).ok())
            .collect()
    }

    /// Drags a file onto the window, as a file manager would.
    fn drop_file(&self, uri: &str) {
        let (connection, screen) = x11rb::connect(Some(&self.display)).unwrap();
        let atom = |name: &str| {
            connection.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom
        };
        let (target, source) = (self.window().parse().unwrap(), connection.generate_id().unwrap());
        let root = connection.setup().roots[screen].root;
        connection
            .create_window(
                0,
                source,
                root,
                0,
                0,
                1,
                1,
                0,
                WindowClass::INPUT_ONLY,
                0,
                &Default::default(),
            )
            .unwrap();
        connection.set_selection_owner(source, atom("XdndSelection"), 0u32).unwrap();
        let proxy = connection
            .get_property(false, target, atom("XdndProxy"), AtomEnum::WINDOW, 0, 1)
            .unwrap()
            .reply()
            .unwrap();
        let proxy = proxy.value32().unwrap().next().unwrap();
        let exchange = |kind: &str| {
            let message = ClientMessageEvent::new(32, target, atom(kind), [source, 0, 0, 0, 0]);
            connection
                .send_event(false, proxy, EventMask::NO_EVENT, message)
                .unwrap()
                .check()
                .unwrap();
            connection.wait_for_event().unwrap()
        };
        assert!(
            matches!(exchange("XdndPosition"), Event::ClientMessage(status) if status.data.as_data32()[1] & 1 == 1)
        );
        let Event::SelectionRequest(request) = exchange("XdndDrop") else {
            panic!("the file was not asked for")
        };
        let (requestor, property) = (request.requestor, request.property);
        connection
            .change_property8(
                PropMode::REPLACE,
                requestor,
                property,
                request.target,
                format!("{uri}\r\n").as_bytes(),
            )
            .unwrap();
        let (selection, target) = (request.selection, request.target);
        let notice = SelectionNotifyEvent {
            response_type: SELECTION_NOTIFY_EVENT,
            requestor,
            property,
            selection,
            target,
            ..Default::default()
        };
        connection
            .send_event(false, requestor, EventMask::NO_EVENT, notice)
            .unwrap()
            .check()
            .unwrap();
        assert!(
            matches!(connection.wait_for_event().unwrap(), Event::ClientMessage(end) if end.type_ == atom("XdndFinished"))
        );
    }
}

#[test]
#[ignore = "needs xvfb, xdotool and xclip"]
fn every_instant_click_and_every_quick_key_arrives() {
    let server = Server::start(false);
    let _retrolife = server.open("--mode winlife --scale 1");
    let clicks: String = (0..50)
        .map(|n| {
            format!(
                "mousemove --window W {} {} click --delay 0 1 ",
                120 + n % 10 * 16,
                120 + n / 10 * 16
            )
        })
        .collect();
    server.xdotool(&clicks);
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

    eventually(|| server.window().is_empty());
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
        let shows = |colour: u32| eventually(|| server.picture().pixels.contains(&colour));
        server.click(server.find("--kiosk", "wait 0")("WinLife"));
        let place = server.find("--kiosk", "mode winlife");
        server.click(place("Clear all"));
        server.click(place("300,200"));
        shows(0xC0C0C0);
        server.click(place("MacroLife"));
        shows(0xEEEEBB);
        server.click(place("FastLife"));
        shows(0x55FFFF);

        server.xdotool(
            "key super+d ctrl+alt+Right F9 F10 F11 shift+F5 Escape F3 alt+F4 ctrl+shift+q ctrl+q",
        );
        server.output("wmctrl", "-c retrolife");
        server.xdotool("key F4");
        shows(0xEEEEBB);
        assert!(!kiosk.has_ended() && server.picture().width == 1920);
        server.xdotool("keydown ctrl keydown shift keydown q");
        eventually(|| kiosk.has_ended());
        assert_eq!(fs::read_dir(server.desk.path("")).unwrap().count(), 0);
    }
}
