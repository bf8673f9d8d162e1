// Fills a tray with a synthetic hand.

import { apiError } from "./api.js";
import { button } from "./controls.js";
import { h } from "./dom.js";
import { badge, explanation, toast } from "./notices.js";
import { SAMPLE_HANDS } from "./samples.js";
import { TRAITS } from "./words.js";

/** @import { Context } from "./shell.js" */
/** @import { Tray } from "./tray.js" */

/** @param {unknown} error */
const complain = (error) => toast("failure", explanation(apiError(error)));

/**
 * @param {Context} context
 * @param {Tray} tray
 */
export function sampleSource({ samples }, tray) {
  const cards = SAMPLE_HANDS.map(({ hand, label }) => {
    const image = h("img", { alt: "", onload: () => URL.revokeObjectURL(image.src) });
    samples.picture(hand, "palm").then(({ file }) => (image.src = URL.createObjectURL(file)), complain);
    const present = () =>
      Promise.all(TRAITS.map((trait) => samples.picture(hand, trait))).then(
        (both) => tray.add(both),
        complain,
      );
    return button([image, h("span", {}, label, " ", badge("plain", "Synthetic"))], present, {
      kind: "sample",
    });
  });
  return [
    h("div", { class: "samples" }, cards),
    h(
      "p",
      { class: "hint" },
      `Each gives fresh pictures of a made-up palm and its veins. Sample 1 enrols as ${SAMPLE_HANDS[0].id}, and so on.`,
    ),
  ];
}
