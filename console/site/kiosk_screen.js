// What the person at the kiosk sees.

import { button } from "./controls.js";
import { byId, fill, h, named } from "./dom.js";
import { icon } from "./icons.js";
import { brand } from "./token_form.js";
import { Viewfinder } from "./viewfinder.js";

/** @import { ApiError } from "./api.js" */
/** @import { IconName } from "./icons.js" */
/** @import { Tone } from "./notices.js" */

// Past this many characters, a name is set smaller so that all of it fits.
const LONG_TITLE = 40;

/** @param {AbortSignal} signal */
function keepAwake(signal) {
  // The browser lets go whenever the page is hidden, and may decline, as on a low battery.
  const request = () => navigator.wakeLock?.request("screen").catch(() => {});
  document.addEventListener("visibilitychange", request, { signal });
  request();
}

export class KioskScreen {
  viewfinder = new Viewfinder();
  #message = h("div", { class: "message", role: "status" });
  #name = h("span", { class: "device" });
  #panel;
  #said = "";

  /**
   * Fills the page.
   * @param {AbortSignal} signal
   * @param {() => unknown} openSettings
   */
  constructor(signal, openSettings) {
    const fullScreen = () => document.documentElement.requestFullscreen();
    const tools = h(
      "div",
      { class: "actions" },
      button("Settings", openSettings, { kind: "small" }),
      document.fullscreenEnabled && button("Full screen", fullScreen, { kind: "small", symbol: "frame" }),
    );
    this.#panel = h("section", {}, h("header", {}, brand(), this.#name), this.#message, tools);
    fill(byId("page"), h("main", { class: "kiosk" }, this.viewfinder.element, this.#panel));
    this.show("plain", "clock", "Starting…");
    keepAwake(signal);
  }

  /** @param {string} name The device's. */
  showName(name) {
    fill(this.#name, named(name));
  }

  /**
   * @param {Tone | "plain"} tone
   * @param {IconName} symbol
   * @param {string} title
   * @param {string} text
   */
  show(tone, symbol, title, text = "") {
    // A screen reader would say it again for every frame.
    const saying = JSON.stringify([tone, title, text]);
    if (saying === this.#said) return;
    this.#said = saying;
    this.#panel.className = tone;
    const heading = h("h1", { class: title.length > LONG_TITLE ? "long" : null }, named(title));
    fill(this.#message, icon(symbol), heading, h("p", {}, text));
  }

  /** @param {ApiError} error */
  showFailure({ status }) {
    const title =
      status === 0 ? "No connection" : status === 503 ? "The server is busy" : "Something went wrong";
    this.show("warning", "warning", title, "Please wait. The kiosk keeps trying.");
  }
}
