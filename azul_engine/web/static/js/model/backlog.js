// Work on finished games that are not open: noting their results, and reviewing them.

import { isInvalid } from "../api.js";
import { keptGames, peopleAt } from "./history.js";
import { takeNotes } from "./notes.js";
import { Review } from "./review.js";
import { winnersJob } from "./steps.js";
import { moveCount } from "./tree.js";

/** Nothing for a game that is not legal, which the library then lists as such. */
async function openFinished(library, id, signal) {
  try {
    const game = await library.open(id);
    const winners = winnersJob(game, game.head);
    if (winners) await winners.run(signal);
    return game;
  } catch (error) {
    if (isInvalid(error)) return undefined;
    throw error;
  }
}

function isFinished({ saved }) {
  return saved.played.over && peopleAt(saved.seats).length > 0;
}

/** For games that ended on a board that kept no results. */
export async function noteResults(library, signal) {
  for (const { id } of keptGames(library).filter((each) => isFinished(each) && !each.result)) {
    signal?.throwIfAborted();
    const game = await openFinished(library, id, signal);
    if (game) takeNotes(library, game);
  }
}

/** Those of a person's games that are finished, and not reviewed as they stand. */
export function unreviewed(games) {
  return games.filter(({ saved, findings }) => {
    const { head } = saved.played;
    return isFinished({ saved }) && moveCount(head) > 0 && findings?.line !== head;
  });
}

/** `progressed(share)` is told how much of the game is done. */
export async function reviewSaved(library, id, signal, progressed) {
  const game = await openFinished(library, id, signal);
  if (!game) return;
  const review = new Review(game, library.store);
  review.renew();
  for (let job; (job = review.job(() => progressed(review.progress)));) await job.run(signal);
  takeNotes(library, game, review);
}
