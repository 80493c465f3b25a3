//! The notices that the libraries inside our binaries ask to have passed on.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use cargo_metadata::{DependencyKind, Metadata, MetadataCommand, Package};

use crate::shell::root;

/// Lists every library with its terms, then gives each distinct licence text once.
pub fn third_party(platform: &str) -> Result<String> {
    let options = ["--locked", "--filter-platform", platform].map(String::from);
    let metadata = MetadataCommand::new().current_dir(root()).other_options(options).exec()?;
    let mut page = String::from("rorschach is built with these libraries.\n\n");
    let mut texts = BTreeMap::<String, BTreeSet<String>>::new();
    for library in shipped(&metadata)? {
        let name = format!("{} {}", library.name, library.version);
        let terms = library.license.as_deref().unwrap_or("see its text below");
        let home = library.repository.as_deref().unwrap_or_default();
        writeln!(page, "{name} ({terms}) {home}")?;
        // A few libraries publish no licence file, and then this is their only credit.
        library.authors.iter().try_for_each(|author| writeln!(page, "    by {author}"))?;
        for file in notices_in(library.manifest_path.with_file_name("").as_ref())? {
            let text = String::from_utf8_lossy(&fs::read(file)?).trim().replace('\r', "");
            texts.entry(text).or_default().insert(name.clone());
        }
    }
    for (text, libraries) in texts {
        write!(page, "\n{:=<80}\n{}\n\n{text}\n", "", Vec::from_iter(libraries).join(", "))?;
    }
    Ok(page)
}

/// What the binary and the plugin link, our own crates aside.
fn shipped(metadata: &Metadata) -> Result<Vec<&Package>> {
    let graph = metadata.resolve.as_ref().context("cargo gave no dependency graph")?;
    let is_product = |it: &&Package| it.name == "rorschach" || it.name == "rorschach-plugin";
    let mut waiting: Vec<_> =
        metadata.packages.iter().filter(is_product).map(|it| &it.id).collect();
    let mut reached = BTreeSet::new();
    while let Some(id) = waiting.pop() {
        if reached.insert(id) {
            let linked = graph[id].deps.iter().filter(|dependency| {
                dependency.dep_kinds.iter().any(|it| it.kind == DependencyKind::Normal)
            });
            waiting.extend(linked.map(|dependency| &dependency.pkg));
        }
    }
    Ok(reached.into_iter().map(|id| &metadata[id]).filter(|it| it.source.is_some()).collect())
}

/// Also those in subfolders, where bundled C code and fonts keep theirs.
fn notices_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let words = ["license", "licence", "copying", "copyright", "notice"];
        let is_named = words.iter().any(|word| name.contains(word)) && !name.ends_with(".rs");
        let is_of_a_font = folder.ends_with("fonts") && name.ends_with(".txt");
        if path.is_dir() {
            found.extend(notices_in(&path)?);
        } else if is_named || is_of_a_font || folder.ends_with("LICENSES") {
            found.push(path);
        }
    }
    Ok(found)
}
