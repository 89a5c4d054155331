//! The source files import each other in one direction only.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::fs;
use std::path::Path;

use syn::visit::{self, Visit};
use syn::{ItemMod, ItemUse, UseTree, Visibility};

/// A path from the root of a crate.
type Name = Vec<String>;

/// What one file names, outside its tests.
#[derive(Default)]
struct Source {
    /// The path behind each name that a `use` brings in.
    imported: BTreeMap<String, Name>,
    /// The paths that it depends on. A re-export is no dependence.
    used: Vec<Name>,
    modules: Vec<String>,
}

impl Source {
    fn add(&mut self, tree: &UseTree, mut path: Name, is_used: bool) {
        let (name, alias) = match tree {
            UseTree::Path(step) => {
                return self.add(
                    &step.tree,
                    [path, vec![step.ident.to_string()]].concat(),
                    is_used,
                );
            }
            UseTree::Group(group) => {
                return group.items.iter().for_each(|item| self.add(item, path.clone(), is_used));
            }
            UseTree::Name(leaf) => (leaf.ident.to_string(), leaf.ident.to_string()),
            UseTree::Rename(leaf) => (leaf.ident.to_string(), leaf.rename.to_string()),
            UseTree::Glob(_) => ("*".into(), "*".into()),
        };
        path.push(name);
        self.used.extend(is_used.then(|| path.clone()));
        self.imported.insert(alias, path);
    }
}

impl Visit<'_> for Source {
    fn visit_item_use(&mut self, item: &ItemUse) {
        self.add(&item.tree, Vec::new(), matches!(item.vis, Visibility::Inherited));
    }

    fn visit_item_mod(&mut self, item: &ItemMod) {
        self.modules.extend(
            (item.content.is_none() && item.ident != "tests").then(|| item.ident.to_string()),
        );
    }

    fn visit_visibility(&mut self, _: &Visibility) {}

    fn visit_path(&mut self, path: &syn::Path) {
        self.used.push(path.segments.iter().map(|step| step.ident.to_string()).collect());
        visit::visit_path(self, path);
    }
}

/// The files of a crate, by their modules.
struct Crate(BTreeMap<Name, Source>);

impl Crate {
    fn read(name: &str) -> Self {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../crates").join(name).join("src");
        let (mut files, mut open) = (BTreeMap::new(), vec![Name::new()]);
        while let Some(module) = open.pop() {
            let stem = root.join(module.join("/"));
            let texts = [stem.join("lib.rs"), stem.join("mod.rs"), stem.with_extension("rs")]
                .map(fs::read_to_string);
            let mut source = Source::default();
            source.visit_file(
                &syn::parse_file(&texts.into_iter().flatten().next().unwrap()).unwrap(),
            );
            open.extend(
                source
                    .modules
                    .iter()
                    .map(|child| [&module[..], std::slice::from_ref(child)].concat()),
            );
            files.insert(module, source);
        }
        Self(files)
    }

    /// The module that defines what `path` names in `module`, if this crate does.
    fn home(&self, module: &Name, path: &[String], is_start: bool) -> Option<Name> {
        let Some((first, rest)) = path.split_first() else { return Some(module.clone()) };
        let source = &self.0[module];
        match first.as_str() {
            "crate" => self.home(&Name::new(), rest, false),
            "self" if !rest.is_empty() || !is_start => self.home(module, rest, false),
            "super" => self.home(&module[..module.len() - 1].to_vec(), rest, false),
            _ if source.modules.contains(first) && !(is_start && rest.is_empty()) => {
                self.home(&[&module[..], &path[..1]].concat(), rest, false)
            }
            _ if is_start => None,
            _ => source
                .imported
                .get(first)
                .map_or(Some(module.clone()), |path| self.home(module, path, true)),
        }
    }

    fn imports(&self) -> BTreeMap<&Name, BTreeSet<Name>> {
        let homes = |module: &Name, source: &Source| {
            source
                .used
                .iter()
                .filter_map(|path| self.home(module, path, true))
                .filter(|home| home != module)
                .collect()
        };
        self.0.iter().map(|(module, source)| (module, homes(module, source))).collect()
    }
}

/// The shortest chain of imports from `start` back to itself, if there is one.
fn circle(imports: &BTreeMap<&Name, BTreeSet<Name>>, start: &Name) -> Option<String> {
    let (mut seen, mut open) = (BTreeSet::new(), VecDeque::from([(start, start.join("/"))]));
    while let Some((module, chain)) = open.pop_front() {
        if imports[module].contains(start) {
            return Some(chain);
        }
        let new = imports[module].iter().filter(|&next| seen.insert(next));
        open.extend(new.map(|next| (next, format!("{chain} -> {}", next.join("/")))));
    }
    None
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let mut circles = Vec::new();
    for name in ["base", "cells", "zerosum", "gametree", "cardgame", "dice", "app", "cli", "python"]
    {
        let files = Crate::read(name);
        let imports = files.imports();
        assert!(imports.values().any(|imports| !imports.is_empty()), "{name}");
        circles.extend(
            imports
                .keys()
                .filter_map(|start| Some(format!("{name}: {}", circle(&imports, start)?))),
        );
    }
    assert!(circles.is_empty(), "{}", circles.join("\n"));
}

#[test]
fn each_layer_of_dice_imports_only_those_before_it() {
    let files = Crate::read("dice");
    let place = |module: &Name| {
        files.0[&Name::new()].modules.iter().position(|layer| Some(layer) == module.first())
    };
    for (module, imports) in files.imports().into_iter().filter(|(module, _)| !module.is_empty()) {
        assert!(
            imports.iter().all(|import| place(import) <= place(module)),
            "{module:?} imports {imports:?}"
        );
    }
}
