// Fills a tray from the camera.

import { CameraError } from "./camera.js";
import { cameraPicker } from "./camera_picker.js";
import { button, choice, enable } from "./controls.js";
import { fill, h } from "./dom.js";
import { placeholder } from "./notices.js";
import { Shutter } from "./shutter.js";
import { Viewfinder } from "./viewfinder.js";
import { INVITATIONS, TRAIT_NAMES, TRAITS } from "./words.js";

/** @import { Trait } from "./api.js" */
/** @import { Context } from "./shell.js" */
/** @import { Tray } from "./tray.js" */
/** @import { Frame } from "./viewfinder.js" */

// Advice that changed with every frame could be neither read nor listened to.
const ADVICE_STAYS_MS = 600;

/**
 * @param {Context} context
 * @param {Tray} tray
 */
export function cameraSource({ api, signal }, tray) {
  /** @type {Trait} */
  let trait = "palm";
  let running = new AbortController();
  let shutter = new Shutter();
  /** @type {Frame | null} */
  let latest = null;
  let advisedAt = -Infinity;

  const viewfinder = new Viewfinder();
  const advice = h("p", { class: "advice", role: "status" });
  const problem = h("div", { class: "camera-problem", role: "alert" });
  viewfinder.element.append(advice, problem);
  const picker = cameraPicker(start);
  const manual = button("Take it now", () => latest && take(latest), { symbol: "camera" });

  /** @param {string} text */
  function advise(text) {
    if (text === advice.textContent || performance.now() - advisedAt < ADVICE_STAYS_MS) return;
    advice.textContent = text;
    advisedAt = performance.now();
  }

  /** @param {Frame} frame */
  function take({ file }) {
    tray.add([{ trait, file }]);
    if (tray.wanted === 1) shutter.hold();
  }

  /** @param {Frame} frame */
  function consider(frame) {
    const count = tray.count(trait);
    const complete = tray.wanted > 1 && count >= tray.wanted;
    if (complete) shutter.hold();
    const step = shutter.see(frame);
    viewfinder.showProgress(step.phase === "steadying" ? step.progress : 0);
    if (step.phase === "taken") take(step.frame);
    else if (complete) advise("That is enough samples.");
    else
      advise(
        {
          empty: `${INVITATIONS[trait]} to the camera.`,
          refused: viewfinder.advice(frame.inspection),
          held: "Done. Take the hand away before the next one.",
          repeated: `${count} of ${tray.wanted} taken. Move the hand a little, then hold still.`,
          steadying: "Hold still…",
        }[step.phase],
      );
  }

  async function start() {
    running.abort();
    const attempt = (running = new AbortController());
    shutter = new Shutter();
    latest = null;
    enable(manual, false);
    if (problem.contains(document.activeElement)) picker.element.focus();
    problem.replaceChildren();
    advice.textContent = "Starting the camera…";
    let listed = false;
    try {
      for await (const seen of viewfinder.watch(api, trait, attempt.signal)) {
        if (!listed) picker.list(trait);
        listed = true;
        latest = seen instanceof Error ? null : seen;
        enable(manual, latest !== null);
        if (seen instanceof Error) advise(seen.message);
        else consider(seen);
      }
    } catch (error) {
      if (!(error instanceof CameraError)) throw error;
      if (attempt.signal.aborted) return;
      advice.textContent = "";
      enable(manual, false);
      const text = `${error.advice} Files work without a camera.`;
      fill(
        problem,
        placeholder(
          "camera",
          error.message,
          text,
          button("Try again", () => void start()),
        ),
      );
      picker.list(trait);
    }
  }

  signal.addEventListener("abort", () => running.abort());
  tray.addEventListener("discard", () => (shutter = new Shutter()), { signal });
  // The hand just enrolled must not become the next person's first sample.
  tray.addEventListener("finish", () => shutter.hold(), { signal });
  start();

  const veinHint = h(
    "p",
    { class: "hint", hidden: true },
    "Veins need a near-infrared camera, or a thermal one set to grey.",
  );
  const traits = TRAITS.map((value) => ({ value, label: TRAIT_NAMES[value] }));
  const traitChoice = choice("Trait", traits, trait, (/** @type {Trait} */ value) => {
    trait = value;
    veinHint.hidden = trait !== "vein";
    start();
  });
  return [
    viewfinder.element,
    h("div", { class: "camera-tools" }, traitChoice, picker.element, manual, veinHint),
  ];
}
