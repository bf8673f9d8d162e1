// Fills a tray from files that are dropped or chosen.

import { checkbox } from "./controls.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { TRAIT_NAMES, TRAITS } from "./words.js";

/** @import { Trait } from "./api.js" */
/** @import { Tray } from "./tray.js" */

const KINDS = {
  palm: "A photograph of the open palm",
  vein: "The back of the hand: near infrared, FLIR JPEG, 16-bit picture or a table of temperatures",
};

/** @param {Tray} tray */
export function fileSource(tray) {
  let crop = false;

  /** @param {Trait} trait */
  const zone = (trait) => {
    // No `accept`: the content decides the format, and thermal cameras use all sorts of names.
    const input = h("input", {
      type: "file",
      class: "unseen",
      multiple: tray.wanted > 1,
      "aria-label": `${TRAIT_NAMES[trait]}: choose files`,
    });
    const label = h(
      "label",
      { class: "drop-zone" },
      input,
      icon("upload"),
      h("strong", {}, TRAIT_NAMES[trait]),
      h("span", {}, tray.wanted > 1 ? "Drop files, or " : "Drop a file, or ", h("u", {}, "browse")),
      h("small", {}, KINDS[trait]),
    );
    /** @param {FileList | null | undefined} files */
    const add = (files) => tray.add([...(files ?? [])].map((file) => ({ trait, file, crop })));
    input.addEventListener("change", () => {
      add(input.files);
      // So that the same file can be chosen again.
      input.value = "";
    });
    label.addEventListener("dragover", () => label.classList.add("over"));
    label.addEventListener("dragleave", () => label.classList.remove("over"));
    label.addEventListener("drop", (event) => {
      label.classList.remove("over");
      add(event.dataTransfer?.files);
    });
    return label;
  };

  return [
    h("div", { class: "drop-zones" }, TRAITS.map(zone)),
    checkbox("The next files are crops: regions that are already cut", crop, (value) => (crop = value)),
  ];
}
