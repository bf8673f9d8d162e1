import { button } from "./controls.js";
import { h, named } from "./dom.js";
import { failure, notice } from "./notices.js";
import { Outcome } from "./outcome.js";
import { askToWaive } from "./person.js";
import { sampleOffer } from "./sample_notices.js";
import { Tray } from "./tray.js";
import { scoreList, verdict } from "./verdict.js";
import { counted, TRAIT_NOUNS } from "./words.js";
import { workbench } from "./workbench.js";

/** @import { Identification } from "./api.js" */
/** @import { Child } from "./dom.js" */
/** @import { Context, View } from "./shell.js" */

// The best, and enough others to show how far behind they are.
const CANDIDATES = 4;

/**
 * @param {Identification} found
 * @param {(id: string) => Promise<unknown>} waive
 */
function describe({ match, candidates, threshold, people }, waive) {
  const [best] = candidates;
  if (!best) {
    const reason = people === 0 ? "The gallery is empty." : "Nobody is enrolled with this trait.";
    return notice("info", "Nobody to compare with", reason);
  }
  const measure = { score: best.score, threshold };
  const among = `among ${counted(people, "person", "people")}`;
  /** @type {(title: string, from: number) => Child} */
  const list = (title, from) => {
    const rows = candidates.slice(from).map(({ id, score }) => ({ label: named(id), score }));
    return rows.length > 0 && scoreList(title, rows);
  };
  if (match !== null)
    return verdict("success", named(match), `Identified ${among}.`, measure, list("Next closest", 1));
  if (!best.missing || best.score < threshold)
    return verdict(
      "failure",
      "Nobody matches",
      `No score ${among} is high enough.`,
      measure,
      list("Closest", 0),
    );
  const text = [
    "This looks like ",
    named(best.id),
    `, who must present the ${TRAIT_NOUNS[best.missing]} too.`,
  ];
  const action = button("Waive a trait…", () => waive(best.id));
  return verdict("warning", "A trait is missing", text, measure, h("div", { class: "actions" }, action));
}

/** @param {Context} context */
function render(context) {
  const tray = new Tray(context.api, 1);
  const outcome = new Outcome();
  const waive = async (/** @type {string} */ id) =>
    (await askToWaive(context.api, { id, waived: null })) && identify();

  /** @returns {Promise<void>} */
  function identify() {
    return outcome.follow("Searching…", async () => {
      try {
        /** @type {Identification} */
        const found = await tray.send("identify", { top: CANDIDATES });
        const damage = `${counted(found.damaged, "damaged record")} could not be searched`;
        return [describe(found, waive), found.damaged > 0 && notice("warning", damage, "People marks them.")];
      } catch (error) {
        return failure("Could not search", error, identify);
      }
    });
  }

  const identifyIfUsable = () =>
    tray.usable.length > 0 && tray.usable.length === tray.captures.length && identify();
  tray.addEventListener("change", () => outcome.clear());
  tray.addEventListener("ready", identifyIfUsable);
  tray.addEventListener("discard", identifyIfUsable);
  return [sampleOffer(context), workbench(context, tray, { outcome: outcome.element })];
}

/** @type {View} */
export const identifyView = {
  path: "identify",
  label: "Identify",
  symbol: "identify",
  title: "Identify",
  summary: "Find whose hand this is, among everyone enrolled.",
  render,
};
