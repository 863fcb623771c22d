//! Finds and parses a file and everything that it extends or uses.

use crate::sources::{self, Source, Sources};
use crate::syntax::ast::{Expr, Function, Import, Rules, Word};
use crate::syntax::{self, Fallible, File, Span};
use crate::{Error, Name, limits};

/// A file, on top of those that it extends.
#[derive(Default)]
pub(super) struct Module {
    /// The base first, and the file itself last.
    pub layers: Vec<Rules>,
    /// What each module that it uses is called here.
    pub uses: Vec<(Name, usize)>,
}

/// The module that every other can see without asking.
pub(super) const PRELUDE: usize = 0;

/// Starts a line after which a file carries the text of another.
pub(crate) const INCLUDED: &str = "included \"";

pub(super) struct Loader<'a> {
    sources: &'a dyn Sources,
    pub files: Vec<File>,
    pub modules: Vec<Module>,
    pub imports: Vec<(Name, u32)>,
    /// The text of each module but the prelude.
    origins: Vec<(Span, usize)>,
    included: Vec<(Name, Span)>,
    /// The texts being loaded, each for the one before it.
    open: Vec<Span>,
    loads: usize,
}

impl<'a> Loader<'a> {
    pub fn new(sources: &'a dyn Sources) -> Self {
        let (files, modules, imports, origins, included, open) = Default::default();
        Self { sources, files, modules, imports, origins, included, open, loads: 0 }
    }

    /// Loads a rule file, which becomes the last module and the first file.
    pub fn rules(&mut self, source: Source) -> Fallible<()> {
        let is_empty = source.text.trim().is_empty();
        let text = self.add(source)?;
        if is_empty {
            let error = Error::rules("these rules are empty");
            return Err(error.hint("start with a move, such as `move check = 2d6`").at(text));
        }
        self.prelude()?;
        self.module(text).map(drop)
    }

    /// Loads a dice expression as the `check` of a module of its own.
    pub fn expression(&mut self, source: Source) -> Fallible<()> {
        let span = self.add(source)?;
        let body: Expr = syntax::parse_expression(&self.files[0].text, span)?;
        self.prelude()?;
        let name = Word { text: "check".into(), span };
        let (params, about) = Default::default();
        let check = Function { name, is_move: true, params, about, read_for: None, body };
        let rules = Rules { functions: vec![check], ..Rules::default() };
        self.modules.push(Module { layers: vec![rules], uses: Vec::new() });
        Ok(())
    }

    fn prelude(&mut self) -> Fallible<()> {
        let rules = self.own("dice", include_str!("dice.rules"))?;
        self.modules.push(Module { layers: vec![rules], uses: Vec::new() });
        Ok(())
    }

    fn own(&mut self, name: &str, text: &str) -> Fallible<Rules> {
        let span = self.add(Source { path: format!("(built-in {name})"), text: text.into() })?;
        syntax::parse_file(text, span)
    }

    /// Gives the file's own text, having set aside any that it includes.
    fn add(&mut self, Source { path, text }: Source) -> Fallible<Span> {
        if text.len() > limits::RULE_TEXT {
            let message = format!("rule text may be at most {} MB", limits::RULE_TEXT >> 20);
            return Err(Error::limit(message).into());
        }
        // Old Macs end a line with a carriage return alone.
        let text = if text.contains('\n') { text } else { text.replace('\r', "\n") };
        let known = self.files.iter().position(|file| file.path == path && file.text == text);
        let file = known.unwrap_or(self.files.len()) as u32;
        let mut end = text.len() as u32;
        for (at, _) in text.rmatch_indices(INCLUDED).filter(|&(at, _)| text[..at].ends_with('\n')) {
            let line = text[at..].lines().next().unwrap_or_default();
            let name = line[INCLUDED.len()..].trim_end().trim_end_matches('"');
            self.included.push((name.into(), Span { file, start: (at + line.len()) as u32, end }));
            end = at as u32;
        }
        if known.is_none() {
            self.files.push(File { path, text });
        }
        Ok(Span { file, start: 0, end })
    }

