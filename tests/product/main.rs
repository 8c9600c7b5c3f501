//! The programs and the exhibit, tested through the binary as a user meets them.

mod docs;
mod exhibit;
mod fastlife;
mod harness;
mod kiosk;
mod layers;
mod macrolife;
mod scripts;
mod soak;
#[cfg(target_os = "linux")]
mod window;
mod winlife;
