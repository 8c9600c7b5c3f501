//! An X server of a test's own, and ways to work and watch the window on it.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use retrolife::format;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    AtomEnum, ClientMessageEvent, ConnectionExt as _, EventMask, ImageFormat, PropMode,
    SELECTION_NOTIFY_EVENT, SelectionNotifyEvent, SelectionRequestEvent, Window, WindowClass,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

use crate::harness::{BINARY, Desk, Image};

/// Colours that only one program has.
pub const WINLIFE: u32 = 0xC0C0C0;
pub const MACROLIFE: u32 = 0xEEEEBB;

/// A process that is killed when the test is done with it.
pub struct Process(pub Child);

impl Process {
    pub fn has_ended(&mut self) -> bool {
        self.0.try_wait().unwrap().is_some()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

/// Waits for something to become so, for far longer than it should take.
#[track_caller]
pub fn eventually(mut is_so: impl FnMut() -> bool) {
    let start = Instant::now();
    while !is_so() {
        assert!(start.elapsed() < Duration::from_secs(90), "it never happened");
        sleep(Duration::from_millis(50));
    }
}

/// Another program, as far as the X server can tell.
pub struct Client {
    pub connection: RustConnection,
    pub root: Window,
}

impl Client {
    pub fn atom(&self, name: &str) -> u32 {
        self.connection.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom
    }

    pub fn property(&self, window: Window, name: &str) -> Vec<u32> {
        let cookie =
            self.connection.get_property(false, window, self.atom(name), AtomEnum::ANY, 0, 64);
        cookie.unwrap().reply().unwrap().value32().into_iter().flatten().collect()
    }

    pub fn new_window(&self) -> Window {
        let (window, class) = (self.connection.generate_id().unwrap(), WindowClass::INPUT_OUTPUT);
        let plain = Default::default();
        self.connection
            .create_window(0, window, self.root, 0, 0, 99, 99, 0, class, 0, &plain)
            .unwrap();
        window
    }

    fn answer(&self, request: SelectionRequestEvent, text: &str) {
        let SelectionRequestEvent { requestor, property, selection, target, .. } = request;
        let (connection, bytes) = (&self.connection, text.as_bytes());
        connection.change_property8(PropMode::REPLACE, requestor, property, target, bytes).unwrap();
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
    }

    /// What a window shows, with its width and height, or nothing if it is not on show.
    pub fn bytes_of(&self, window: Window) -> Option<(u16, u16, Vec<u8>)> {
        let size = self.connection.get_geometry(window).unwrap().reply().ok()?;
        let (format, width, height) = (ImageFormat::Z_PIXMAP, size.width, size.height);
        let image = self.connection.get_image(format, window, 0, 0, width, height, !0);
        Some((width, height, image.unwrap().reply().ok()?.data))
    }
}

pub struct Server {
    /// The command that runs retrolife.
    pub retrolife: Vec<String>,
    pub manager: Option<Process>,
    _process: Process,
    display: String,
    pub desk: Desk,
}

impl Server {
    pub fn start(is_managed: bool) -> Self {
        let mut server = Self::with_depth(24);
        if is_managed {
            server.manage("");
        }
        server
    }

    pub fn with_depth(depth: u8) -> Self {
        let screen = ["-screen", "0", &format!("1920x1080x{depth}")];
        Self::of(Self::spawn(Command::new("Xvfb").args(screen)))
    }

    /// Starts an X server on a display that is free.
    pub fn spawn(server: &mut Command) -> Process {
        server.args(["-displayfd", "1", "-noreset", "-nolisten", "tcp"]);
        Process(server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap())
    }

    /// Waits until a server that has been spawned is ready.
    pub fn of(mut process: Process) -> Self {
        let number = BufReader::new(process.0.stdout.take().unwrap()).lines().next();
        let display = format!(":{}", number.expect("the X server did not start").unwrap());
        let retrolife = vec![BINARY.to_owned()];
        Self { retrolife, manager: None, _process: process, display, desk: Desk::new() }
    }

    /// Starts openbox, with its defaults unless it is given some configuration.
    pub fn manage(&mut self, configuration: &str) {
        let (mut openbox, folder) = (self.command("openbox", ""), Desk::new());
        if !configuration.is_empty() {
            let space = "http://openbox.org/3.4/rc";
            let text = format!("<openbox_config xmlns='{space}'>{configuration}</openbox_config>");
            folder.write("rc.xml", text);
            openbox.arg("--config-file").arg(folder.path("rc.xml"));
        }
        let openbox = openbox.stdout(Stdio::null()).stderr(Stdio::null());
        self.manager = Some(Process(openbox.spawn().unwrap()));
        self.wait_for_manager();
    }

    /// Waits until any window manager has dealt with all that has been asked of it so far.
    pub fn wait_for_manager(&self) {
        if self.manager.is_some() {
            let count = || self.output("xdotool", "get_num_desktops").trim().parse().unwrap_or(4);
            let wanted = count() + 1;
            eventually(|| {
                self.output("wmctrl", &format!("-n {wanted}"));
                count() == wanted
            });
        }
    }

    pub fn client(&self) -> Client {
        let (connection, screen) = x11rb::connect(Some(&self.display)).unwrap();
        Client { root: connection.setup().roots[screen].root, connection }
    }

    pub fn command(&self, program: &str, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command.args(shlex::split(arguments).unwrap()).current_dir(self.desk.path(""));
        command.env("DISPLAY", &self.display).env("RETROLIFE_DATA", self.desk.path("data"));
        command.env("LC_ALL", "C.UTF-8").env_remove("XMODIFIERS");
        command
    }

    pub fn output(&self, program: &str, arguments: &str) -> String {
        String::from_utf8(self.command(program, arguments).output().unwrap().stdout).unwrap()
    }

    #[track_caller]
    pub fn run(&self, program: &str, arguments: &str) {
        assert!(self.command(program, arguments).status().unwrap().success());
    }

    pub fn window(&self) -> String {
        self.output("xdotool", "search --onlyvisible --class retrolife").trim().to_owned()
    }

    /// Starts retrolife, and waits until it has drawn.
    pub fn open(&self, arguments: &str) -> Process {
        eventually(|| self.window().is_empty());
        let mut command = self.command(&self.retrolife[0], "");
        command.args(&self.retrolife[1..]).args(shlex::split(arguments).unwrap());
        let process = Process(command.spawn().unwrap());
        let has_drawn = || self.picture().pixels.windows(2).any(|pair| pair[0] != pair[1]);
        eventually(has_drawn);
        // The window is shown twice, so that a window manager sees its class.
        self.wait_for_manager();
        eventually(has_drawn);
        self.xdotool("mousemove --window W 1 1");
        process
    }

    /// `W` stands for the window.
    #[track_caller]
    pub fn xdotool(&self, commands: &str) {
        self.run("xdotool", &commands.replace(" W ", &format!(" {} ", self.window())));
    }

    /// Fifty places, far enough apart to be in different cells of WinLife's at `--scale 1`.
    pub fn fifty_places() -> impl Iterator<Item = (i32, i32)> {
        (0..50).map(|n| (120 + n % 10 * 16, 120 + n / 10 * 16))
    }

    pub fn click(&self, at: (i32, i32)) {
        self.click_all([at]);
    }

    pub fn click_all(&self, places: impl IntoIterator<Item = (i32, i32)>) {
        let click = |(x, y)| format!("mousemove --window W {x} {y} click --delay 0 1 ");
        self.xdotool(&String::from_iter(places.into_iter().map(click)));
    }

    /// Turns a place in the window into one on the screen.
    pub fn placer(&self) -> impl Fn((i32, i32)) -> (i32, i32) + use<> {
        let (client, window) = (self.client(), self.window().parse().unwrap());
        let corner = client.connection.translate_coordinates(window, client.root, 0, 0);
        let corner = corner.unwrap().reply().unwrap();
        move |(x, y)| (x + i32::from(corner.dst_x), y + i32::from(corner.dst_y))
    }

    pub fn size(&self) -> (u32, u32) {
        let Image { width, height, .. } = self.picture();
        (width, height)
    }

    /// How many of the window's pixels have a colour.
    pub fn count(&self, colour: u32) -> usize {
        self.picture().pixels.iter().filter(|&&pixel| pixel == colour).count()
    }

    /// Whether the program with this colour is on show. Home has both colours.
    pub fn shows(&self, colour: u32) -> bool {
        [WINLIFE, MACROLIFE].into_iter().all(|each| (self.count(each) > 500) == (each == colour))
    }

    /// The rows that a kiosk with `--visits visits.csv` has written.
    pub fn visits(&self) -> Vec<String> {
        let text = fs::read_to_string(self.desk.path("visits.csv")).unwrap_or_default();
        text.lines().skip(1).map(String::from).collect()
    }

    pub fn picture(&self) -> Image {
        let image = self.window().parse().ok().and_then(|window| self.client().bytes_of(window));
        let (width, height, bytes) = image.unwrap_or_default();
        let pixels = bytes.as_chunks().0.iter().map(|&it| u32::from_le_bytes(it) & 0xFF_FFFF);
        Image { width: width.into(), height: height.into(), pixels: pixels.collect() }
    }

    /// Where a control of the frame is, or a historic screen's pixel, after some script.
    pub fn find(&self, arguments: &str, script: &str) -> impl Fn(&str) -> (i32, i32) + use<> {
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

    /// The pattern, as the frame's Copy gives it. It may be from the call before.
    pub fn copy(&self) -> Option<format::Document> {
        self.xdotool("key shift+F5");
        // xclip waits for ever if the clipboard changes hands while it is asking.
        let text = self.output("timeout", "5 xclip -selection clipboard -out");
        format::read(text.as_bytes(), "", usize::MAX).ok()
    }

    /// The generation and population.
    pub fn copied(&self) -> Option<(u64, u64)> {
        self.copy().map(|copy| (copy.generation, copy.cells.population()))
    }

    pub fn recovery_files(&self) -> Vec<String> {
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
    pub fn drop_file(&self, uri: &str) {
        let client = self.client();
        let (connection, atom) = (&client.connection, |name: &str| client.atom(name));
        let (target, source) = (self.window().parse().unwrap(), client.new_window());
        connection.set_selection_owner(source, atom("XdndSelection"), 0u32).unwrap();
        let proxy = client.property(target, "XdndProxy").pop().unwrap_or(target);
        let send = |kind: &str, [a, b, c, d]: [u32; 4]| {
            let message = ClientMessageEvent::new(32, target, atom(kind), [source, a, b, c, d]);
            let sent = connection.send_event(false, proxy, EventMask::NO_EVENT, message);
            sent.unwrap().check().unwrap();
        };
        let (x, y) = self.placer()((200, 200));
        send("XdndEnter", [5 << 24, atom("text/uri-list"), 0, 0]);
        send("XdndPosition", [0, (x << 16 | y) as u32, 0, atom("XdndActionCopy")]);
        eventually(|| match connection.poll_for_event().unwrap() {
            Some(Event::SelectionRequest(request)) => {
                client.answer(request, &format!("{uri}\r\n"));
                false
            }
            Some(Event::ClientMessage(status)) if status.type_ == atom("XdndStatus") => {
                let is_refused = status.data.as_data32()[1] & 1 == 0;
                send(if is_refused { "XdndLeave" } else { "XdndDrop" }, [0; 4]);
                is_refused
            }
            Some(Event::ClientMessage(end)) => end.type_ == atom("XdndFinished"),
            _ => false,
        });
    }
}
