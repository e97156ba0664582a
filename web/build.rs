//! Cargo cannot see what `include_dir!` reads.

fn main() {
    println!("cargo::rerun-if-changed=app");
    println!("cargo::rerun-if-changed=client/src");
}
