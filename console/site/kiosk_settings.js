// What the kiosk's camera shows, kept in this browser.

import { cameraPicker } from "./camera_picker.js";
import { button, checkbox, choice } from "./controls.js";
import { ask, cancelDialogs } from "./dialogs.js";
import { h } from "./dom.js";

/** @import { Trait } from "./api.js" */

const TRAIT_KEY = "thenar.kiosk.trait";
const MIRRORED_KEY = "thenar.kiosk.mirrored";

/** @type {{value: Trait, label: string, detail: string}[]} */
const TRAIT_OPTIONS = [
  { value: "palm", label: "Palm", detail: "An ordinary camera." },
  { value: "vein", label: "Veins", detail: "A near-infrared camera, or a thermal one that gives grey." },
];

/** @returns {{trait: Trait, mirrored: boolean}} */
export function kioskSettings() {
  return {
    trait: localStorage.getItem(TRAIT_KEY) === "vein" ? "vein" : "palm",
    mirrored: localStorage.getItem(MIRRORED_KEY) === "true",
  };
}

/** Each change is kept as it is made. Resolves to what the kiosk must do about them. */
export async function askForSettings() {
  const { trait, mirrored } = kioskSettings();
  /** @type {"nothing" | "restart" | "forget"} */
  let need = "nothing";
  /** @type {(key: string, value: string | boolean) => void} */
  const keep = (key, value) => {
    localStorage.setItem(key, String(value));
    picker.list(kioskSettings().trait);
    need = "restart";
  };
  const picker = cameraPicker(() => (need = "restart"));
  picker.list(trait);
  const forget = () => {
    need = "forget";
    cancelDialogs();
  };
  await ask({
    title: "Kiosk settings",
    body: [
      choice("Trait", TRAIT_OPTIONS, trait, (value) => keep(TRAIT_KEY, value)),
      picker.element,
      checkbox("The camera flips its pictures left to right", mirrored, (value) => keep(MIRRORED_KEY, value)),
      h(
        "p",
        { class: "hint" },
        "Someone enrolled with both traits is named here only if the other is waived.",
      ),
      h(
        "div",
        { class: "actions" },
        button("Forget this kiosk’s token", forget, { kind: "small destructive" }),
      ),
    ],
    accept: "Done",
    cancellable: false,
  });
  return /** @type {"nothing" | "restart" | "forget"} */ (need);
}
