//! Copy link, which the desktop program offers once a curator has said where the web page is.

use crate::harness::Desk;

#[test]
fn a_copied_link_can_be_pasted_back() {
    let desk = Desk::new();
    desk.play("--mode winlife", "move More; click; expect no text 'Copy link'");
    desk.write("data/exhibit.toml", "link = \"https://example.org/life\"");
    desk.play(
        "--data data --mode macrolife acorn",
        "move 'Step on'; click; expect population 8; move 'Copy link'; click; \
         expect text 'Copied a link'; move 'Clear all'; click; expect population 0; \
         move 'Paste RLE'; click; expect population 8",
    );
    desk.play(
        "--data data --mode winlife",
        "move cell 30 40; click; move 'Copy link'; click; move 'Clear all'; click; \
         move 'Paste RLE'; click; expect bounds 30 40 30 40",
    );
}
