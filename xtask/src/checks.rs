//! Everything that CI runs, and the benchmarks.

use std::process::Command;

use anyhow::Result;

use crate::shell::{self, cargo, run};
use crate::{bundle, hosts, setup};

pub fn test() -> Result<()> {
    setup::packages(&[setup::PRODUCT, setup::TESTS])?;
    setup::linters()?;
    lint()?;

    run(&mut cargo("build --locked --workspace --bin rorschach --test cli"))?;
    let binary = shell::binary("debug")?;
    bundle::run(false)?;
    run(cargo("test --locked --workspace --no-fail-fast").env("RORSCHACH_BIN", &binary))?;
    run(npm("test").env("RORSCHACH_BIN", &binary))?;
    hosts::run(&["dawdreamer", "pedalboard"].map(String::from))?;
    println!("Every check passed.");
    Ok(())
}

fn lint() -> Result<()> {
    run(&mut cargo("fmt --all --check"))?;
    run(&mut cargo("clippy --locked --workspace --all-targets -- -D warnings"))?;
    // As a render server builds it.
    run(&mut cargo("clippy --locked --package rorschach --no-default-features -- -D warnings"))?;
    run(&mut npm("ci --no-audit --no-fund"))?;
    run(&mut npm("run lint"))?;
    hosts::run(&["lint".into()])
}

/// For the review page, which is the only JavaScript.
fn npm(arguments: &str) -> Command {
    let mut npm = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" });
    npm.args(arguments.split(' ')).current_dir(shell::root().join("crates/review/page"));
    npm
}

/// Runs the named benchmarks, or all.
pub fn bench(names: &[String]) -> Result<()> {
    setup::packages(&[setup::PRODUCT])?;
    run(&mut cargo("build --release --locked"))?;
    if names.is_empty() || names.iter().any(|name| name == "plugin") {
        bundle::run(true)?;
    }
    let mut bench = cargo("bench --locked --workspace --no-fail-fast");
    bench.args(names.iter().map(|name| format!("--bench={name}")));
    bench.args(names.is_empty().then_some("--bench=*"));
    run(bench.env("RORSCHACH_BIN", shell::binary("release")?))
}
