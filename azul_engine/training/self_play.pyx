"""Playing games in the compiled core: against itself for training data, or as a duel."""

from cpython.bytes cimport PyBytes_FromStringAndSize
from libc.stdint cimport int64_t, uint64_t
from libc.string cimport memset

from azul_engine.evaluation.evaluator cimport Evaluation, evaluate
from azul_engine.evaluation.outlook cimport Outlook, add_outlook, fast_exp, scale_outlook
from azul_engine.system.pages cimport Pages
from azul_engine.rules.bag cimport deal, deal_seeded
from azul_engine.rules.game_state cimport GameState
from azul_engine.rules.moves cimport advance, distinct_moves, play
from azul_engine.rules.random cimport Random, random_below, random_fraction, random_stream
from azul_engine.rules.state cimport (
    DEAL, LAST_ROUND, MAX_MOVES, MAX_PLAYERS, OFFER, OVER, Move, State, copy_state,
)
from azul_engine.rules.wall cimport longest_wall_row
from azul_engine.search.core.goals cimport WIN, Goal
from azul_engine.search.core.searcher cimport MAX_PLY, Searcher
from azul_engine.training.sample cimport Sample

from azul_engine.search.core.goals import GOALS

cdef enum:
    LONGEST_ROUND = MAX_PLY + 1
    LONGEST_GAME = LAST_ROUND * LONGEST_ROUND
    LUCK_SAMPLES = 32
    MAX_BRANCH_WEIGHT = 8
    SELF_PLAY_STREAM = 1 << 30  # apart from the streams of seeded deals and of searches

cdef enum StepKind:
    SEARCHED
    EXPLORED  # the move played was not the search's, so what followed says nothing of its value
    DEALT

cdef struct Step:
    StepKind kind
    Outlook value  # the search's; for a deal, its luck

# How one game is played and valued: see class Teacher.
cdef struct Lesson:
    Goal goals[MAX_PLAYERS]
    float efforts[MAX_PLAYERS]
    float mistakes[MAX_PLAYERS]
    float exploration
    float decay
    float end_decay

SAMPLE_BYTES = sizeof(Sample)

cdef float EXPLORATION_POINTS = 2.5  # the temperature of an exploring move
cdef float BRANCH_POINTS = 0.6
cdef float KEPT_SHARE = 0.5  # of a game's positions, which share much of their noise


cdef Move best_move(Searcher searcher, const State* state, int64_t nodes, Goal goal) noexcept nogil:
    searcher.set_task(state, nodes, 0)
    searcher.set_goal(goal, state.to_move)
    searcher.begin()
    searcher.run()
    searcher.fill_lines()
    return searcher.lines[0].move


cdef Move exploring_move(
    Evaluation* evaluation, const State* state, float temperature, Random* random
) noexcept nogil:
    """A move drawn by its margin, so that it is a mistake that a search might have to judge."""
    cdef Move moves[MAX_MOVES]
    cdef State child
    cdef Outlook before, after
    cdef float weight, total = 0
    cdef Move chosen = 0
    cdef int index
    evaluate(evaluation, state, &before)
    for index in range(distinct_moves(state, moves)):
        advance(&child, state, moves[index])
        evaluate(evaluation, &child, &after)
        weight = fast_exp(
            (after.margin[state.to_move] - before.margin[state.to_move]) / temperature
        )
        total += weight
        if random_fraction(random) * total <= weight:
            chosen = moves[index]
    return chosen


cdef void deal_with_luck(
    Evaluation* evaluation, State* state, Random* random, Outlook* luck
) noexcept nogil:
    """Luck, by the evaluation, averages zero: taking it off a return only removes noise."""
    cdef State dealt
    cdef Outlook outlook
    memset(luck, 0, sizeof(Outlook))
    for _ in range(LUCK_SAMPLES):
        copy_state(&dealt, state)
        deal(&dealt, random)
        evaluate(evaluation, &dealt, &outlook)
        add_outlook(luck, &outlook, <float>-1 / LUCK_SAMPLES)
    deal(state, random)
    evaluate(evaluation, state, &outlook)
    add_outlook(luck, &outlook, 1)


cdef void assign_returns(
    Sample* samples, const Step* steps, int count, bint to_ends, float decay, Outlook future
) noexcept nogil:
    """To the ends of rounds, or else to the other positions."""
    cdef int index
    for index in range(count - 1, -1, -1):
        if steps[index].kind == DEALT:
            add_outlook(&future, &steps[index].value, -1)
        elif steps[index].kind == EXPLORED:
            future = steps[index].value
        else:
            scale_outlook(&future, decay)
            add_outlook(&future, &steps[index].value, 1 - decay)
        if (steps[index].kind == DEALT) == to_ends:
            samples[index].win = future.win
            samples[index].margin = future.margin
            samples[index].placing = future.placing
            samples[index].lead = future.lead


