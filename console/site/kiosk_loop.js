// Watches for a hand, searches for it once, and waits for the next.

import { apiError } from "./api.js";
import { CameraError } from "./camera.js";
import { kioskSettings } from "./kiosk_settings.js";
import { Shutter } from "./shutter.js";
import { pause } from "./viewfinder.js";
import { counted, INVITATIONS, TRAIT_NOUNS } from "./words.js";

/** @import { Api, Upload } from "./api.js" */
/** @import { KioskScreen } from "./kiosk_screen.js" */
/** @import { Frame } from "./viewfinder.js" */

// How long a message stays unless the next hand is searched for first. A name then goes, even if its hand
// has not. Advice that changed with every frame could not be read.
const STAYS_MS = { match: 3000, miss: 5000, failure: 2000, advice: 600 };
const CAMERA_RETRY_MS = 3000;
// To show the second trait. The first must not lie in wait for whoever comes next.
const SECOND_TRAIT_MS = 10_000;

/** @param {AbortSignal} signal Also aborts the result, which leaves no listener on it once it is aborted. */
function within(signal) {
  const inner = new AbortController();
  signal.addEventListener("abort", () => inner.abort(), { signal: inner.signal });
  return inner;
}

/**
 * Runs until the camera fails or `signal` is aborted.
 * @param {Api} api
 * @param {KioskScreen} screen
 * @param {AbortSignal} signal
 */
async function serve(api, screen, signal) {
  const { traits, mirrored } = kioskSettings();
  const { viewfinder } = screen;
  let shutter = new Shutter();
  let shownUntil = 0;
  let limitedUntil = 0;

  /** @type {Upload[]} Of this person, while a further trait is awaited. */
  let taken = [];
  let awaitedUntil = 0;
  const wanted = () => traits[taken.length];
  // It is said to everyone, since a device is not told whose match lacked a trait.
  const afterMiss =
    "Take your hand away, then try again." +
    (traits.length > 1
      ? ""
      : ` This kiosk reads the ${TRAIT_NOUNS[traits[0]]} only: if you enrolled with both palm and veins, ask an operator.`);

  /** @param {Upload[]} uploads */
  async function search(uploads) {
    shutter.hold();
    try {
      const { match } = await api.upload("identify", uploads, { mirrored });
      if (match !== null) screen.show("success", "success", match, "Recognised. Thank you.");
      else screen.show("failure", "failure", "Not recognised", afterMiss);
      shownUntil = performance.now() + (match === null ? STAYS_MS.miss : STAYS_MS.match);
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
  async function take({ file }) {
    taken.push({ trait: wanted(), file });
    if (taken.length === traits.length) return search(taken.splice(0));
    shutter = new Shutter();
    awaitedUntil = performance.now() + SECOND_TRAIT_MS;
    invite();
  }

  const invite = () =>
    screen.show("plain", "hand", INVITATIONS[wanted()], "Hold it open, facing the camera.");

  /** @param {Frame} frame */
  async function consider(frame) {
    const step = shutter.see(frame);
    viewfinder.showProgress(step.phase === "steadying" ? step.progress : 0);
    if (step.phase === "taken") return take(step.frame);
    // The next person is not left looking at the last one's name.
    if (performance.now() < shownUntil && step.phase !== "steadying") return;
    shownUntil = 0;
    if (step.phase === "empty") invite();
    else if (step.phase === "steadying") screen.show("info", "frame", "Hold still");
    else if (step.phase === "refused") {
      screen.show("warning", "hand", "Almost", viewfinder.advice(frame.inspection));
      shownUntil = performance.now() + STAYS_MS.advice;
    } else
      screen.show("plain", "hand", "Take your hand away", "Then the kiosk is ready for the next person.");
  }

  while (!signal.aborted) {
    const trait = wanted();
    const watching = within(signal);
    for await (const seen of viewfinder.watch(api, trait, watching.signal)) {
      const wait = Math.ceil((limitedUntil - performance.now()) / 1000);
      if (taken.length > 0 && performance.now() > awaitedUntil) {
        taken = [];
        shutter = new Shutter();
      } else if (seen instanceof Error) screen.showFailure(seen);
      else if (wait <= 0) await consider(seen);
      // In steps of five, or a screen reader would never finish the sentence.
      else
        screen.show(
          "warning",
          "clock",
          "Too many tries",
          `Please wait ${counted(5 * Math.ceil(wait / 5), "second")}.`,
        );
      if (wanted() !== trait) watching.abort();
    }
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
    const attempt = within(signal);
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
