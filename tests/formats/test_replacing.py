import errno
import os
import subprocess
import sys

import pytest

from azul_engine.formats.files import replace_file, replacing


@pytest.fixture
def page(tmp_path):
    path = tmp_path / "page.html"
    path.write_text("old")
    return path


def test_a_file_is_replaced_and_keeps_its_permissions(page):
    page.chmod(0o640)
    replace_file(page, "Zoë")
    assert page.read_bytes() == "Zoë".encode()
    assert page.stat().st_mode & 0o777 == 0o640
    assert list(page.parent.iterdir()) == [page]


def test_a_new_file_has_the_usual_permissions_and_any_legal_name(page):
    new = page.with_name("n" * 255)
    replace_file(new, b"new")
    assert new.stat().st_mode == page.stat().st_mode


@pytest.mark.parametrize("error", [OSError(errno.ENOSPC, "No space"), KeyboardInterrupt()])
def test_a_failure_leaves_the_old_file_and_nothing_else(page, error):
    def fail_halfway():
        with replacing(page) as file:
            file.write(b"half")
            raise error

    with pytest.raises(type(error)) as caught:
        fail_halfway()
    assert page.read_text() == "old"
    assert list(page.parent.iterdir()) == [page]
    if isinstance(error, OSError):
        assert (caught.value.filename, caught.value.strerror) == (str(page), "No space")


def test_an_error_names_the_file_and_not_its_draft(tmp_path):
    with pytest.raises(FileNotFoundError) as caught:
        replace_file(tmp_path / "missing" / "page.html", "new")
    assert caught.value.filename == str(tmp_path / "missing" / "page.html")


def test_a_read_only_file_is_left_alone(page, monkeypatch):
    monkeypatch.setattr(os, "access", lambda *_: False)  # root may write to any file
    with pytest.raises(PermissionError, match=r"page\.html"):
        replace_file(page, "new")
    assert page.read_text() == "old"


def test_a_link_stays_a_link(page):
    link = page.with_name("link.html")
    link.symlink_to(page.name)
    replace_file(link, "new")
    assert link.is_symlink()
    assert page.read_text() == "new"


def test_standard_output_is_added_to_whether_a_pipe_or_a_file(page):
    program = (
        "from pathlib import Path; from azul_engine.formats.files import replace_file;"
        "print('report', flush=True); replace_file(Path('/dev/stdout'), 'page')"
    )
    command = [sys.executable, "-c", program]
    assert subprocess.check_output(command) == b"report\npage"
    with page.open("wb") as output:
        subprocess.run(command, stdout=output, check=True)
    assert page.read_text() == "report\npage"
