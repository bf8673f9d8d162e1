import re
from pathlib import Path

from shell import run

import thenar


def public_headers(prefix: Path) -> str:
    text = "".join(header.read_text() for header in (prefix / "include/thenar").iterdir())
    return re.sub(r"//.*", "", text)


def test_the_headers_need_only_the_standard_library(prefix: Path) -> None:
    included = set(re.findall(r"#include [<\"](.*)[>\"]", public_headers(prefix)))
    assert "vector" in included
    assert {name for name in included if not re.fullmatch(r"[a-z_]+|thenar/\w+\.hpp", name)} == set()


def test_only_the_public_api_is_exported(prefix: Path) -> None:
    library = next(prefix.rglob("libthenar.so"))
    symbols = run(
        "nm", "--dynamic", "--defined-only", "--demangle", "--format=just-symbols", library
    ).splitlines()
    public = set(re.findall(r"class THENAR_API (\w+)|THENAR_API [^(;{]* (\w+)\(", public_headers(prefix)))
    names = {name for pair in public for name in pair if name}
    exported = {re.sub(r"^(.* for )?thenar::(\w+).*", r"\2", symbol) for symbol in symbols}
    assert exported == names
    assert [symbol for symbol in symbols if "Content::" in symbol.split("(")[0]] == []


def test_all_of_the_public_api_is_marked_for_export(prefix: Path) -> None:
    unmarked = (
        r"^(?!THENAR_API|inline|using|template|constexpr)\w[\w:<>, &*]* \w+\(.*|^class (?!THENAR_API)\w.*\{"
    )
    assert re.findall(unmarked, public_headers(prefix), re.MULTILINE) == []


def test_the_short_example_enrols_and_verifies(examples: Path) -> None:
    for name, hand, capture in [("a", 0, 0), ("b", 0, 1), ("stranger", 2, 0)]:
        Path(name).write_bytes(thenar.synthetic_hand(hand, capture))
    command = (examples / "enroll_and_verify", "gallery.db", "key", "ann", "a")
    assert run(*command, "b").startswith("match")
    assert run(*command, "stranger", status=1).startswith("no match")
    assert "missing" in run(*command, "missing", status=2)
