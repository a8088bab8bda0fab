//! The escapes of `$'…'` and of backquotes.

/// Decodes what follows `$'`. Returns the text and the bytes read, the closing quote included.
pub fn decode_ansi_c_string(text: &str) -> Option<(String, usize)> {
    let length = find_closing_quote(text.as_bytes(), b'\'')?;
    Some((decode_c_escapes(&text[..length])?, length + 1))
}

/// Decodes the escapes of C. Returns `None` for one that shells decode in different ways.
pub fn decode_c_escapes(text: &str) -> Option<String> {
    let mut rest = text.as_bytes();
    let mut bytes = Vec::with_capacity(text.len());
    while let [byte, tail @ ..] = rest {
        rest = tail;
        let (b'\\', [escape, tail @ ..]) = (byte, rest) else {
            bytes.push(*byte);
            continue;
        };
        let with_escape = std::mem::replace(&mut rest, tail);
        match escape {
            b'a' => bytes.push(0x07),
            b'b' => bytes.push(0x08),
            b'e' | b'E' => bytes.push(0x1b),
            b'f' => bytes.push(0x0c),
            b'n' => bytes.push(b'\n'),
            b'r' => bytes.push(b'\r'),
            b't' => bytes.push(b'\t'),
            b'v' => bytes.push(0x0b),
            b'\\' | b'\'' | b'"' | b'?' => bytes.push(*escape),
            b'0'..=b'7' => {
                rest = with_escape;
                bytes.push(take_number(&mut rest, 8, 3)? as u8);
            }
            // Bash reads `\x{…}` too, in ways that differ by version.
            b'x' if rest.starts_with(b"{") => return None,
            b'x' if let Some(code) = take_number(&mut rest, 16, 2) => bytes.push(code as u8),
            b'u' | b'U'
                if let Some(code) =
                    take_number(&mut rest, 16, if *escape == b'u' { 4 } else { 8 }) =>
            {
                bytes.extend(char::from_u32(code)?.encode_utf8(&mut [0; 4]).bytes());
            }
            b'c' if let [control, tail @ ..] = rest => {
                bytes.push(control & 0x1f);
                rest = tail;
            }
            _ => bytes.extend([b'\\', *escape]),
        }
    }
    // Bash ends the string at a NUL.
    let end = bytes.iter().position(|byte| *byte == 0).unwrap_or(bytes.len());
    Some(String::from_utf8_lossy(&bytes[..end]).into_owned())
}

/// Returns the script that follows an opening backquote, and the bytes read, the closing one included.
pub fn decode_backquoted(text: &str, in_double_quotes: bool) -> Option<(String, usize)> {
    let length = find_closing_quote(text.as_bytes(), b'`')?;
    let mut script = String::with_capacity(length);
    let mut characters = text[..length].chars().peekable();
    while let Some(character) = characters.next() {
        let escapes =
            |next: &char| matches!(next, '$' | '`' | '\\') || (*next == '"' && in_double_quotes);
        match character {
            '\\' if characters.next_if_eq(&'\n').is_some() => {}
            '\\' => script.push(characters.next_if(escapes).unwrap_or('\\')),
            _ => script.push(character),
        }
    }
    Some((script, length + 1))
}

/// Returns the offset of the first `quote` that no backslash escapes.
pub fn find_closing_quote(text: &[u8], quote: u8) -> Option<usize> {
    let mut is_escaped = false;
    text.iter().position(|&byte| {
        let found = byte == quote && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        found
    })
}

fn take_number(rest: &mut &[u8], radix: u32, max_digits: usize) -> Option<u32> {
    let digits = rest.iter().take(max_digits).map_while(|byte| char::from(*byte).to_digit(radix));
    let (count, value) =
        digits.fold((0, 0), |(count, value), digit| (count + 1, value * radix + digit));
    *rest = &rest[count..];
    (count > 0).then_some(value)
}
