// Synthetic hands, and films of them for Chromium's fake camera.

import { execFileSync } from "node:child_process";
import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PROGRAM } from "./server.js";

const FRAMES_PER_SECOND = 30;

/** Draws five captures each of two hands. `palm(hand, capture)` and `vein(hand, capture)` give paths. */
export function drawHands(folder, ...options) {
  execFileSync(PROGRAM, ["synth", folder, "--hands", "2", "--captures", "5", "--seed", "7", ...options], {
    stdio: "pipe",
  });
  const [head, ...rows] = readFileSync(join(folder, "manifest.csv"), "utf8")
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(","));
  const pathOf = (trait) => (hand, capture) => join(folder, rows[5 * hand + capture][head.indexOf(trait)]);
  return { palm: pathOf("palm"), vein: pathOf("vein") };
}

/** Writes a JPEG of the palms' size, which shows a PNG file or else nothing. */
export async function drawFrame(browser, path, png) {
  const page = await browser.newPage({ viewport: { width: 800, height: 600 }, colorScheme: "dark" });
  if (png) {
    const source = `data:image/png;base64,${readFileSync(png, "base64")}`;
    await page.setContent(`<img src="${source}" style="position: fixed; inset: 0; width: 100%">`);
  }
  await page.screenshot({ path, type: "jpeg" });
  await page.close();
  return path;
}

/** Chromium reads the film when a page opens the camera, and loops it. Each scene is [JPEG, seconds]. */
export function writeFilm(path, scenes) {
  const frames = scenes.flatMap(([jpeg, seconds]) =>
    Array(Math.round(seconds * FRAMES_PER_SECOND)).fill(readFileSync(jpeg)),
  );
  // A camera that is open goes on with the film that it has.
  writeFileSync(`${path}.new`, Buffer.concat(frames));
  renameSync(`${path}.new`, path);
}
