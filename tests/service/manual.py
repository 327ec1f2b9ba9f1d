import re

from tests.game.games import ROOT


def manual_block(page, language, containing):
    """The one block of code on a page of the manual that has these words."""
    text = (ROOT / "docs" / page).read_text("utf-8")
    blocks = re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)
    [block] = [block for block in blocks if containing in block]
    return block
