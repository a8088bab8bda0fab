//! Whether a glob of a command and the pattern of a rule have a path in common, without a disk.

/// Past this many alternatives, the remaining braces become a star.
const MAX_ALTERNATIVES: usize = 64;
const MAX_CLASS_NAME_BYTES: usize = 32;

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Token {
    Literal(char),
    /// `?`, or a class with its ranges. It matches `/` in a rule, and not in a glob.
    Class(Option<Box<[(char, char)]>>),
    /// `*`. It matches `/` in a rule, and not in a glob.
    Star,
    /// `**`, or the leading star of a rule.
    AnyDepth,
    /// Precedes the `**` and the `/` of `**/`, which together may match nothing.
    OptionalDirectories,
    /// A group of an extended glob, such as `@(a|b)`, which is taken to match any name.
    Group,
}

pub(crate) fn tokenize_literal(text: &str) -> impl Iterator<Item = Token> {
    text.chars().map(Token::Literal)
}

/// Tokenizes a glob without braces.
pub(crate) fn tokenize_glob(glob: &str) -> Vec<Token> {
    let (mut tokens, mut rest) = (Vec::with_capacity(glob.len()), glob);
    while let Some(character) = rest.chars().next() {
        rest = &rest[character.len_utf8()..];
        let group = rest.strip_prefix('(').and_then(|group| group.split_once(')'));
        let token = match character {
            '?' | '*' | '+' | '@' | '!' if let Some((_, after)) = group => {
                rest = after;
                Token::Group
            }
            '*' if rest.starts_with('*') => {
                rest = rest.trim_start_matches('*');
                if rest.starts_with('/')
                    && matches!(tokens.last(), None | Some(Token::Literal('/')))
                {
                    tokens.push(Token::OptionalDirectories);
                }
                Token::AnyDepth
            }
            '*' => Token::Star,
            '?' => Token::Class(None),
            '[' if let Some((class, after)) = split_class(rest) => {
                rest = after;
                class
            }
            '\\' if let Some(escaped) = rest.chars().next() => {
                rest = &rest[escaped.len_utf8()..];
                Token::Literal(escaped)
            }
            _ => Token::Literal(character),
        };
        tokens.push(token);
    }
    tokens
}

/// Parses what follows a `[`. A negated or named class is taken to match any character.
fn split_class(text: &str) -> Option<(Token, &str)> {
    let body_start = usize::from(text.starts_with(['!', '^']));
    let mut end = body_start;
    // A `]` is a member if it is first, escaped, or the end of a named class such as `[:alpha:]`.
    loop {
        end += match *text.as_bytes().get(end..)? {
            [] => return None,
            [b']', ..] if end > body_start => break,
            [b'[', sign @ (b':' | b'=' | b'.'), ref rest @ ..] => {
                let mut pairs = rest.windows(2).take(MAX_CLASS_NAME_BYTES);
                pairs.position(|pair| pair == [sign, b']']).map_or(1, |length| length + 4)
            }
            [b'\\', ..] => 2,
            _ => 1,
        };
    }
    let characters: Vec<char> = text[..end].chars().collect();
    if body_start > 0 || characters.contains(&'[') {
        return Some((Token::Class(None), &text[end + 1..]));
    }
    let single = characters.iter().map(|character| (*character, *character));
    let ranges =
        characters.windows(3).filter(|range| range[1] == '-').map(|range| (range[0], range[2]));
    Some((Token::Class(Some(single.chain(ranges).collect())), &text[end + 1..]))
}

/// Returns the globs without braces that `glob` stands for.
pub(crate) fn expand_alternatives(glob: &str) -> Vec<String> {
    let (mut pending, mut expanded) = (vec![glob.to_owned()], Vec::new());
    while let Some(glob) = pending.pop() {
        let group = glob
            .split_once('}')
            .and_then(|(before, suffix)| Some((before.rsplit_once('{')?, suffix)));
        let Some(((prefix, choices), suffix)) = group else {
            expanded.push(glob);
            continue;
        };
        let count = pending.len() + expanded.len() + choices.split(',').count();
        let choices = if count > MAX_ALTERNATIVES { "*" } else { choices };
        pending.extend(choices.split(',').map(|choice| [prefix, choice, suffix].concat()));
    }
    expanded
}

/// How closely a path that both sides match is tied to the rule.
#[derive(Clone, Copy, PartialEq)]
enum Anchoring {
    /// The rule names this position.
    Anchored,
    /// The rule has skipped directories, so it names something at any depth.
    Floating,
    /// Since then, the glob has spelled out a part of that name.
    Aimed,
}

#[derive(Clone, Copy, PartialEq)]
struct Position {
    glob_index: usize,
    rule_index: usize,
    is_name_start: bool,
    anchoring: Anchoring,
}

pub(crate) struct OverlapQuery<'a> {
    pub glob: &'a [Token],
    pub rule: &'a [Token],
    /// The wildcards of `glob` match the leading dot of a name.
    pub matches_dotfiles: bool,
    /// `glob` only has to match a prefix of a path that the rule matches.
    pub is_prefix: bool,
}

