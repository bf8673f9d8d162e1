// What the page says when something is loading, empty, done or wrong.

import { apiError } from "./api.js";
import { button } from "./controls.js";
import { byId, h, named } from "./dom.js";
import { icon } from "./icons.js";
import { capitalised, counted } from "./words.js";

/** @import { ApiError } from "./api.js" */
/** @import { Child } from "./dom.js" */
/** @import { IconName } from "./icons.js" */
/** @typedef {"info" | "success" | "warning" | "failure"} Tone */

/**
 * @param {Tone} tone
 * @param {Child} title
 * @param {Child} [text]
 * @param {Child[]} actions
 */
export function notice(tone, title, text, ...actions) {
  return h(
    "div",
    { class: `notice ${tone}` },
    icon(tone),
    h("div", {}, h("strong", {}, title), text && h("p", {}, text)),
    actions.some(Boolean) && h("div", { class: "actions" }, actions),
  );
}

/**
 * @param {IconName} symbol
 * @param {Child} title
 * @param {Child} text
 * @param {Child[]} actions
 */
export function placeholder(symbol, title, text, ...actions) {
  return h(
    "div",
    { class: "placeholder" },
    icon(symbol),
    h("strong", {}, title),
    h("p", {}, text),
    actions.some(Boolean) && h("div", { class: "actions" }, actions),
  );
}

/** @param {string} text */
export function loading(text) {
  return h("p", { class: "loading" }, text);
}

/**
 * @param {Tone | "plain"} tone
 * @param {string} text
 */
export function badge(tone, text) {
  return h("span", { class: `badge ${tone}` }, text);
}

/**
 * The server's message as a sentence, with the id that it quotes set apart.
 * @param {ApiError} error
 * @returns {Child}
 */
export function explanation({ message, status, retryAfter }) {
  if (status === 429) return `Try again in ${counted(retryAfter, "second")}.`;
  const sentence = /^\p{Ll}+ /u.test(message) ? capitalised(message) : message;
  const [, before, id, after] = /^(.*?)"(.*)"(.*)$/s.exec(sentence) ?? [];
  return [id ? [before, "“", named(id), "”", after] : sentence, !message.endsWith(".") && "."];
}

/**
 * @param {string} title What could not be done.
 * @param {unknown} error
 * @param {() => unknown} [retry]
 */
export function failure(title, error, retry) {
  return notice("failure", title, explanation(apiError(error)), retry && button("Try again", retry));
}

// Long enough to read an id and a sentence.
const TOAST_MS = { success: 6000, failure: 12_000 };

/**
 * Shows, and reads out, how an action ended.
 * @param {"success" | "failure"} tone
 * @param {Child[]} text
 */
export function toast(tone, ...text) {
  const element = h("p", { class: `toast ${tone}` }, icon(tone), h("span", {}, text));
  byId("toasts").replaceChildren(element);
  setTimeout(() => element.remove(), TOAST_MS[tone]);
}

export function clearToasts() {
  byId("toasts").replaceChildren();
}

/**
 * Runs `action` and toasts what it returns, or why it failed.
 * @param {() => Promise<Child>} action
 */
export async function report(action) {
  try {
    toast("success", await action());
  } catch (error) {
    toast("failure", explanation(apiError(error)));
  }
}
