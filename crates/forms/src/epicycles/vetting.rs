//! Refuses a small drawing that stands for an enormous one. usvg would spell it all out first.

use std::collections::HashMap;

use usvg::roxmltree::{Document, Node};

/// The largest drawing that is read, in bytes.
pub(super) const SVG_LIMIT: usize = 32 << 20;

/// usvg cuts a wider arc into more curves, without limit.
const MOST_DIGITS: usize = 20;

pub(super) fn vet(document: &Document) -> Result<(), &'static str> {
    let sizes = document.descendants().flat_map(|node| node.attributes());
    let mut sizes = sizes.filter(|size| ["d", "r", "rx", "ry"].contains(&size.name()));
    if sizes.any(|size| has_vast_number(size.value())) {
        return Err("a shape in it has a number of more than 20 digits: remove that shape");
    }
    if !clones_fit(document) {
        return Err("with its clones written out it is larger than 32 MiB: save the outline alone");
    }
    Ok(())
}

fn has_vast_number(numbers: &str) -> bool {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let exponents = numbers.split(['e', 'E']).skip(1).map(|rest| rest.trim_start_matches('+'));
    let exponents = exponents.filter_map(|rest| rest[..digits(rest)].parse().ok());
    let wholes = numbers.split(|letter: char| letter != '.' && !letter.is_ascii_digit());
    exponents.chain(wholes.map(digits)).any(|digits| digits > MOST_DIGITS)
}

fn clones_fit(document: &Document) -> bool {
    let mut named = HashMap::new();
    for node in document.descendants() {
        node.attribute("id").map(|id| named.entry(id).or_insert(node));
    }
    let original = |clone: Node| {
        let link = clone.attributes().find(|attribute| attribute.name() == "href")?;
        named.get(link.value().trim().strip_prefix('#')?).copied()
    };
    let (mut bytes, mut to_write) = (0, vec![document.root_element()]);
    while let Some(node) = to_write.pop() {
        bytes += node.range().len();
        if bytes > SVG_LIMIT {
            return false;
        }
        let clones = node.descendants().filter(|node| node.tag_name().name() == "use");
        to_write.extend(clones.filter_map(original));
    }
    true
}
