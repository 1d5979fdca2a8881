//! A body as a tree of values, whether it was JSON or a form.

use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::Value;

use crate::api::{ErrorCode, Problem};

/// Unlike `serde_json::Value`, it keeps a field that is given twice, so that this can be refused.
pub enum Tree {
    /// Null, a boolean, a number or a string.
    Leaf(Value),
    List(Vec<Tree>),
    Object(Vec<(String, Tree)>),
}

impl Tree {
    /// JSON, or a form such as `length=5&colors=8`. No text, or `null`, is `{}`.
    pub fn parse(text: &str) -> Result<Self, Problem> {
        match text {
            "" | "null" => Ok(Self::Object(Vec::new())),
            _ if is_form(text) => Ok(Self::of_form(text)),
            _ => serde_json::from_str(text).map_err(|cause| not_json(text, &cause)),
        }
    }

    pub fn text(text: impl Into<String>) -> Self {
        Self::Leaf(Value::String(text.into()))
    }

    pub fn is(&self, value: impl Into<Value>) -> bool {
        matches!(self, Self::Leaf(leaf) if *leaf == value.into())
    }

    fn of_form(form: &str) -> Self {
        let mut fields = Vec::new();
        let mut lists = ["guess", "secret", "colors"].map(|name| (name, Vec::new(), false));
        for (name, value) in form_urlencoded::parse(form.as_bytes()) {
            let is_off = MAY_BE_FALSE.contains(&&*name) && value.eq_ignore_ascii_case("false");
            // An empty box is absent. An empty `name` erases one, and elsewhere comes to the same.
            if is_off || value.is_empty() && name != "name" {
                continue;
            }
            match lists.iter_mut().find(|list| list.0 == name.trim_end_matches("[]")) {
                Some((_, items, is_list)) => {
                    *is_list = name.ends_with("[]") || !items.is_empty();
                    items.push(Self::text(value));
                }
                None => fields.push((name.into(), Self::text(value))),
            }
        }
        for (name, mut items, is_list) in lists {
            let value = if is_list { Some(Self::List(items)) } else { items.pop() };
            fields.extend(value.map(|value| (name.into(), value)));
        }
        Self::Object(fields)
    }
}

/// For these fields `false` is absent.
pub const MAY_BE_FALSE: [&str; 3] = ["secret", "seed", "from"];

pub fn is_form(text: &str) -> bool {
    let is_in_a_name = |byte: u8| byte.is_ascii_alphanumeric() || b"_-.%[]".contains(&byte);
    let is_pair = |pair: &str| {
        let name = pair.bytes().take_while(|&byte| is_in_a_name(byte)).count();
        name > 0 && pair[name..].starts_with('=')
    };
    text.trim_matches('&').split('&').all(is_pair)
}

/// Whether `text` is JSON whose double quotes a shell has taken, as those of Windows do: `'{guess:[red,blue]}'`.
pub fn has_lost_its_quotes(text: &str) -> bool {
    let inside = text.trim_matches('\'').strip_prefix('{').filter(|rest| rest.ends_with('}'));
    let is_bare =
        |name: &str| name.trim().bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_');
    inside.and_then(|inside| inside.split_once(':')).is_some_and(|(name, _)| is_bare(name))
}

fn not_json(text: &str, cause: &serde_json::Error) -> Problem {
    let detail = if has_lost_its_quotes(text) {
        r#"The body has lost its double quotes, as happens in Windows' shells. In cmd, write -d "{\"guess\":\"red red blue blue\"}". In any shell, a guess alone needs no JSON: -d "red red blue blue"."#.into()
    } else {
        format!(
            "The body is not valid JSON: {cause}. Check its quotes, commas and brackets, or send a form such as length=5&hard=true."
        )
    };
    Problem::new(ErrorCode::InvalidJson, detail)
}

impl<'de> Deserialize<'de> for Tree {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(TreeVisitor)
    }
}

struct TreeVisitor;

macro_rules! visit_leaves {
    ($($method:ident: $type:ty),*) => {$(
        fn $method<E>(self, value: $type) -> Result<Tree, E> {
            Ok(Tree::Leaf(value.into()))
        }
    )*};
}

impl<'de> Visitor<'de> for TreeVisitor {
    type Value = Tree;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("JSON")
    }

    visit_leaves!(visit_bool: bool, visit_u64: u64, visit_i64: i64, visit_f64: f64, visit_str: &str);

    fn visit_unit<E>(self) -> Result<Tree, E> {
        Ok(Tree::Leaf(Value::Null))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Tree, A::Error> {
        let items = std::iter::from_fn(|| items.next_element().transpose());
        items.collect::<Result<_, _>>().map(Tree::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<Tree, A::Error> {
        let fields = std::iter::from_fn(|| fields.next_entry().transpose());
        fields.collect::<Result<_, _>>().map(Tree::Object)
    }
}
