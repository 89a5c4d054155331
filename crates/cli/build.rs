//! The page's folder is embedded whole, so a file that is added to it must rebuild the binary.

fn main() {
    println!("cargo::rerun-if-changed=../web/page");
}
