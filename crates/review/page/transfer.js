// Ratings and presets, out to files and back.

import { entries } from "review/catalogue";
import { byId, counted, download, make, toast } from "review/dom";
import { FORMAT, asRating, countUnlisted, ratingOf, ratingsChanged, saysAnything, store } from "review/ratings";

/** @import { Entry } from "review/catalogue" */

/**
 * A page at a file: address cannot fetch a file, but it can run a script.
 * @param {Entry} entry
 * @returns {Promise<string | undefined>}
 */
export function presetOf(entry) {
  return new Promise((resolve) => {
    const script = make("script", { src: entry.preset_script });
    const finish = () => {
      resolve(script.dataset.preset);
      script.remove();
    };
    script.addEventListener("load", finish);
    script.addEventListener("error", finish);
    document.head.append(script);
  });
}

async function exportRatings() {
  const rated = entries.filter((entry) => saysAnything(ratingOf(entry)));
  const unlisted = countUnlisted();
  const omitted =
    unlisted > 0 &&
    `Left out ${counted(unlisted, "rating")} of pieces that this page no longer lists; review those again with these to export all.`;
  if (rated.length === 0) return toast(omitted || "Nothing is rated yet. Choose a piece and give it stars.");
  // Two files that play the same music share one rating, and make one keeper.
  const distinct = new Map(rated.map((entry) => [entry.rating_key, entry]));
  const describe = async (/** @type {Entry} */ entry) => {
    const { id, name, genome, rating_key } = entry;
    return { id, name, genome, rating_key, ...ratingOf(entry), preset: await presetOf(entry) };
  };
  const ratings = await Promise.all([...distinct.values()].map(describe));
  download("ratings.json", `${JSON.stringify({ format: FORMAT, ratings }, null, 2)}\n`);
  const lost = ratings.filter((rating) => rating.preset === undefined).length;
  const next = "Deliver the keepers with: rorschach bounce --ratings ratings.json -o keepers";
  const trouble = `${counted(lost, "preset")} could not be read from the records folder.`;
  toast(`Exported ${counted(ratings.length, "rating")}. ${lost > 0 ? trouble : omitted || next}`);
}

/**
 * A reader, unlike `file.text()`, also takes the UTF-16 that PowerShell saves.
 * @param {File} file
 * @returns {Promise<string>}
 */
function textOf(file) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.addEventListener("loadend", () => resolve(String(reader.result)));
    reader.readAsText(file);
  });
}

/**
 * Where both sides have rated a piece, the later rating stands.
 * @param {File} file
 */
async function importRatings(file) {
  const found = await textOf(file).then(JSON.parse).catch(() => null);
  if (found?.format > FORMAT) {
    return toast(`${file.name} is of format ${found.format}, from a newer rorschach. Nothing was changed.`);
  }
  if (!Array.isArray(found?.ratings)) {
    return toast(`${file.name} is not a file of ratings. Nothing was changed.`);
  }
  const byKey = new Map(entries.map((entry) => [entry.rating_key, entry]));
  const bare = new Map(entries.filter((entry) => !entry.genome).map((entry) => [entry.id, entry]));
  let [taken, older, foreign] = [0, 0, 0];
  for (const item of found.ratings) {
    const isBare = item && !item.rating_key && !item.genome;
    const entry = isBare ? bare.get(String(item.id)) : byKey.get(item?.rating_key);
    if (!entry) foreign += 1;
    else if (asRating(item).changed < ratingOf(entry).changed) older += 1;
    else {
      store(entry, asRating(item));
      taken += 1;
    }
  }
  ratingsChanged.send();
  const notes = [`Imported ${counted(taken, "rating")}.`];
  if (older > 0) notes.push(`Kept ${counted(older, "later rating")} of yours.`);
  if (foreign > 0) notes.push(`Skipped ${counted(foreign, "piece")} not in this review.`);
  toast(notes.join(" "));
}

const picker = byId("import-file", HTMLInputElement);
byId("export").addEventListener("click", exportRatings);
byId("import").addEventListener("click", () => picker.click());
picker.addEventListener("change", async () => {
  for (const file of picker.files ?? []) await importRatings(file);
  picker.value = "";
});
