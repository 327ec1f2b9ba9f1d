import os
import signal
import subprocess
import sys
from urllib.parse import urlsplit


def play(*arguments, **options):
    command = [sys.executable, "-m", "azul_engine", "play", *map(str, arguments)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen(command, **pipes, **options)


def test_the_browser_is_sent_to_the_board_and_ctrl_c_ends_quietly():
    with play("--port", 0, env=os.environ | {"BROWSER": "echo opened %s"}) as process:
        printed, opened = process.stdout.readline(), process.stdout.readline()
        process.send_signal(signal.SIGINT)
        _, errors = process.communicate()
    assert opened.startswith("opened http://127.0.0.1:")
    assert opened.split()[1] in printed
    assert (process.returncode, errors) == (0, "")


def test_a_busy_port_is_a_clear_error(url):
    with play("--no-browser", "--port", urlsplit(url).port) as process:
        _, errors = process.communicate()
    assert process.returncode == 1
    assert url in errors and "--port" in errors and "Traceback" not in errors
