//! File names as Windows has them.

use crate::harness::Desk;

#[test]
fn a_script_names_files_with_backslashes() {
    let desk = Desk::new();
    desk.write("users/x y.rle", "x = 3, y = 1\n3o!");
    let whole = desk.path("users").join("x.png");
    let script = r#"pattern "users\x y.rle"; expect population 3; cells users\new\ one.rle"#;
    desk.play("--mode winlife", &format!("{script}; screenshot '{}'", whole.display()));
    assert!(whole.exists() && desk.path("users/new one.rle").exists());
}

#[test]
fn a_run_can_be_sent_to_nul() {
    let output = Desk::new().run("run glider --gens 4 --out NUL --format rle", "");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}
