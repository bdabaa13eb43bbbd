//! Reads doc comments, `#[component(…)]` and `#[field(…)]`.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Attribute, Error, Expr, ExprLit, Lit, LitStr, Result};

const ASSET_KINDS: [&str; 6] = ["model", "texture", "font", "palette", "shader", "scene"];

/// A doc comment, with each paragraph on one line. It ends at the first example or heading,
/// which are for Rust programmers and not for those who edit scenes.
pub fn doc(attributes: &[Attribute]) -> String {
    let mut text = String::new();
    for attribute in attributes.iter().filter(|attribute| attribute.path().is_ident("doc")) {
        if let Ok(pair) = attribute.meta.require_name_value()
            && let Expr::Lit(ExprLit { lit: Lit::Str(line), .. }) = &pair.value
        {
            text += &line.value();
            text.push('\n');
        }
    }
    let lines = text.lines().map(str::trim);
    let prose: Vec<_> =
        lines.take_while(|line| !line.starts_with("```") && !line.starts_with("# ")).collect();
    let paragraphs = prose.split(|line| line.is_empty()).filter(|lines| !lines.is_empty());
    paragraphs.map(|lines| lines.join(" ")).collect::<Vec<_>>().join("\n\n")
}

/// Whether the type has `#[component(runtime)]`.
pub fn is_runtime(attributes: &[Attribute]) -> Result<bool> {
    let mut is_runtime = false;
    for attribute in attributes.iter().filter(|attribute| attribute.path().is_ident("component")) {
        attribute.parse_nested_meta(|meta| {
            is_runtime = meta.path.is_ident("runtime");
            if is_runtime { Ok(()) } else { Err(meta.error("expected `runtime`")) }
        })?;
    }
    Ok(is_runtime)
}

/// Refuses a `#[field(…)]` that would have no effect where it stands.
pub fn refuse_field_attribute(attributes: &[Attribute]) -> Result<()> {
    match attributes.iter().find(|attribute| attribute.path().is_ident("field")) {
        Some(stray) => Err(Error::new_spanned(stray, "#[field(…)] belongs on a struct's field")),
        None => Ok(()),
    }
}

/// An expression for the field's `Rules`, or `None` if the field is skipped.
pub fn rules(attributes: &[Attribute]) -> Result<Option<TokenStream>> {
    let mut is_skipped = false;
    let mut settings = Vec::new();
    let mut seen = Vec::new();
    for attribute in attributes.iter().filter(|attribute| attribute.path().is_ident("field")) {
        attribute.parse_nested_meta(|meta| {
            let key = meta.path.require_ident()?.clone();
            if seen.contains(&key) {
                return Err(meta.error(format!("`{key}` is given twice")));
            }
            match key.to_string().as_str() {
                "skip" => is_skipped = true,
                "uniform" => settings.push(quote!(rules.uniform = true;)),
                "min" | "max" | "above" => {
                    let bound: Expr = meta.value()?.parse()?;
                    settings
                        .push(quote!(rules.#key = ::core::option::Option::Some((#bound) as f64);));
                }
                "max_len" => {
                    let most: Expr = meta.value()?.parse()?;
                    settings.push(quote!(rules.max_len = ::core::option::Option::Some(#most);));
                }
                "asset" => {
                    let kind: LitStr = meta.value()?.parse()?;
                    if !ASSET_KINDS.contains(&kind.value().as_str()) {
                        let message = format!("expected one of: {}", ASSET_KINDS.join(", "));
                        return Err(Error::new_spanned(kind, message));
                    }
                    settings.push(quote!(rules.asset = ::core::option::Option::Some(#kind);));
                }
                _ => {
                    let known = "skip, min, max, above, max_len, uniform, asset";
                    return Err(meta.error(format!("expected one of: {known}")));
                }
            }
            seen.push(key);
            Ok(())
        })?;
    }
    Ok((!is_skipped).then(|| {
        quote!({
            #[allow(unused_mut)]
            let mut rules = ::dotglade::__private::Rules::NONE;
            #(#settings)*
            rules
        })
    }))
}
