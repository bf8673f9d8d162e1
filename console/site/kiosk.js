// The kiosk's entry: gets a device's token, and keeps the kiosk running on it.

import { Api, apiError } from "./api.js";
import { cancelDialogs } from "./dialogs.js";
import { runKiosk } from "./kiosk_loop.js";
import { KioskScreen } from "./kiosk_screen.js";
import { askForSettings } from "./kiosk_settings.js";
import { showTokenForm, takeFromAddress } from "./token_form.js";
import { pause } from "./viewfinder.js";

/** @import { Token } from "./api.js" */

// In localStorage, so that the kiosk comes back by itself after a power cut.
const TOKEN_KEY = "thenar.kiosk.token";
// A connection that has silently died must not hold the kiosk for the minutes that a browser would wait.
const PATIENCE_MS = 10_000;
const RECONNECT_MS = 2000;

let running = new AbortController();

/** @param {string} [problem] */
function showSetUp(problem) {
  running.abort();
  cancelDialogs();
  const help = "An operator makes one in the console, under Devices, with a link that sets this page up.";
  showTokenForm({ title: "Set up this kiosk", label: "Device token", action: "Start", help, problem }, start);
}

/**
 * @param {string} token
 * @param {string} [problem]
 */
function forget(token, problem) {
  // A bad link does not cost the kiosk the token that it had.
  if (localStorage.getItem(TOKEN_KEY) === token) localStorage.removeItem(TOKEN_KEY);
  showSetUp(problem);
}

/**
 * Waits for the server to say whose token it is.
 * @param {Api} api
 * @param {KioskScreen} screen
 * @param {AbortSignal} signal
 */
async function sessionOf(api, screen, signal) {
  while (!signal.aborted) {
    try {
      return /** @type {Token} */ (await api.get("session"));
    } catch (error) {
      screen.showFailure(apiError(error));
      await pause(RECONNECT_MS, signal);
    }
  }
  return null;
}

/** @param {string} token */
async function start(token) {
  running.abort();
  const { signal } = (running = new AbortController());
  const onUnauthorized = () =>
    signal.aborted || forget(token, "This kiosk’s token is not valid, or has been revoked.");
  const api = new Api(token, { onUnauthorized, patienceMs: PATIENCE_MS });
  const screen = new KioskScreen(signal, async () => {
    const answer = await askForSettings();
    if (answer === "forget") forget(token);
    else if (answer === "restart" && !signal.aborted) start(token);
  });

  const session = await sessionOf(api, screen, signal);
  if (!session || signal.aborted) return;
  if (session.role !== "device") {
    forget(token, `That is an ${session.role}’s token, too powerful to leave on a kiosk. Use a device’s.`);
    return;
  }
  localStorage.setItem(TOKEN_KEY, token);
  screen.showName(session.name);
  runKiosk(api, screen, signal);
}

addEventListener("hashchange", () => {
  const token = takeFromAddress("token");
  if (token) start(token);
});
const known = takeFromAddress("token") || localStorage.getItem(TOKEN_KEY);
if (known) start(known);
else showSetUp();
