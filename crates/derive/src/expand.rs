//! Writes the `Component` and `Field` implementations.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{Data, DataEnum, DataStruct, DeriveInput, Error, Fields, Ident, Result};

use crate::attributes::{doc, is_runtime, refuse_field_attribute, rules};

pub fn component(input: &DeriveInput) -> Result<TokenStream> {
    let name = &input.ident;
    refuse_field_attribute(&input.attrs)?;
    if is_runtime(&input.attrs)? {
        let (parameters, arguments, bounds) = input.generics.split_for_impl();
        let predicates = bounds.iter().flat_map(|bounds| &bounds.predicates);
        return Ok(quote! {
            impl #parameters ::dotglade::__private::Component for #name #arguments
            where Self: ::core::marker::Send + ::core::marker::Sync + 'static, #(#predicates),* {}
        });
    }
    let advice = "If it is never in scene files, add #[component(runtime)]";
    if !input.generics.params.is_empty() {
        let message = format!("a component in scene files cannot be generic. {advice}");
        return Err(Error::new_spanned(&input.generics, message));
    }
    let fields = match &input.data {
        Data::Struct(DataStruct { fields: Fields::Unnamed(fields), .. }) => {
            let message = format!("scene files need a name for each field. {advice}");
            return Err(Error::new_spanned(fields, message));
        }
        Data::Struct(data) => &data.fields,
        _ => {
            let message = format!(
                "a component in scene files is a struct: give an enum #[derive(Field)] and make \
                 it a field of one. {advice}"
            );
            return Err(Error::new_spanned(name, message));
        }
    };
    let table = table(input, fields)?;
    Ok(quote! {
        const _: () = {
            #table
            impl ::dotglade::__private::Component for #name {
                fn info() -> ::core::option::Option<::dotglade::__private::ComponentInfo> {
                    let info = ::dotglade::__private::ComponentInfo::new::<#name>(&__TABLE);
                    ::core::option::Option::Some(info)
                }
            }
        };
    })
}

pub fn field(input: &DeriveInput) -> Result<TokenStream> {
    refuse_field_attribute(&input.attrs)?;
    if !input.generics.params.is_empty() {
        let message = "Field cannot be derived for a generic type: implement it by hand";
        return Err(Error::new_spanned(&input.generics, message));
    }
    match &input.data {
        Data::Enum(data) => choice(&input.ident, data),
        Data::Struct(DataStruct { fields: fields @ (Fields::Named(_) | Fields::Unit), .. }) => {
            nested_struct(input, fields)
        }
        _ => Err(Error::new_spanned(
            &input.ident,
            "Field is derived for a struct with named fields or an enum of unit variants: name \
             the fields, or implement it by hand",
        )),
    }
}

/// Declares `__TABLE`, the table of a struct's fields.
fn table(input: &DeriveInput, fields: &Fields) -> Result<TokenStream> {
    let owner = &input.ident;
    let private = quote!(::dotglade::__private);
    let mut names = DistinctNames::default();
    let mut rows = Vec::new();
    for field in fields {
        let (Some(member), Some(rules)) = (&field.ident, rules(&field.attrs)?) else { continue };
        names.add(member)?;
        let (name, doc, ty) = (member.unraw().to_string(), doc(&field.attrs), &field.ty);
        // With this span, a type that is no `Field` is the place that the compiler points at.
        rows.push(quote_spanned! {ty.span()=>
            #private::FieldInfo::new::<#ty>(
                #name,
                #doc,
                #rules,
                |owner| <#ty as #private::Field>::to_value(&#private::typed::<#owner>(owner).#member),
                |owner, value| {
                    let member = &mut #private::typed_mut::<#owner>(owner).#member;
                    <#ty as #private::Field>::merge(member, value)
                },
            )
        });
    }
    let (name, doc) = (owner.unraw().to_string(), doc(&input.attrs));
    Ok(quote! {
        #[allow(clippy::unnecessary_cast)]
        static __FIELDS: &[#private::FieldInfo] = &[#(#rows),*];
        static __TABLE: #private::Table = #private::Table::new::<#owner>(#name, #doc, __FIELDS);
    })
}

fn nested_struct(input: &DeriveInput, fields: &Fields) -> Result<TokenStream> {
    let name = &input.ident;
    let private = quote!(::dotglade::__private);
    let table = table(input, fields)?;
    Ok(quote! {
        const _: () = {
            #table
            fn __table() -> &'static #private::Table {
                &__TABLE
            }
            impl #private::Field for #name {
                const KIND: #private::Kind = #private::Kind::Struct(__table);

                fn to_value(&self) -> #private::Value {
                    __TABLE.read(self)
                }

                fn from_value(value: &#private::Value) -> ::core::result::Result<Self, #private::ValueError> {
                    let mut made = <Self as ::core::default::Default>::default();
                    __TABLE.merge(&mut made, value).map(|()| made)
                }

                fn merge(&mut self, value: &#private::Value) -> ::core::result::Result<(), #private::ValueError> {
                    __TABLE.merge(self, value)
                }
            }
        };
    })
}

