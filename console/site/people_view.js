import { button, textInput } from "./controls.js";
import { ask } from "./dialogs.js";
import { h, named } from "./dom.js";
import { icon } from "./icons.js";
import { badge, placeholder, report } from "./notices.js";
import { PagedTable } from "./paged_table.js";
import { askToWaive, hasBothTraits, samplesHeld, traitsNeeded } from "./person.js";
import { sampleOffer } from "./sample_notices.js";
import { TRAIT_NAMES } from "./words.js";

/** @import { Person } from "./api.js" */
/** @import { Context, View } from "./shell.js" */

const PAGE_ROWS = 25;
// A pause in typing.
const SEARCH_AFTER_MS = 200;

/** @param {Person} person */
function needs(person) {
  if (person.damaged) return badge("failure", "Damaged: remove or replace");
  return [
    traitsNeeded(person),
    " ",
    person.waived && badge("warning", `${TRAIT_NAMES[person.waived]} waived`),
  ];
}

/** @param {Context} context */
function render(context) {
  const { api, samples, signal, go } = context;
  const search = textInput({ type: "search", placeholder: "Search by id", "aria-label": "Search by id" });

  /** @param {string} id */
  async function remove(id) {
    const accepted = await ask({
      title: ["Remove ", named(id), "?"],
      body: h(
        "p",
        {},
        "Their templates are erased, and no device will recognise them. This cannot be undone.",
      ),
      accept: "Remove",
      kind: "danger",
    });
    if (!accepted) return;
    await report(() => api.delete("people", { id }).then(() => ["Removed ", named(id), "."]));
    await Promise.all([table.reload(), samples.refresh()]);
  }

  /** @param {Person} person */
  function actions(person) {
    const { id } = person;
    /** @type {(label: string, run: () => unknown, kind?: string) => HTMLElement} */
    const action = (label, run, kind = "") =>
      button(label, run, { kind: `quiet small ${kind}`, description: `${label} ${id}` });
    const unlock = () =>
      api.post("unlock", { id }).then(() => ["Cleared the failed tries of ", named(id), "."]);
    return [
      hasBothTraits(person) && action("Waive", async () => (await askToWaive(api, person)) && table.reload()),
      !person.damaged && action("Verify", () => go("verify", { id })),
      action("Unlock", () => report(unlock)),
      action("Remove", () => remove(id), "destructive"),
    ];
  }

  const enrol = button("Enrol a person", () => go("enrol"), { kind: "primary", symbol: "enrol" });

  /** @type {PagedTable<Person>} */
  const table = new PagedTable({
    name: "people",
    columns: [
      { title: "Id", kind: "lead", cell: ({ id }) => named(id) },
      { title: "Samples", cell: samplesHeld },
      { title: "Must present", cell: needs },
      { title: "Actions", kind: "row-actions", cell: actions },
    ],
    async read(cursor) {
      const page = await api.get("people", { search: search.value, cursor, limit: PAGE_ROWS });
      return { rows: page.people, next: page.cursor };
    },
    empty: () =>
      search.value
        ? placeholder("search", "Nobody found", ["No id contains “", named(search.value), "”."])
        : placeholder(
            "hand",
            "Nobody is enrolled yet",
            "Enrol the first person with a camera, or from files.",
          ),
  });

  let timer = 0;
  search.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(() => table.restart(), SEARCH_AFTER_MS);
  });
  samples.addEventListener("change", () => table.reload(), { signal });

  const tools = h("div", { class: "tools" }, h("div", { class: "search" }, icon("search"), search), enrol);
  return [sampleOffer(context), h("section", { class: "card flush" }, tools, table.element)];
}

/** @type {View} */
export const peopleView = {
  path: "people",
  label: "People",
  symbol: "people",
  title: "People",
  summary: "Everyone in the gallery, and what they must present.",
  render,
};
