// How a person is getting on. While it is open, their finished games are reviewed.

import { button, choice, h, row } from "../dom.js";
import { evenElo, scoresAgainstBots } from "../model/adaptation.js";
import { noteResults, reviewSaved, unreviewed } from "../model/backlog.js";
import { Drills } from "../model/drills.js";
import { History, MAX_HELPS, peopleAt } from "../model/history.js";
import { RECENT_GAMES, trendOf } from "../model/rating.js";
import { plainName } from "../model/seats.js";
import { PERSON } from "../model/strength.js";
import { drillWords, trendView, trendWords } from "../views/progress.js";
import { plural, ratingWords } from "../words.js";
import { dialogFrame } from "./frame.js";

function ratingView(pieces, helped) {
  const trend = trendOf(pieces);
  const rating = trend.at(-1)?.recent;
  const leftOut = `Not rated, for more than ${MAX_HELPS} hints and changed moves: ${plural(helped, "game")}.`;
  return [
    h("h3", {}, "Rating"),
    rating
      ? [h("strong", { class: "rating" }, ratingWords(rating)), h("p", {}, trendWords(pieces))]
      : h("p", {}, "Finish a game for two on the standard wall, and your moves get a rating."),
    trend.length > 1 && trendView(trend),
    h(
      "small",
      {},
      trend.length > 1 && `A dot is one game, and the line pools up to ${RECENT_GAMES}. `,
      rating && "Only games for two on the standard wall are rated. ",
      "The scale is that of this board's bots, and of no other site. ",
      helped > 0 && leftOut,
    ),
  ];
}

function resultsWords(scores, elo) {
  const won = scores.filter(({ score }) => score === 1).length;
  const results = `You won ${won} of ${plural(scores.length, "game")} against rated bots. `;
  return `${scores.length > 0 ? results : ""}The bot that adapts will play at ${elo}.`;
}

export class ProgressDialog {
  #hasResults = false; // whether every finished game's is noted
  #share = 0; // of the game that is being reviewed

  constructor(app) {
    this.app = app;
    const history = new History(app.library);
    const seated = peopleAt(app.game.seats);
    const byGames = (one, other) => history.of(other).length - history.of(one).length;
    [this.name = "You"] = (seated.length > 0 ? seated : history.people).sort(byGames);
  }

  job() {
    const { library, game, review } = this.app;
    if (!this.#hasResults) {
      const run = (signal) => noteResults(library, signal).then(() => (this.#hasResults = true));
      return { key: [this], run };
    }
    const [next] = unreviewed(new History(library).of(this.name));
    if (next?.id === library.homeOf(game.id).id) {
      review.renew(); // the page itself reviews the open game
      return undefined;
    }
    const run = (signal) => reviewSaved(library, next.id, signal, this.#progressed);
    return next && { key: [this, next.id, next.saved.played.head], run };
  }

  #progressed = (share) => {
    this.#share = share % 1;
    this.app.render();
  };

  #backlogView(games) {
    const { game, review } = this.app;
    const { length, 0: next } = unreviewed(games);
    const value = next?.id === game.id ? review.progress : this.#share;
    return (
      length > 0 &&
      h(
        "p",
        { class: "backlog" },
        `Reviewing ${plural(length, "game")}, for as long as this is open…`,
        h("progress", { value, "aria-hidden": "true" }),
      )
    );
  }

  /** A button's action, which first closes the dialog. */
  #leave(action) {
    return () => {
      this.app.dialog = undefined;
      return action();
    };
  }

  view() {
    const { app, name } = this;
    const history = new History(app.library);
    const others = history.people.filter((each) => plainName(each) !== plainName(name));
    const people = [name, ...others].sort().map((each) => [each, each]);
    const games = history.of(name);
    const helped = history.finishedBy(name).filter(({ saved }) => saved.helps > MAX_HELPS);
    const drills = new Drills(games);
    const drill = drills.due.length > 0 && this.#leave(() => app.show("drill", { name }));
    const seats = [{ level: PERSON, name: name === "You" ? undefined : name }, { adapts: true }];
    const play = this.#leave(() => app.opener.newGame({ variant: "standard", seats }));
    return dialogFrame(
      app,
      "Progress",
      others.length > 0 && choice("Player", people, name, (chosen) => (this.name = chosen)),
      h("section", { "aria-label": "Rating" }, ratingView(history.evidenceOf(name), helped.length)),
      h(
        "section",
        { "aria-label": "Drills" },
        h("h3", {}, "Drills"),
        row(h("p", {}, drillWords(drills)), button("Start drills", drill, { class: "primary" })),
      ),
      h(
        "section",
        { "aria-label": "Results" },
        h("h3", {}, "Results"),
        row(
          h("p", {}, resultsWords(scoresAgainstBots(history, name), evenElo(history, [name]))),
          button("Play it", play),
        ),
      ),
      this.#backlogView(games),
    );
  }
}
