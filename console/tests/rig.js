// Headless Chromium with a fake camera, and pages that fail their test on anything untoward.

import assert from "node:assert/strict";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { drawFrame, drawHands, writeFilm } from "./hands.js";
import { Server } from "./server.js";

/** Leads to loopback, but a browser does not take it for a secure context. */
export const INSECURE_HOST = "thenar.test";

function findChromium() {
  const found = ["chromium", "chromium-browser", "google-chrome"]
    .flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)))
    .find((path) => existsSync(path));
  assert.ok(found, "there is no chromium on PATH");
  return found;
}

/** Adds to `faults` whatever no page should do. Chromium logs each failed request, so a test names its own. */
function watch(page, port, expectedFailures, faults) {
  page.on("pageerror", (error) => faults.push(`uncaught: ${error.stack}`));
  page.on("dialog", (dialog) => faults.push(`a script ran: ${dialog.message()}`) && dialog.dismiss());
  page.on("console", (message) => {
    const text = message.text();
    const expected = expectedFailures.some((cause) =>
      text.includes(typeof cause === "number" ? `a status of ${cause}` : cause),
    );
    if (message.type() === "error" && !expected) faults.push(`${text} ${message.location().url}`);
  });
  page.on("request", (request) => {
    const url = new URL(request.url());
    const ours = ["127.0.0.1", INSECURE_HOST].includes(url.hostname) && url.port === port;
    if (!ours && !["blob:", "data:"].includes(url.protocol)) faults.push(`outside request: ${url}`);
  });
}

/** Runs in the page, before its own scripts. */
function instrument() {
  addEventListener("securitypolicyviolation", (event) => console.error(`policy: ${event.violatedDirective}`));
  window.cameraTracks = [];
  const devices = navigator.mediaDevices;
  if (!devices) return;
  const open = devices.getUserMedia.bind(devices);
  devices.getUserMedia = async (constraints) => {
    const stream = await open(constraints);
    window.cameraTracks.push(...stream.getTracks());
    return stream;
  };
}

export async function startRig() {
  const folder = mkdtempSync(join(tmpdir(), "thenar-console-"));
  const hands = drawHands(join(folder, "hands"));
  const film = (...scenes) => writeFilm(join(folder, "camera.mjpeg"), scenes);
  film([hands.palm(0, 0), 0.1]);
  const browser = await chromium.launch({
    executablePath: findChromium(),
    args: [
      "--disable-gpu",
      // Each window would start renderers for an address bar that nobody sees. This list replaces
      // Playwright's, so it repeats those that reach for other hosts or upset its input.
      "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI," +
        "HttpsUpgrades,MediaRouter,OptimizationHints,Translate,PaintHolding,RenderDocument",
      "--no-proxy-server",
      `--host-resolver-rules=MAP ${INSECURE_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1`,
      "--use-fake-device-for-media-stream",
      `--use-file-for-fake-video-capture=${join(folder, "camera.mjpeg")}`,
    ],
  });

  return {
    ...hands,
    film,
    wall: await drawFrame(browser, join(folder, "wall.jpg")),

    /** Two near-infrared captures of hand 0's veins: a file to enrol, and a frame for a film. */
    async fists() {
      const { vein } = drawHands(join(folder, "fists"), "--fists");
      return [vein(0, 0), await drawFrame(browser, join(folder, "fist.jpg"), vein(0, 1))];
    },

    /**
     * Runs `scenario` with a new server and a new browser profile.
     * `failures` are the statuses, or parts of the errors, that it provokes; other options are Playwright's.
     */
    async visit({ failures = [], serve = [], ...options }, scenario) {
      const server = await Server.start(mkdtempSync(join(folder, "gallery-")), serve);
      const context = await browser.newContext({ permissions: ["camera"], locale: "en-GB", ...options });
      const faults = [];
      try {
        context.setDefaultTimeout(30_000);
        await context.addInitScript(instrument);
        context.on("page", (page) => watch(page, new URL(server.url).port, failures, faults));
        await scenario(await context.newPage(), server);
      } finally {
        await context.close();
        await server.stop();
        assert.deepEqual(faults, []);
      }
    },

    async close() {
      await browser.close();
      rmSync(folder, { recursive: true });
    },
  };
}
