"""Brings the Russian catalogue up to date with the source, and compiles it: `make messages`."""

import io

from babel.messages import Catalog, mofile, pofile
from babel.messages.extract import extract_from_dir

from pyswip_bridge.files import PACKAGE, PROLOG
from pyswip_bridge.views.remarks import remarks

CATALOGUE = PACKAGE / "locale" / "ru" / "LC_MESSAGES" / "messages.po"
MARKERS = {"_": None, "later": None, "plural": (1, 2)}


def wanted() -> Catalog:
    """Every message of the source, and every comment of the listings."""
    found = Catalog()
    for file, _line, text, *_ in extract_from_dir(PACKAGE, keywords=MARKERS):
        found.add(text, locations=[(file, None)])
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
