//! The Windows program's window, under Wine. `.ci/windows` builds it and runs this.

use super::server::{MACROLIFE, Server, eventually};

/// These share one X server, since Wine's own processes stay with the first that they meet.
#[test]
#[ignore = "needs Wine, and the Windows program named in RETROLIFE_EXE"]
fn the_window_works_under_wine() {
    let mut server = Server::start(false);
    // Openbox's defaults would take Alt with a key or a click.
    server.manage("<keyboard/><mouse/>");
    let program = std::env::var("RETROLIFE_EXE").expect("run this through .ci/windows");
    server.retrolife = ["wine", &program, "--data", "data"].map(String::from).into();
    clicks_and_keys_arrive(&server);
    it_opens_large_goes_full_screen_and_takes_a_drop(&server);
    a_drag_ends_where_it_is_let_go(&server);
    letters_follow_the_layout(&server);
    only_staff_leave_the_kiosk(&server);
}

fn clicks_and_keys_arrive(server: &Server) {
    let mut retrolife = server.open("--mode winlife --scale 1");
    server.click_all(Server::fifty_places());
    eventually(|| server.copied() == Some((0, 50)));

    server.xdotool("key ctrl+c");
    server.click((200, 200));
    eventually(|| server.copied() == Some((0, 1)));

    server.xdotool("key alt+r Down Return");
    eventually(|| server.copied() == Some((1, 0)));
    server.xdotool(&format!("key --delay 0 {}", "ctrl+e ".repeat(24)));
    eventually(|| server.copied().is_some_and(|(generation, _)| generation == 25));
    server.click((200, 200));
    server.xdotool("key alt+F4");
    eventually(|| retrolife.has_ended());
    assert!(!server.recovery_files().is_empty());
}

fn a_drag_ends_where_it_is_let_go(server: &Server) {
    let mut retrolife = server.open("--mode macrolife --scale 1");
    let (_, y) = server.placer()((0, 120));
    server.xdotool(&format!("mousemove --window W 300 120 mousedown 1 mousemove 5 {y} mouseup 1"));
    server.xdotool("mousemove --window W 200 160 mousemove --window W 300 180");
    eventually(|| server.copied().is_some_and(|(_, cells)| cells > 10));
    assert_eq!(server.copy().unwrap().cells.bounds().unwrap().height, 1);
    server.run("wmctrl", "-c retrolife");
    eventually(|| retrolife.has_ended());
}

fn it_opens_large_goes_full_screen_and_takes_a_drop(server: &Server) {
    let mut retrolife = server.open("--mode macrolife");
    eventually(|| (1700..1920).contains(&server.size().0) && server.count(MACROLIFE) > 500);
    server.xdotool("key F11");
    eventually(|| server.size() == (1920, 1080));
    server.xdotool("key F11");
    eventually(|| (1700..1920).contains(&server.size().0));
    server.desk.write("é 1.rle", "x = 7, y = 1\n7o!");
    // Wine gives up a drop if the file's name is slow to come.
    eventually(|| {
        server.drop_file(&format!("file://{}%C3%A9%201.rle", server.desk.path("").display()));
        server.copied() == Some((0, 7))
    });
    server.run("wmctrl", "-c retrolife");
    eventually(|| retrolife.has_ended());
}

fn letters_follow_the_layout(server: &Server) {
    server.run("setxkbmap", "fr");
    let mut retrolife = server.open("--mode winlife --scale 1 glider");
    eventually(|| server.copied() == Some((0, 5)));
    // The picture's middle row, which shows the size of the grid.
    let row = || server.picture().pixels.chunks(960).nth(200).map(|row| row[100..500].to_vec());
    let medium = row();
    server.xdotool("key ctrl+l");
    eventually(|| row() != medium);
    // AZERTY has M where QWERTY has a semicolon.
    server.xdotool("key ctrl+47");
    eventually(|| row() == medium);
    server.run("wmctrl", "-c retrolife");
    eventually(|| retrolife.has_ended());
    server.run("setxkbmap", "us");
}

fn only_staff_leave_the_kiosk(server: &Server) {
    let mut kiosk = server.open("--kiosk");
    eventually(|| server.size() == (1920, 1080));
    server.xdotool("key Escape F11 alt+F4 ctrl+shift+q");
    server.run("wmctrl", "-c retrolife");
    server.xdotool("key F4");
    eventually(|| server.shows(MACROLIFE));
    assert!(!kiosk.has_ended() && server.size() == (1920, 1080));
    server.xdotool("keydown ctrl keydown shift keydown q");
    eventually(|| kiosk.has_ended());
}
