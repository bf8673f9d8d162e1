import { button, field } from "./controls.js";
import { h, named } from "./dom.js";
import { badge, placeholder, report } from "./notices.js";
import { PagedTable } from "./paged_table.js";
import { capitalised, localTime, scoreText } from "./words.js";

/** @import { AuditEvent } from "./api.js" */
/** @import { Tone } from "./notices.js" */
/** @import { Context, View } from "./shell.js" */

const PAGE_ROWS = 50;

/** @type {Record<string, string>} Those whose own name would not do. */
const ACTIONS = { enroll: "Enrol", token_create: "Create token", token_revoke: "Revoke token" };
/** @type {Record<string, Tone | "plain">} Anything else is a warning. */
const TONES = { done: "plain", match: "success", no_match: "failure" };

/** @param {string} name */
const spelled = (name) => capitalised(name.replaceAll("_", " "));

/** @param {HTMLInputElement} input Holds a local time, part of one, or nothing. */
const instant = (input) => input.validity.valid && input.value && new Date(input.value).toISOString();

/**
 * @param {Blob} blob
 * @param {string} name
 */
function save(blob, name) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  // Some browsers read it only once the user has chosen a folder.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {Context} context */
function render({ api }) {
  // Without `max`, the year takes six digits.
  const [from, to] = [0, 1].map(() =>
    h("input", { type: "datetime-local", min: "1970-01-02T00:00", max: "9999-12-30T23:59" }),
  );
  const range = () => ({ from: instant(from), to: instant(to) });

  /** @type {PagedTable<AuditEvent>} */
  const table = new PagedTable({
    name: "audit log",
    columns: [
      {
        title: "Time",
        kind: "lead time",
        cell: ({ time }) => h("time", { datetime: time }, localTime(time)),
      },
      { title: "By", cell: ({ actor }) => named(actor) },
      { title: "Action", cell: ({ action }) => ACTIONS[action] ?? spelled(action) },
      { title: "Id", cell: ({ id }) => id !== null && named(id) },
      { title: "Result", cell: ({ result }) => badge(TONES[result] ?? "warning", spelled(result)) },
      { title: "Score", kind: "number", cell: ({ score }) => score !== null && scoreText(score) },
    ],
    async read(cursor) {
      const page = await api.get("audit", { ...range(), cursor, limit: PAGE_ROWS, order: "newest" });
      return { rows: page.events, next: page.more ? page.cursor : null };
    },
    empty: () =>
      from.value || to.value
        ? placeholder("clock", "Nothing in this time", "Widen the range, or clear it.")
        : placeholder("audit", "Nothing has happened yet", "Enrolments, removals and decisions appear here."),
  });
  // A date without its time fires no "change" and has no value, and would be ignored without a word.
  const unfinished = h("p", { class: "hint", role: "status" });
  const isFinished = () => from.validity.valid && to.validity.valid;
  const check = () =>
    (unfinished.textContent = isFinished() ? "" : "A limit needs both its date and its time.");
  for (const input of [from, to]) {
    input.addEventListener("change", () => table.restart());
    for (const type of ["keyup", "change", "blur"]) input.addEventListener(type, check);
  }

  const download = () =>
    from.reportValidity() &&
    to.reportValidity() &&
    report(async () => {
      save(await api.download("audit.csv", range()), "thenar-audit.csv");
      return "Downloaded every event in the range, with times in UTC.";
    });
  const buttons = [
    button("Refresh", () => table.restart()),
    button("Download CSV", download, { symbol: "download" }),
  ];
  const tools = h(
    "div",
    { class: "tools" },
    field("From", from),
    field("Until", to),
    unfinished,
    h("div", { class: "actions" }, buttons),
  );
  return h("section", { class: "card flush" }, tools, table.element);
}

/** @type {View} */
export const auditView = {
  path: "audit",
  label: "Audit",
  symbol: "audit",
  title: "Audit log",
  summary: "Who did what, newest first, in this browser’s time zone. It holds no picture or template.",
  render,
};
