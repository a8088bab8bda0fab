//! The file that one argument names, for each kind of argument.

use std::rc::Rc;

use super::{Action, FileOperand, Handler, InputText, PipedNames, addresses};
use crate::{
    policy::{ArgumentKind, Effect, Trait},
    shell::{
        AccessKind, Argument, Evidence, Exclusion, Extent, GlobSyntax, Unresolved, Word,
        budget::Result, find_patched_files,
    },
};

/// A longer word is not the name of a file.
const MAX_BARE_OPERAND_BYTES: usize = 1024;

impl Handler<'_> {
    /// Adds the file or host that `argument` names if it is of `kind`.
    pub fn add_resource(&mut self, kind: ArgumentKind, argument: &Argument) -> Result {
        use ArgumentKind::*;
        match kind {
            ExcludedPath | ExcludedDirectoryName | Entrypoint | Placeholder | DeferredScript => {
                return Ok(());
            }
            IncludeGlob => return self.add_include_glob(&argument.word),
            _ => {}
        }
        let is_optional = kind.may_be_file() && kind != UrlOrFile
            || matches!(kind, Revision | UrlOrText | PostgresConnection | Data | FileUrl | List);
        self.for_each_substitution(&argument.word, !is_optional, |this, word| {
            if word.text == "-" || this.add_address(kind, word)? {
                Ok(())
            } else {
                this.add_local_file(kind, word, argument)
            }
        })
    }

    fn add_local_file(&mut self, kind: ArgumentKind, word: &Word, argument: &Argument) -> Result {
        use ArgumentKind::*;
        match kind {
            ObjectSource if addresses::find_remote_host(word).is_some() => Ok(()),
            RemoteSource | ObjectSource if self.has_trait(Trait::RemovesSources) => {
                self.add_local_file(Move, word, argument)
            }
            Read | RemoteSource | ObjectSource | UrlOrFile => {
                self.add_operand(word, AccessKind::Read, argument)
            }
            ArchiveRead => self.add_file(word, AccessKind::Read),
            ArchiveWrite | WriteOrScript => self.add_file(word, AccessKind::Write),
            Write => self.add_operand(word, AccessKind::Write, argument),
            Delete => self.add_operand(word, AccessKind::Delete, argument),
            Edit => [AccessKind::Read, AccessKind::Write]
                .into_iter()
                .try_for_each(|it| self.add_operand(word, it, argument)),
            Move => {
                self.add_tree(word, AccessKind::Read, Extent::Subtree)?;
                self.add_tree(word, AccessKind::Delete, Extent::Tree)
            }
            List => self.add_file(word, AccessKind::List),
            PrivateKey => {
                self.effects |= Effect::Credential;
                self.add_file(word, AccessKind::UseKey)
            }
            OutputDirectory => self.add_file(&word.get_descendants(), AccessKind::Write),
            Destination | RemoteDestination | ObjectDestination => {
                // All but one of the matches of a glob are sources.
                let source_kind = self.command.repeated_kind.filter(|kind| {
                    matches!(kind, Read | Move | RemoteSource)
                        && word.glob == Some(GlobSyntax::Shell)
                });
                match source_kind {
                    Some(Read) if self.has_trait(Trait::Recursive) => {
                        self.add_tree(word, AccessKind::Read, Extent::Subtree)?
                    }
                    Some(kind) => self.add_local_file(kind, word, argument)?,
                    None => {}
                }
                self.add_destination(kind, word, source_kind)
            }
            LinkTarget => self.add_link_target(word, argument),
            MaybeFile | UrlOrMaybeFile | Repository => self.infer_path(word),
            FileUrl => match ["file://", "fileb://"]
                .iter()
                .find_map(|it| Some(word.text.find(it)? + it.len()))
            {
                Some(start) => self.add_file(&word.slice_from(start), AccessKind::Read),
                None => Ok(()),
            },
            Cookies if !word.text.contains('=') => self.add_file(
                &word.slice_from(usize::from(word.get_static_prefix().starts_with('@'))),
                AccessKind::Read,
            ),
            KeyedFile => {
                let start = word.get_static_prefix().find('=').map_or(0, |offset| offset + 1);
                self.add_file(&word.slice_from(start), AccessKind::Read)
            }
            Revision | RevisionOrFile => self.add_revision(kind, word, argument),
            Data | HttpieItem => self.add_data_reference(word),
            Mount => self.add_mount(word),
            _ => Ok(()),
        }
    }

    pub(super) fn add_file(&mut self, word: &Word, access: AccessKind) -> Result {
        self.add_tree(word, access, Extent::Path)
    }

    pub(super) fn add_tree(&mut self, word: &Word, access: AccessKind, extent: Extent) -> Result {
        self.push_file(FileOperand { extent, ..FileOperand::new(word.clone(), access) })
    }

    pub(super) fn push_file(&mut self, file: FileOperand) -> Result {
        self.budget.consume(1 + file.word.text.len())?;
        if matches!(file.access, AccessKind::Write | AccessKind::Delete) && !file.word.is_stream() {
            self.writes_files = true;
        }
        self.actions.push(Action::AccessFile(file));
        Ok(())
    }

    /// Adds a file that is a whole tree if the command is recursive and it is an operand.
    fn add_operand(&mut self, word: &Word, access: AccessKind, argument: &Argument) -> Result {
        let operands = self.command.invocation.operands.as_ptr_range();
        let is_option_value = !operands.contains(&std::ptr::from_ref(argument));
        // The archive of `zip -r ARCHIVE FILE…` is an operand too.
        let is_single_file =
            access == AccessKind::Write && self.command.repeated_kind == Some(ArgumentKind::Read);
        if self.has_trait(Trait::Recursive) && !is_option_value && !is_single_file {
            return self.add_recursive_operand(word, access, argument.word_index);
        }
        let piped = self.piped_names.filter(|_| argument.word.is_placeholder());
        let exclusions = piped.and_then(|PipedNames { exclusions, .. }| exclusions.clone());
        self.push_file(FileOperand { exclusions, ..FileOperand::new(word.clone(), access) })
    }

    fn add_recursive_operand(
        &mut self,
        word: &Word,
        access: AccessKind,
        word_index: usize,
    ) -> Result {
        self.budget.consume(self.command.invocation.options.len())?;
        let exclusions = self.collect_exclusions(word, word_index);
        let includes = self.iter_include_globs().map(|include| {
            let name = Word::from_search_pattern(include.get_file_name());
            include.is_static().then(|| word.get_descendants().join_path(&name))
        });
        match includes.collect::<Option<Vec<_>>>() {
            Some(globs) if !globs.is_empty() && access == AccessKind::Read => {
                self.add_file(word, access)?;
                let create_operand = |glob| FileOperand {
                    exclusions: exclusions.clone(),
                    ..FileOperand::new(glob, access)
                };
                globs.into_iter().try_for_each(|glob| self.push_file(create_operand(glob)))
            }
            _ => {
                let extent = if access == AccessKind::Read || exclusions.is_some() {
                    Extent::Subtree
                } else {
                    Extent::Tree
                };
                self.push_file(FileOperand {
                    extent,
                    exclusions,
                    ..FileOperand::new(word.clone(), access)
                })
            }
        }
    }

    fn iter_include_globs(&self) -> impl Iterator<Item = &Word> {
        let values = self.command.invocation.iter_values();
        values
            .filter(|it| it.kind == ArgumentKind::IncludeGlob && !it.word.text.starts_with('!'))
            .map(|it| &it.word)
    }

    /// A recursive command applies the glob to each operand instead.
    fn add_include_glob(&mut self, glob: &Word) -> Result {
        if glob.text.starts_with('!') || self.has_trait(Trait::Recursive) {
            return Ok(());
        }
        self.add_file(&Word::from_search_pattern(glob.get_file_name()), AccessKind::Read)
    }

    /// Returns what a recursive command certainly skips under the operand `root`.
    pub(super) fn collect_exclusions(
        &self,
        root: &Word,
        word_index: usize,
    ) -> Option<Rc<[Exclusion]>> {
        // With these options of `tar`, a pattern matches fewer names.
        if ["--anchored", "--no-wildcards"].iter().any(|name| self.find_option(name).is_some()) {
            return None;
        }
        let mut exclusions = Vec::new();
        for argument in self.command.invocation.iter_values().filter(|it| it.word.is_static()) {
            let text = &*argument.word.text;
            let pattern = match (argument.kind, text.strip_prefix('!')) {
                _ if self.has_trait(Trait::PositionalExcludes)
                    // For `tar`, a pattern with a final slash matches nothing.
                    && (argument.word_index > word_index || text.ends_with('/')) =>
                {
                    continue;
                }
                (ArgumentKind::ExcludedDirectoryName, _)
                    if text.trim_end_matches('/').contains('/') =>
                {
                    continue;
                }
                (ArgumentKind::ExcludedDirectoryName | ArgumentKind::ExcludedPath, _) => text,
                (ArgumentKind::IncludeGlob, Some(pattern)) => pattern,
                (ArgumentKind::IncludeGlob, None) => {
                    // A later glob that can match a directory overrides an exclusion.
                    exclusions.retain(|_| text.starts_with("*.") && !text.ends_with('*'));
                    continue;
                }
                _ => continue,
            };
            let exclusion =
                Exclusion::from_pattern(pattern, root.is_literal().then_some(&root.text));
            exclusions.extend(exclusion.map(|mut exclusion| {
                exclusion.is_directory_only |= argument.kind == ArgumentKind::ExcludedDirectoryName;
                exclusion
            }));
        }
        (!exclusions.is_empty()).then(|| exclusions.into())
    }

    pub(super) fn add_default_operand(&mut self, input: InputText) -> Result {
        let invocation = &self.command.invocation;
        let reads_stdin = self.has_trait(Trait::PrefersStdin) && !matches!(input, InputText::None);
        let is_file = |kind: ArgumentKind| kind.is_file() || kind == ArgumentKind::MaybeFile;
        if !self.has_trait(Trait::DefaultsToCwd)
            || reads_stdin
            || invocation.operands.iter().any(|it| is_file(it.kind))
        {
            return Ok(());
        }
        let cwd = Word::from_literal(".");
        match self.command.repeated_kind {
            Some(ArgumentKind::List) | None => Ok(()),
            // `git clean` deletes some of the files, and never the directory itself.
            Some(ArgumentKind::Delete) => self.add_file(&cwd.get_descendants(), AccessKind::Delete),
            Some(ArgumentKind::Write | ArgumentKind::Edit) => {
                self.add_file(&cwd.get_descendants(), AccessKind::Write)
            }
            Some(_) if self.has_trait(Trait::Recursive) => {
                self.add_recursive_operand(&cwd, AccessKind::Read, usize::MAX)
            }
            Some(_) => Ok(()),
        }
    }

    pub(super) fn add_cwd_write(&mut self) -> Result {
        if !self.has_trait(Trait::WritesCwd) {
            return Ok(());
        }
        self.add_file(&Word::from_search_pattern("**"), AccessKind::Write)
    }

    /// Adds a word, or the value after its `=`, that may be a path.
    pub fn infer_path(&mut self, word: &Word) -> Result {
        let key = word.get_static_prefix().split_once('=').map(|(key, _)| key);
        let key = key.filter(|key| !word.is_explicit_path() && !key.contains(char::is_whitespace));
        let word = word.slice_from(key.map_or(0, |key| key.len() + 1));
        if let Some(file) = addresses::find_file_url_path(&word) {
            return self.add_file(&file, AccessKind::Read);
        }
        if word.is_explicit_path() {
            return self.add_file(&word, AccessKind::Unknown);
        }
        let word = word.slice_from(usize::from(word.text.starts_with('@')));
        let is_name = word.is_static()
            && word.text.len() <= MAX_BARE_OPERAND_BYTES
            && !word.text.starts_with('-')
            && !word.text.contains(|it: char| it.is_whitespace() || it == ':')
            && !word.is_number();
        if !is_name {
            return Ok(());
        }
        self.push_file(FileOperand {
            evidence: Evidence::BareOperand,
            ..FileOperand::new(word, AccessKind::Unknown)
        })
    }

    fn add_revision(&mut self, kind: ArgumentKind, word: &Word, argument: &Argument) -> Result {
        let text = word.get_static_prefix();
        if let Some(colon) = word.text.rfind(':').filter(|colon| {
            *colon < text.len() || word.text.len() - colon <= word.get_static_suffix().len()
        }) {
            // `:!name` and `:(exclude)name` leave files out.
            let file = word.slice_from(colon + 1);
            return if file.text.starts_with(['!', '^', '(', '/']) {
                Ok(())
            } else {
                self.add_file(&file, AccessKind::Read)
            };
        }
        let is_path = word.is_explicit_path()
            || (text.contains(['.', '/', '_']) && !word.text.contains(".."));
        match kind {
            ArgumentKind::Revision => Ok(()),
            _ if is_path => self.add_operand(word, AccessKind::Read, argument),
            _ if word.is_static() && !word.text.contains("..") => {
                let extent =
                    if self.has_trait(Trait::Recursive) { Extent::Subtree } else { Extent::Path };
                self.push_file(FileOperand {
                    evidence: Evidence::BareOperand,
                    extent,
                    ..FileOperand::new(word.clone(), AccessKind::Read)
                })
            }
            _ => Ok(()),
        }
    }

    /// Adds the file of `@FILE`, `NAME@FILE`, `NAME=@FILE;type=…` or `NAME=<FILE`.
    fn add_data_reference(&mut self, word: &Word) -> Result {
        let text = word.get_static_prefix();
        let name_length = text
            .bytes()
            .take_while(|it| it.is_ascii_alphanumeric() || b"_-.[]".contains(it))
            .count();
        let Some(sign) =
            ["@", "=@", "=<"].iter().find(|sign| text[name_length..].starts_with(**sign))
        else {
            return Ok(());
        };
        let start = name_length + sign.len();
        let start = start + usize::from(text[start..].starts_with('"'));
        let end = text[start..].find([';', '"']).map_or(word.text.len(), |length| start + length);
        let file = word.slice(start..end);
        if file.text == "-" { Ok(()) } else { self.add_file(&file, AccessKind::Read) }
    }

    fn add_mount(&mut self, word: &Word) -> Result {
        let start = ["source=", "src="]
            .iter()
            .find_map(|key| Some(word.text.find(key)? + key.len()))
            .unwrap_or(0);
        let end =
            word.text[start..].find([':', ',']).map_or(word.text.len(), |length| start + length);
        let source = word.slice(start..end);
        if source.is_static() && !source.is_explicit_path() && !source.text.starts_with('.') {
            return Ok(());
        }
        let is_read_only =
            word.text[end..].split([':', ',']).any(|flag| matches!(flag, "ro" | "readonly"));
        self.add_tree(
            &source,
            if is_read_only { AccessKind::Read } else { AccessKind::Unknown },
            Extent::Subtree,
        )
    }

    pub(super) fn add_patch(&mut self, patch: &Word) -> Result {
        self.budget.consume(patch.text.len())?;
        if !patch.is_static() {
            self.mark_unresolved(Unresolved::Operand);
        }
        find_patched_files(&patch.text).into_iter().try_for_each(|(path, access)| {
            self.add_file(
                &Word { has_literal_tilde: path.starts_with('~'), ..Word::from_literal(path) },
                access,
            )
        })
    }
}

