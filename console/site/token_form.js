// How a token reaches the console or the kiosk: in a link, or pasted.

import { field, form, submitButton, textInput } from "./controls.js";
import { byId, fill, h } from "./dom.js";
import { notice } from "./notices.js";

/** @import { Child } from "./dom.js" */

/** @param {string} name Takes `#name=value` out of the address, and so out of the tab's history. */
export function takeFromAddress(name) {
  const value = new URLSearchParams(location.hash.slice(1)).get(name);
  if (value !== null) history.replaceState(null, "", location.pathname);
  return value;
}

export function brand() {
  return h("div", { class: "brand" }, h("img", { src: "logo.svg", alt: "" }), "Thenar");
}

/**
 * Fills the page with a form that asks for a token.
 * @param {object} content
 * @param {string} content.title
 * @param {string} content.label
 * @param {string} content.action
 * @param {Child} content.help
 * @param {Child} content.problem Why the form is shown, if something went wrong.
 * @param {(token: string) => Promise<Child | void>} accept Resolves to what is wrong with the token, if anything.
 */
export function showTokenForm({ title, label, action, help, problem }, accept) {
  const input = textInput({ type: "password", required: true });
  const submit = submitButton(action);
  const alert = h("div", { role: "alert" });
  const complain = (/** @type {Child} */ text) => fill(alert, text && notice("warning", text));
  const send = async () => {
    const token = input.value.trim();
    // Anything else cannot go in a header.
    complain(
      /^[!-~]+$/.test(token)
        ? ((await accept(token)) ?? null)
        : "That is not a token. Paste the token alone.",
    );
    input.select();
  };
  const parts = [h("h1", {}, title), alert, field(label, input), submit, h("p", { class: "hint" }, help)];
  fill(
    byId("page"),
    h("main", { class: "gate" }, brand(), form({ class: "card stack" }, submit, send, parts)),
  );
  complain(problem);
  input.focus();
}