impl OverlapQuery<'_> {
    /// Searches the product of the two patterns, in time proportional to the product of their lengths.
    /// A rule on a name at any depth overlaps only a glob that is aimed at that name.
    pub fn has_overlap(&self) -> bool {
        let last_literal = self
            .rule
            .iter()
            .rposition(|token| matches!(token, Token::Literal(_) | Token::Class(_)));
        let precedes_literal = |index: usize| last_literal.is_some_and(|last| index < last);
        let mut visited = vec![0u8; (self.glob.len() + 1) * (self.rule.len() + 1)];
        let mut pending = vec![Position {
            glob_index: 0,
            rule_index: 0,
            is_name_start: true,
            anchoring: Anchoring::Anchored,
        }];
        while let Some(mut position) = pending.pop() {
            // The `/` of a final `**/` may have been removed.
            position.glob_index = position.glob_index.min(self.glob.len());
            let (glob_token, rule_token) =
                (self.glob.get(position.glob_index), self.rule.get(position.rule_index));
            let is_any_depth =
                matches!(rule_token, Some(Token::AnyDepth | Token::OptionalDirectories));
            if position.anchoring == Anchoring::Anchored
                && is_any_depth
                && precedes_literal(position.rule_index)
            {
                position.anchoring = Anchoring::Floating;
            }
            let flags =
                &mut visited[position.glob_index * (self.rule.len() + 1) + position.rule_index];
            let flag = 1 << (position.anchoring as u8 * 2 + u8::from(position.is_name_start));
            if std::mem::replace(flags, *flags | flag) & flag != 0 {
                continue;
            }
            if glob_token.is_none()
                && (self.is_prefix || rule_token.is_none())
                && position.anchoring != Anchoring::Floating
            {
                return true;
            }
            pending.extend(
                list_skips(glob_token)
                    .map(|count| Position { glob_index: position.glob_index + count, ..position }),
            );
            pending.extend(
                list_skips(rule_token)
                    .map(|count| Position { rule_index: position.rule_index + count, ..position }),
            );
            if let (Some(glob_token), Some(rule_token)) = (glob_token, rule_token) {
                let consume = |character| {
                    self.consume(
                        position,
                        glob_token,
                        rule_token,
                        character,
                        precedes_literal(position.rule_index),
                    )
                };
                match (glob_token, rule_token) {
                    (Token::Literal(character), _) | (_, Token::Literal(character)) => {
                        pending.extend(consume(Some(*character)))
                    }
                    _ => pending.extend([Some('/'), None].into_iter().filter_map(consume)),
                }
            }
        }
        false
    }

    /// Returns the position after both tokens match `character`. `None` is any but `/` and `.`.
    fn consume(
        &self,
        position: Position,
        glob: &Token,
        rule: &Token,
        character: Option<char>,
        precedes_literal: bool,
    ) -> Option<Position> {
        let is_slash = character == Some('/');
        let is_leading_dot = position.is_name_start && character == Some('.');
        let accepts = |token: &Token, crosses_slash: bool| match (token, character) {
            (Token::Literal(own), _) => Some(*own) == character,
            (Token::Class(Some(ranges)), Some(character)) => {
                (crosses_slash || !is_slash)
                    && ranges.iter().any(|(low, high)| (*low..=*high).contains(&character))
            }
            (Token::Class(_) | Token::Group | Token::Star, _) => crosses_slash || !is_slash,
            (Token::AnyDepth, _) => true,
            (Token::OptionalDirectories, _) => false,
        };
        let is_hidden = is_leading_dot
            && !self.matches_dotfiles
            && !matches!(glob, Token::Literal(_) | Token::Group);
        // No name is empty.
        let is_empty_name = is_slash && position.is_name_start && position.glob_index > 0;
        if is_hidden || is_empty_name || !accepts(glob, false) || !accepts(rule, true) {
            return None;
        }
        let is_specific =
            |token: &Token| matches!(token, Token::Literal(_) | Token::Class(_) | Token::Group);
        let is_repeated =
            |token: &Token| matches!(token, Token::Star | Token::AnyDepth | Token::Group);
        let is_distinctive = is_leading_dot || character.is_none_or(|it| it.is_alphanumeric());
        let anchoring = match position.anchoring {
            Anchoring::Anchored if is_slash && is_repeated(rule) && precedes_literal => {
                Anchoring::Floating
            }
            Anchoring::Floating if is_specific(glob) && is_specific(rule) && is_distinctive => {
                Anchoring::Aimed
            }
            unchanged => unchanged,
        };
        Some(Position {
            glob_index: position.glob_index + usize::from(!is_repeated(glob)),
            rule_index: position.rule_index + usize::from(!is_repeated(rule)),
            is_name_start: is_slash,
            anchoring,
        })
    }
}

/// Returns how many tokens can be skipped from `token` without consuming a character.
fn list_skips(token: Option<&Token>) -> impl Iterator<Item = usize> {
    let counts: &[usize] = match token {
        Some(Token::OptionalDirectories) => &[1, 3],
        Some(Token::Star | Token::AnyDepth | Token::Group) => &[1],
        _ => &[],
    };
    counts.iter().copied()
}
