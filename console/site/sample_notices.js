// The offer of sample hands, and the warning that stays until they are gone.

import { button } from "./controls.js";
import { fill, focusOn, h } from "./dom.js";
import { notice, report } from "./notices.js";

/** @import { Samples } from "./samples.js" */
/** @import { Context } from "./shell.js" */

/** @param {Context} context Shown while the gallery is empty. */
export function sampleOffer({ samples, signal, go }) {
  const enrol = () =>
    report(async () => {
      await samples.enrol();
      if (!signal.aborted) go("identify", { withSamples: true });
      return "Enrolled three synthetic hands. Choose one to identify.";
    });
  const offer = notice(
    "info",
    "Try it with synthetic hands",
    "The gallery is empty. Thenar can draw three made-up hands and enrol them. Remove them before real use.",
    button("Enrol sample hands", enrol),
  );
  samples.observe(() => (offer.hidden = !samples.galleryIsEmpty), signal);
  return offer;
}

/**
 * @param {Samples} samples
 * @param {HTMLElement} heading Takes the focus when the warning goes.
 */
export function sampleWarning(samples, heading) {
  const remove = () =>
    report(async () => {
      await samples.remove();
      focusOn(heading);
      return "Removed the sample hands.";
    });
  const warning = notice(
    "warning",
    "Synthetic sample hands are enrolled",
    "Anyone can generate them and be recognised. Remove them before real use.",
    button("Remove sample hands", remove),
  );
  const holder = h("div", { role: "status" });
  samples.observe(() => fill(holder, samples.enrolled.length > 0 && warning));
  return holder;
}