impl Exclusion {
    /// Reads a pattern that excludes a name, or a path, under `root`.
    pub fn from_pattern(pattern: &str, root: Option<&str>) -> Option<Self> {
        let is_directory_only = pattern.ends_with('/') || pattern.ends_with("/**");
        let pattern =
            pattern.trim_end_matches("/**").trim_end_matches('/').trim_start_matches("**/");
        if !pattern.contains('/') {
            return Some(Self { pattern: pattern.into(), is_path: false, is_directory_only });
        }
        // Programs match it from the working directory or from `root`. It must be right for both.
        let root = root?.trim_end_matches('/');
        let rest = strip_directory(pattern, root).or((root == ".").then_some(pattern))?;
        is_plain_path(rest).then(|| Self {
            pattern: pattern.into(),
            is_path: true,
            is_directory_only,
        })
    }
}

/// Returns what follows `directory/` in the text of `path`.
pub(super) fn strip_directory<'p>(path: &'p str, directory: &str) -> Option<&'p str> {
    path.strip_prefix(directory)?.strip_prefix('/')
}

/// Whether a program that walks a directory can produce exactly `path` under it.
pub(super) fn is_plain_path(path: &str) -> bool {
    !path.contains(['*', '?', '[', '{', '\\'])
        && path.split('/').all(|name| !matches!(name, "" | "." | ".."))
}
