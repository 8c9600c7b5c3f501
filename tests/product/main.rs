//! The programs and the frame, tested through the binary as a user meets them.

mod docs;
mod edges;
mod exhibit;
mod fastlife;
mod flashing;
mod frame;
mod harness;
mod keeping;
mod kiosk;
mod layers;
mod layout;
mod links;
mod machines;
mod macrolife;
mod measuring;
mod monkey;
mod recording;
mod rig;
mod soak;
mod tours;
#[cfg(target_os = "linux")]
mod window;
#[cfg(windows)]
mod windows;
mod winlife;
