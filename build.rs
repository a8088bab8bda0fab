//! Compiles `proto/` with protox, so that a build needs no `protoc`, indexes the built-in program
//! specs, and orders the program's code.

#[path = "src/shell/programs/generate.rs"]
mod generate;

use std::{env, error::Error, fs, path::PathBuf};

use prost::Message;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=proto");
    let mut files = fs::read_dir("proto/sidegate/v1")?
        .map(|file| Ok(file?.path()))
        .collect::<std::io::Result<Vec<_>>>()?;
    files.sort();
    let descriptors = protox::compile(files, ["proto"])?;
    fs::write(
        PathBuf::from(env::var("OUT_DIR")?).join("descriptors.bin"),
        descriptors.encode_to_vec(),
    )?;
    tonic_prost_build::configure()
        .bytes(".")
        .codec_path("crate::proto::Codec")
        .compile_fds(descriptors)?;
    generate::write_spec_tables(&PathBuf::from(env::var("OUT_DIR")?))?;
    order_code()
}

/// Only with the checkout's own flags and the default linker, since not every linker reads a script.
fn order_code() -> Result<(), Box<dyn Error>> {
    let is = |name, value| env::var(name).is_ok_and(|found| found == value);
    let script = env::current_dir()?.join(".cargo/layout.ld");
    if is("PROFILE", "release")
        && is("CARGO_CFG_TARGET_OS", "linux")
        && is("CARGO_ENCODED_RUSTFLAGS", "-Csymbol-mangling-version=v0")
        && env::var_os("RUSTC_LINKER").is_none()
        && script.exists()
    {
        println!("cargo::rerun-if-changed={}", script.display());
        println!("cargo::rustc-link-arg-bins=-T{}", script.display());
    }
    Ok(())
}
