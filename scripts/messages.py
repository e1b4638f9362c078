"""Brings the Russian catalogue up to date with the source, and compiles it: `make messages`."""

import ast
import io
from collections.abc import Iterator

from babel.messages import Catalog, mofile, pofile

from pyswip_bridge.files import PACKAGE, PROLOG
from pyswip_bridge.tracing.remarks import remarks

CATALOGUE = PACKAGE / "locale" / "ru" / "LC_MESSAGES" / "messages.po"


def marked(source: str) -> Iterator[str | tuple[str, str]]:
    """Babel's own extractor misses a call inside an f-string, on Python 3.11."""
    calls = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        match call.func, call.args:
            case ast.Name("_" | "later"), [ast.Constant(text)]:
                yield text
            case ast.Name("plural"), [ast.Constant(one), ast.Constant(many), _]:
                yield one, many


def wanted() -> Catalog:
    """Every message of the source, and every comment of the listings."""
    found = Catalog()
    for path in sorted(PACKAGE.rglob("*.py")):
        for text in marked(path.read_text("utf-8")):
            found.add(text, locations=[(path.relative_to(PACKAGE).as_posix(), None)])
    for path in sorted([*PROLOG.rglob("*.pl"), *(PACKAGE / "native").rglob("[!_]*.py")]):
        if path.parent.name != "experiments":
            for remark in remarks(path.read_text("utf-8"), path.suffix):
                found.add(remark, locations=[(path.name, None)])
    return found


def russian() -> Catalog:
    with CATALOGUE.open("rb") as file:
        return pofile.read_po(file, locale="ru")


def compiled(catalogue: Catalog) -> bytes:
    data = io.BytesIO()
    mofile.write_mo(data, catalogue)
    return data.getvalue()


def main() -> None:
    catalogue = russian()
    catalogue.update(wanted(), no_fuzzy_matching=True, update_creation_date=False)
    with CATALOGUE.open("wb") as file:
        pofile.write_po(file, catalogue, width=100, ignore_obsolete=True, include_lineno=False)
    CATALOGUE.with_suffix(".mo").write_bytes(compiled(russian()))


if __name__ == "__main__":
    main()
