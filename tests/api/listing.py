"""Prints the public API of `dotglade`, a line for each thing that a game can rely on.

It reads rustdoc's pages, since only those follow a re-export into another crate.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

from bs4 import BeautifulSoup, Tag

# Of the traits that the compiler gives by itself, those whose loss would break a game.
AUTO_TRAITS = re.compile(r"impl(<.*>)? (Send|Sync) for")
# What rustdoc shows of the compiler's and the derives' own plumbing.
NOISE = re.compile(r"StructuralPartialEq")
# A link into one of the engine's inner crates is to a type that no game can name.
INNER_CRATE = re.compile(r"(\.\./)+dotglade_\w+/")


def words(tag: Tag) -> str:
    for toggle in tag.select("summary, a.tooltip"):
        toggle.decompose()
    for clause in tag.select(".where"):
        clause.insert_before(" ")
    text = " ".join(tag.get_text().split())
    return text.replace("( ", "(").replace(", )", ")").removesuffix(",")


def signatures(page: BeautifulSoup) -> Iterator[Tag]:
    yield from page.select("pre.item-decl")
    yield from page.select("#implementations-list h4.code-header")
    yield from page.select("#trait-implementations-list h3.code-header")
    yield from page.select("#implementors-list h3.code-header")


def describe(file: Path, unnameable: set[str]) -> Iterator[str]:
    # Most of a page is the same blanket implementations.
    html = file.read_text(encoding="utf-8").split('<h2 id="blanket-implementations"')[0]
    page = BeautifulSoup(html, "html.parser")
    for signature in signatures(page):
        links = signature.find_all("a", href=INNER_CRATE)
        unnameable.update(f"{link.get_text()}, in: {words(signature)[:90]}" for link in links)
        text = words(signature)
        if "item-decl" in signature.get_attribute_list("class"):
            yield from members(text)
        elif not NOISE.search(text):
            yield text
    automatic = map(words, page.select("#synthetic-implementations-list h3.code-header"))
    yield from filter(AUTO_TRAITS.match, automatic)


def members(declaration: str) -> Iterator[str]:
    """A line for each field, variant or required method, so that a diff shows which changed."""
    head, _, body = declaration.partition("{")
    yield head.strip()
    body = re.sub(r"// (Required|Provided) (associated )?\w+|/\* private fields \*/", "", body)
    depth, member = 0, ""
    for letter in body.removesuffix("}").replace("{ ... }", "{ ... };") + ",":
        depth += (letter in "([{<") - (letter in ")]}>" and not member.endswith("-"))
        if depth or letter not in ",;":
            member += letter
        elif member.strip():
            yield member.strip()
            member = ""


def main() -> None:
    folder = Path(sys.argv[1], "dotglade")
    index = BeautifulSoup((folder / "all.html").read_text(encoding="utf-8"), "html.parser")
    unnameable: set[str] = set()
    for link in sorted(index.select("ul.all-items a"), key=Tag.get_text):
        name = link.get_text()
        print(name)
        if not name.startswith("prelude::"):
            head, *rest = describe(folder / str(link["href"]), unnameable)
            print(*(f"    {line}" for line in [head, *sorted(set(rest))]), sep="\n")
    if unnameable:
        sys.exit("\n".join(["A game cannot name these types:", *sorted(unnameable)]))


if __name__ == "__main__":
    main()
