// The frame of the page: its views, its tally, and what went wrong in the run.

import { catalogue, entries } from "review/catalogue";
import { byId, counted, make } from "review/dom";
import { deal } from "review/duel";
import "review/keys";
import "review/map";
import { pause, prepare, previewEnded } from "review/player";
import { ratingOf, ratingsChanged } from "review/ratings";
import { chosen, refilter, shownChanged, step } from "review/shown";

const tabs = [...byId("tabs").querySelectorAll("button")];
const isDuelling = () => !byId("duel").hidden;

/** @param {string} view */
function open(view) {
  if (isDuelling()) pause();
  for (const tab of tabs) {
    tab.ariaPressed = String(tab.value === view);
    byId(tab.value).hidden = tab.value !== view;
  }
  document.body.dataset.view = view;
  if (isDuelling()) deal();
}

function showTally() {
  const rated = entries.filter((entry) => ratingOf(entry).stars > 0).length;
  byId("tally").textContent = `${counted(entries.length, "piece")}, ${rated} rated`;
}

function showProblems() {
  const { failures, pending } = catalogue;
  const headlines = [
    failures.length > 0 && `${counted(failures.length, "file")} could not be read.`,
    pending > 0 && `${counted(pending, "piece")} yet to come from other shards.`,
  ].filter(Boolean);
  const problems = byId("problems");
  problems.hidden = headlines.length === 0;
  problems.querySelector("summary")?.append(headlines.join(" "));
  problems.querySelector("ul")?.append(...failures.map((failure) => make("li", {}, failure)));
}

for (const tab of tabs) tab.addEventListener("click", () => open(tab.value));
shownChanged.on(() => isDuelling() && deal());
ratingsChanged.on(showTally);
previewEnded.on(() => {
  // A tag that is half typed belongs to this piece, not the next.
  const mustStay = isDuelling() || document.activeElement === byId("tag");
  if (mustStay || !step(1)) pause();
});
showTally();
showProblems();
refilter();
if (chosen) prepare(chosen);
