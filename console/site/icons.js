import { svg } from "./dom.js";

const RING = "M12 3a9 9 0 1 0 0 18a9 9 0 0 0 0-18";
const FRAME =
  "M3 8V5a2 2 0 0 1 2-2h3M16 3h3a2 2 0 0 1 2 2v3M21 16v3a2 2 0 0 1-2 2h-3M8 21H5a2 2 0 0 1-2-2v-3";
const PERSON = "M9 4a3.5 3.5 0 1 0 0 7a3.5 3.5 0 0 0 0-7M2.5 20c0-3.6 2.9-5.5 6.5-5.5s6.5 1.9 6.5 5.5";

// Strokes on a grid of 24 by 24.
const PATHS = {
  audit: "M6 3h12a1 1 0 0 1 1 1v16a1 1 0 0 1-1 1H6a1 1 0 0 1-1-1V4a1 1 0 0 1 1-1M9 8h6M9 12h6M9 16h3",
  camera:
    "M4 7h3l2-3h6l2 3h3a1 1 0 0 1 1 1v11H3V8a1 1 0 0 1 1-1M12 9.5a3.2 3.2 0 1 0 0 6.4a3.2 3.2 0 0 0 0-6.4",
  clock: `${RING}M12 7v5l3 2`,
  close: "M6 6l12 12M18 6L6 18",
  download: "M12 4v11M7 11l5 5l5-5M4 20h16",
  enrol: `${PERSON}M19 7v6M16 10h6`,
  failure: `${RING}M9 9l6 6M15 9l-6 6`,
  frame: FRAME,
  hand:
    "M7.5 14V5.5a1.5 1.5 0 0 1 3 0V11V3.8a1.5 1.5 0 0 1 3 0V11V4.8a1.5 1.5 0 0 1 3 0v6.7V7.5a1.5 1.5 0 0 1 3 0" +
    "V15c0 4-2.5 6.5-6.2 6.5c-3 0-4.6-1.3-6-3.5l-3-4.7a1.5 1.5 0 0 1 2.4-1.8z",
  identify: `${FRAME}M12 7.5a2.3 2.3 0 1 0 0 4.6a2.3 2.3 0 0 0 0-4.6M8 17c.8-2.7 7.2-2.7 8 0`,
  info: `${RING}M12 11v5M12 8v.01`,
  inspect: "M12 3l9 5l-9 5l-9-5zM3 12l9 5l9-5M3 16l9 5l9-5",
  key: "M8 11.5a4.5 4.5 0 1 0 0 9a4.5 4.5 0 0 0 0-9M11.2 12.8L20 4M17 7l3 3M14 10l2 2",
  leave: "M10 4H5v16h5M10 12h11M17 8l4 4l-4 4",
  people: `${PERSON}M16 4.3a3.5 3.5 0 0 1 0 6.4M18 15c2.2.8 3.5 2.4 3.5 5`,
  search: "M10.5 4a6.5 6.5 0 1 0 0 13a6.5 6.5 0 0 0 0-13M15.5 15.5L21 21",
  success: `${RING}M8 12.3l2.8 2.8L16 9.5`,
  upload: "M12 16V5M7 9l5-5l5 5M4 20h16",
  verify: "M12 3l8 3v6c0 4.5-3.2 7.5-8 9c-4.8-1.5-8-4.5-8-9V6zM8.5 12l2.5 2.5l4.5-5",
  warning: "M12 4l9.5 16h-19zM12 10v4.5M12 17.3v.01",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export function icon(name) {
  return svg(
    "svg",
    { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: PATHS[name] }),
  );
}
