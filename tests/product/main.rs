//! The programs and the exhibit, tested through the binary as a user meets them.

mod fastlife;
mod harness;
mod macrolife;
mod scripts;
mod winlife;
