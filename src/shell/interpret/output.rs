//! What is known about the text that a command prints, for a pipe or a substitution that reads it.

use super::{Interpreter, command::CommandBuilder, directory::enter_directory};
use crate::{
    policy::{ArgumentKind, Trait},
    shell::{
        Invocation, Shape, Word,
        programs::{
            ParsedCommand,
            handlers::{InputText, PipedNames},
        },
    },
};

/// The template that `mktemp` uses by default.
const TEMPORARY_NAME: &str = "tmp.XXXXXXXXXX";

#[derive(Clone, Default)]
pub enum Output {
    #[default]
    Unknown,
    Shaped(Shape),
    /// One of these paths.
    Path(Vec<Word>),
    FileNames(PipedNames),
    /// The operands of `echo`, or a here-document.
    Text(Word),
}

pub enum Stdin {
    /// That of the script.
    Inherited,
    File,
    /// A here-document or a here-string.
    Text(Word),
    Pipe(Output),
}

impl Output {
    pub fn join(self, other: Self) -> Self {
        match (self, other) {
            (Self::Shaped(first), Self::Shaped(second)) => Self::Shaped(first.max(second)),
            (Self::Path(first), Self::Path(second)) => Self::Path([first, second].concat()),
            (Self::FileNames(first), Self::FileNames(second)) => Self::FileNames(PipedNames {
                names: [first.names, second.names].concat(),
                exclusions: None,
            }),
            _ => Self::Unknown,
        }
    }
}

impl Stdin {
    pub fn get_text(&self) -> InputText<'_> {
        match self {
            Self::Inherited => InputText::None,
            Self::Text(text) | Self::Pipe(Output::Text(text)) => InputText::Known(text),
            Self::File | Self::Pipe(_) => InputText::Unknown,
        }
    }

    /// Returns the names that `xargs` would read.
    pub fn get_names(&self) -> Option<PipedNames> {
        match self {
            Self::Text(text) | Self::Pipe(Output::Text(text)) => {
                Some(PipedNames { names: text.split_fields(), exclusions: None })
            }
            Self::Pipe(Output::FileNames(names)) => Some(names.clone()),
            _ => None,
        }
    }
}

impl Interpreter<'_> {
    pub(super) fn describe_output(
        &self,
        builder: &CommandBuilder,
        parsed: &ParsedCommand,
    ) -> Output {
        let (invocation, traits) = (&parsed.invocation, parsed.traits);
        let is_file = |kind: ArgumentKind| kind.is_file() || kind.may_be_file();
        let files: Vec<_> =
            invocation.operands.iter().filter(|it| is_file(it.kind)).map(|it| &it.word).collect();
        let is_known =
            !parsed.effects.contains(crate::policy::Effect::Unknown) && builder.is_transparent;
        let is_exact = is_known && !invocation.may_have_more_options;
        let is_filter = traits.contains(Trait::FiltersLines)
            && files.is_empty()
            && !traits.contains(Trait::Recursive);
        match (&*invocation.names[0], builder.context.stdin) {
            ("pwd", _) if is_exact && invocation.options.is_empty() => {
                self.get_cwd_values(&builder.state).map_or(Output::Unknown, Output::Path)
            }
            ("mktemp", _) if is_exact && builder.state.get_variable("TMPDIR").is_none() => {
                describe_temporary_path(invocation).map_or(Output::Unknown, Output::Path)
            }
            ("cat", Stdin::Text(text)) if files.is_empty() && invocation.options.is_empty() => {
                Output::Text(text.clone())
            }
            _ if traits.contains(Trait::PrintsNumber) && is_exact => Output::Shaped(Shape::Number),
            _ if traits.contains(Trait::PrintsIdentifiers) && is_exact => {
                Output::Shaped(Shape::Identifier)
            }
            _ if traits.contains(Trait::PrintsFileNames) => {
                Output::FileNames(list_file_names(&files, builder))
            }
            _ if traits.contains(Trait::PrintsOperands) => {
                Output::Text(Word::join(invocation.operands.iter().map(|it| &it.word)))
            }
            (_, Stdin::Pipe(Output::Text(text))) if is_filter => {
                Output::FileNames(PipedNames { names: text.split_fields(), exclusions: None })
            }
            (
                _,
                Stdin::Pipe(output @ (Output::FileNames(_) | Output::Shaped(Shape::Identifier))),
            ) if is_filter => output.clone(),
            _ => Output::Unknown,
        }
    }

    /// Returns the absolute path of each possible working directory, if all are known.
    pub(super) fn get_cwd_values(&self, state: &super::State) -> Option<Vec<Word>> {
        let cwd =
            Word::from_literal(self.environment.cwd.filter(|_| !state.directories.has_unknown)?);
        // `${PWD%/*}` needs the text without `..`, as the shell keeps it.
        let paths = state.directories.resolve_path(&Word::from_literal("."));
        paths.into_iter().map(|path| enter_directory(&cwd, &self.expand_tilde(path))).collect()
    }
}

/// Returns the names that a program such as `ls` or `grep -l` prints for `files`.
fn list_file_names(files: &[&Word], builder: &CommandBuilder) -> PipedNames {
    match builder.context.piped_names {
        Some(piped) if !files.is_empty() && files.iter().all(|file| file.is_appended()) => {
            piped.clone()
        }
        _ if files.is_empty() => {
            PipedNames { names: vec![Word::from_search_pattern("**")], exclusions: None }
        }
        _ => {
            let names = files.iter().flat_map(|file| [(*file).clone(), file.get_descendants()]);
            PipedNames { names: names.collect(), exclusions: None }
        }
    }
}

/// Returns the possible outputs of `mktemp`.
fn describe_temporary_path(invocation: &Invocation) -> Option<Vec<Word>> {
    let find_option = |letter, name: &str| {
        invocation.options.iter().rfind(|it| it.letter == Some(letter) || it.name == name)
    };
    let template = invocation.operands.first().map(|operand| &operand.word);
    let directory_option = find_option('p', "--tmpdir").or_else(|| find_option('t', "-t"));
    let mut path = match (directory_option, template) {
        (None, Some(template)) => template.clone(),
        _ => {
            let directory = directory_option
                .filter(|it| it.letter != Some('t'))
                .and_then(|it| it.values.first());
            let directory =
                directory.map_or_else(|| Word::from_literal("/tmp"), |value| value.word.clone());
            directory.join_path(template.unwrap_or(&Word::from_literal(TEMPORARY_NAME)))
        }
    };
    let suffix = invocation.options.iter().rfind(|option| option.name == "--suffix");
    suffix.iter().flat_map(|option| &option.values).for_each(|value| path.append(&value.word));
    // With a bad template, or a directory that may be missing, it fails and prints nothing.
    let (directory, name) = path.text.rsplit_once('/').unwrap_or((".", &path.text));
    let may_fail = !name.contains("XXX") || !matches!(directory, "." | "/tmp" | "/var/tmp");
    path.is_literal().then(|| [path].into_iter().chain(may_fail.then(Word::default)).collect())
}
