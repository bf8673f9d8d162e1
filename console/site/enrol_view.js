import { apiError } from "./api.js";
import { button, field, form, submitButton, textInput } from "./controls.js";
import { ask } from "./dialogs.js";
import { h, named } from "./dom.js";
import { explanation, failure, loading, notice } from "./notices.js";
import { Outcome } from "./outcome.js";
import { askToWaive, hasBothTraits, samplesHeld } from "./person.js";
import { sampleOffer } from "./sample_notices.js";
import { Tray } from "./tray.js";
import { counted } from "./words.js";
import { workbench } from "./workbench.js";

/** @import { ApiError, Person } from "./api.js" */
/** @import { Context, View } from "./shell.js" */
/** @typedef {{id: string, other_hand?: boolean, replace?: boolean, allow_duplicate?: boolean}} Request */

const SAMPLES_WANTED = 3;

/**
 * @param {Context} context
 * @param {Person & {added: number}} person
 */
function confirmation({ api }, person) {
  const added = person.added
    ? `Added ${counted(person.added, "sample")}.`
    : "These samples were held already.";
  return [
    notice("success", ["Enrolled ", named(person.id)], `${added} Now held: ${samplesHeld(person)}.`),
    hasBothTraits(person) &&
      !person.waived &&
      notice(
        "info",
        "They must present both traits",
        "A kiosk that reads one trait names them only if the other is waived.",
        button("Waive a trait…", () => askToWaive(api, person)),
      ),
  ];
}

/** @param {string} id */
function askToReplace(id) {
  return ask({
    title: ["Replace ", named(id), "?"],
    body: h("p", {}, "Every sample held under this id, of either hand, is erased. This cannot be undone."),
    accept: "Replace",
    kind: "danger",
  });
}

/** @param {Context} context */
function render(context) {
  const tray = new Tray(context.api, SAMPLES_WANTED);
  const outcome = new Outcome();
  const id = textInput({ required: true });
  const submit = submitButton("Enrol");
  let sending = false;
  let awaitsDecision = false;

  /**
   * Each way out keeps the ones already taken, since one enrolment can be refused for two reasons.
   * @param {ApiError} refusal
   * @param {Request} request
   */
  function waysOut({ code }, request) {
    const replace = async () =>
      (await askToReplace(request.id)) && enrol({ ...request, replace: true, other_hand: false });
    return [
      code === "duplicate" &&
        button("Allow the duplicate", () => enrol({ ...request, allow_duplicate: true })),
      code === "different_hand" &&
        !request.other_hand &&
        button("Add as the other hand", () => enrol({ ...request, other_hand: true })),
      (code === "different_hand" || code === "too_many_samples") && button("Replace…", replace),
      button("Capture again", () => tray.discard()),
    ];
  }

  /** @param {Request} request */
  async function enrol(request) {
    if (sending) return;
    sending = true;
    awaitsDecision = false;
    outcome.show(loading("Enrolling…"));
    try {
      await tray.judged();
      if (tray.usable.length === 0) {
        outcome.show(notice("warning", "There is no usable picture yet", "Show a hand, or choose files."));
        awaitsDecision = true;
        return;
      }
      const person = await tray.send("enroll", request);
      tray.finish();
      id.value = "";
      outcome.show(confirmation(context, person));
      context.samples.refresh();
    } catch (thrown) {
      const error = apiError(thrown);
      const title = "Not enrolled";
      outcome.show(
        error.isRefusal
          ? notice("warning", title, explanation(error), waysOut(error, request))
          : failure(title, error),
      );
      awaitsDecision = true;
    } finally {
      sending = false;
    }
  }

  // A way out is offered for the id and the pictures that were refused, and no others.
  const withdraw = () => awaitsDecision && outcome.clear();
  tray.addEventListener("change", withdraw);
  id.addEventListener("input", withdraw);

  const lead = field("Id", id, "A name or staff number, which the kiosk shows. Use it again to add samples.");
  // Without samples: under an id of the operator's choosing, they could not be found and removed again.
  const bench = workbench(context, tray, { lead, submit, outcome: outcome.element, withSamples: false });
  return [sampleOffer(context), form({}, submit, () => enrol({ id: id.value }), bench)];
}

/** @type {View} */
export const enrolView = {
  path: "enrol",
  label: "Enrol",
  symbol: "enrol",
  title: "Enrol",
  summary: "Add a person with a few samples of one hand. Only an encrypted template of each is kept.",
  render,
};