fn choice(name: &Ident, data: &DataEnum) -> Result<TokenStream> {
    if data.variants.is_empty() {
        return Err(Error::new_spanned(name, "an enum with no variants has no value to give"));
    }
    let mut names = DistinctNames::default();
    for variant in &data.variants {
        refuse_field_attribute(&variant.attrs)?;
        names.add(&variant.ident)?;
        if !matches!(variant.fields, Fields::Unit) {
            let message = "files spell a variant as one word, so it can hold no data: implement \
                           Field by hand, with Kind::OneOf";
            return Err(Error::new_spanned(&variant.fields, message));
        }
    }
    let private = quote!(::dotglade::__private);
    let variants: Vec<_> = data.variants.iter().map(|variant| &variant.ident).collect();
    let words: Vec<_> = variants.iter().map(|name| snake_case(&name.unraw().to_string())).collect();
    let docs = data.variants.iter().map(|variant| doc(&variant.attrs));
    let positions = 0..variants.len();
    Ok(quote! {
        const _: () = {
            const __CHOICES: &[#private::Choice] = &[#(#private::Choice::new(#words, #docs)),*];
            impl #private::Field for #name {
                const KIND: #private::Kind = #private::Kind::Choice(__CHOICES);

                fn to_value(&self) -> #private::Value {
                    #private::Value::Word(match self { #(Self::#variants => #words),* })
                }

                fn from_value(value: &#private::Value) -> ::core::result::Result<Self, #private::ValueError> {
                    #private::choose(__CHOICES, value).map(|position| match position {
                        #(#positions => Self::#variants,)*
                        _ => ::core::unreachable!(),
                    })
                }
            }
        };
    })
}

/// Refuses names that files, which ignore letter case and underscores, could not tell apart.
#[derive(Default)]
struct DistinctNames(Vec<(String, Ident)>);

impl DistinctNames {
    fn add(&mut self, name: &Ident) -> Result<()> {
        let letters = name.unraw().to_string().to_lowercase().replace('_', "");
        if let Some((_, other)) = self.0.iter().find(|(known, _)| *known == letters) {
            let message = format!(
                "scene files ignore letter case and underscores, so they could not tell `{name}` \
                 from `{other}`"
            );
            return Err(Error::new_spanned(name, message));
        }
        self.0.push((letters, name.clone()));
        Ok(())
    }
}

fn snake_case(name: &str) -> String {
    let letters: Vec<char> = name.chars().collect();
    let mut snake = String::new();
    for (at, letter) in letters.iter().enumerate() {
        let starts_word = at > 0
            && letter.is_uppercase()
            && letters[at - 1] != '_'
            && (letters[at - 1].is_lowercase()
                || letters.get(at + 1).is_some_and(|next| next.is_lowercase()));
        if starts_word {
            snake.push('_');
        }
        snake.extend(letter.to_lowercase());
    }
    snake
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn variants_are_spelt_in_snake_case() {
        let names = ["Cube", "TopLeft", "HDRGlow", "Bayer4", "Flat2D", "Msdf"];
        let words = ["cube", "top_left", "hdr_glow", "bayer4", "flat2d", "msdf"];
        assert_eq!(names.map(snake_case), words);
    }

    #[test]
    fn unsupported_input_says_what_to_do() {
        type Derive = fn(&DeriveInput) -> Result<TokenStream>;
        let cases: [(Derive, &str, &str); 12] = [
            (component, "struct A(f32);", "#[component(runtime)]"),
            (component, "enum A { B }", "#[derive(Field)]"),
            (component, "struct A<T> { b: T }", "cannot be generic"),
            (component, "#[component(runtim)] struct A;", "expected `runtime`"),
            (component, "#[field(skip)] struct A;", "belongs on a struct's field"),
            (component, "struct A { #[field(minimum = 1)] b: f32 }", "skip, min, max"),
            (component, "struct A { #[field(min = 1, min = 2)] b: f32 }", "given twice"),
            (component, r#"struct A { #[field(asset = "mesh")] b: P }"#, "model, texture"),
            (component, "struct A { hit_box: f32, hitbox: f32 }", "could not tell"),
            (field, "enum A { B(f32) }", "Kind::OneOf"),
            (field, "enum A {}", "no variants"),
            (field, "struct A(f32);", "named fields"),
        ];
        for (derive, source, advice) in cases {
            let error = derive(&syn::parse_str(source).unwrap()).unwrap_err().to_string();
            assert!(error.contains(advice), "{source}: {error}");
        }
    }
}
