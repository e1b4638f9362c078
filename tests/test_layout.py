import re

from pyswip_bridge.files import PACKAGE

LAYERS = [
    "native bridge",
    "search problems",
    "tracing",
    "views checks homework",
    "cli pytest_plugin __main__ __init__",
]
LEVEL = {name: level for level, names in enumerate(LAYERS, 1) for name in names.split()}
SOURCES = {path.relative_to(PACKAGE): path.read_text("utf-8") for path in PACKAGE.rglob("*.py")}


def test_imports_run_one_way():
    upwards = {
        (importer, imported)
        for path, text in SOURCES.items()
        for importer in [path.parts[0].removesuffix(".py")]
        for imported in re.findall(r"from pyswip_bridge\.(\w+)", text)
        if LEVEL.get(imported, 0) > LEVEL.get(importer, 0)
        or {importer, imported} == {"native", "bridge"}
    }
    assert upwards == {("results", "views")}  # for _repr_html_


def test_one_file_touches_pyswip():
    touching = [
        path.name
        for path, text in SOURCES.items()
        if re.search(r'import pyswip\b|from pyswip\b|"pyswip\.', text)
    ]
    assert touching == ["swipl.py"]
