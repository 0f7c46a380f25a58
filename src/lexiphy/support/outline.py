"""What a Python file does and needs, apart from its comments, docstrings and formatting."""

import ast
import hashlib
import json
import re
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from lexiphy.support.caches import code_cache
from lexiphy.support.errors import LexiphyError
from lexiphy.support.files import write_json

_FILE_NAME = re.compile(
    r"[^\n\0]{1,200}\.(?:py|[ct]sv|txt|json|ya?ml|toml|xlsx|np[yz]|pkl|pickle|html|css|js|tex)"
)
_ADDRESS = re.compile(r"lexiphy[\w.]+:\w*")  # how a registry names an implementation


class Outline(NamedTuple):
    digest: str
    imports: list[str]  # `from .a import b` gives `.a.b`, whether b is a module or a name in one
    file_names: list[str]  # the strings that look like one


def outline(path: Path) -> Outline:
    """Parsing takes ten times as long as reading, so outlines are kept under the source's hash."""
    source = path.read_bytes()
    stored = code_cache() / "outlines" / hashlib.sha256(_parser() + source).hexdigest()[:32]
    with suppress(OSError, ValueError, TypeError):
        return Outline(*json.loads(stored.read_bytes()))
    found = _parse(source)
    with suppress(LexiphyError):  # nowhere to write
        write_json(stored, found)
    return found


@cache
def _parser() -> bytes:
    return hashlib.sha256(sys.version.encode() + Path(__file__).read_bytes()).digest()


def _parse(source: bytes) -> Outline:
    try:
        tree = _WithoutProse().visit(ast.parse(source))
        text = ast.dump(tree)
    except (SyntaxError, ValueError, RecursionError):  # whatever runs the file will say so
        return Outline(hashlib.sha256(source).hexdigest(), [], [])
    imports: set[str] = set()
    file_names: set[str] = set()
    for node in ast.walk(tree):
        match node:
            case ast.Import(names=names):
                imports.update(alias.name for alias in names)
            case ast.ImportFrom(module=module, names=names, level=level):
                start = "." * level + (f"{module}." if module else "")
                imports.update(start + alias.name for alias in names)
            case ast.Call(
                func=ast.Name(id="import_module") | ast.Attribute(attr="import_module"),
                args=[ast.Constant(value=str(name))],
            ):
                imports.add(name)
            case ast.Constant(value=str(name)) if _ADDRESS.fullmatch(name):
                imports.add(name.partition(":")[0])
            case ast.Constant(value=str(name)) if _FILE_NAME.fullmatch(name):
                file_names.add(name)
    return Outline(hashlib.sha256(text.encode()).hexdigest(), sorted(imports), sorted(file_names))


class _WithoutProse(ast.NodeTransformer):
    """Drops docstrings, and what only a type checker reads."""

    def visit_Expr(self, node: ast.Expr) -> ast.AST | None:
        return None if isinstance(node.value, ast.Constant) else node

    def visit_If(self, node: ast.If) -> ast.AST | None:
        if getattr(node.test, "id", None) == "TYPE_CHECKING" and not node.orelse:
            return None
        return self.generic_visit(node)
