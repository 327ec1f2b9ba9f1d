"""Files that people give for a game by mistake, known by their first bytes."""

from azul_engine.formats.errors import DocumentError

_PICTURE = "this is a picture, which the engine cannot read; give a position or a game as text"
_ADVICE = {
    b"\x89PNG": _PICTURE,
    b"\xff\xd8\xff": _PICTURE,
    b"GIF8": _PICTURE,
    b"%PDF": "this is a PDF file, which the engine cannot read; give a position or a game as text",
    b"PK\3\4": (
        "this is a ZIP archive; unpack it and give the game's own file, "
        "which BGA Assistant calls raw_data.json"
    ),
    b"bplist0": (
        "this is a Web Archive from Safari; save the replay's page again, "
        "with File > Save As and the format Page Source"
    ),
    b"From: <Saved by Blink>": (
        "this page was saved as a single file (MHTML), which leaves the game out; "
        "save it again as HTML only"
    ),
}


def refuse_other_kinds(data: bytes, error: type[DocumentError]) -> None:
    for signature, advice in _ADVICE.items():
        if data.startswith(signature):
            raise error.of(advice)
