"""Joins the two lower libraries and the C interface into one source file.

cmake/amalgamation.cmake runs it, with the libraries' lists of files.
"""

import argparse
import re
import shutil
import textwrap
from pathlib import Path

INCLUDE = re.compile(r'\s*#\s*include ["<]([^">]+)[">]')
PACKAGES = ("fmt/", "flatbuffers/", "xxhash.h")

# The packages' global names and macros, renamed so that a game's own copies fit beside them.
GLOBALS = re.compile(r"\b(?:fmt|flatbuffers)(?=::)|(?<=namespace )(?:fmt|flatbuffers)\b"
                     r"|(?<== )flatbuffers(?=;)|\bxxh_|\bIsConstTrue\b")
MACROS = re.compile(r"\b(?:FMT_|FLATBUFFERS_|XXH[A-Z0-9_])")


class Inliner:
    """Gives each file's text once.

    One of Rewind's comes after all that it includes, so that it can have a condition of its own.
    A package's header takes the place of its first #include, which macros may precede.
    """

    def __init__(self, source: Path, package_folders: list[Path], shipped: list[Path],
                 versions: dict[Path, int]) -> None:
        self.source = source
        self.package_folders = package_folders
        self.shipped = shipped
        self.versions = versions  # Of Box2D, by the folders that are for only one.
        self.seen: set[Path] = set()

    def find(self, name: str, includer: Path) -> Path | None:
        """None for a header that the game's compiler is to find."""
        if name.startswith(PACKAGES):
            for folder in self.package_folders:
                if (folder / name).is_file():
                    return folder / name
            raise SystemExit(f"{includer}: none of the packages' folders has {name}.")
        folders = [self.source, self.source / "include"]
        if includer.parent.name == "fmt":
            folders = [includer.parent]
        return next((folder / name for folder in folders if (folder / name).is_file()), None)

    def text_of(self, file: Path) -> str:
        if file in self.seen:
            return ""
        self.seen.add(file)
        is_ours = file.is_relative_to(self.source)
        before: list[str] = []
        parts = [f"\n// ---- {file.relative_to(self.source) if is_ours else file.name}\n"]
        version = self.versions.get(file.parent)
        for line in file.read_text(encoding="utf-8").splitlines(keepends=True):
            include = INCLUDE.match(line)
            header = self.find(include[1], file) if include else None
            if header is None:
                parts.append("" if line == "#pragma once\n" else renamed(line))
            elif header in self.shipped:
                parts.append(f'#include "rwd/{header.name}"\n')
            elif version or header.is_relative_to(self.source):
                before.append(self.text_of(header))
            else:
                parts.append(self.text_of(header))
        if version:
            parts = [f"\n#if RWD_BOX2D == {version}", *parts, "#endif\n"]
        return "".join(before + parts)

    def texts_of(self, files: list[Path]) -> str:
        return "".join(self.text_of(file) for file in files)


def renamed(line: str) -> str:
    return MACROS.sub(r"RWD_\g<0>", GLOBALS.sub(r"rwd_\g<0>", line))


def as_comment(file: Path) -> str:
    text = file.read_text(encoding="utf-8")
    return textwrap.indent(textwrap.indent(text, " "), "//", lambda _: True)


def write_headers(headers: list[Path], folder: Path) -> None:
    """They include each other by name alone, so that rwd.cpp needs no include folder for them."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    for header in headers:
        text = header.read_text(encoding="utf-8").replace('#include "rwd/', '#include "')
        (folder / header.name).write_text(text, encoding="utf-8")


def write_glue(folder: Path, output: Path) -> None:
    """The one file that a game compiles with its Box2D 3."""
    header = (folder / "glue.h").read_text(encoding="utf-8").replace("#pragma once\n", "")
    text = (folder / "glue.c").read_text(encoding="utf-8").replace('#include "glue.h"\n', header)
    output.write_text(text, encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in "output", "checkout", "apache-licence":
        parser.add_argument(f"--{name}", type=Path, required=True)
    for name in "package-folders", "headers", "snapshot", "record", "box2d2", "box2d3":
        parser.add_argument(f"--{name}", type=Path, nargs="+", required=True)
    parser.add_argument("--version", required=True)
    given = parser.parse_args()

    # <windows.h> takes many common words, so the system's files come after all others.
    def split(files: list[Path]) -> tuple[list[Path], list[Path]]:
        system = [file for file in files if file.parent.name == "system"]
        return [file for file in files if file not in system], system

    snapshot, snapshot_system = split(given.snapshot)
    record, record_system = split(given.record)
    source = given.checkout / "src"
    versions = {source / folder: 2 for folder in given.box2d2}
    versions |= {source / folder: 3 for folder in given.box2d3}
    inliner = Inliner(source, given.package_folders, given.headers, versions)
    frame = Path(__file__).with_name("rwd.cpp.in").read_text(encoding="utf-8")
    # A header lands in the first part that needs it, so these go in the frame's order.
    parts: dict[str, str] = {
        "snapshot": inliner.texts_of(snapshot),
        "record": inliner.texts_of(record),
        "windows_api": inliner.text_of(source / "system/windows_api.h"),
        "snapshot_system": inliner.texts_of(snapshot_system),
        "record_system": inliner.texts_of(record_system),
        "version": given.version,
        "licence": as_comment(given.checkout / "LICENSE"),
        "apache_licence": as_comment(given.apache_licence),
    }
    write_headers(given.headers, given.output / "rwd")
    write_glue(source / "box2d3/glue", given.output / "rwd_box2d3.c")
    text = re.sub(r"@(\w+)@", lambda place: parts[place[1]], frame)
    (given.output / "rwd.cpp").write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
