"""Makes the starter game, exports it once, and gives that program other packs."""

import os
import re
import shutil
import struct
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

HERE = Path(__file__).resolve().parent
REPOSITORY = HERE.parent.parent
TARGET = Path(os.environ.get("CARGO_TARGET_DIR", REPOSITORY / "target")).resolve()
# The game, its export, and every picture that was compared.
WORK = TARGET / "web-tests"
GAME = WORK / "starter"
EXPORT = WORK / "export"
PROGRAM = TARGET / "debug" / "dotglade"
ENVIRONMENT = {**os.environ, "CARGO_TARGET_DIR": str(TARGET)}
NOT_A_LIBRARY = "dotglade|workspace|^#"
BINDGEN = """
[target.'cfg(target_arch = "wasm32")'.dependencies]
wasm-bindgen = "0.2"
"""


def dotglade(*words: str | Path) -> None:
    subprocess.run([PROGRAM, *words], env=ENVIRONMENT, check=True)


def shortcuts() -> str:
    """Settings that leave the web's release as it is, and save minutes on the native one."""
    # With the other crates' libraries the game has the workspace's features, and shares its builds.
    libraries = []
    for crate in ("cli", "collision", "editor"):
        manifest = (REPOSITORY / "crates" / crate / "Cargo.toml").read_text()
        for table in re.findall(r"dependencies\]\n((?:.+\n)+)", manifest):
            libraries += [row for row in table.splitlines() if not re.search(NOT_A_LIBRARY, row)]
    libraries = list({row.split()[0]: row for row in libraries}.values())
    workspace = (REPOSITORY / "Cargo.toml").read_text()
    profile = re.findall(r"^(?!dotglade)(\S+)\.opt-level = 0", workspace, re.MULTILINE)
    native = ["[target.'cfg(not(target_arch = \"wasm32\"))'.dependencies]", *libraries]
    # The engine's own crates are never shared, and have only one picture to draw.
    engine = re.findall(r"^dotglade-(?!starter)\w+", workspace, re.MULTILINE)
    names = sorted({"dotglade", *engine, *profile})
    plain = [f"[profile.dev.package.{name}]\nopt-level = 0" for name in names]
    return "\n".join([*native, *plain, ""])


def make() -> None:
    """`dotglade new`, and then probe.rs. Its `main` is still the same for every platform."""
    shutil.rmtree(GAME, ignore_errors=True)
    dotglade("new", GAME)
    shutil.copy(HERE / "probe.rs", GAME / "src")
    main = GAME / "src" / "main.rs"
    source, count = re.subn(r"\bapp\(\)\.run\(\)", "probe::add(app()).run()", main.read_text())
    assert count == 1
    main.write_text(source + "\nmod probe;\n")
    with (GAME / "Cargo.toml").open("a") as manifest:
        manifest.write(BINDGEN + shortcuts())


@contextmanager
def export_and_serve(flags: list[str]) -> Iterator[str]:
    """Gives what the export said, up to the address of its preview."""
    command = [PROGRAM, "export", "web", GAME, "--out", EXPORT, "--serve", "--port", "0", *flags]
    with subprocess.Popen(command, env=ENVIRONMENT, stderr=subprocess.PIPE, text=True) as process:
        try:
            said = ""
            for line in process.stderr or []:
                said += line
                if line.startswith("Play it at"):
                    break
            assert "Play it at" in said, said
            yield said
        finally:
            process.terminate()


def pack(assets: Path) -> bytes:
    """As docs/export.md lays one out."""
    files = sorted(file for file in assets.rglob("*") if file.is_file())
    packed = b"DOTGPACK" + struct.pack("<II", 1, len(files))
    for file in files:
        for block in (file.relative_to(assets).as_posix().encode(), file.read_bytes()):
            packed += struct.pack("<I", len(block)) + block
    return packed
