//! Cargo cannot see that the page is compiled in.

fn main() {
    println!("cargo::rerun-if-changed=page");
}
