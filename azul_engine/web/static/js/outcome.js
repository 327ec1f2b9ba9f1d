// How a game's end is put to people: who won, by how much, and why it ended.

import { fullRows } from "./model/scoring.js";
import { clipped, listed } from "./words.js";

const MAX_CAUSE_LENGTH = 80;

function endWords({ players, bag, lid }, names) {
  const finishers = names.filter((_, seat) => fullRows(players[seat]) > 0);
  if (finishers.length > 0)
    return `${listed(finishers)} completed a wall row, which ends the game.`;
  const tilesLeft = [bag, lid].some((tiles) => Object.values(tiles).some(Boolean));
  return tilesLeft ? "The last allowed round was played." : "Bag and lid ran out of tiles.";
}

function tieWords({ players }, winners, left) {
  const best = players[winners[0]];
  const level = players.filter(
    (board, seat) => board.score === best.score && ![...winners, ...left].includes(seat),
  );
  if (level.length > 0) {
    return `The tie was broken by complete rows, ${fullRows(best)} to ${Math.max(...level.map(fullRows))}.`;
  }
  return winners.length > 1 ? "Points and complete rows are level." : "";
}

function seatsLeft(game, node) {
  return game.resignationsAt(node).map(({ player }) => player);
}

/** Who had resigned by `node`; empty if nobody had. */
export function resignationWords(game, node) {
  const left = seatsLeft(game, node).map((seat) => game.names[seat]);
  return left.length > 0 ? `${listed(left)} resigned.` : "";
}

export function winnerWords(winners, names) {
  const who = listed(winners.map((seat) => names[seat]));
  return `${who} ${winners.length === 1 ? "won" : "shared the win"}`;
}

/** { result, reason } if the game is over at `node`, and its winners are known. */
export function outcomeWords(game, node) {
  const { names } = game;
  const winners = game.winnersAt(node);
  if (winners.length === 0) return undefined;
  const won = winnerWords(winners, names);
  const scores = node.position.players.map(({ score }) => score);
  const resigned = resignationWords(game, node);
  const forfeit = game.forfeitAt(node);
  if (forfeit) {
    const cause = `${names[forfeit.player]} forfeited (${clipped(forfeit.cause, MAX_CAUSE_LENGTH)})`;
    const reason = `${resigned} ${cause}, with the score at ${scores.join("–")}.`;
    return { result: won, reason: reason.trim() };
  }
  if (node.position.phase !== "over") return { result: won, reason: resigned };
  const left = seatsLeft(game, node);
  const counted = scores.filter((_, seat) => !left.includes(seat));
  const reasons = [
    endWords(node.position, names),
    tieWords(node.position, winners, left),
    resigned,
  ];
  return {
    result: `${won}, ${counted.sort((one, other) => other - one).join("–")}`,
    reason: reasons.filter(Boolean).join(" "),
  };
}
