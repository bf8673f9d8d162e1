// Builds the page from nodes. A string always becomes text, never markup.

/** @typedef {Node | string | null | undefined | false | Children} Child */
/** @typedef {Child[]} Children */
/** @typedef {Record<string, string | number | boolean | null | undefined | EventListener>} Attributes */

/**
 * @param {Children} children
 * @returns {(Node | string)[]}
 */
function flatten(children) {
  return children.flatMap((child) => (Array.isArray(child) ? flatten(child) : child || []));
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes A function listens for the event that follows "on" in its name.
 * @param {Children} children
 */
function furnish(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice("on".length), value);
    else if (typeof value === "boolean") element.toggleAttribute(name, value);
    else if (value !== null && value !== undefined) element.setAttribute(name, String(value));
  }
  element.append(...flatten(children));
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Children} children
 */
export function h(tag, attributes = {}, ...children) {
  return furnish(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Children} children
 */
export function svg(tag, attributes = {}, ...children) {
  return furnish(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {HTMLElement} element Takes the focus without becoming a stop for the Tab key. */
export function focusOn(element) {
  element.tabIndex = -1;
  element.focus();
}

/**
 * Replaces what `container` holds. If the focus was in there, the container takes it, so that the keyboard
 * does not start again from the top of the page.
 * @param {HTMLElement} container
 * @param {Children} children
 */
export function fill(container, ...children) {
  const hadFocus = container.contains(document.activeElement);
  container.replaceChildren(...flatten(children));
  if (hadFocus) focusOn(container);
}

/** @param {string} text A name that someone chose, kept from reordering the words around it. */
export function named(text) {
  return h("bdi", { class: "id" }, text);
}

/** @param {string} id Of an element that the page's HTML holds. */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}
