// How one capture looks in the tray.

import { button } from "./controls.js";
import { h, named } from "./dom.js";
import { icon } from "./icons.js";
import { marks } from "./marks.js";
import { badge, explanation } from "./notices.js";
import { TRAIT_NAMES } from "./words.js";

/** @import { Capture } from "./tray.js" */

/**
 * @param {{png: string}} stage
 * @param {string} alt
 */
export function stageImage({ png }, alt) {
  return h("img", { src: `data:image/png;base64,${png}`, alt });
}

/** @param {Capture} capture */
function verdictOf({ inspection, error }) {
  if (error) return badge("failure", "Not read");
  if (!inspection) return badge("plain", "Checking…");
  return inspection.usable ? badge("success", "Usable") : badge("warning", "Refused");
}

/**
 * @param {Capture} capture
 * @param {() => void} discard
 */
export function tileContent(capture, discard) {
  const { trait, file, crop, inspection, error } = capture;
  // The server's own rendering, since a browser can show neither TIFF nor temperatures.
  const picture = inspection?.stages?.[0];
  const misfiled = trait === "palm" && inspection?.temperature;
  return [
    h(
      "div",
      { class: "picture" },
      picture ? [stageImage(picture, ""), marks(inspection)] : icon(error ? "failure" : "clock"),
    ),
    h(
      "div",
      {},
      h("strong", {}, TRAIT_NAMES[trait], crop && " crop"),
      " ",
      verdictOf(capture),
      h("small", {}, named(file.name)),
      error && h("p", {}, explanation(error)),
      inspection?.refusal && h("p", {}, inspection.refusal.advice),
      misfiled && h("p", {}, "This looks like a thermal picture, which belongs under Veins."),
    ),
    button(null, discard, { kind: "quiet small", symbol: "close", description: `Discard ${file.name}` }),
  ];
}
