//! Matches an allow pattern that contains paths, word by word, so that no star covers another path.

use foldhash::HashSet;

use super::{operand::OperandComparison, structure::ParsedPattern};
use crate::{
    engine::matcher::Match,
    pattern::star,
    shell::{Command, CommandVariant, Word},
};

impl ParsedPattern {
    /// `text` is the text of this pattern, and `variant` one of those of `command`.
    pub(super) fn allows_words(
        &self,
        text: &str,
        variant: &CommandVariant,
        command: &Command,
        comparison: &OperandComparison,
    ) -> bool {
        let patterns: Vec<_> = text.split(' ').collect();
        let path_operands = std::cell::LazyCell::new(|| {
            let operands = command.invocations.iter().flat_map(|invocation| &invocation.operands);
            operands
                .filter(|operand| operand.is_path())
                .map(|operand| &*operand.word.text)
                .collect::<HashSet<_>>()
        });
        let find_path_word =
            |index: usize| self.path_words.iter().find(|(path_index, _)| *path_index == index);
        let matches_word = |index: usize, word: &Word| match find_path_word(index) {
            Some(_) if !star::is_pattern(patterns[index]) && patterns[index] == word.text => true,
            // A program without a slash comes from `PATH`.
            Some(_) if word.text.starts_with('-') || (index == 0 && !word.text.contains('/')) => {
                false
            }
            Some(_) => comparison.compare_path(patterns[index], word) == Match::Certain,
            None => star::matches(patterns[index], &word.text),
        };
        // A star at the end of a word covers further words too, but no other path.
        let absorbs_word = |index: usize, word: &Word| {
            patterns[index].ends_with('*')
                && match find_path_word(index) {
                    None => true,
                    Some((_, is_program)) => {
                        matches_word(index, word)
                            || index + 1 == patterns.len()
                                && (*is_program
                                    || !path_operands.contains(&*word.text) && word.is_static())
                    }
                }
        };
        // Element `n` says whether the first `n` words of the pattern can match the words so far.
        let mut is_reached = vec![false; patterns.len() + 1];
        is_reached[0] = true;
        for word in variant.iter_words() {
            for index in (0..patterns.len()).rev() {
                is_reached[index + 1] = (is_reached[index] && matches_word(index, word))
                    || (is_reached[index + 1] && absorbs_word(index, word));
            }
            is_reached[0] = false;
            if !is_reached.contains(&true) {
                return false;
            }
        }
        is_reached[patterns.len()]
            || (patterns.last() == Some(&"*") && is_reached[patterns.len() - 1])
    }
}
