//! Cuts GLSL into tokens that remember where they were written.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Word,
    Integer,
    Float,
    Symbol,
    Quoted,
    /// A character that GLSL has no use for.
    Stray,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Written,
    /// From a macro's body; `at` is where the macro was used.
    Expanded,
    /// Supplied by the dialect, as twigl supplies `main`.
    Implied,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub text: &'a str,
    /// A byte position that is unique across all of the shader's documents.
    pub at: u32,
    pub kind: Kind,
    pub origin: Origin,
    pub starts_line: bool,
    /// A macro's name met inside its own expansion, which must never expand again.
    pub spent: bool,
}

impl Token<'_> {
    /// The value of a literal, with its suffix left out.
    pub fn number(&self) -> Option<f64> {
        match self.kind {
            Kind::Float => self.text.trim_end_matches(['f', 'F', 'l', 'L']).parse().ok(),
            Kind::Integer => {
                let digits = self.text.trim_end_matches(['u', 'U']);
                let whole = match digits.as_bytes() {
                    [b'0', b'x' | b'X', ..] => u64::from_str_radix(&digits[2..], 16),
                    [b'0', ..] => u64::from_str_radix(digits, 8),
                    _ => digits.parse(),
                };
                whole.ok().map(|whole| whole as f64)
            }
            _ => None,
        }
    }

    /// What stands between the quotes.
    pub fn unquoted(&self) -> Option<&str> {
        (self.kind == Kind::Quoted).then(|| &self.text[1..self.text.len() - 1])
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Comment<'a> {
    /// Without its delimiters.
    pub text: &'a str,
    pub at: u32,
}

#[derive(Debug, Default)]
pub struct Lexed<'a> {
    pub tokens: Vec<Token<'a>>,
    pub comments: Vec<Comment<'a>>,
}

/// `base` is the position of the text's first byte.
pub fn lex(text: &str, base: u32) -> Lexed<'_> {
    let mut lexed = Lexed { tokens: Vec::with_capacity(text.len() / 3), comments: Vec::new() };
    let (mut start, mut starts_line) = (0, true);
    while start < text.len() {
        let rest = &text.as_bytes()[start..];
        let at = base + start as u32;
        let (kind, length) = match rest {
            [b' ' | b'\t', ..] => (None, 1),
            [b'\n' | b'\r', ..] => {
                starts_line = true;
                (None, 1)
            }
            [b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] => (Some(Kind::Word), run(rest, is_in_word)),
            [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => number(rest),
            [b'/', b'/', ..] => {
                let length = line_comment(rest);
                lexed.comments.push(Comment { text: &text[start + 2..start + length], at });
                (None, length)
            }
            [b'/', b'*', ..] => {
                let inside = &text[start + 2..];
                let inside = inside.split_once("*/").map_or(inside, |(inside, _)| inside);
                lexed.comments.push(Comment { text: inside, at });
                (None, inside.len() + 4)
            }
            [b'\\', after @ ..] => {
                let blanks = run(after, |byte| byte == b' ' || byte == b'\t');
                match line_end(&after[blanks..]) {
                    0 => (Some(Kind::Stray), 1),
                    end => (None, 1 + blanks + end),
                }
            }
            [b'"', after @ ..] => {
                let inside = run(after, |byte| !matches!(byte, b'"' | b'\n' | b'\r'));
                match after.get(inside) {
                    Some(b'"') => (Some(Kind::Quoted), inside + 2),
                    _ => (Some(Kind::Stray), 1),
                }
            }
            _ => symbol(rest).map_or_else(|| other(&text[start..]), |n| (Some(Kind::Symbol), n)),
        };
        if let Some(kind) = kind {
            let (text, origin) = (&text[start..start + length], Origin::Written);
            lexed.tokens.push(Token { text, at, kind, origin, starts_line, spent: false });
            starts_line = false;
        }
        start += length;
    }
    lexed
}

