// The console's entry: signs in, and stays signed in for as long as the token holds.

import { Api, apiError } from "./api.js";
import { byId, fill, h } from "./dom.js";
import { explanation, loading } from "./notices.js";
import { showShell } from "./shell.js";
import { showTokenForm, takeFromAddress } from "./token_form.js";

/** @import { Token } from "./api.js" */
/** @import { Child } from "./dom.js" */

// In sessionStorage, so that closing the tab forgets it.
const TOKEN_KEY = "thenar.console.token";
// An idle console shows names for at most this long after its token has ended.
const CHECK_EVERY_MS = 60_000;

let signedIn = new AbortController();

/** @param {Child} [problem] */
function showSignIn(problem) {
  signedIn.abort();
  document.title = "Sign in · Thenar";
  const help = ["For a link that signs you in, run ", h("code", {}, "thenar token link"), " on the server."];
  showTokenForm(
    { title: "Sign in to the console", label: "Operator or auditor token", action: "Sign in", help, problem },
    signIn,
  );
}

/** @param {Child} [problem] */
function forget(problem) {
  sessionStorage.removeItem(TOKEN_KEY);
  showSignIn(problem);
}

/**
 * @param {string} token
 * @param {Token} session
 */
function begin(token, session) {
  signedIn.abort();
  const { signal } = (signedIn = new AbortController());
  sessionStorage.setItem(TOKEN_KEY, token);
  const onUnauthorized = () => signal.aborted || forget("Your session has ended. Sign in again.");
  const api = new Api(token, { onUnauthorized });
  const timer = setInterval(() => api.get("session").catch(apiError), CHECK_EVERY_MS);
  signal.addEventListener("abort", () => clearInterval(timer));

  const signOut = async () => {
    const error = await new Api(token).delete("session").then(() => null, apiError);
    const untold = error && error.status !== 401;
    forget(untold && "This tab is signed out, but the server could not be told, so the token still holds.");
  };
  showShell({ api, session, signal, signOut });
}

/**
 * @param {string} token
 * @returns {Promise<Child>} Why it failed, if it did.
 */
async function signIn(token) {
  try {
    /** @type {Token} */
    const session = await new Api(token).get("session");
    if (session.role === "device")
      return ["That is a device’s token. It opens the ", h("a", { href: "kiosk" }, "kiosk"), " only."];
    begin(token, session);
    return null;
  } catch (thrown) {
    const error = apiError(thrown);
    if (error.status !== 401) return explanation(error);
    sessionStorage.removeItem(TOKEN_KEY);
    return "That token is not valid. It may have expired or been revoked.";
  }
}

/**
 * @param {string} code
 * @returns {Promise<Child>} Why it failed, if it did.
 */
async function redeem(code) {
  try {
    const { token, ...session } = await new Api(null).post("session", { code });
    begin(token, session);
    return null;
  } catch (thrown) {
    const error = apiError(thrown);
    return error.status === 401 ? "That link has been used already, or has expired." : explanation(error);
  }
}

/** @param {string | null} code */
async function start(code) {
  signedIn.abort();
  fill(byId("page"), h("main", { class: "gate" }, loading("Signing in…")));
  const token = sessionStorage.getItem(TOKEN_KEY);
  const linkProblem = code && (await redeem(code));
  if (code && !linkProblem) return;
  // A spent link does not end the session that it began.
  const tokenProblem = token && (await signIn(token));
  if (!token || tokenProblem) showSignIn(linkProblem || tokenProblem);
}

addEventListener("hashchange", () => {
  const code = takeFromAddress("code");
  if (code) start(code);
});
start(takeFromAddress("code"));
