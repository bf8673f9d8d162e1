"""Runs each page's sh, python and cpp blocks, in order, in a folder of synthetic pictures.

A page's sh blocks are one script, and its python blocks another. Each cpp block is a whole program.
A block that changes the system, or needs what a test cannot have, opens with "```sh not-run" or the like.
"""

import contextlib
import os
import re
import signal
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from shell import ROOT, compile_with_pkg_config, run

import thenar

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FENCE = re.compile(r"^ *```(.*)\n((?:.*\n)*?) *```$", re.MULTILINE)
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(page: Path, language: str) -> list[str]:
    return [text for opening, text in FENCE.findall(page.read_text()) if opening == language]


@pytest.fixture(scope="module")
def pictures(tmp_path_factory: pytest.TempPathFactory) -> dict[str, bytes]:
    """The files that pages may name: all of one hand, but for the stranger's."""
    folder = thenar.synth(tmp_path_factory.mktemp("pictures"), hands=2, captures=6).parent
    palms, veins = (sorted(folder.glob(pattern)) for pattern in ("*-palm.jpg", "*-vein.png"))
    named = {
        **dict(zip(["a.jpg", "b.jpg", "c.jpg", "d.jpg", "door.jpg"], palms, strict=False)),
        **{"palm.jpg": palms[5], "vein.png": veins[5], "stranger.jpg": palms[6]},
    }
    return {name: file.read_bytes() for name, file in named.items()}


def on_a_free_port(script: str) -> str:
    """The default one may have a real server. Each server goes into the background, and is waited for."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        address = f"127.0.0.1:{probe.getsockname()[1]}"
    wait = f"sleep 0.1; curl -sf --noproxy '*' --retry 20 --retry-all-errors --retry-delay 1 {address}/ready"
    script = re.sub(r"(thenar|\./run) serve([^&#\n]*).*", rf"\1 serve --listen {address}\2 & {wait}", script)
    return re.sub(r"(127\.0\.0\.1|localhost):8420", address, script)


def run_script(script: str) -> None:
    """Whatever it leaves running, such as a server, is stopped with it."""
    with (
        Path("output").open("w") as output,
        subprocess.Popen(
            ["bash", "-euxo", "pipefail", "-c", script],
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            start_new_session=True,
        ) as shell,
    ):
        try:
            status = shell.wait(120)
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(shell.pid, signal.SIGTERM)
    assert status == 0, Path("output").read_text()


@each_page
def test_the_commands_and_snippets_run(page: Path, pictures: dict[str, bytes]) -> None:
    for name, content in pictures.items():
        Path(name).write_bytes(content)
    Path("run").write_text('#!/bin/sh\nexec thenar "$@"\n')
    Path("run").chmod(0o755)
    Path(".curlrc").write_text("fail\n")

    script = "".join(blocks(page, "sh"))
    assert not re.search(r"\b(sudo|apt|pip|systemctl|psql)\b|://(?!127\.0\.0\.1:8420)", script), (
        "mark it not-run"
    )
    run_script(on_a_free_port(script))
    if snippets := blocks(page, "python"):
        run(sys.executable, "-c", "".join(snippets))
    for program in blocks(page, "cpp"):
        Path("snippet.cpp").write_text(program)
        compile_with_pkg_config(Path("snippet.cpp"), Path("snippet"))
        run("./snippet")


@each_page
def test_commands_that_are_not_run_still_exist(page: Path) -> None:
    text = page.read_text().replace("\\\n", "")
    for line in re.findall(r"(?:^|`|sudo (?:-u \w+ )?)thenar ([a-z][^`\n#|;)]*)", text, re.MULTILINE):
        command = line.split()[:2]
        subcommands = run("thenar", "--complete", command[0], "").split()
        assert command[0] in run("thenar", "--complete", "").split(), line
        if subcommands and command[1:]:
            assert command[1] in subcommands, line
        options = run("thenar", "--complete", *command[: 2 if subcommands else 1], "--").split()
        assert set(re.findall(r"(?<= )--[\w-]+", line)) <= set(options), line


@each_page
def test_links_lead_somewhere(page: Path) -> None:
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", FENCE.sub("", page.read_text())):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]


def test_the_readme_lists_every_page_and_a_page_every_command() -> None:
    readme = PAGES[0].read_text()
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []
    overview = (ROOT / "docs/command-line.md").read_text()
    assert [each for each in run("thenar", "--complete", "").split() if f"`{each}" not in overview] == []
