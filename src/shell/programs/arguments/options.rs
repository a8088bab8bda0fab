//! Parses one word that is an option, or a cluster of options.

use compact_str::{CompactString, format_compact};

use super::ArgumentParser;
use crate::{
    policy::{ArgumentKind, Trait, ValueSpec},
    shell::{
        Argument, ParsedOption, Word,
        programs::{
            Program,
            program::{OptionDefinition, get_option_letter},
            variants::GivenOption,
        },
    },
};

/// Without a spec, `-rf` is read as a cluster and `-delete` as one option.
const MAX_UNSPECIFIED_CLUSTER_BYTES: usize = 4;

impl<'a> ArgumentParser<'a> {
    /// Returns whether the word at `index` is an option.
    pub(super) fn parse_option_word(&mut self, index: usize, is_first: bool) -> bool {
        let word = &self.words[index];
        let text = word.get_static_prefix();
        let follows_unknown_option = std::mem::take(&mut self.follows_unknown_option);
        match text.as_bytes() {
            b"--" if word.is_static() => {
                (self.are_options_ended, self.parsed.has_ambiguous_operand) = (true, false);
                match self.find_option("--") {
                    Some(definition) => self.add_option("--", Some(definition), index, None),
                    None => self.push_option("--", None, Vec::new()),
                }
            }
            [b'-', b'-', ..] => self.parse_long_option(index),
            [b'-', _, ..] if self.is_single_dash_option(text) => self.parse_long_option(index),
            [b'-', digits @ ..]
                if digits.iter().all(u8::is_ascii_digit)
                    && (!digits.is_empty() || word.is_number() && !word.is_static())
                    && self.find_option(text).is_none()
                    && let Some(definition) = self.find_option("-NUMBER") =>
            {
                let value_offset = (!definition.values.is_empty()).then_some(1);
                self.add_option("-NUMBER", Some(definition), index, value_offset);
            }
            [b'-', _, ..] => self.parse_short_options(index, 1),
            // `env -` and `su -`.
            b"-" if word.is_static()
                && (self.has_trait(Trait::AcceptsAssignments)
                    || self.has_trait(Trait::StartsShell)) => {}
            [b'+', _, ..]
                if let Some(definition) =
                    self.find_option(text).or_else(|| self.find_option("+")) =>
            {
                self.add_option(
                    "+",
                    Some(definition),
                    index,
                    (!definition.values.is_empty()).then_some(1),
                );
            }
            // `cargo +nightly`.
            [b'+', _, ..]
                if is_first
                    && self.programs.last().is_some_and(|it| !it.subcommands.is_empty()) =>
            {
                self.add_option("+", None, index, Some(1));
            }
            _ if self.has_trait(Trait::KeyValueOptions) && text.contains('=') => {
                self.parse_long_option(index)
            }
            [_, ..] if is_first && self.has_trait(Trait::DashlessFirstOption) => {
                self.parse_short_options(index, 0)
            }
            _ => {
                self.follows_unknown_option = follows_unknown_option;
                return false;
            }
        }
        true
    }

