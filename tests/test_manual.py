"""The manual's examples run, and its links lead somewhere."""

import json
import re
import shlex
import shutil
from pathlib import Path

import pytest

from azul_engine import GameRecord, Position
from azul_engine.reasons.sentences import SENTENCES
from tests.game.games import ROOT, example_document


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / page).read_text(), re.S | re.M)


@pytest.fixture
def beside_examples(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples", ignore=lambda *_: ["node_modules"])
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("page", ["README.md", "docs/python.md", "docs/review.md"])
def test_python_examples_run(page, beside_examples):
    examples = blocks(page, "python")
    assert examples
    exec("\n".join(examples), {})


def test_command_line_examples_run(cli, beside_examples):
    lines = "".join(blocks("docs/command-line.md", "sh")).splitlines()
    assert lines
    for line in lines:
        command, _, target = line.partition(" > ")
        result = cli(*shlex.split(command)[1:])
        assert result.status == 0 and result.stdout, (line, result.stderr)
        if target:
            Path(target).write_text(result.stdout)


def test_every_reason_is_in_the_manual():
    section = (ROOT / "docs/analysis.md").read_text().split("## Reasons")[1].split("\n## ")[0]
    first_cells = "".join(re.findall(r"^\| (`.*?) \|", section, re.M))
    assert set(re.findall(r"`(\w+)`", first_cells)) == set(SENTENCES)


def test_format_examples_are_valid():
    position, record = map(json.loads, blocks("docs/formats.md", "json"))
    assert position == example_document()
    assert GameRecord.from_dict(record, strict=True).last_position().round == 2


def test_example_files_are_clean():
    for path in (ROOT / "examples").glob("*.json"):
        document = json.loads(path.read_text())
        kind = GameRecord if "rounds" in document else Position
        assert kind.from_dict(document, strict=True).to_dict() == document


def test_links_lead_to_files():
    broken = [
        f"{page.name}: {target}"
        for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
        for target in re.findall(r"\]\(([^):#]+)[)#]", page.read_text())
        if not (page.parent / target).exists()
    ]
    assert not broken