    fn module(&mut self, text: Span) -> Fallible<usize> {
        if let Some(&(_, module)) = self.origins.iter().find(|(origin, _)| *origin == text) {
            return Ok(module);
        }
        let mut module = Module::default();
        self.layer(text, &mut module)?;
        let defines = |name| {
            module
                .layers
                .iter()
                .flat_map(|l| &l.functions)
                .any(|f| f.is_move && f.name.text == name)
        };
        let has_grades =
            module.layers.iter().flat_map(|l| &l.tables).any(|t| t.name.text == "grades");
        if has_grades && defines("check") && !defines("oppose") {
            module.layers.insert(0, self.own("oppose", include_str!("oppose.rules"))?);
        }
        self.origins.push((text, self.modules.len()));
        self.modules.push(module);
        Ok(self.modules.len() - 1)
    }

    fn layer(&mut self, text: Span, module: &mut Module) -> Fallible<()> {
        self.open.push(text);
        let mut rules = syntax::parse_file(&self.files[text.file as usize].text, text)?;
        if let Some(base) = &rules.extends {
            let base = self.find(base)?;
            self.layer(base, module)?;
        }
        for import in &rules.uses {
            let text = self.find(import)?;
            let alias = import.alias.as_ref().map(|alias| alias.text.clone());
            let alias = alias.unwrap_or_else(|| stem(&import.target.text).replace('-', "_").into());
            module.uses.push((alias, self.module(text)?));
        }
        for table in rules.tables.iter_mut().chain(&mut rules.changes) {
            if let Some(path) = &table.sheet {
                let text = self.fetch(path, |sources, from| sheet(sources, &path.text, from))?;
                table.rows = syntax::parse_rows(&self.files[text.file as usize].text, text)?;
            }
        }
        module.layers.push(rules);
        self.open.pop();
        Ok(())
    }

    fn find(&mut self, Import { target, is_path, .. }: &Import) -> Fallible<Span> {
        let name = &target.text;
        let text = self.fetch(target, |sources, from| {
            if *is_path {
                return sources.file(name, Some(from));
            }
            let unknown = Error::rules(format!("there is no rulebook called `{name}`"))
                .hint(format!("for a file beside this one, write \"{name}.rules\""));
            sources::rulebook(sources, name)?
                .ok_or_else(|| sources::unknown_rulebook(sources, name, unknown))
        })?;
        let same = |open: &Span| {
            self.files[open.file as usize].text[open.range()]
                == self.files[text.file as usize].text[text.range()]
        };
        if self.open.iter().any(same) {
            let error = Error::rules(format!("`{name}` leads back to this file"));
            return Err(error
                .hint("files cannot use or extend each other in a circle")
                .at(target.span));
        }
        Ok(text)
    }

    fn fetch(
        &mut self,
        name: &Word,
        read: impl FnOnce(&dyn Sources, &str) -> crate::Result<Source>,
    ) -> Fallible<Span> {
        self.loads += 1;
        if self.loads > limits::FILES {
            let message = format!("a rule file may bring in at most {} others", limits::FILES);
            return Err(Error::limit(message).at(name.span));
        }
        if let Some(&(_, text)) = self.included.iter().find(|(included, _)| *included == name.text)
        {
            return Ok(text);
        }
        let source = read(self.sources, &self.files[name.span.file as usize].path)
            .map_err(|error| error.at(name.span).blame_rules())?;
        let text = self.add(source).map_err(|fault| fault.at(name.span))?;
        if !self.imports.contains(&(name.text.clone(), text.file)) {
            self.imports.push((name.text.clone(), text.file));
        }
        Ok(text)
    }
}

/// A spreadsheet as rows of rule text, so that from here on it is like any other table.
fn sheet(sources: &dyn Sources, path: &str, from: &str) -> crate::Result<Source> {
    let cell = |cell: &String| format!("| {} ", cell.replace(['\n', '\r'], " ").replace('|', "/"));
    let row = |row: &Vec<String>| row.iter().map(cell).collect::<String>() + "|\n";
    Ok(Source {
        path: path.into(),
        text: sources.sheet(path, Some(from))?.iter().map(row).collect(),
    })
}

/// A file's name, without its folder or ending.
pub(crate) fn stem(path: &str) -> &str {
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}
