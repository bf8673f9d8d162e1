import { chooseCamera, chosenCamera, listCameras } from "./camera.js";
import { h } from "./dom.js";

/** @import { Trait } from "./api.js" */

/**
 * A list of the cameras, which remembers the choice for each trait. `list` fills it.
 * @param {() => void} onChange
 */
export function cameraPicker(onChange) {
  const element = h("select", { "aria-label": "Camera to use" }, new Option("Default camera", ""));
  /** @type {Trait} */
  let listed = "palm";
  element.addEventListener("change", () => {
    chooseCamera(listed, element.value);
    onChange();
  });
  return {
    element,
    /** @param {Trait} trait */
    async list(trait) {
      listed = trait;
      const cameras = await listCameras();
      const chosen = chosenCamera(listed);
      const options = cameras.map(
        ({ label, deviceId }, i) => new Option(label || `Camera ${i + 1}`, deviceId),
      );
      if (chosen && !options.some(({ value }) => value === chosen))
        options.push(new Option("Not connected", chosen));
      element.replaceChildren(element.options[0], ...options);
      element.value = chosen;
    },
  };
}
