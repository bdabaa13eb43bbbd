//! Finds the lock file that new games start with. A package has its own, and a checkout has one at
//! its root.

use std::env;
use std::path::PathBuf;

fn main() {
    let here = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").expect("Cargo sets it"));
    // `cargo package` keeps the manifest as it was written under this name.
    let is_packaged = here.join("Cargo.toml.orig").exists();
    if is_packaged {
        println!("cargo::rustc-env=IS_PACKAGED=1");
    }
    // From src/new/, which includes it. A relative path survives the move of a checkout.
    let root = if is_packaged { "../.." } else { "../../../.." };
    println!("cargo::rustc-env=TESTED_LOCK={root}/Cargo.lock");
    println!("cargo::rerun-if-changed=build.rs");
}
