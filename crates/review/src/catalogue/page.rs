//! `index.html`: the files of `page/` and the catalogue, in one file that needs no server.

use std::collections::BTreeMap;
use std::io::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Serialize;

use super::Catalogue;

macro_rules! page_files {
    ($extension:literal: $($name:literal)*) => {
        [$(($name, include_str!(concat!("../../page/", $name, $extension)))),*]
    };
}

const TEMPLATE: &str = include_str!("../../page/index.html");
const STYLES: [(&str, &str); 4] = page_files!(".css": "base" "grid" "detail" "views");
const SCRIPTS: [(&str, &str); 12] = page_files!(".js":
    "catalogue" "detail" "dom" "duel" "grid" "keys" "main" "map" "player" "ratings" "shown" "transfer"
);

pub(super) fn write(catalogue: &Catalogue, review: &str, out: &mut impl Write) -> io::Result<()> {
    let (head, body) = TEMPLATE.split_once("</head>").expect("the template has a head");
    // A browser refuses modules at file: addresses, and accepts them as data.
    let address =
        |script| format!("data:text/javascript;base64,{}", BASE64_STANDARD.encode(script));
    let modules = SCRIPTS.map(|(name, script)| (format!("review/{name}"), address(script)));
    let imports = BTreeMap::from([("imports", BTreeMap::from(modules))]);
    write!(out, "{head}<style>\n{}</style>\n", STYLES.map(|(_, style)| style).concat())?;
    script(out, r#"type="importmap""#, &imports)?;
    script(out, r#"type="application/json" id="review""#, review)?;
    script(out, r#"type="application/json" id="catalogue""#, catalogue)?;
    write!(out, "<script type=\"module\">import \"review/main\";</script>\n</head>{body}")
}

fn script(
    out: &mut impl Write,
    attributes: &str,
    data: &(impl Serialize + ?Sized),
) -> io::Result<()> {
    write!(out, "<script {attributes}>")?;
    serde_json::to_writer(WithoutTags(&mut *out), data)?;
    writeln!(out, "</script>")
}

/// JSON has `<` only within strings, where it can be escaped. No name can then end the script.
struct WithoutTags<W>(W);

impl<W: Write> Write for WithoutTags<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match bytes.iter().position(|&byte| byte == b'<') {
            Some(0) => self.0.write_all(br"\u003c").map(|()| 1),
            before => self.0.write(&bytes[..before.unwrap_or(bytes.len())]),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
