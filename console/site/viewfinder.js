// The live picture, and the loop that has the server judge its frames.

import { apiError } from "./api.js";
import { openCamera } from "./camera.js";
import { h } from "./dom.js";
import { marks } from "./marks.js";

/** @import { Api, ApiError, Inspection, Trait } from "./api.js" */
/** @typedef {{file: File, inspection: Inspection, time: number}} Frame `time` is in milliseconds. */

// Between frames. An empty picture is watched more lazily, since a kiosk shows one nearly all day.
const PAUSE_MS = { hand: 120, empty: 250, failure: 1000 };

/**
 * Resolves after so long, or as soon as `signal` is aborted.
 * @param {number} ms
 * @param {AbortSignal} signal
 */
export function pause(ms, signal) {
  return new Promise((resolve) => {
    const end = () => {
      clearTimeout(timer);
      signal.removeEventListener("abort", end);
      resolve(undefined);
    };
    const timer = setTimeout(end, signal.aborted ? 0 : ms);
    signal.addEventListener("abort", end);
  });
}

export class Viewfinder {
  #video = h("video", { playsinline: true, disablepictureinpicture: true, "aria-hidden": "true" });
  #marks = h("div");
  #picture = h("div", { class: "picture" }, this.#video, this.#marks);
  #progress = h("div", { class: "steadiness" });
  element = h("div", { class: "viewfinder" }, this.#picture, this.#progress);

  /** @param {number} share Of the time that the hand must be held still. */
  showProgress(share) {
    this.#progress.style.setProperty("--share", String(share));
  }

  /** @param {Inspection} inspection The server's advice, with left and right as the preview shows them. */
  advice({ refusal }) {
    const text = refusal?.advice ?? "";
    if (!this.#picture.classList.contains("mirrored")) return text;
    return text.replace(/\b(left|right)(?= edge)/, (side) => (side === "left" ? "right" : "left"));
  }

  /**
   * Yields each frame once it is judged, or why it could not be. One is in flight at a time, so a slow server
   * gets fewer. Throws `CameraError`. The camera stops when `signal` is aborted.
   * @param {Api} api
   * @param {Trait} trait
   * @param {AbortSignal} signal
   * @returns {AsyncGenerator<Frame | ApiError>}
   */
  async *watch(api, trait, signal) {
    this.#video.muted = true;
    this.#marks.replaceChildren();
    const camera = await openCamera(this.#video, trait, signal);
    this.#picture.classList.toggle("mirrored", camera.facesUser);
    while (!signal.aborted) {
      const time = performance.now();
      // Nobody's hand is taken by a tab that they cannot see.
      const file = document.hidden ? null : await camera.frame();
      let interval = PAUSE_MS.empty;
      if (file) {
        /** @type {Inspection | ApiError} */
        const inspection = await api.upload("inspect", [{ trait, file }]).catch(apiError);
        if (signal.aborted) return;
        if (inspection instanceof Error) {
          interval = PAUSE_MS.failure;
          this.#marks.replaceChildren();
          this.showProgress(0);
          yield inspection;
        } else {
          if (inspection.region) interval = PAUSE_MS.hand;
          this.#marks.replaceChildren(marks(inspection));
          yield { file, inspection, time };
        }
      }
      await pause(time + interval - performance.now(), signal);
    }
  }
}
