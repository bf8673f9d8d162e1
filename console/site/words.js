// How traits, counts, times and scores are said.

/** @import { Trait } from "./api.js" */

/** @type {Trait[]} */
export const TRAITS = ["palm", "vein"];
export const TRAIT_NAMES = { palm: "Palm", vein: "Veins" };
export const TRAIT_NOUNS = { palm: "palm", vein: "veins" };

/**
 * @param {number} count
 * @param {string} one
 * @param {string} many
 */
export function counted(count, one, many = `${one}s`) {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {string} time In RFC 3339. */
export function localTime(time) {
  return new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "medium" });
}

/** @param {number} score Rounded down, so that one under the threshold never reads as reaching it. */
export function scoreText(score) {
  return (Math.floor(score * 10 + 1e-9) / 10).toFixed(1);
}

// A trillion. Scores go higher, but no data could bear out the figure.
const HIGHEST_SCORE_SPELLED = 12;

/** @param {number} score */
export function scoreMeaning(score) {
  if (score < 1) return "Two different hands often look this alike.";
  const odds = (10 ** Math.min(score, HIGHEST_SCORE_SPELLED)).toLocaleString("en", {
    notation: score < 6 ? "standard" : "compact",
    compactDisplay: "long",
    maximumSignificantDigits: 1,
  });
  const bound = score > HIGHEST_SCORE_SPELLED ? "less than" : "about";
  return `Two different hands are expected to look this alike ${bound} once in ${odds} tries.`;
}

export const INVITATIONS = { palm: "Show your palm", vein: "Show the back of your hand" };
