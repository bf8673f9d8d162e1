// What the kiosk's cameras show, kept in this browser.

import { cameraPicker } from "./camera_picker.js";
import { button, checkbox, choice, field } from "./controls.js";
import { ask, cancelDialogs } from "./dialogs.js";
import { h } from "./dom.js";
import { TRAIT_NOUNS, TRAITS } from "./words.js";

/** @import { Trait } from "./api.js" */

const TRAIT_KEY = "thenar.kiosk.trait";
const MIRRORED_KEY = "thenar.kiosk.mirrored";

/** @type {{value: Trait | "both", label: string, detail: string}[]} */
const TRAIT_OPTIONS = [
  { value: "palm", label: "Palm", detail: "An ordinary camera." },
  { value: "vein", label: "Veins", detail: "A near-infrared camera, or a thermal one that gives grey." },
  { value: "both", label: "Both", detail: "One after the other, each at its own camera." },
];

/** @returns {{traits: Trait[], mirrored: boolean}} */
export function kioskSettings() {
  const kept = localStorage.getItem(TRAIT_KEY);
  return {
    traits: kept === "both" ? TRAITS : [kept === "vein" ? "vein" : "palm"],
    mirrored: localStorage.getItem(MIRRORED_KEY) === "true",
  };
}

/** Each change is kept as it is made. Resolves to what the kiosk must do about them. */
export async function askForSettings() {
  const { traits, mirrored } = kioskSettings();
  /** @type {"nothing" | "restart" | "forget"} */
  let need = "nothing";
  /** @type {(key: string, value: string | boolean) => void} */
  const keep = (key, value) => {
    localStorage.setItem(key, String(value));
    showCameras();
    need = "restart";
  };
  const cameras = TRAITS.map((trait) => {
    const picker = cameraPicker(() => (need = "restart"));
    picker.list(trait);
    picker.element.removeAttribute("aria-label");
    return field(`Camera for the ${TRAIT_NOUNS[trait]}`, picker.element);
  });
  const showCameras = () =>
    TRAITS.forEach((trait, i) => (cameras[i].hidden = !kioskSettings().traits.includes(trait)));
  showCameras();
  const forget = () => {
    need = "forget";
    cancelDialogs();
  };
  await ask({
    title: "Kiosk settings",
    body: [
      choice("Trait", TRAIT_OPTIONS, traits.length > 1 ? "both" : traits[0], (value) =>
        keep(TRAIT_KEY, value),
      ),
      cameras,
      checkbox("The camera flips its pictures left to right", mirrored, (value) => keep(MIRRORED_KEY, value)),
      h(
        "p",
        { class: "hint" },
        "Someone enrolled with both traits is named only if the kiosk reads both, or one is waived.",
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
