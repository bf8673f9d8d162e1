import { fill, h, named } from "./dom.js";
import { LEAST_QUALITY } from "./limits.js";
import { notice } from "./notices.js";
import { stageImage } from "./tile.js";
import { Tray } from "./tray.js";
import { capitalised, TRAIT_NAMES } from "./words.js";
import { workbench } from "./workbench.js";

/** @import { Inspection } from "./api.js" */
/** @import { Context, View } from "./shell.js" */
/** @import { Capture } from "./tray.js" */

/** @type {Record<string, string>} */
const STAGES = {
  picture: "As it was read.",
  hand: "What was taken for a hand.",
  placement: "Where the region lies. The thick side faces the fingers.",
  cutout: "Cut out and turned upright.",
  region: "What a template keeps. Blue is not skin.",
  code: "What is compared. Each colour is a direction of the lines.",
};

/** @param {[string, number]} component */
function gauge([name, value]) {
  const bar = h("span", { class: `gauge ${value < LEAST_QUALITY ? "failure" : "success"}` }, h("i"));
  bar.style.setProperty("--share", String(value));
  return h("div", {}, h("dt", {}, capitalised(name)), h("dd", {}, bar, value.toFixed(2)));
}

/** @param {Inspection} inspection */
function facts({ width, height, temperature }) {
  const size = `${width} × ${height} pixels`;
  if (!temperature) return size;
  const [min, mean, max] = [temperature.min, temperature.mean, temperature.max].map((t) => t.toFixed(1));
  return `${size}, ${min} to ${max} °C, mean ${mean} °C`;
}

/** @param {Capture} capture */
function findings({ trait, file, inspection }) {
  if (!inspection) return null;
  const quality = Object.entries(inspection.quality);
  const stages = (inspection.stages ?? []).map((stage) =>
    h(
      "li",
      {},
      h("div", { class: "picture" }, stageImage(stage, `The ${stage.name} stage`)),
      h("strong", {}, capitalised(stage.name)),
      h("small", {}, STAGES[stage.name]),
    ),
  );
  return h(
    "section",
    { class: "card stack" },
    h(
      "div",
      {},
      h("h2", {}, TRAIT_NAMES[trait], ": ", named(file.name)),
      h("p", { class: "hint" }, facts(inspection)),
    ),
    inspection.refusal && notice("warning", "Refused", inspection.refusal.advice),
    h("ol", { class: "stages" }, stages),
    quality.length > 0 && [
      h("h3", {}, `Quality, from 0 to 1. Anything under ${LEAST_QUALITY} is refused.`),
      h("dl", { class: "gauges" }, quality.map(gauge)),
    ],
  );
}

/** @param {Context} context */
function render(context) {
  const tray = new Tray(context.api, 1);
  const reports = h("div", { class: "stack reports" });
  tray.addEventListener("change", () => fill(reports, tray.captures.map(findings)));
  return workbench(context, tray, { outcome: reports });
}

/** @type {View} */
export const inspectView = {
  path: "inspect",
  label: "Inspect",
  symbol: "inspect",
  title: "Inspect",
  summary: "See each stage from a picture to its code, and why one is refused. Nothing is stored.",
  render,
};
