//! The values in a call's commands that their program specs mark as `secret`.

use super::{Targets, What};
use crate::{limits, policy::ArgumentKind, shell::Argument};

/// A shorter value would be found inside ordinary words.
const MIN_SECRET_BYTES: usize = 4;

impl Targets {
    /// Leaves out a value that the call also uses in the open. Masking replaces every occurrence, so
    /// `mysql -preboot; reboot` would otherwise hide a command.
    pub(crate) fn find_secret_values(&self) -> Vec<String> {
        let commands = self.all.iter().filter_map(|target| match &target.what {
            What::Command(command) => Some(command),
            _ => None,
        });
        let is_secret = |argument: &&Argument| argument.kind == ArgumentKind::Secret;
        let invocations = commands.clone().flat_map(|command| &command.invocations);
        let arguments = invocations.clone().flat_map(|invocation| invocation.iter_arguments());
        let words = arguments.filter(is_secret).map(|argument| &argument.word);
        let mut secrets = Vec::<String>::new();
        for word in words.filter(|word| word.is_static() && word.text.len() >= MIN_SECRET_BYTES) {
            if secrets.len() < limits::SECRET_VALUES
                && secrets.iter().all(|known| *known != *word.text)
            {
                secrets.push(word.text.to_string());
            }
        }
        if secrets.is_empty() {
            return secrets;
        }

        // A wrapper's arguments, and a word with spaces, may be a command that is also listed itself.
        let programs = commands.filter_map(|command| command.invocations.last());
        let arguments = programs.flat_map(|invocation| invocation.iter_arguments());
        let arguments =
            arguments.filter(|argument| !is_secret(argument) && !argument.kind.is_command());
        let paths = self.all.iter().filter_map(|target| match &target.what {
            What::File(file) => Some(&*file.path),
            _ => None,
        });
        let open_words: foldhash::HashSet<&str> = (arguments.map(|argument| &*argument.word.text))
            .filter(|text| !text.contains(char::is_whitespace))
            .chain(invocations.map(|invocation| &*invocation.written_name))
            .chain(paths)
            .collect();
        let open_text = Vec::from_iter(open_words.iter().copied()).join("\0");
        secrets.retain(|secret| {
            let mut pieces = secret
                .split(|character: char| character.is_whitespace() || ";|&".contains(character));
            !open_text.contains(secret)
                && !pieces.any(|piece| !piece.is_empty() && open_words.contains(piece))
        });
        secrets
    }
}
