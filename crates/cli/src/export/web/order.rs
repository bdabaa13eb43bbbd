//! Puts a program's functions in the order of their names, and then drops the names.
//!
//! gzip looks back only 32 KiB, and this brings the copies of each generic function that close
//! together. It takes 6% off a download.

use std::collections::HashMap;
use std::convert::Infallible;

use wasm_encoder::reencode::{Error, Reencode};
use wasm_encoder::{CodeSection, FunctionSection, Module};
use wasmparser::{
    CodeSectionReader, CustomSectionReader, FunctionSectionReader, KnownCustom, Name, Parser,
    Payload, TypeRef,
};

pub(super) fn reorder(wasm: &[u8]) -> Result<Vec<u8>, Error> {
    let mut module = Module::new();
    Order::by_name(wasm)?.parse_core_module(&mut module, Parser::new(0), wasm)?;
    Ok(module.finish())
}

struct Order {
    /// For each new place among the program's own functions, the old one.
    old_places: Vec<usize>,
    /// By the old index. Imported functions come first, and keep theirs.
    new_indices: Vec<u32>,
}

impl Order {
    fn by_name(wasm: &[u8]) -> Result<Self, Error> {
        let (mut imported, mut own, mut names) = (0, 0, HashMap::new());
        for payload in Parser::new(0).parse_all(wasm) {
            match payload? {
                Payload::ImportSection(imports) => {
                    for import in imports.into_imports() {
                        imported += usize::from(matches!(import?.ty, TypeRef::Func(_)));
                    }
                }
                Payload::FunctionSection(functions) => own = functions.count() as usize,
                Payload::CustomSection(section) => names.extend(function_names(&section)),
                _ => {}
            }
        }
        let mut old_places: Vec<_> = (0..own).collect();
        old_places.sort_by_key(|place| names.get(&(imported + place)));
        let mut new_indices: Vec<_> = (0..(imported + own) as u32).collect();
        for (new, old) in old_places.iter().enumerate() {
            new_indices[imported + old] = (imported + new) as u32;
        }
        Ok(Self { old_places, new_indices })
    }
}

fn function_names<'a>(section: &CustomSectionReader<'a>) -> Vec<(usize, &'a str)> {
    let KnownCustom::Name(kinds) = section.as_known() else { return Vec::new() };
    let maps =
        kinds.filter_map(|kind| if let Ok(Name::Function(map)) = kind { Some(map) } else { None });
    maps.flatten().flatten().map(|named| (named.index as usize, named.name)).collect()
}

impl Reencode for Order {
    type Error = Infallible;

    fn function_index(&mut self, old: u32) -> Result<u32, Error> {
        Ok(self.new_indices[old as usize])
    }

    fn parse_function_section(
        &mut self,
        functions: &mut FunctionSection,
        section: FunctionSectionReader,
    ) -> Result<(), Error> {
        let types = section.into_iter().collect::<Result<Vec<_>, _>>()?;
        self.old_places.iter().for_each(|&old| _ = functions.function(types[old]));
        Ok(())
    }

    fn parse_code_section(
        &mut self,
        code: &mut CodeSection,
        section: CodeSectionReader,
    ) -> Result<(), Error> {
        let bodies = section.into_iter().collect::<Result<Vec<_>, _>>()?;
        let mut places = self.old_places.clone().into_iter();
        places.try_for_each(|old| self.parse_function_body(code, bodies[old].clone()))
    }

    fn parse_custom_section(
        &mut self,
        _: &mut Module,
        _: CustomSectionReader,
    ) -> Result<(), Error> {
        Ok(())
    }
}
