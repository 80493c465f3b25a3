use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};

use crate::shell::{self, cargo};
use crate::{bundle, setup};

const JOBS: [&str; 4] = ["lint", "dawdreamer", "pedalboard", "ardour"];

const PYTHON: setup::Needs = &[("the Python plugin hosts", "python3 python3-venv libatomic1")];
const ARDOUR: setup::Needs = &[("a real DAW", "ardour")];

/// Plays the VST3 in other people's hosts, or lints the scripts that do. No names means all.
pub fn run(names: &[String]) -> Result<()> {
    let jobs = if names.is_empty() {
        JOBS.into()
    } else {
        Vec::from_iter(names.iter().map(String::as_str))
    };
    for job in &jobs {
        ensure!(
            JOBS.contains(job),
            "there is no host called {job:?}; choose from {}",
            JOBS.join(", ")
        );
    }
    setup::packages(&[PYTHON, if jobs.contains(&"ardour") { ARDOUR } else { &[] }])?;
    let scripts = shell::root().join("tests/hosts");
    let home = shell::target_folder()?.join("hosts");
    let interpreter = environment(&home, &scripts.join("requirements.txt"))?;
    let python = |arguments: &str| {
        let mut python = Command::new(&interpreter);
        python.arg("-B").args(arguments.split(' ')).current_dir(&scripts);
        python.env("RUFF_CACHE_DIR", home.join("ruff")).env("MYPY_CACHE_DIR", home.join("mypy"));
        python.env("RORSCHACH_HOME", home.join("home"));
        python
    };

    if jobs.contains(&"lint") {
        for linter in ["-m ruff format --check", "-m ruff check", "-m mypy --strict ."] {
            shell::run(&mut python(linter))?;
        }
    }
    let hosts = Vec::from_iter(jobs.into_iter().filter(|job| *job != "lint"));
    if !hosts.is_empty() {
        // The debug build ends its host if the callback allocates.
        let vst3 = bundle::run(false)?.join(bundle::VST3);
        shell::run(&mut cargo("build --locked --workspace --bin rorschach --test plugin"))?;
        for host in hosts {
            shell::run(python(&format!("in_{host}.py")).arg(&vst3).arg(shell::binary("debug")?))?;
        }
    }
    Ok(())
}

/// A virtual environment with the requirements in it. Gives its interpreter.
fn environment(home: &Path, requirements: &Path) -> Result<PathBuf> {
    let folder = home.join("venv");
    let python = folder.join(if cfg!(windows) { "Scripts/python.exe" } else { "bin/python" });
    let installed = folder.join("requirements.txt");
    if fs::read(&installed).ok() != Some(fs::read(requirements)?) {
        shell::run(Command::new("python3").args(["-m", "venv", "--clear"]).arg(&folder))?;
        let install = ["-m", "pip", "install", "--quiet", "--requirement"];
        shell::run(Command::new(&python).args(install).arg(requirements))?;
        fs::copy(requirements, installed)?;
    }
    Ok(python)
}
