// The keyboard: a whole review can be heard and rated without the pointer.

import { askForTag } from "review/detail";
import { byId } from "review/dom";
import { hear, pick, skip } from "review/duel";
import { columns } from "review/grid";
import { playFrom, position, toggle } from "review/player";
import { rate } from "review/ratings";
import { chosen, step } from "review/shown";

/** @typedef {Record<string, () => unknown>} Keys */

const help = byId("help", HTMLDialogElement);

/** @param {number} seconds */
function wind(seconds) {
  if (chosen) playFrom(chosen, position(chosen) + seconds);
}

/** @type {Keys} */
const EVERYWHERE = { "/": () => byId("search").focus(), "?": () => help.showModal() };

/** @type {Keys} */
const BROWSING = {
  " ": () => chosen && toggle(chosen),
  arrowright: () => step(1),
  arrowleft: () => step(-1),
  arrowdown: () => step(columns),
  arrowup: () => step(-columns),
  j: () => step(1),
  k: () => step(-1),
  t: askForTag,
  ",": () => wind(-5),
  ".": () => wind(5),
};
for (const stars of [0, 1, 2, 3, 4, 5]) BROWSING[stars] = () => chosen && rate(chosen, { stars });

/** @type {Keys} */
const DUELLING = {
  " ": () => hear(),
  a: () => hear(0),
  b: () => hear(1),
  arrowleft: () => pick(0),
  arrowright: () => pick(1),
  arrowdown: skip,
};

addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || help.open) return;
  if (target instanceof HTMLInputElement || target instanceof HTMLSelectElement) {
    if (key === "Escape" || (key === "Enter" && !event.isComposing)) target.blur();
    return;
  }
  const isDuelling = !byId("duel").hidden;
  const action = { ...EVERYWHERE, ...(isDuelling ? DUELLING : BROWSING) }[key.toLowerCase()];
  if (!action) return;
  event.preventDefault();
  // A held arrow may run through the grid, but must not cast a hundred votes.
  if (!(event.repeat && (isDuelling || key === " "))) action();
});

byId("help-open").addEventListener("click", () => help.showModal());
