// Buttons and form fields.

import { h } from "./dom.js";
import { icon } from "./icons.js";

/** @import { Attributes, Child } from "./dom.js" */
/** @import { IconName } from "./icons.js" */

let lastNumber = 0;
export const uniqueId = () => `control-${++lastNumber}`;

/**
 * Not the `disabled` attribute, which would drop the keyboard's focus.
 * @param {HTMLElement} control
 * @param {boolean} enabled
 */
export function enable(control, enabled) {
  control.setAttribute("aria-disabled", String(!enabled));
}

/**
 * Runs `action` with a spinner on `control`, unless that is disabled or is still busy with the last one.
 * @param {HTMLElement} control
 * @param {() => unknown} action
 */
export async function operate(control, action) {
  if (control.matches('[aria-disabled="true"], [aria-busy="true"]')) return;
  control.setAttribute("aria-busy", "true");
  try {
    await action();
  } finally {
    control.removeAttribute("aria-busy");
  }
}

/**
 * @param {Child} label
 * @param {() => unknown} action
 * @param {{kind?: string, symbol?: IconName, description?: string}} options `kind` is a class in
 *   controls.css; `description` is read out in place of the label.
 */
export function button(label, action, { kind = "", symbol, description } = {}) {
  const control = h(
    "button",
    { type: "button", class: `button ${kind}`, "aria-label": description },
    symbol && icon(symbol),
    label,
  );
  control.addEventListener("click", () => operate(control, action));
  return control;
}

/** @param {string} label */
export function submitButton(label) {
  return h("button", { class: "button primary" }, label);
}

/**
 * @param {Attributes} attributes
 * @param {HTMLElement} submit The button among the children that is busy meanwhile.
 * @param {() => unknown} action
 * @param {Child[]} children
 */
export function form(attributes, submit, action, ...children) {
  const element = h("form", attributes, children);
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    operate(submit, action);
  });
  return element;
}

/** @param {Attributes} attributes For ids and names, which no keyboard should correct. */
export function textInput(attributes = {}) {
  return h("input", {
    type: "text",
    dir: "auto",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    ...attributes,
  });
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 * @param {Child} [hint]
 */
export function field(label, control, hint) {
  control.id = uniqueId();
  if (hint) control.setAttribute("aria-describedby", `${control.id}-hint`);
  return h(
    "div",
    { class: "field" },
    h("label", { for: control.id }, label),
    control,
    hint && h("p", { class: "hint", id: `${control.id}-hint` }, hint),
  );
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => void} onChange
 */
export function checkbox(label, checked, onChange) {
  const box = h("input", { type: "checkbox", checked });
  box.addEventListener("change", () => onChange(box.checked));
  return h("label", { class: "checkbox" }, box, label);
}

/**
 * Radio buttons: a row of segments, or a list if the options have details.
 * @template {string} Value
 * @param {string} label
 * @param {{value: Value, label: string, detail?: string}[]} options
 * @param {Value} chosen
 * @param {(value: Value) => void} onChange
 */
export function choice(label, options, chosen, onChange) {
  const name = uniqueId();
  return h(
    "div",
    { class: options[0].detail ? "options" : "segments", role: "radiogroup", "aria-label": label },
    options.map(({ value, label: text, detail }) =>
      h(
        "label",
        {},
        h("input", { type: "radio", name, checked: value === chosen, onchange: () => onChange(value) }),
        h("span", {}, text, detail && h("small", {}, detail)),
      ),
    ),
  );
}
