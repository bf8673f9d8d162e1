// The layout that every view with captures shares: where they come from, and the tray that holds them.

import { cameraSource } from "./camera_source.js";
import { choice } from "./controls.js";
import { fill, h } from "./dom.js";
import { fileSource } from "./file_source.js";
import { sampleSource } from "./sample_source.js";

/** @import { Child } from "./dom.js" */
/** @import { Context } from "./shell.js" */
/** @import { Tray } from "./tray.js" */
/** @typedef {"camera" | "files" | "samples"} Source */

const SOURCE_KEY = "thenar.console.source";

/**
 * @param {Context} context
 * @param {Tray} tray
 * @param {boolean} withSamples
 */
function sources(context, tray, withSamples) {
  const body = h("div", { class: "stack" });
  const switcher = h("div");
  let shown = new AbortController();
  /** @type {Source} */
  let current = localStorage.getItem(SOURCE_KEY) === "files" ? "files" : "camera";

  /** @param {Source} source */
  const show = (source) => {
    shown.abort();
    shown = new AbortController();
    current = source;
    if (source === "camera") fill(body, cameraSource({ ...context, signal: shown.signal }, tray));
    else fill(body, source === "files" ? fileSource(tray) : sampleSource(context, tray));
  };
  show(context.handover.withSamples ? "samples" : current);
  context.signal.addEventListener("abort", () => shown.abort());

  context.samples.observe(() => {
    /** @type {{value: Source, label: string}[]} */
    const options = [
      { value: "camera", label: "Camera" },
      { value: "files", label: "Files" },
    ];
    if (withSamples && context.samples.areOffered) options.push({ value: "samples", label: "Samples" });
    else if (current === "samples") show("files");
    if (switcher.querySelectorAll("input").length === options.length) return;
    const onChange = (/** @type {Source} */ source) => {
      if (source !== "samples") localStorage.setItem(SOURCE_KEY, source);
      show(source);
    };
    fill(switcher, choice("Source", options, current, onChange));
  }, context.signal);

  return [h("div", { class: "card-head" }, h("h2", {}, "Capture"), switcher), body];
}

/**
 * @param {Context} context
 * @param {Tray} tray
 * @param {object} parts
 * @param {Child} [parts.lead] Asked for before the captures.
 * @param {Child} [parts.submit]
 * @param {HTMLElement} [parts.outcome]
 * @param {boolean} [parts.withSamples]
 */
export function workbench(context, tray, { lead, submit, outcome, withSamples = true }) {
  // A file dropped beside its target would otherwise replace the console in this tab.
  for (const type of ["dragover", "drop"]) {
    const catchFiles = (/** @type {Event} */ event) => {
      if (/** @type {DragEvent} */ (event).dataTransfer?.types.includes("Files")) event.preventDefault();
    };
    addEventListener(type, catchFiles, { signal: context.signal });
  }
  return h(
    "div",
    { class: "workbench" },
    h("section", { class: "card stack" }, lead, sources(context, tray, withSamples)),
    h("div", { class: "stack" }, h("section", { class: "card stack" }, tray.element, submit), outcome),
  );
}