/// Moves a backslash and line ending out of the middle of a name, to its end. No token moves.
pub fn rejoin_words(text: &str) -> String {
    let mut pieces = text.split('\\');
    let mut joined = pieces.next().unwrap_or_default().to_owned();
    let (mut owed, mut is_in_name) = (String::new(), ends_in_name(&joined));
    for piece in pieces {
        let (ending, rest) = piece.split_at(line_end(piece.as_bytes()));
        let continues = is_in_name && !ending.is_empty();
        let (word, rest) =
            rest.split_at(if continues { run(rest.as_bytes(), is_in_word) } else { 0 });
        joined += word;
        owed.extend(["\\", ending]);
        if !continues || !rest.is_empty() {
            joined.extend([&std::mem::take(&mut owed), rest]);
            is_in_name = ends_in_name(rest);
        }
    }
    joined + &owed
}

fn ends_in_name(text: &str) -> bool {
    let before = text.trim_end_matches(|it: char| it.is_ascii() && is_in_word(it as u8));
    !before.ends_with('.') && text[before.len()..].starts_with(|it: char| !it.is_ascii_digit())
}

fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

fn run(bytes: &[u8], belongs: impl Fn(u8) -> bool) -> usize {
    bytes.iter().position(|&byte| !belongs(byte)).unwrap_or(bytes.len())
}

/// The length of the line ending that `bytes` start with, or 0.
fn line_end(bytes: &[u8]) -> usize {
    match bytes {
        [b'\r', b'\n', ..] => 2,
        [b'\r' | b'\n', ..] => 1,
        _ => 0,
    }
}

/// As in browsers, a backslash carries the comment on to the next line.
fn line_comment(bytes: &[u8]) -> usize {
    let mut length = 0;
    loop {
        length += run(&bytes[length..], |byte| byte != b'\n' && byte != b'\r');
        if length == bytes.len() || bytes[length - 1] != b'\\' {
            return length;
        }
        length += line_end(&bytes[length..]);
    }
}

fn number(bytes: &[u8]) -> (Option<Kind>, usize) {
    let digits_from = |from: usize| from + run(&bytes[from..], |byte| byte.is_ascii_digit());
    let (mut kind, mut length) = (Kind::Integer, digits_from(0));
    if let [b'0', b'x' | b'X', digits @ ..] = bytes {
        length = 2 + run(digits, |byte| byte.is_ascii_hexdigit());
    } else {
        if bytes.get(length) == Some(&b'.') {
            (kind, length) = (Kind::Float, digits_from(length + 1));
        }
        if let [b'e' | b'E', b'0'..=b'9', ..] | [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] =
            bytes[length..]
        {
            (kind, length) = (Kind::Float, digits_from(length + 2));
        }
    }
    match bytes[length..] {
        [b'f' | b'F', ..] => (Some(Kind::Float), length + 1),
        [b'l', b'f', ..] | [b'L', b'F', ..] if kind == Kind::Float => (Some(kind), length + 2),
        [b'u' | b'U', ..] if kind == Kind::Integer => (Some(kind), length + 1),
        _ => (Some(kind), length),
    }
}

fn symbol(bytes: &[u8]) -> Option<usize> {
    const SINGLE: &[u8] = b"(),;.=*+-/{}[]<>?:!&|^%~#";
    match *bytes {
        [b'<', b'<', b'=', ..] | [b'>', b'>', b'=', ..] => Some(3),
        [first, b'=', ..] if b"+-*/%<>=!&|^".contains(&first) => Some(2),
        [first, second, ..] if first == second && b"+-<>&|^#".contains(&first) => Some(2),
        [first, ..] => SINGLE.contains(&first).then_some(1),
        [] => None,
    }
}

/// Code copied from a web page brings no-break and zero-width spaces. In a Latin-1 file the
/// first arrives as the replacement character, and a DOS editor may leave an end-of-file mark.
fn other(text: &str) -> (Option<Kind>, usize) {
    let character = text.chars().next().unwrap_or_default();
    let blank = character.is_whitespace()
        || matches!(character, '\0' | '\u{1a}' | '\u{200b}' | '\u{feff}' | '\u{fffd}');
    ((!blank).then_some(Kind::Stray), character.len_utf8())
}
