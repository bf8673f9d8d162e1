import { uniqueId } from "./controls.js";
import { h } from "./dom.js";

/** @import { Child } from "./dom.js" */

/**
 * Shows a modal dialog, and resolves to whether it was accepted. The browser keeps the focus inside it and
 * gives it back afterwards.
 * @param {object} content
 * @param {Child} content.title
 * @param {Child} content.body
 * @param {string} content.accept The button's label.
 * @param {"primary" | "danger"} [content.kind] With "danger", Enter alone cancels.
 * @param {boolean} [content.cancellable]
 * @returns {Promise<boolean>}
 */
export function ask({ title, body, accept, kind = "primary", cancellable = true }) {
  const id = uniqueId();
  /** @type {(label: string, style: string, answer: string) => HTMLElement} */
  const closer = (label, style, answer) =>
    h("button", { type: "button", class: `button ${style}`, onclick: () => dialog.close(answer) }, label);
  const dialog = h(
    "dialog",
    { "aria-labelledby": id, "aria-describedby": `${id}-body` },
    h("h2", { id }, title),
    h("div", { id: `${id}-body`, class: "stack" }, body),
    h("div", { class: "actions" }, cancellable && closer("Cancel", "", ""), closer(accept, kind, "accepted")),
  );
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "accepted");
    });
  });
}

export function cancelDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close("");
}
