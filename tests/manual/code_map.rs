//! `ARCHITECTURE.md` maps every folder of `src`, and each imports only from those above it.

use std::fs;
use std::path::{Path, PathBuf};

use crate::source::{SourceFile, files_in};

fn paths_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path())
}

/// Whether the code names a module of this root, directly or within `root::{…}`.
fn names(code: &str, root: &str, module: &str) -> bool {
    code.split(root).skip(1).any(|rest| match rest.strip_prefix('{') {
        Some(group) => {
            group.split(';').next().unwrap().split(',').any(|item| starts(item.trim(), module))
        }
        None => starts(rest, module),
    })
}

fn starts(path: &str, module: &str) -> bool {
    path.split(|letter: char| !letter.is_alphanumeric() && letter != '_').next() == Some(module)
}

#[test]
fn imports_run_one_way() {
    let map = fs::read_to_string("ARCHITECTURE.md").unwrap();
    let folders: Vec<&str> =
        map.lines().filter_map(|line| line.strip_prefix("| `src/")?.split('`').next()).collect();
    for folder in paths_in(Path::new("src")).filter(|path| path.is_dir()) {
        let place = folders.iter().position(|name| folder.ends_with(name));
        let below = &folders
            [place.unwrap_or_else(|| panic!("the code map lacks {}", folder.display())) + 1..];
        let root = if folder.join("main.rs").exists() { "stagelab::" } else { "crate::" };
        for SourceFile { path: file, text: code } in files_in(folder) {
            // So many `super`s lead to the crate's root as well.
            let climb =
                "super::".repeat(file.iter().count() - 1 - usize::from(file.ends_with("mod.rs")));
            let wrong = below
                .iter()
                .find(|module| names(&code, root, module) || names(&code, &climb, module));
            assert_eq!(wrong, None, "{} imports from a folder below its own", file.display());
        }
    }
}
