//! The files that a copy, a move or a link creates.

use super::{FileOperand, Handler, addresses};
use crate::{
    policy::{ArgumentKind, Trait},
    shell::{AccessKind, Argument, Extent, Word, budget::Result},
};

impl Handler<'_> {
    /// Only the disk shows whether `destination` is a directory, so both cases are added.
    /// With a `source_kind`, `destination` is a glob whose other matches are sources.
    pub(super) fn add_destination(
        &mut self,
        kind: ArgumentKind,
        destination: &Word,
        source_kind: Option<ArgumentKind>,
    ) -> Result {
        use ArgumentKind::{LinkTarget, Move, ObjectDestination, ObjectSource, Read, RemoteSource};
        if kind == ObjectDestination && addresses::find_remote_host(destination).is_some() {
            return Ok(());
        }
        let operands = &self.command.invocation.operands;
        self.budget.consume(operands.len() + self.command.invocation.options.len())?;
        let sources = operands
            .iter()
            .filter(|it| matches!(it.kind, Read | Move | RemoteSource | ObjectSource | LinkTarget));
        let is_recursive = self.has_trait(Trait::Recursive)
            || source_kind == Some(Move)
            || sources.clone().any(|it| it.kind == Move);
        let extent = if is_recursive { Extent::Subtree } else { Extent::Path };
        let is_directory = matches!(destination.get_file_name(), "" | "." | ".." | "~")
            || sources.clone().nth(1).is_some();
        // `cp -T` and `rclone copy` put the contents of the source in the destination.
        let merges = self.has_trait(Trait::MergesDirectories);
        let backup_suffix = self.find_backup_suffix();
        let keeps_paths =
            ["--parents", "--relative"].iter().any(|it| self.find_option(it).is_some());
        let own_extent = if is_directory && !merges { Extent::Path } else { extent };
        self.add_copy(
            FileOperand {
                extent: own_extent,
                ..FileOperand::new(destination.clone(), AccessKind::Write)
            },
            backup_suffix.as_ref(),
        )?;
        if destination.is_stream()
            || merges && !keeps_paths && !self.has_trait(Trait::PrunesDestination)
        {
            return Ok(());
        }
        let mut has_pruned = false;
        let sources = sources.map(|source| (source.kind, &source.word));
        for (source_kind, source) in sources.chain(source_kind.map(|kind| (kind, destination))) {
            self.for_each_substitution(source, false, |this, source| {
                let mut name = source.get_file_name();
                if matches!(source_kind, RemoteSource | ObjectSource) {
                    name = name.rsplit(':').next().unwrap_or_default();
                }
                let copies_contents = merges
                    || matches!(name, "" | "." | ".." | "**")
                    || is_recursive && source.text.ends_with('/');
                let mut copies = Vec::new();
                if copies_contents && is_recursive {
                    copies.push((destination.get_descendants(), Extent::Path));
                }
                if keeps_paths {
                    copies.push((destination.join_path(source), extent));
                }
                let end = source.text.trim_end_matches('/').len();
                match name {
                    "" | "." | ".." => {}
                    _ if merges => {}
                    "**" => copies
                        .push((destination.join_path(&Word::from_search_pattern("*")), extent)),
                    "~" => copies
                        .push((destination.join_path(&Word::from_search_pattern("*")), extent)),
                    _ => copies.push((
                        destination.join_path(&source.slice(end - name.len()..end)),
                        extent,
                    )),
                }
                if this.has_trait(Trait::PrunesDestination)
                    && !std::mem::replace(&mut has_pruned, true)
                {
                    this.add_file(&destination.get_descendants(), AccessKind::Delete)?;
                }
                // Under a name with an extension it is most likely a file, so only a rule that names it applies.
                let has_extension =
                    destination.get_file_name().trim_start_matches('.').contains('.');
                let is_unlikely =
                    has_extension && !is_directory && !destination.text.ends_with(['/', 'd']);
                copies.into_iter().try_for_each(|(word, extent)| {
                    let mut file =
                        FileOperand { extent, ..FileOperand::new(word, AccessKind::Write) };
                    if is_unlikely {
                        file.evidence = crate::shell::Evidence::BareOperand;
                    }
                    this.add_copy(file, backup_suffix.as_ref())
                })
            })?;
        }
        Ok(())
    }

    /// Returns what the GNU backup options append to the name of a file that is replaced.
    fn find_backup_suffix(&self) -> Option<Word> {
        let suffix = self.find_option("--suffix").and_then(|option| option.values.first());
        let makes_backups = ["-b", "--backup"].iter().any(|name| self.find_option(name).is_some());
        // The default is `~`, or `.~1~` for a numbered backup.
        let create_default = || makes_backups.then(|| Word::from_search_pattern("{,.~*}~"));
        suffix.map(|suffix| suffix.word.clone()).or_else(create_default)
    }

    fn add_copy(&mut self, copy: FileOperand, backup_suffix: Option<&Word>) -> Result {
        if let Some(suffix) = backup_suffix {
            // A directory that is replaced is renamed with all that it contains.
            if copy.extent == Extent::Subtree {
                self.add_tree(&copy.word, AccessKind::Delete, Extent::Subtree)?;
            }
            let mut word = copy.word.slice(0..copy.word.text.trim_end_matches('/').len());
            word.append(suffix);
            word.glob = suffix.glob.or(word.glob);
            self.push_file(FileOperand { word, exclusions: None, ..copy })?;
        }
        self.push_file(copy)
    }

    /// A relative target starts from the directory of the link, which is the last operand or its parent.
    pub(super) fn add_link_target(&mut self, target: &Word, argument: &Argument) -> Result {
        let invocation = &self.command.invocation;
        let link = invocation.iter_arguments().find(|it| it.kind == ArgumentKind::Destination);
        self.budget.consume(invocation.operands.len())?;
        if link.is_none() {
            self.add_file(
                &Word::from_literal(".").join_path(&Word {
                    glob: target.glob,
                    ..Word::from_literal(target.get_file_name())
                }),
                AccessKind::Write,
            )?;
        }
        let is_relative = target.is_static() && !target.text.starts_with(['/', '~']);
        let link = link.filter(|link| {
            is_relative && link.word.is_static() && link.word_index != argument.word_index
        });
        let Some(Argument { word: link, .. }) = link else {
            return self.add_tree(target, AccessKind::Read, Extent::Subtree);
        };
        if !link.text.ends_with(['/', '.']) && link.text != "~" {
            let parent = link.join_path(&Word::from_literal(".."));
            self.add_tree(&parent.join_path(target), AccessKind::Read, Extent::Subtree)?;
        }
        self.add_tree(&link.join_path(target), AccessKind::Read, Extent::Subtree)
    }
}
