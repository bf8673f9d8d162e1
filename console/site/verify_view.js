import { apiError } from "./api.js";
import { button, field, form, operate, submitButton, textInput } from "./controls.js";
import { named } from "./dom.js";
import { FAILURES_TO_LOCK } from "./limits.js";
import { explanation, failure, notice, report } from "./notices.js";
import { Outcome } from "./outcome.js";
import { sampleOffer } from "./sample_notices.js";
import { Tray } from "./tray.js";
import { scoreList, verdict } from "./verdict.js";
import { TRAIT_NAMES, TRAITS } from "./words.js";
import { workbench } from "./workbench.js";

/** @import { Verification } from "./api.js" */
/** @import { Context, View } from "./shell.js" */

/**
 * @param {string} id
 * @param {Verification} result
 */
function describe(id, result) {
  const rows = TRAITS.flatMap((trait) => {
    const score = result.scores[trait];
    return typeof score === "number" ? { label: TRAIT_NAMES[trait], score } : [];
  });
  const byTrait = rows.length > 1 && scoreList("By trait", rows);
  return result.match
    ? verdict("success", "Match", ["This is the hand of ", named(id), "."], result, byTrait)
    : verdict("failure", "No match", ["This was not accepted as ", named(id), "."], result, byTrait);
}

/** @param {Context} context */
function render(context) {
  const tray = new Tray(context.api, 1);
  const outcome = new Outcome();
  const id = textInput({ required: true, value: context.handover.id });
  const submit = submitButton("Verify");

  /** @param {string} claimed */
  const unlock = (claimed) =>
    report(async () => {
      await context.api.post("unlock", { id: claimed });
      outcome.clear();
      submit.focus();
      return ["Unlocked ", named(claimed), "."];
    });

  /** @param {string} claimed */
  async function answer(claimed) {
    if (tray.usable.length === 0)
      return notice("warning", "There is no usable picture yet", "Show a hand, or choose a file.");
    try {
      return describe(claimed, await tray.send("verify", { id: claimed }));
    } catch (thrown) {
      const error = apiError(thrown);
      if (error.code === "trait_mismatch") return notice("warning", "A trait is missing", explanation(error));
      if (error.code !== "locked_out") return failure("Could not verify", error);
      const action = button("Unlock now", () => unlock(claimed));
      return notice("warning", "Locked after too many failures", explanation(error), action);
    }
  }

  async function verify() {
    await tray.judged();
    await outcome.follow("Verifying…", () => answer(id.value));
  }

  tray.addEventListener("change", () => outcome.clear());
  id.addEventListener("input", () => outcome.clear());
  tray.addEventListener("ready", () => {
    // Half an id would count a failure against someone else.
    const claimed = id.value !== "" && document.activeElement !== id;
    if (claimed && tray.usable.length === tray.captures.length) operate(submit, verify);
  });

  const lead = field(
    "Id",
    id,
    `Who this person says they are. After ${FAILURES_TO_LOCK} failures in a row, the id is locked for a while.`,
  );
  const bench = workbench(context, tray, { lead, submit, outcome: outcome.element });
  return [sampleOffer(context), form({}, submit, verify, bench)];
}

/** @type {View} */
export const verifyView = {
  path: "verify",
  label: "Verify",
  symbol: "verify",
  title: "Verify",
  summary: "Check a hand against one person.",
  render,
};