    fn find_option(&self, name: &str) -> Option<&'a OptionDefinition> {
        self.find_in_programs(|program| program.find_option(name))
    }

    fn find_in_programs(
        &self,
        find: impl Fn(&'a Program) -> Option<&'a OptionDefinition>,
    ) -> Option<&'a OptionDefinition> {
        self.programs.iter().rev().copied().find_map(find)
    }

    fn is_single_dash_option(&self, text: &str) -> bool {
        let name = text.split('=').next().unwrap_or(text);
        self.has_trait(Trait::SingleDashOptions)
            || self.has_trait(Trait::Find)
            || (self.programs.is_empty() && name.len() > MAX_UNSPECIFIED_CLUSTER_BYTES)
            || (name.len() > 2 && self.find_option(name).is_some())
            || (name.len() > 2
                && self.find_in_programs(|it| it.find_option_by_pattern(name)).is_some())
    }

    fn parse_long_option(&mut self, index: usize) {
        let text = &self.words[index].text;
        let (name, value_offset) = match text.split_once('=') {
            Some((name, _)) => (name, Some(name.len() + 1)),
            None => (&**text, None),
        };
        let find_with_other_dashes = || {
            let bare_name = name.trim_start_matches('-');
            let mut names =
                ["-", "--"].into_iter().map(|dashes| format_compact!("{dashes}{bare_name}"));
            names.find_map(|name| self.find_option(&name))
        };
        // `--head` does not abbreviate `--header`. An unlisted name is taken for a prefix only if the
        // spec says so, or if a mistake would otherwise hide a file or a command.
        let is_wrapper = |program: &&Program| {
            program.operands.iter().flat_map(|it| &it.0).any(|it| it.kind.is_local_command())
        };
        let is_abbreviation_valid = self.has_trait(Trait::Abbreviations);
        let may_be_prefix = name.len() > 2
            && name.starts_with('-')
            && (is_abbreviation_valid
                || value_offset.is_some()
                || self.programs.last().is_some_and(is_wrapper));
        let definition = self
            .find_option(name)
            .or_else(|| self.has_trait(Trait::SingleDashOptions).then(find_with_other_dashes)?)
            .or_else(|| self.find_in_programs(|program| program.find_option_by_pattern(name)));
        let abbreviated = || {
            let long_name = format_compact!("--{}", name.trim_start_matches('-'));
            let found = self.find_in_programs(|program| {
                program
                    .find_option_by_prefix(name)
                    .or_else(|| program.find_option_by_prefix(&long_name))
            });
            found.filter(|it| {
                is_abbreviation_valid
                    || it.values.first().is_some_and(|value| {
                        value_offset.is_none() || value.kind != ArgumentKind::Text
                    })
            })
        };
        let abbreviated = (definition.is_none() && may_be_prefix).then(abbreviated).flatten();
        self.has_unlisted_option |= abbreviated.is_some() && !is_abbreviation_valid;
        self.add_option(name, definition.or(abbreviated), index, value_offset);
    }

    fn parse_short_options(&mut self, index: usize, dash_count: usize) {
        let word = &self.words[index];
        for (offset, letter) in word.get_static_prefix().char_indices().skip(dash_count) {
            let end = offset + letter.len_utf8();
            let name = format_compact!("-{letter}");
            let definition = self
                .find_option(&name)
                .or_else(|| self.find_in_programs(|it| it.find_option_by_pattern(&name)));
            let has_equals_sign = word.text[end..].starts_with('=');
            let takes_value = dash_count > 0
                && (has_equals_sign || definition.is_some_and(|it| !it.values.is_empty()));
            // Programs that do not use `getopt` also take `-o=value`.
            let value_offset = (takes_value && end < word.text.len())
                .then_some(end + usize::from(has_equals_sign));
            self.add_option(&name, definition, index, value_offset);
            if takes_value || self.parsed.remainder.is_some() {
                return;
            }
        }
    }

    /// Adds an option of the word at `index`, whose attached value starts at `value_offset`.
    fn add_option(
        &mut self,
        name: &str,
        definition: Option<&'a OptionDefinition>,
        index: usize,
        value_offset: Option<usize>,
    ) {
        let specs = definition.map_or(&[][..], |definition| &definition.values);
        let attached = value_offset.map(|offset| self.words[index].slice_from(offset));
        if definition.is_some()
            && specs.is_empty()
            && let Some(value) = &attached
        {
            // `--dry-run=false` is the absence of the flag.
            if matches!(&*value.text, "false" | "0") {
                self.has_unlisted_option = true;
                let name = format_compact!(
                    "{}=false",
                    definition.map_or(name, OptionDefinition::get_canonical_name)
                );
                return self.push_option(&name, None, Vec::new());
            }
            self.has_unlisted_option |= value.text != "true";
        }
        self.has_unlisted_option |= definition.is_none() && !matches!(name, "--help" | "+");
        self.follows_unknown_option = definition.is_none() && attached.is_none();
        let mut values = self.take_values(specs, index, attached);
        for value in values.iter_mut().filter(|value| {
            definition.is_some() && specs.is_empty() && !value.word.is_explicit_path()
        }) {
            value.kind = ArgumentKind::Text;
        }

        let equivalents = definition.map_or(&[][..], |definition| &definition.equivalents);
        let option_index = equivalents.is_empty().then_some(self.parsed.invocation.options.len());
        self.has_option_remainder = self.parsed.remainder.is_some();
        let value = values
            .first()
            .or(self.parsed.get_remaining_words().first())
            .map(|value| value.word.clone());
        self.given_options.push(GivenOption { name: name.into(), definition, value, option_index });
        if equivalents.is_empty() {
            return self.push_option(name, definition, values);
        }
        for (position, equivalent) in equivalents.iter().enumerate() {
            let (name, fixed_value) = equivalent
                .split_once('=')
                .map_or((&**equivalent, None), |(name, value)| (name, Some(value)));
            let mut own_values: Vec<_> = fixed_value
                .map(|value| create_value(Word::from_literal(value), ArgumentKind::Text, index))
                .into_iter()
                .collect();
            // An option's own value goes to the last of its equivalents.
            own_values.extend(values.iter().filter(|_| position + 1 == equivalents.len()).cloned());
            let definition = self.find_option(name);
            let value = own_values.first().map(|value| value.word.clone());
            let option_index = Some(self.parsed.invocation.options.len());
            self.given_options.push(GivenOption {
                name: name.into(),
                definition,
                value,
                option_index,
            });
            self.push_option(name, definition, own_values);
        }
    }

    fn push_option(
        &mut self,
        name: &str,
        definition: Option<&OptionDefinition>,
        values: Vec<Argument>,
    ) {
        let definition =
            definition.filter(|definition| !definition.names.iter().any(|name| name.contains('*')));
        let is_local = definition.is_some() && !self.has_trait(Trait::GlobalOptions);
        let invocation = &mut self.parsed.invocation;
        invocation.options.push(ParsedOption {
            name: CompactString::new(definition.map_or(name, OptionDefinition::get_canonical_name)),
            letter: definition
                .map_or_else(|| get_option_letter(name), OptionDefinition::get_letter),
            depth: is_local.then_some(invocation.names.len()),
            values,
        });
    }

    fn take_values(
        &mut self,
        specs: &[ValueSpec],
        index: usize,
        mut attached: Option<Word>,
    ) -> Vec<Argument> {
        if specs.is_empty() {
            let kind = self.get_unlisted_value_kind();
            return attached.map(|word| create_value(word, kind, index)).into_iter().collect();
        }
        if specs[0].is_optional && attached.is_none() {
            // BSD writes an empty optional value as a word of its own: `sed -i '' …`.
            let is_empty = |word: &Word| word.text.is_empty() && word.is_static();
            self.next_index += usize::from(self.words.get(self.next_index).is_some_and(is_empty));
            return Vec::new();
        }
        let mut values = Vec::with_capacity(specs.len());
        for spec in specs {
            let value = match (attached.take(), self.words.get(self.next_index)) {
                (Some(word), _) => create_value(word, spec.kind, index),
                (None, Some(word)) => {
                    self.next_index += 1;
                    create_value(word.clone(), spec.kind, self.next_index - 1)
                }
                (None, None) => break,
            };
            if spec.kind.takes_remaining_words() {
                self.take_remaining_words(spec.kind, value);
                break;
            }
            self.parsed.invocation.may_have_more_options |= value.word.may_split;
            values.push(value);
        }
        values
    }

    /// Programs such as `aws` and `az` expand a reference to a file in the value of any option.
    pub(super) fn get_unlisted_value_kind(&self) -> ArgumentKind {
        let operands = self.programs.last().and_then(|program| program.operands.as_ref());
        let kind = operands.and_then(|specs| specs.0.last()).map(|spec| spec.kind);
        kind.filter(|kind| matches!(kind, ArgumentKind::FileUrl | ArgumentKind::Data))
            .unwrap_or(ArgumentKind::MaybeFile)
    }
}

fn create_value(word: Word, kind: ArgumentKind, word_index: usize) -> Argument {
    Argument { word, kind, may_be_option_value: false, word_index }
}
