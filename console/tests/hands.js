// Synthetic hands, and films of them for Chromium's fake camera.

import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PROGRAM } from "./server.js";

const FRAMES_PER_SECOND = 30;

/** Draws five captures each of two hands. `palm(hand, capture)` and `vein(hand, capture)` give paths. */
export function drawHands(folder) {
  execFileSync(PROGRAM, ["synth", folder, "--hands", "2", "--captures", "5", "--seed", "7"], {
    stdio: "pipe",
  });
  const [head, ...rows] = readFileSync(join(folder, "manifest.csv"), "utf8")
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(","));
  const pathOf = (trait) => (hand, capture) => join(folder, rows[5 * hand + capture][head.indexOf(trait)]);
  return { palm: pathOf("palm"), vein: pathOf("vein") };
}

/** Writes a JPEG of the palms' size with no hand in it. */
export async function drawWall(browser, path) {
  const page = await browser.newPage({ viewport: { width: 800, height: 600 }, colorScheme: "dark" });
  await page.screenshot({ path, type: "jpeg" });
  await page.close();
  return path;
}

/** Chromium reads the film when a page opens the camera, and loops it. Each scene is [JPEG, seconds]. */
export function writeFilm(path, scenes) {
  const frames = scenes.flatMap(([jpeg, seconds]) =>
    Array(Math.round(seconds * FRAMES_PER_SECOND)).fill(readFileSync(jpeg)),
  );
  writeFileSync(path, Buffer.concat(frames));
}
