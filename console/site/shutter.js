// Decides which of a camera's frames to keep.

/** @import { Point } from "./api.js" */
/** @import { Frame } from "./viewfinder.js" */
/**
 * @typedef {{phase: "empty" | "refused" | "held" | "repeated"}
 *   | {phase: "steadying", progress: number}
 *   | {phase: "taken", frame: Frame}} Step
 * "held": the hand must leave first. "repeated": it lies as in a frame already taken.
 */

// In sides of the region. A hand in the air drifts by less than the first; a new sample moves by the second.
const STEADY_SHIFT = 0.08;
const DISTINCT_SHIFT = 0.15;

// Twice the quality that is refused. Under it, the camera gets longer to focus and set its exposure.
const GOOD_QUALITY = 0.5;
const STEADY_MS = { good: 400, passable: 1200 };
const STEADY_FRAMES = 3;
// A hand that trembles is taken all the same, once it has been usable for this long.
const PATIENCE_MS = 4000;

// One frame in which the hand is missed is not its leaving. Something that is found but never usable, such as
// a shape in the background, must not keep the next person out.
const GONE_MS = { unseen: 300, unusable: 2500 };

/**
 * The furthest that a corner has moved, in sides of the region.
 * @param {Point[]} from
 * @param {Point[]} to
 */
function shift(from, to) {
  /** @type {(a: Point, b: Point) => number} */
  const distance = ([ax, ay], [bx, by]) => Math.hypot(ax - bx, ay - by);
  return Math.max(...from.map((corner, i) => distance(corner, to[i]))) / distance(from[0], from[1]);
}

/** @param {Frame} frame */
const weakest = (frame) => Math.min(...Object.values(frame.inspection.quality));
/** @param {Frame} frame A usable one. */
const regionOf = (frame) => /** @type {Point[]} */ (frame.inspection.region);

export class Shutter {
  /** @type {Frame[]} Usable without a break. */
  #run = [];
  /** The first of `#run` since which the hand has been still. */
  #stillFrom = 0;
  /** @type {Point[][]} The regions taken since the hand came. */
  #taken = [];
  #held = false;
  #unseenSince = Infinity;
  #unusableSince = Infinity;

  /** Takes nothing more until the hand has left. */
  hold() {
    this.#held = true;
  }

  /**
   * @param {Frame} frame
   * @returns {Step}
   */
  see(frame) {
    const { usable, region } = frame.inspection;
    this.#noteAbsence(frame);
    if (this.#held) return this.#interrupt("held");
    if (!usable) return this.#interrupt(region ? "refused" : "empty");
    if (this.#taken.some((taken) => shift(taken, regionOf(frame)) < DISTINCT_SHIFT))
      return this.#interrupt("repeated");

    this.#run.push(frame);
    if (shift(regionOf(this.#run[this.#stillFrom]), regionOf(frame)) > STEADY_SHIFT)
      this.#stillFrom = this.#run.length - 1;
    const outOfPatience = frame.time - this.#run[0].time >= PATIENCE_MS;
    const frames = this.#run.slice(outOfPatience ? 0 : this.#stillFrom);
    const best = frames.reduce((one, other) => (weakest(other) >= weakest(one) ? other : one));
    const progress = Math.min(
      (frame.time - frames[0].time) / STEADY_MS[weakest(best) >= GOOD_QUALITY ? "good" : "passable"],
      frames.length / STEADY_FRAMES,
    );
    if (progress < 1) return { phase: "steadying", progress };
    this.#taken.push(regionOf(best));
    this.#interrupt("repeated");
    return { phase: "taken", frame: best };
  }

  /** @param {Frame} frame */
  #noteAbsence({ inspection, time }) {
    this.#unseenSince = inspection.region ? Infinity : Math.min(this.#unseenSince, time);
    this.#unusableSince = inspection.usable ? Infinity : Math.min(this.#unusableSince, time);
    if (time - this.#unseenSince < GONE_MS.unseen && time - this.#unusableSince < GONE_MS.unusable) return;
    this.#held = false;
    this.#taken = [];
  }

  /** @param {"empty" | "refused" | "held" | "repeated"} phase */
  #interrupt(phase) {
    this.#run = [];
    this.#stillFrom = 0;
    return { phase };
  }
}
