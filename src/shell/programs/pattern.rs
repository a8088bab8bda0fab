//! Parses the pattern of a rule by the same specs as the commands that it is compared with.

use super::{Catalog, Reading, parse_arguments};
use crate::{
    policy::ArgumentKind,
    shell::{Invocation, Word},
};

/// Returns an invocation for each wrapper in `pattern`, and then one for its program.
/// A `*` stays in the names and words.
pub fn parse_pattern(pattern: &str, catalog: &Catalog) -> Vec<Invocation> {
    let mut words: Vec<_> = pattern.split(' ').map(Word::from_literal).collect();
    let mut invocations = Vec::new();
    let mut start = 0;
    while let Some(program) = words.get(start).cloned() {
        let mut parsed = parse_arguments(
            catalog,
            program.get_file_name(),
            &words,
            start + 1,
            Reading::default(),
        );
        let wrapped = parsed.remainder.filter(|(kind, _)| *kind == ArgumentKind::WrappedCommand);
        let next = parsed.get_remaining_words().first().filter(|_| wrapped.is_some()).cloned();
        let invocation = &mut parsed.invocation;
        invocation.program_path = program.text.contains('/').then(|| program.into());
        // In `git clean -f*` the star is no option.
        invocation
            .options
            .retain(|option| option.name != "-*" || words.iter().any(|word| word.text == "-*"));
        invocation.operands.truncate(wrapped.map_or(usize::MAX, |(_, index)| index));
        invocations.push(parsed.invocation);
        let Some(next) = next else { break };
        start = next.word_index;
        words[start] = next.word;
    }
    invocations
}
