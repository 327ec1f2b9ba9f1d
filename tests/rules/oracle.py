"""A slow, plain reading of the rules, on position documents. It shares no code with the engine."""

import copy

LETTERS = "BYRKW"
NAMES = dict(zip(LETTERS, ("blue", "yellow", "red", "black", "white"), strict=True))
FLOOR_SLOTS = (1, 1, 2, 2, 2, 3, 3)


def legal_moves(game):
    board = game["players"][game["to_move"]]
    if game["phase"] == "tiling":
        row = full_lines(board)[0]
        return [f"{row + 1}@{column + 1}" for column in open_columns(game, board, row)]
    moves = []
    for source, tiles in [*enumerate(game["factories"], 1), ("C", game["center"])]:
        for letter in set(tiles):
            moves.append(f"{source}{letter}F")
            for row, line in enumerate(board["lines"]):
                if len(line) <= row and set(line) <= {letter} and letter not in board["wall"][row]:
                    moves.append(f"{source}{letter}{row + 1}")
    return moves


def play(game, move):
    game = copy.deepcopy(game)
    if "@" in move:
        place(game, game["players"][game["to_move"]], int(move[0]) - 1, int(move[2]) - 1)
    else:
        take(game, *move)
        game["to_move"] = (game["to_move"] + 1) % len(game["players"])
    if not game["center"] and not any(game["factories"]):
        tile_walls(game)
    return game


def deal(game, factories):
    """Draw these tiles one by one, failing if bag and lid could not have given them."""
    game = copy.deepcopy(game)
    for tiles in factories:
        wanted = list(tiles)
        for _ in range(4):
            if not any(game["bag"].values()):
                game["bag"], game["lid"] = game["lid"], game["bag"]
            if any(game["bag"].values()):
                letter = next(letter for letter in wanted if game["bag"][NAMES[letter]])
                wanted.remove(letter)
                game["bag"][NAMES[letter]] -= 1
        assert not wanted
    game.update(factories=list(factories), phase="offer")
    return game


def winners(game):
    if game["phase"] != "over":
        return ()
    ranks = [(board["score"], full_rows(board)) for board in game["players"]]
    return tuple(seat for seat, rank in enumerate(ranks) if rank == max(ranks))


def count_tiles(game):
    """Every tile in the game, by letter."""
    visible = "".join(game["factories"]) + game["center"]
    for board in game["players"]:
        visible += "".join(board["lines"] + board["wall"]) + board["floor"]
    return {
        letter: visible.count(letter) + game["bag"][name] + game["lid"][name]
        for letter, name in NAMES.items()
    }


def take(game, source, letter, target):
    seat = game["to_move"]
    board = game["players"][seat]
    if source == "C":
        tiles, game["center"] = game["center"], ""
        if game["marker"] is None:
            game["marker"] = seat
    else:
        tiles, game["factories"][int(source) - 1] = game["factories"][int(source) - 1], ""
    game["center"] = in_order(game["center"] + tiles.replace(letter, ""))
    for _ in range(tiles.count(letter)):
        if target != "F" and len(board["lines"][int(target) - 1]) < int(target):
            board["lines"][int(target) - 1] += letter
        else:
            drop(game, seat, letter)


def drop(game, seat, letter):
    board = game["players"][seat]
    if slots_used(game, seat) < len(FLOOR_SLOTS):
        board["floor"] = in_order(board["floor"] + letter)
    else:
        game["lid"][NAMES[letter]] += 1


def tile_walls(game):
    for seat, board in enumerate(game["players"]):
        for row in full_lines(board):
            columns = open_columns(game, board, row)
            if not columns:
                for letter in board["lines"][row]:
                    drop(game, seat, letter)
                board["lines"][row] = ""
            elif game["variant"] == "gray":
                game.update(phase="tiling", to_move=seat)
                return
            else:
                place(game, board, row, columns[0])
    end_round(game)


def open_columns(game, board, row):
    letter = board["lines"][row][0]
    if game["variant"] == "standard":
        return [(LETTERS.index(letter) + row) % 5]
    return [
        column
        for column in range(5)
        if board["wall"][row][column] == "." and letter not in wall_column(board, column)
    ]


def place(game, board, row, column):
    letter = board["lines"][row][0]
    cells = board["wall"][row]
    board["wall"][row] = cells[:column] + letter + cells[column + 1 :]
    board["lines"][row] = ""
    game["lid"][NAMES[letter]] += row
    runs = [run(board["wall"][row], column), run(wall_column(board, column), row)]
    board["score"] += sum(length for length in runs if length > 1) or 1


def run(cells, index):
    return len(cells[:index].split(".")[-1]) + len(cells[index:].split(".")[0])


def end_round(game):
    for seat, board in enumerate(game["players"]):
        board["score"] = max(0, board["score"] - sum(FLOOR_SLOTS[: slots_used(game, seat)]))
        for letter in board["floor"]:
            game["lid"][NAMES[letter]] += 1
        board["floor"] = ""
    starter = game["first_player"] if game["marker"] is None else game["marker"]
    game.update(first_player=starter, to_move=starter, marker=None)
    nothing_to_deal = not any([*game["bag"].values(), *game["lid"].values()])
    if any(map(full_rows, game["players"])) or nothing_to_deal or game["round"] == 100:
        game["phase"] = "over"
        for board in game["players"]:
            board["score"] += bonus(board)
    else:
        game.update(phase="deal", round=game["round"] + 1)


def bonus(board):
    columns = sum("." not in wall_column(board, column) for column in range(5))
    colors = sum("".join(board["wall"]).count(letter) == 5 for letter in LETTERS)
    return 2 * full_rows(board) + 7 * columns + 10 * colors


def slots_used(game, seat):
    return len(game["players"][seat]["floor"]) + (game["marker"] == seat)


def full_lines(board):
    return [row for row, line in enumerate(board["lines"]) if len(line) == row + 1]


def full_rows(board):
    return sum("." not in cells for cells in board["wall"])


def wall_column(board, column):
    return "".join(cells[column] for cells in board["wall"])


def in_order(tiles):
    return "".join(sorted(tiles, key=LETTERS.index))