cdef int play_rounds(
    Searcher searcher, const Lesson* lesson, State state, int rounds, int64_t nodes, Random* random,
    Sample* samples, Step* steps,
) noexcept nogil:
    """Play on from between rounds, and write a sample for each position. Returns how many."""
    cdef Evaluation* evaluation = &searcher.evaluator.evaluation
    cdef Outlook result
    cdef Move move, best
    cdef int64_t own_nodes
    cdef int count = 0
    while state.phase != OVER and (rounds or state.phase != DEAL):
        samples[count].state = state
        if state.phase == DEAL:
            rounds -= 1
            steps[count].kind = DEALT
            deal_with_luck(evaluation, &state, random, &steps[count].value)
        else:
            own_nodes = 1 + <int64_t>((nodes - 1) * <double>lesson.efforts[state.to_move])
            move = best = best_move(searcher, &state, own_nodes, lesson.goals[state.to_move])
            if random_fraction(random) < lesson.exploration + lesson.mistakes[state.to_move]:
                move = exploring_move(evaluation, &state, EXPLORATION_POINTS, random)
            steps[count].kind = SEARCHED if move == best else EXPLORED
            steps[count].value = searcher.lines[0].outlook
            play(&state, move)
        count += 1
    evaluate(evaluation, &state, &result)
    assign_returns(samples, steps, count, False, lesson.decay, result)
    assign_returns(samples, steps, count, True, lesson.end_decay, result)
    return count


cdef int add_branch(
    Searcher searcher, const Lesson* lesson, State state, int64_t nodes, Random* random,
    Sample* samples, Step* steps,
) noexcept nogil:
    """Finish the round another way, and play the next. Returns the number of samples written.

    A game gives one end for each round, yet a deep search judges thousands and will find the one
    that the network overrates.
    """
    while state.phase != DEAL and state.phase != OVER:
        play(&state, exploring_move(&searcher.evaluator.evaluation, &state, BRANCH_POINTS, random))
    return play_rounds(searcher, lesson, state, 1, nodes, random, samples, steps)


cdef int branch_weight(const State* state) noexcept nogil:
    """The evaluation errs most before the last round, so most branches lead there."""
    if state.phase != OFFER:
        return 0
    cdef int longest_row = longest_wall_row(state)
    return 2 if longest_row == 4 else 1 << longest_row


cdef int add_branches(
    Searcher searcher, const Lesson* lesson, Sample* samples, int length, int ends, int64_t nodes,
    Random* random, Step* steps,
) noexcept nogil:
    """Write them after the game's own samples. Returns how many there are in all."""
    cdef int count = length
    cdef const State* start
    while ends:
        start = &samples[random_below(random, length)].state
        if <int>random_below(random, MAX_BRANCH_WEIGHT) < branch_weight(start):
            count += add_branch(searcher, lesson, start[0], nodes, random, samples + count, steps)
            ends -= 1
    return count


cdef int thin_out(Sample* samples, int count, Random* random) noexcept nogil:
    """Drop some positions, but no end of a round. Returns how many are left."""
    cdef int kept = 0, index
    for index in range(count):
        if samples[index].state.phase == DEAL or random_fraction(random) < KEPT_SHARE:
            samples[kept] = samples[index]
            kept += 1
    return kept


cdef Lesson draw_lesson(teacher, int players, Random* random) except *:
    cdef Lesson lesson
    cdef int player
    lesson.exploration = teacher.exploration
    lesson.decay = teacher.decay_for(players)
    lesson.end_decay = lesson.decay if teacher.end_decay is None else teacher.end_decay
    for player in range(players):
        seat = teacher.seats[random_below(random, len(teacher.seats))]
        lesson.goals[player] = GOALS.index(seat.goal)
        lesson.efforts[player] = seat.effort
        lesson.mistakes[player] = seat.mistakes
    return lesson


def self_play(
    Searcher searcher not None, GameState start not None, teacher, int games, int64_t nodes,
    int ends, int64_t end_nodes, uint64_t seed,
):
    cdef Pages pages = Pages((LONGEST_GAME + LONGEST_ROUND * ends) * sizeof(Sample))
    cdef Sample* samples = <Sample*>pages.start
    cdef Pages step_pages = Pages(LONGEST_GAME * sizeof(Step))
    cdef Step* steps = <Step*>step_pages.start
    cdef Random random = random_stream(seed, SELF_PLAY_STREAM)
    cdef Lesson lesson
    cdef int count, length
    played = []
    for _ in range(games):
        lesson = draw_lesson(teacher, start.state.players, &random)
        with nogil:
            length = play_rounds(
                searcher, &lesson, start.state, LAST_ROUND, nodes, &random, samples, steps
            )
            # A mistake cuts the return short, and a branch is played for its return.
            memset(lesson.mistakes, 0, sizeof(lesson.mistakes))
            count = add_branches(
                searcher, &lesson, samples, length, ends, end_nodes, &random, steps
            )
            count = thin_out(samples, count, &random)
        played.append(PyBytes_FromStringAndSize(pages.start, count * sizeof(Sample)))
    return b"".join(played)


def duel(
    Searcher first not None, Searcher others not None, GameState start not None, int seat,
    int64_t nodes, uint64_t seed,
):
    cdef State state = start.state
    cdef Outlook result
    with nogil:
        while state.phase != OVER:
            if state.phase == DEAL:
                deal_seeded(&state, seed)
            elif state.to_move == seat:
                play(&state, best_move(first, &state, nodes, WIN))
            else:
                play(&state, best_move(others, &state, nodes, WIN))
        evaluate(&first.evaluator.evaluation, &state, &result)
    return <double>result.win[seat], <double>result.margin[seat]
