// How a game's end is put to people: who won, by how much, and why it ended.

import { fullRows } from "./model/scoring.js";

function listed(names) {
  return new Intl.ListFormat("en-GB").format(names);
}

function endWords({ players, bag, lid }, names) {
  const finishers = names.filter((_, seat) => fullRows(players[seat]) > 0);
  if (finishers.length > 0)
    return `${listed(finishers)} completed a wall row, which ends the game.`;
  const tilesLeft = [bag, lid].some((tiles) => Object.values(tiles).some(Boolean));
  return tilesLeft ? "The last allowed round was played." : "Bag and lid ran out of tiles.";
}

function tieWords({ players }, winners) {
  const best = players[winners[0]];
  const level = players.filter(
    (board, seat) => board.score === best.score && !winners.includes(seat),
  );
  if (level.length > 0) {
    return `The tie was broken by complete rows, ${fullRows(best)} to ${Math.max(...level.map(fullRows))}.`;
  }
  return winners.length > 1 ? "Points and complete rows are level." : "";
}

/** { result, reason } if the game is over at `node`, and its winners are known. */
export function outcomeWords(game, node) {
  const { names } = game;
  const winners = game.winnersAt(node);
  if (winners.length === 0) return undefined;
  const who = listed(winners.map((seat) => names[seat]));
  const won = `${who} ${winners.length === 1 ? "won" : "shared the win"}`;
  const scores = node.position.players.map(({ score }) => score);
  const forfeit = game.forfeitAt(node);
  if (forfeit) {
    const cause = `${names[forfeit.player]} forfeited (${forfeit.cause})`;
    return { result: won, reason: `${cause}, with the score at ${scores.join("–")}.` };
  }
  return {
    result: `${won}, ${scores.sort((one, other) => other - one).join("–")}`,
    reason: `${endWords(node.position, names)} ${tieWords(node.position, winners)}`.trim(),
  };
}
