//! A form's shader, and the images that it reads.

use std::collections::BTreeMap;

use crate::Form;

pub(crate) fn shader(_form: &Form) -> String {
    String::new()
}

pub(crate) fn images(_form: &Form) -> BTreeMap<String, Vec<u8>> {
    BTreeMap::new()
}
