// A decision, with its score in plain words.

import { h } from "./dom.js";
import { icon } from "./icons.js";
import { scoreMeaning, scoreText } from "./words.js";

/** @import { Child } from "./dom.js" */
/** @import { Tone } from "./notices.js" */

/**
 * @param {number} score
 * @param {number} threshold
 */
function scale(score, threshold) {
  // The threshold stands a third of the way along; scores have no upper limit, so the bar may be full.
  const bar = h("div", { class: "scale" }, h("i"), h("span", {}, `${scoreText(threshold)} needed`));
  bar.style.setProperty("--share", String(Math.min(score / (3 * threshold), 1)));
  return bar;
}

/**
 * @param {Tone} tone
 * @param {Child} title
 * @param {Child} text
 * @param {{score: number, threshold: number}} measure
 * @param {Child[]} details
 */
export function verdict(tone, title, text, { score, threshold }, ...details) {
  return h(
    "section",
    { class: `card stack verdict ${tone}` },
    h("header", {}, icon(tone), h("div", {}, h("h2", {}, title), h("p", {}, text))),
    h(
      "div",
      {},
      h("p", { class: "score" }, "Score ", h("b", {}, scoreText(score))),
      scale(score, threshold),
      h("p", {}, scoreMeaning(score)),
    ),
    details,
  );
}

/**
 * @param {string} title
 * @param {{label: Child, score: number}[]} rows
 */
export function scoreList(title, rows) {
  return h(
    "div",
    { class: "score-list" },
    h("h3", {}, title),
    h(
      "ul",
      {},
      rows.map(({ label, score }) => h("li", {}, label, " ", h("b", {}, scoreText(score)))),
    ),
  );
}
