import { button, choice, field, form, submitButton, textInput } from "./controls.js";
import { ask } from "./dialogs.js";
import { fill, h, named } from "./dom.js";
import { badge, failure, notice, placeholder, report } from "./notices.js";
import { PagedTable } from "./paged_table.js";
import { capitalised, localTime } from "./words.js";

/** @import { NewToken, Role, Token } from "./api.js" */
/** @import { Context, View } from "./shell.js" */

/** @type {{value: Role, label: string, detail: string}[]} */
const ROLES = [
  { value: "device", label: "Device", detail: "A kiosk or a door. Gets decisions, and no scores." },
  { value: "auditor", label: "Auditor", detail: "Reads the audit log and the metrics." },
  { value: "operator", label: "Operator", detail: "Does everything that this console can." },
];

/**
 * @param {string} label
 * @param {string} value
 * @param {string} [hint]
 */
function copyable(label, value, hint) {
  const input = textInput({ readonly: true, class: "secret", value, onfocus: () => input.select() });
  const said = h("span", { role: "status" }, "Copy");
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(value);
      said.textContent = "Copied";
    } catch {
      // There is no clipboard without HTTPS or permission. Selected, it can be copied by hand.
      input.focus();
      said.textContent = "Press Ctrl+C";
    }
  };
  const labelled = field(label, input, hint);
  input.after(button(said, copy, { description: `Copy the ${label.toLowerCase()}` }));
  labelled.classList.add("copyable");
  return labelled;
}

/** @param {NewToken} created */
function reveal({ name, role, token }) {
  const link = new URL(`kiosk#${new URLSearchParams({ token })}`, location.href);
  const local = ["localhost", "127.0.0.1", "[::1]"].includes(link.hostname);
  const hint = local
    ? "It works on this computer only. For another, serve Thenar on the network with TLS."
    : "Open it once in the kiosk’s browser.";
  return ask({
    title: ["Token for ", named(name)],
    body: [
      notice("warning", "This is shown only once", "Copy it now, and keep it as you would a password."),
      copyable("Token", token),
      role === "device" && copyable("Kiosk link", link.href, hint),
    ],
    accept: "Done",
    cancellable: false,
  });
}

/** @param {Context} context */
function render({ api, session }) {
  /** @param {string} name */
  async function revoke(name) {
    const effect =
      name === session.name
        ? "You are signed in with it, and will be signed out."
        : "Whatever uses it stops working at once.";
    const accepted = await ask({
      title: ["Revoke ", named(name), "?"],
      body: h("p", {}, `${effect} This cannot be undone.`),
      accept: "Revoke",
      kind: "danger",
    });
    if (!accepted) return;
    await report(() => api.delete("tokens", { name }).then(() => ["Revoked ", named(name), "."]));
    await table.reload();
  }

  /** @type {PagedTable<Token>} */
  const table = new PagedTable({
    name: "tokens",
    columns: [
      {
        title: "Name",
        kind: "lead",
        cell: ({ name }) => [named(name), " ", name === session.name && badge("info", "You")],
      },
      { title: "Role", cell: ({ role }) => capitalised(role) },
      { title: "Created", cell: ({ created }) => localTime(created) },
      { title: "Expires", cell: ({ expires }) => (expires ? localTime(expires) : "Never") },
      {
        title: "Actions",
        kind: "row-actions",
        cell: ({ name }) =>
          button("Revoke", () => revoke(name), {
            kind: "quiet small destructive",
            description: `Revoke ${name}`,
          }),
      },
    ],
    read: async () => ({ rows: (await api.get("tokens")).tokens, next: null }),
    empty: () => placeholder("key", "No tokens", "Create one for each device."),
  });

  const name = textInput({ required: true });
  const submit = submitButton("Create token");
  const problem = h("div", { role: "alert" });
  let role = ROLES[0].value;

  async function create() {
    fill(problem);
    try {
      const created = await api.post("tokens", { name: name.value, role });
      name.value = "";
      table.reload();
      reveal(created);
    } catch (error) {
      fill(problem, failure("Could not create the token", error));
    }
  }

  const creation = [
    h("h2", {}, "New token"),
    field("Name", name, "The audit log shows it, so give each device its own."),
    choice("Role", ROLES, role, (value) => (role = value)),
    problem,
    h("div", { class: "actions" }, submit),
  ];
  return [
    h("section", { class: "card flush" }, table.element),
    form({ class: "card stack new-token" }, submit, create, creation),
  ];
}

/** @type {View} */
export const tokensView = {
  path: "devices",
  label: "Devices",
  symbol: "key",
  title: "Devices and tokens",
  summary: "Each kiosk, door and program has a token of its own, which you can revoke at any time.",
  render,
};
