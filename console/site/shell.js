// The frame around the views, and the way between them.

import { auditView } from "./audit_view.js";
import { button } from "./controls.js";
import { cancelDialogs } from "./dialogs.js";
import { byId, fill, focusOn, h, named } from "./dom.js";
import { enrolView } from "./enrol_view.js";
import { icon } from "./icons.js";
import { identifyView } from "./identify_view.js";
import { inspectView } from "./inspect_view.js";
import { clearToasts } from "./notices.js";
import { peopleView } from "./people_view.js";
import { Samples } from "./samples.js";
import { sampleWarning } from "./sample_notices.js";
import { brand } from "./token_form.js";
import { tokensView } from "./tokens_view.js";
import { verifyView } from "./verify_view.js";
import { capitalised } from "./words.js";

/** @import { Api, Token } from "./api.js" */
/** @import { Child } from "./dom.js" */
/** @import { IconName } from "./icons.js" */
/** @typedef {{id?: string, withSamples?: boolean}} Handover Kept out of the address, and so of the history. */
/**
 * @typedef {object} Context
 * @property {Api} api
 * @property {Token} session
 * @property {Samples} samples
 * @property {AbortSignal} signal Aborted when the view is left.
 * @property {Handover} handover From the view before.
 * @property {(path: string, handover?: Handover) => void} go
 */
/**
 * @typedef {object} View
 * @property {string} path
 * @property {string} label In the navigation.
 * @property {IconName} symbol
 * @property {string} title
 * @property {string} summary
 * @property {(context: Context) => Child} render
 */

const OPERATOR_VIEWS = [peopleView, enrolView, verifyView, identifyView, inspectView, auditView, tokensView];

/**
 * @param {object} signedIn
 * @param {Api} signedIn.api
 * @param {Token} signedIn.session
 * @param {AbortSignal} signedIn.signal Aborted when the session ends.
 * @param {() => Promise<void>} signedIn.signOut
 */
export function showShell({ api, session, signal, signOut }) {
  const isOperator = session.role === "operator";
  const views = isOperator ? OPERATOR_VIEWS : [auditView];
  const links = views.map(({ path, symbol, label }) => h("a", { href: `#/${path}` }, icon(symbol), label));
  const samples = new Samples(api);
  const heading = h("h1");
  const summary = h("p");
  const content = h("div", { class: "stack" });
  let shown = new AbortController();

  const leave = () => {
    shown.abort();
    cancelDialogs();
    clearToasts();
  };

  /** @param {Handover} handover */
  const show = (handover = {}) => {
    leave();
    shown = new AbortController();
    const view = views.find(({ path }) => location.hash === `#/${path}`) ?? views[0];
    links.forEach((link, i) => link.setAttribute("aria-current", views[i] === view ? "page" : "false"));
    document.title = `${view.title} · Thenar`;
    heading.textContent = view.title;
    summary.textContent = view.summary;
    content.replaceChildren();
    fill(content, view.render({ api, session, samples, signal: shown.signal, handover, go }));
    focusOn(heading);
    scrollTo(0, 0);
    if (isOperator && samples.mayHaveChanged) samples.refresh();
  };

  /** @type {Context["go"]} */
  const go = (path, handover) => {
    history.pushState(null, "", `#/${path}`);
    show(handover);
  };

  const account = h(
    "div",
    { class: "account" },
    h("p", {}, named(session.name), h("small", {}, capitalised(session.role))),
    button("Sign out", signOut, { kind: "quiet small", symbol: "leave" }),
  );
  fill(
    byId("page"),
    h(
      "div",
      { class: "shell" },
      button("Skip to the content", () => focusOn(heading), { kind: "skip" }),
      h("header", {}, brand(), h("nav", { "aria-label": "Views" }, links), account),
      h(
        "main",
        { class: "stack" },
        h("hgroup", {}, heading, summary),
        sampleWarning(samples, heading),
        content,
      ),
    ),
  );
  addEventListener("hashchange", () => show(), { signal });
  signal.addEventListener("abort", leave);
  show();
}
