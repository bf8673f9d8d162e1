import json
import re
import subprocess
from pathlib import Path

from shell import ROOT, compile_with_pkg_config, run

import thenar

COMPARE_IN_CPP = r"""
#include <cstdio>
#include <thenar/compare.hpp>

int main() {
  const auto palm = [](const char* file) { return *thenar::Template::from_file(file, thenar::Trait::palm); };
  std::printf("%.17g", thenar::compare(palm("a.png"), palm("b.png")).score.value);
}
"""


def score_over_http() -> float:
    with subprocess.Popen(
        ["thenar", "serve", "--listen", "127.0.0.1:0", "--json"], stdout=subprocess.PIPE
    ) as server:
        try:
            assert server.stdout
            url = json.loads(server.stdout.readline())["url"]
            token = json.loads(run("thenar", "token", "create", "test", "--role", "operator", "--json"))[
                "token"
            ]
            request = "-F", "palm=@a.png", "-F", "palm=@b.png", "--oauth2-bearer", token, f"{url}/v1/compare"
            return float(json.loads(run("curl", "--silent", "--fail", *request))["score"])
        finally:
            server.terminate()


def test_the_program_cpp_python_and_http_give_one_score() -> None:
    Path("a.png").write_bytes(thenar.synthetic_hand(capture=0))
    Path("b.png").write_bytes(thenar.synthetic_hand(capture=1))
    Path("compare.cpp").write_text(COMPARE_IN_CPP)
    compile_with_pkg_config(Path("compare.cpp"), Path("compare"))

    score = thenar.compare(palm=("a.png", "b.png")).score
    assert score > 6
    assert json.loads(run("thenar", "compare", "--palm", "a.png", "b.png", "--json"))["score"] == score
    assert float(run("./compare")) == score
    assert score_over_http() == score
    assert run("thenar", "--version").split()[1] == run("pkg-config", "--modversion", "thenar").strip()
    assert thenar.__version__ in run("thenar", "--version")


def test_the_man_page_has_every_option_of_the_help(prefix: Path) -> None:
    page = run("man", "--warnings", "--local-file", prefix / "share/man/man1/thenar.1.gz", MANWIDTH="1000")
    assert "warning:" not in page
    for command in ("evaluate", "serve", "gallery backup"):
        section = re.split(r"\n   thenar ", page.split(f"\n   thenar {command}")[1])[0]
        options = set(re.findall(r"^  (--[\w-]+)", run("thenar", *command.split(), "--help"), re.MULTILINE))
        assert options - set(re.findall(r"--[\w-]+", section)) == {"--json", "--threads"}


def test_bash_completes_commands_options_and_choices(prefix: Path) -> None:
    def offered(words: str) -> list[str]:
        script = f'source "$0"; COMP_WORDS=(thenar {words}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1)); _thenar'
        completions = prefix / "share/bash-completion/completions/thenar"
        return run("bash", "-c", script + '; echo "${COMPREPLY[@]}"', completions).split()

    assert offered("en") == ["encode", "enroll"]
    assert offered("gallery re") == ["remove", "rekey"]
    assert offered("gallery list --ke") == ["--key-file"]
    assert offered("train set --method ''") == ["wavelet-svm", "thermal-stack"]
    assert offered("compare --palm a.jpg ''") == []


def test_the_debian_package_names_what_is_linked_and_what_is_loaded_later() -> None:
    run("cpack", "--config", ROOT / "build/CPackConfig.cmake", "-B", Path.cwd())
    (package,) = Path().glob("thenar_*.deb")
    depends = {each.split()[0] for each in run("dpkg-deb", "--field", package, "Depends").split(",")}
    sources = "".join(
        file.read_text() for folder in ("src", "server") for file in (ROOT / folder).rglob("*pp")
    )
    loaded_later = set(re.findall(r'"lib\w+\.so\.\d+", "([\w.-]+)"', sources))
    assert "libmicrohttpd12" in loaded_later
    assert loaded_later | {"libc6"} <= depends
    assert "./usr/lib/systemd/system/thenar.service" in run("dpkg-deb", "--contents", package)
