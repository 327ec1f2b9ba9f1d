import subprocess
import sys

import pytest

INTERRUPT_AN_IMPORT = """
import sys

def interrupt(event, arguments):
    if event == "import" and arguments[0] == sys.argv[1]:
        raise KeyboardInterrupt

sys.addaudithook(interrupt)
from azul_engine.cli.main import main
main(["new"])
"""


@pytest.mark.parametrize(
    "module", ["azul_engine.formats.errors", "typer", "azul_engine.game.position"]
)
def test_ctrl_c_during_start_up_prints_nothing(module):
    command = [sys.executable, "-c", INTERRUPT_AN_IMPORT, module]
    ended = subprocess.run(command, capture_output=True, text=True)
    assert (ended.returncode, ended.stdout, ended.stderr) == (130, "", "")
