import assert from "node:assert/strict";
import { test } from "node:test";
import { Shutter } from "../site/shutter.js";
import { scoreMeaning, scoreText } from "../site/words.js";

/** A region 100 pixels wide, so that `x` is also its shift in hundredths. */
function hand(x, sharpness = 1) {
  const region = [
    [x, 0],
    [x + 100, 0],
    [x + 100, 100],
    [x, 100],
  ];
  return { usable: sharpness >= 0.25, region, quality: { light: 1, sharpness } };
}
const NOTHING = { usable: false, region: null, quality: {} };
const times = (count, inspection) => Array(count).fill(inspection);

/** Shows five frames a second, and returns the numbers of those that are taken. */
function taken(inspections, { hold = false } = {}) {
  const shutter = new Shutter();
  return inspections.flatMap((inspection, number) => {
    const { frame } = shutter.see({ inspection, number, time: 200 * number });
    if (frame && hold) shutter.hold();
    return frame ? [frame.number] : [];
  });
}

test("a steady hand is taken once, at its sharpest", () => {
  assert.deepEqual(taken([hand(0, 0.7), hand(2, 0.9), hand(1, 0.8), ...times(30, hand(3))]), [1]);
});

test("a moving hand is taken only once it rests", () => {
  assert.deepEqual(taken([0, 10, 20, 30, 40, 40, 40].map((x) => hand(x))), [6]);
});

test("a refused frame is never taken, and begins the wait again", () => {
  assert.deepEqual(taken([hand(0), hand(0), ...times(30, hand(0, 0.1)), hand(0), hand(0)]), []);
});

test("a barely usable hand is given time to get better", () => {
  assert.deepEqual(taken([...times(5, hand(0, 0.3)), hand(0, 0.9)]), [5]);
  assert.deepEqual(taken(times(7, hand(0, 0.3))), [6]);
});

test("a trembling hand is taken after four seconds", () => {
  assert.deepEqual(taken(Array.from({ length: 22 }, (_, i) => hand(10 * (i % 2)))), [20]);
});

test("a further sample must differ from every earlier one", () => {
  assert.deepEqual(taken([0, 10, 20, 0, 40].flatMap((x) => times(3, hand(x)))), [2, 8, 14]);
});

test("a held hand must leave, and one missed frame is not leaving", () => {
  const visit = [...times(3, hand(0)), NOTHING, ...times(5, hand(50))];
  assert.deepEqual(taken([...visit, ...times(3, NOTHING), ...times(3, hand(0))], { hold: true }), [2, 14]);
});

test("a shape that is never usable does not keep the next person out", () => {
  const scenes = [...times(3, hand(0)), ...times(14, hand(300, 0.1)), ...times(3, hand(0))];
  assert.deepEqual(taken(scenes, { hold: true }), [2, 19]);
});

test("a score is spelled as the odds that it stands for", () => {
  assert.match(scoreMeaning(0.4), /often/);
  assert.match(scoreMeaning(3.3), /about once in 2,000 tries/);
  assert.match(scoreMeaning(6), /about once in 1 million tries/);
  assert.match(scoreMeaning(9.5), /about once in 3 billion tries/);
  assert.match(scoreMeaning(400), /less than once in 1 trillion tries/);
});

test("a score just under the threshold is not rounded up to it", () => {
  assert.deepEqual([5.99, 6, 8.1].map(scoreText), ["5.9", "6.0", "8.1"]);
});
