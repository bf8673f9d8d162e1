// Draws the hand's outline and its region over a picture.

import { svg } from "./dom.js";

/** @import { Inspection } from "./api.js" */

/** @param {Inspection} inspection Lines up with a picture that has `object-fit: contain` in the same box. */
export function marks({ width, height, outline, region, usable }) {
  return svg(
    "svg",
    {
      class: `marks ${usable ? "usable" : "refused"}`,
      // (0, 0) is the centre of the first pixel.
      viewBox: `-0.5 -0.5 ${width} ${height}`,
      "aria-hidden": "true",
    },
    outline.length > 0 && svg("polygon", { class: "outline", points: outline.join(" ") }),
    region && svg("polygon", { class: "region", points: region.join(" ") }),
  );
}
