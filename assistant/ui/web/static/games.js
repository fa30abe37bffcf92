// Each game's own parts of the page, from the `page.js` in its folder. That file exports:
//   emblem()            its picture
//   options()           the set-up's fields, and its ticks
//   secretCard(card)    a secret, as its owner sees it
//   recapLine(line)     a line of a card that has been played
// and, if it needs them:
//   buttons             the `look` and `picture` of its buttons, by action
//   placeOf(button)     where one of its buttons goes, or undefined for the usual place
//   ordered(rules)      the options as they are to be sent

import { page } from "./store.js";

export const gameNames = document.documentElement.dataset.games.split(" ");
export const games = {};

export const loadGames = () =>
  Promise.all(gameNames.map(async (name) => (games[name] = await import(`/games/${name}.js`))));

export const gameInPlay = () => games[page.state.game.game];
