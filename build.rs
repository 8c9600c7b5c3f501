//! These folders are embedded whole, and Cargo would not otherwise notice a new file in them.

fn main() {
    println!("cargo::rerun-if-changed=patterns");
    println!("cargo::rerun-if-changed=content");
}
