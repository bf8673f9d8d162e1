// What is held of a person, and which traits they must present.

import { choice } from "./controls.js";
import { ask } from "./dialogs.js";
import { h, named } from "./dom.js";
import { report } from "./notices.js";
import { TRAITS } from "./words.js";

/** @import { Api, Person, Trait } from "./api.js" */

/** @param {Person} person */
const traitsHeld = ({ hands }) => TRAITS.filter((trait) => hands.some((hand) => hand[trait] > 0));

/** @param {Person} person */
export const hasBothTraits = (person) => traitsHeld(person).length === TRAITS.length;

/** @param {Person} person */
export function traitsNeeded(person) {
  const needed = traitsHeld(person).filter((trait) => trait !== person.waived);
  return needed.length > 1 ? "Palm and veins" : needed[0] === "palm" ? "Palm" : "Veins";
}

/** @param {Person} person Such as "3 palm, 2 vein; other hand: 3 palm". */
export function samplesHeld({ hands }) {
  const describe = (/** @type {Record<Trait, number>} */ hand) =>
    TRAITS.filter((trait) => hand[trait] > 0)
      .map((trait) => `${hand[trait]} ${trait}`)
      .join(", ");
  return hands.map(describe).join("; other hand: ");
}

/**
 * Asks which trait to waive, and does so. Resolves to whether anything was asked of the server.
 * @param {Api} api
 * @param {Pick<Person, "id" | "waived">} person
 */
export async function askToWaive(api, { id, waived }) {
  /** @type {Trait | "none"} */
  let trait = waived ?? "none";
  /** @type {{value: Trait | "none", label: string, detail: string}[]} */
  const options = [
    { value: "none", label: "Palm and veins", detail: "The hardest to copy. A kiosk must read both." },
    { value: "vein", label: "Palm alone", detail: "The veins are kept, but not scored." },
    { value: "palm", label: "Veins alone", detail: "The palm is kept, but not scored." },
  ];
  const accepted = await ask({
    title: ["What must ", named(id), " present?"],
    body: [
      choice("Traits to present", options, trait, (value) => (trait = value)),
      h("p", { class: "hint" }, "This holds at every device, not at the kiosk alone."),
    ],
    accept: "Save",
  });
  if (!accepted) return false;
  await report(async () => {
    const person = await api.post("waive", { id, trait });
    return [named(id), ` must now present: ${traitsNeeded(person).toLowerCase()}.`];
  });
  return true;
}
