// Watches for a hand, searches for it once, and waits for the next.

import { apiError } from "./api.js";
import { CameraError } from "./camera.js";
import { kioskSettings } from "./kiosk_settings.js";
import { Shutter } from "./shutter.js";
import { pause } from "./viewfinder.js";
import { counted, INVITATIONS } from "./words.js";

/** @import { Api } from "./api.js" */
/** @import { KioskScreen } from "./kiosk_screen.js" */
/** @import { Frame } from "./viewfinder.js" */

// How long a message stays unless the next hand is searched for first. A name then goes, even if its hand
// has not. Advice that changed with every frame could not be read.
const STAYS_MS = { decision: 3000, failure: 2000, advice: 600 };
const CAMERA_RETRY_MS = 3000;

/**
 * Runs until the camera fails or `signal` is aborted.
 * @param {Api} api
 * @param {KioskScreen} screen
 * @param {AbortSignal} signal
 */
async function serve(api, screen, signal) {
  const { trait, mirrored } = kioskSettings();
  const { viewfinder } = screen;
  let shutter = new Shutter();
  let shownUntil = 0;
  let limitedUntil = 0;

  /** @param {Frame} frame */
  async function search({ file }) {
    shutter.hold();
    try {
      const { match } = await api.upload("identify", [{ trait, file }], { mirrored });
      if (match !== null) screen.show("success", "success", match, "Recognised. Thank you.");
      else screen.show("failure", "failure", "Not recognised", "Take your hand away, then try again.");
      shownUntil = performance.now() + STAYS_MS.decision;
    } catch (thrown) {
      const error = apiError(thrown);
      shownUntil = performance.now() + STAYS_MS.failure;
      if (error.isRefusal) return screen.show("warning", "hand", "Try again", error.message);
      // The hand got no answer, so it need not leave before it is searched for again.
      shutter = new Shutter();
      if (error.status === 429) limitedUntil = performance.now() + 1000 * Math.max(error.retryAfter, 1);
      else {
        screen.showFailure(error);
        await pause(STAYS_MS.failure, signal);
      }
    }
  }

  /** @param {Frame} frame */
  async function consider(frame) {
    const step = shutter.see(frame);
    viewfinder.showProgress(step.phase === "steadying" ? step.progress : 0);
    if (step.phase === "taken") return search(step.frame);
    // The next person is not left looking at the last one's name.
    if (performance.now() < shownUntil && step.phase !== "steadying") return;
    shownUntil = 0;
    if (step.phase === "empty")
      screen.show("plain", "hand", INVITATIONS[trait], "Hold it open, facing the camera.");
    else if (step.phase === "steadying") screen.show("info", "frame", "Hold still");
    else if (step.phase === "refused") {
      screen.show("warning", "hand", "Almost", viewfinder.advice(frame.inspection));
      shownUntil = performance.now() + STAYS_MS.advice;
    } else
      screen.show("plain", "hand", "Take your hand away", "Then the kiosk is ready for the next person.");
  }

  for await (const seen of viewfinder.watch(api, trait, signal)) {
    const wait = Math.ceil((limitedUntil - performance.now()) / 1000);
    if (seen instanceof Error) screen.showFailure(seen);
    else if (wait <= 0) await consider(seen);
    // In steps of five, or a screen reader would never finish the sentence.
    else
      screen.show(
        "warning",
        "clock",
        "Too many tries",
        `Please wait ${counted(5 * Math.ceil(wait / 5), "second")}.`,
      );
  }
}

/**
 * @param {Api} api
 * @param {KioskScreen} screen
 * @param {AbortSignal} signal
 */
export async function runKiosk(api, screen, signal) {
  while (!signal.aborted) {
    // One for each attempt, so that a kiosk that runs for months does not gather listeners.
    const attempt = new AbortController();
    signal.addEventListener("abort", () => attempt.abort(), { signal: attempt.signal });
    try {
      await serve(api, screen, attempt.signal);
    } catch (error) {
      if (!(error instanceof CameraError)) throw error;
      screen.show("warning", "camera", error.message, error.advice);
    }
    attempt.abort();
    await pause(CAMERA_RETRY_MS, signal);
  }
}
