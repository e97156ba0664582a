#!/usr/bin/env python3
"""Fails if Rust files, or sibling modules with all that is in them, import each other in a circle,
or if a game's rules import anything of the server.

    infra/checks/import_cycles.py [FOLDER...]

A file depends on the file that defines an item it names, however many re-exports lie between.
A `mod` or `pub use` line alone is no dependency. Tests, comments and strings are left out.
"""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
NOT_CHECKED = {"target", "node_modules", "tests"}

NOT_CODE = re.compile(
    r"""//[^\n]*|/\*.*?\*/|\bb?r(\#*)".*?"\1|"(?:\\.|[^"\\])*"|'(?:\\.[^']*|[^'\\])'""", re.S
)
TEST_ITEM = re.compile(r"#\[cfg\(test\)\][^;{]*")
MOD = re.compile(r"\bmod\s+(\w+)\s*;")
USE = re.compile(r"\b(pub(?:\([^)]*\))?\s+)?use\s+([^;<]+);")
DEFINITION = re.compile(r"\b(?:struct|enum|trait|type|fn|const|static)\s+(\w+)")
# Not a method, a field or the tail of a longer path.
PATH = re.compile(r"(?<![\w'])(?<!::)(?<![^.]\.)\w+(?:::\w+)*\b(?!:[^:])")

SERVER = {"parlor_core", "parlor_platform", "axum", "futures", "reqwest", "tokio", "utoipa"}

Name = tuple[str, ...]
Graph = dict[Name, dict[Name, str]]


@dataclass
class Module:
    file: Path
    defined: set[str]
    imports: dict[str, Name] = field(default_factory=dict)
    globs: list[Name] = field(default_factory=list)
    named: set[Name] = field(default_factory=set)


Crate = dict[Name, Module]


def code_of(file: Path) -> str:
    code = NOT_CODE.sub(" ", file.read_text())
    while test := TEST_ITEM.search(code):
        end, depth = test.end() + 1, int(code[test.end()] == "{")
        while depth:
            depth += {"{": 1, "}": -1}.get(code[end], 0)
            end += 1
        code = code[: test.start()] + code[end:]
    return code


def leaves(tree: str) -> Iterator[tuple[str, Name]]:
    """Each name that a `use` tree binds, with the path that it stands for."""
    prefixes: list[Name] = [()]
    for text, mark in re.findall(r"([^{},]*)([{},])", tree + ","):
        path, *alias = re.split(r"\s+as\s+", text.strip())
        name = (*prefixes[-1], *re.findall(r"\w+|\*", path))
        if mark == "{":
            prefixes.append(name)
        elif path:
            name = name[:-1] if name[-1] == "self" else name
            yield (alias or name)[-1], name
        if mark == "}":
            prefixes.pop()


def read(file: Path, folder: Path, name: Name = ()) -> Crate:
    """The module in `file`, and those that it declares in `folder`."""
    code = code_of(file)
    body = MOD.sub("", USE.sub("", code))
    module = Module(file, set(DEFINITION.findall(body)))
    module.named = {tuple(path.split("::")) for path in PATH.findall(body)}
    for public, tree in USE.findall(code):
        for alias, path in leaves(tree):
            if alias == "*":
                module.globs.append(path[:-1])
                continue
            module.imports[alias] = path
            if not public:
                module.named.add(path)

    crate = {name: module}
    for child in MOD.findall(code):
        flat = folder / f"{child}.rs"
        source = flat if flat.exists() else folder / child / "mod.rs"
        crate |= read(source, folder / child, (*name, child))
    return crate


def definer(
    crate: Crate, at: Name, path: Name, seen: tuple[tuple[Name, str], ...] = ()
) -> Name | None:
    """The module that defines the item that `path` means in `at`, if it is one of this crate's."""
    if not path:
        return None
    head, rest, module = path[0], path[1:], crate[at]
    modules = {"crate": (), "self": at, "super": at[:-1]}
    if rest and (inner := modules.get(head, (*at, head))) in crate:
        return definer(crate, inner, rest, seen)
    if (at, head) in seen:
        return None
    seen = (*seen, (at, head))
    if head in module.imports:
        return definer(crate, at, module.imports[head] + rest, seen)
    if head in module.defined:
        return at
    through_globs = (definer(crate, at, glob + path, seen) for glob in module.globs)
    return next((found for found in through_globs if found is not None), None)


def graphs(crate: Crate) -> tuple[Graph, Graph]:
    """What depends on what, and one reason why: among files, and among sibling modules."""
    files: Graph = defaultdict(dict)
    siblings: Graph = defaultdict(dict)
    for user, module in crate.items():
        for path in sorted(module.named):
            used = definer(crate, user, path)
            if used is None or used == user:
                continue
            here, there = (crate[it].file.relative_to(ROOT) for it in (user, used))
            reason = f"{here} -> {there} ({path[-1]})"
            files[user].setdefault(used, reason)
            fork = next(n for n in range(1, len(user + used) + 1) if user[:n] != used[:n])
            siblings[user[:fork]].setdefault(used[:fork], reason)
    return files, siblings


def circles(graph: Graph) -> Iterator[tuple[str, ...]]:
    """For each module that leads back to itself, all the edges by which it can."""
    reach = {node: set(edges) for node, edges in graph.items()}
    for via in reach:
        for reached in reach.values():
            if via in reached:
                reached |= reach[via]
    for node in reach:
        if circle := {other for other in reach[node] if node in reach.get(other, ())}:
            yield tuple(sorted(graph[a][b] for a in circle for b in graph[a] if b in circle))


def impurities(crate: Crate) -> Iterator[str]:
    """What a game's `rules` module takes from the server, or from the rest of its crate."""
    for name, module in crate.items():
        for path in sorted(module.named) if name[:1] == ("rules",) else []:
            used = definer(crate, name, path)
            if path[0] in SERVER or (used is not None and used[:1] != ("rules",)):
                yield f"{module.file.relative_to(ROOT)} is a rule, and names {'::'.join(path)}"


def crate_roots(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.iterdir()):
        if path.name in {"lib.rs", "main.rs"}:
            yield path
        elif path.is_dir() and path.name not in NOT_CHECKED and not path.name.startswith("."):
            yield from crate_roots(path)


def main() -> None:
    folders = [Path(it).resolve() for it in sys.argv[1:]] or [ROOT]
    found: set[tuple[str, ...]] = set()
    checked: set[Path] = set()
    for root in crate_roots(ROOT):
        crate = read(root, root.parent)
        inside = {
            name: module.file
            for name, module in crate.items()
            if any(module.file.is_relative_to(folder) for folder in folders)
        }
        checked |= set(inside.values())
        if impure := list(impurities(crate)):
            sys.exit("\n".join(impure))
        for graph in graphs(crate):
            found |= set(circles({name: graph[name] for name in inside}))

    if not checked:
        sys.exit("There is no Rust module in those folders.")
    if found:
        sys.exit("\n".join("\n  ".join(("A circle of imports:", *it)) for it in sorted(found)))
    print(f"No circle of imports among {len(checked)} files.")


if __name__ == "__main__":
    main()
