import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { startRig } from "./rig.js";
import {
  answer,
  choose,
  column,
  open,
  overflow,
  pick,
  press,
  requestsTo,
  see,
  seeHeading,
  signInForFiles,
  typeId,
} from "./steps.js";

const AWKWARD_IDS = [
  '<img src=x onerror="alert(1)">',
  `O'Neil "Jr" \\ &amp; 100% +#?=`,
  "../../v1/tokens",
  "..",
  "null",
  "\u202Eמשתמש 12 مستخدم",
  " two  spaces ",
  "é".repeat(100),
];

async function enrol(page, id, palms) {
  await typeId(page, id);
  await choose(page, "Palm", palms);
  await press(page, "Enrol");
}

const rig = await startRig();
after(() => rig.close());

test("sample hands are enrolled only when asked for, and removed with one click", () =>
  rig.visit({}, async (page, server) => {
    await signInForFiles(page, server);
    await open(page, "Identify");
    await pick(page, "Samples");
    await press(page, "Sample 1 Synthetic");
    await see(page, "Nobody to compare with");
    assert.deepEqual(server.people(), []);

    await press(page, "Enrol sample hands");
    await see(page, "Anyone can generate them");
    await see(page, "Enrolled three synthetic hands");
    await press(page, "Sample 2 Synthetic");
    await seeHeading(page, "synthetic-sample/2");
    await see(page, /Two different hands are expected to look this alike less than once in 1 trillion/);
    await press(page, "A stranger Synthetic");
    await seeHeading(page, "Nobody matches");

    await server.post("enroll", { id: "synthetic-sample/10", palm: [rig.palm(0, 0)] });
    await press(page, "Remove sample hands");
    await see(page, "Removed the sample hands");
    assert.deepEqual(
      server.people().map(({ id }) => id),
      ["synthetic-sample/10"],
    );
    assert.equal(await page.getByText(/Samples|Synthetic sample hands/).count(), 0);
  }));

test("each refused enrolment offers its way out", () =>
  rig.visit({ failures: [422] }, async (page, server) => {
    const palmsHeld = () =>
      Object.fromEntries(server.people().map(({ id, hands }) => [id, hands.map(({ palm }) => palm)]));
    await signInForFiles(page, server);
    await open(page, "Enrol");
    await enrol(page, "a", [rig.palm(0, 0), rig.palm(1, 0)]);
    await see(page, "did not match the first");
    await press(page, "Capture again");
    await enrol(page, "a", [rig.palm(0, 0), rig.wall, rig.palm(0, 1)]);
    await see(page, "Added 2 samples");

    await enrol(page, "b", [rig.palm(0, 2)]);
    await see(page, "This hand is already enrolled as “a”");
    await typeId(page, "c");
    assert.equal(await page.getByText("Allow the duplicate").count(), 0);
    await typeId(page, "b");
    await press(page, "Enrol");
    await press(page, "Allow the duplicate");
    await see(page, "Enrolled b");

    await enrol(page, "a", [rig.palm(1, 0)]);
    await press(page, "Add as the other hand");
    await see(page, "Enrolled a");
    assert.deepEqual(palmsHeld(), { a: [2, 1], b: [1] });

    await enrol(page, "b", [rig.palm(1, 1), rig.palm(1, 2)]);
    await press(page, "Allow the duplicate");
    await press(page, "Replace…");
    await answer(page, "Replace");
    await see(page, "Enrolled b");
    assert.deepEqual(palmsHeld(), { a: [2, 1], b: [2] });
  }));

test("someone with both traits must present both, until one is waived", () =>
  rig.visit({ failures: [400, 409] }, async (page, server) => {
    await signInForFiles(page, server);
    await open(page, "Enrol");
    await choose(page, "Veins", [rig.vein(0, 0)]);
    await enrol(page, "both", [rig.palm(0, 0)]);
    await see(page, "They must present both traits");

    await open(page, "People");
    await press(page, "Verify both");
    await choose(page, "Palm", rig.palm(0, 1));
    await see(page, "A trait is missing");
    await choose(page, "Veins", rig.vein(0, 1));
    await seeHeading(page, "Match");
    await seeHeading(page, "By trait");

    await open(page, "Identify");
    await choose(page, "Palm", rig.palm(0, 1));
    await see(page, "This looks like both, who must present the veins too");
    await press(page, "Waive a trait…");
    await pick(page, "Palm alone");
    await answer(page, "Save");
    await seeHeading(page, "both");
    assert.equal(server.people()[0].waived, "vein");

    await open(page, "People");
    await see(page, "Veins waived");
    await press(page, "Waive both");
    await pick(page, "Palm and veins");
    await answer(page, "Save");
    await see(page, "must now present: palm and veins");
    assert.equal(server.people()[0].waived, null);
  }));

test("an id that failures have locked is unlocked, from either view", () =>
  rig.visit({ failures: [429] }, async (page, server) => {
    const lock = async () => {
      for (let i = 0; i < 5; ++i) await server.post("verify", { id: "a", palm: [rig.palm(1, 0)] });
    };
    await server.post("enroll", { id: "a", palm: [rig.palm(0, 0)] });
    await lock();
    await signInForFiles(page, server);
    await press(page, "Unlock a");
    await see(page, "Cleared the failed tries of a");
    await lock();
    await press(page, "Verify a");
    await choose(page, "Palm", rig.palm(1, 1));
    await see(page, /Try again in \d+ seconds/);
    await press(page, "Unlock now");
    await see(page, "Unlocked a");
    await press(page, "Verify");
    await seeHeading(page, "No match");
  }));

test("inspect shows each stage of a dropped thermal file, and why others fail", () =>
  rig.visit({ failures: [400] }, async (page, server) => {
    await signInForFiles(page, server);
    await open(page, "Inspect");
    const dataTransfer = await page.evaluateHandle(
      async (base64) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))], "<b>warm.raw"));
        return transfer;
      },
      readFileSync(rig.vein(0, 0), "base64"),
    );
    await page.getByText("The back of the hand:").dispatchEvent("drop", { dataTransfer });
    await seeHeading(page, "Veins: <b>warm.raw");
    const { min, max } = server.run("inspect", "--vein", rig.vein(0, 0)).temperature;
    await see(page, `320 × 240 pixels, ${min.toFixed(1)} to ${max.toFixed(1)} °C`);
    const stages = await page
      .getByAltText(/stage$/)
      .evaluateAll((images) =>
        Promise.all(images.map((image) => image.decode().then(() => image.alt.split(" ")[1]))),
      );
    assert.deepEqual(stages, ["picture", "hand", "placement", "cutout", "region", "code"]);

    await choose(page, "Palm", rig.wall);
    await see(page, "No hand was found");
    await choose(page, "Palm", {
      name: "cut.jpg",
      mimeType: "image/jpeg",
      buffer: readFileSync(rig.palm(0, 0)).subarray(0, 2000),
    });
    await see(page, "Not read");

    const sent = requestsTo(page, "inspect");
    await page.getByLabel("Palm: choose files").evaluate((input) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new ArrayBuffer(33 << 20)], "huge.tif"));
      input.files = transfer.files;
      input.dispatchEvent(new Event("change"));
    });
    await see(page, "more than the 32 MB");
    assert.equal(sent.length, 0);
  }));

test("awkward ids stay text in every view, and fit a phone", () =>
  rig.visit({ viewport: { width: 340, height: 700 }, failures: [400] }, async (page, server) => {
    const fits = async () => assert.equal(await overflow(page), 0);
    const longest = AWKWARD_IDS.at(-1);
    await signInForFiles(page, server);
    await open(page, "Enrol");
    await enrol(page, `${longest}x`, [rig.palm(0, 0)]);
    await see(page, "this one has 201");
    await typeId(page, longest);
    await press(page, "Enrol");
    await see(page, `Enrolled ${longest}`);
    await fits();
    for (const id of AWKWARD_IDS.slice(0, -1))
      await server.post("enroll", { id, palm: [rig.palm(1, 0)], allow_duplicate: true });

    await open(page, "Identify");
    await choose(page, "Palm", rig.palm(0, 1));
    await see(page, "Score");
    await see(page, longest);
    await fits();
    for (const view of ["Verify", "Inspect", "Devices", "Audit"]) {
      await open(page, view);
      await see(page, /None yet|shown/);
      await fits();
    }
    const logged = await column(page, "Id", "11 shown");
    assert.deepEqual(
      AWKWARD_IDS.filter((id) => !logged.includes(id)),
      [],
    );

    await open(page, "People");
    const ids = server.people().map(({ id }) => id);
    assert.deepEqual([...ids].sort(), [...AWKWARD_IDS].sort());
    assert.deepEqual(await column(page, "Id", "8 shown"), ids);
    await fits();
    await page.getByRole("searchbox").fill("% +#");
    assert.deepEqual(await column(page, "Id", "1 shown"), [AWKWARD_IDS[1]]);
    await page.getByRole("searchbox").fill("");
    for (const [gone, id] of ids.entries()) {
      await see(page, `${ids.length - gone} shown`);
      await page.getByRole("button", { name: "Remove" }).first().click();
      assert.equal(await page.getByRole("dialog").getByRole("heading").textContent(), `Remove ${id}?`);
      await answer(page, "Remove");
    }
    await see(page, "Nobody is enrolled yet");
    assert.deepEqual(server.people(), []);
  }));

test("people are paged and searched, and removed only once that is confirmed", () =>
  rig.visit({}, async (page, server) => {
    const ids = Array.from({ length: 26 }, (_, i) => `Staff/${100 + i}`);
    await Promise.all(
      [0, 1].map(async (half) => {
        for (const id of ids.slice(13 * half, 13 * half + 13))
          await server.post("enroll", { id, vein: [rig.vein(0, 0)], allow_duplicate: true });
      }),
    );
    await signInForFiles(page, server);
    assert.deepEqual(await column(page, "Id", "25 shown, page 1"), ids.slice(0, 25));
    await press(page, "Next");
    await press(page, "Remove Staff/125");
    await answer(page, "Cancel");
    await press(page, "Previous");
    await see(page, "25 shown, page 1");
    await press(page, "Next");
    await press(page, "Remove Staff/125");
    await answer(page, "Remove");
    assert.deepEqual(await column(page, "Id", "25 shown"), ids.slice(0, 25));

    await page.getByRole("searchbox").fill("staff/12");
    assert.deepEqual(await column(page, "Id", "5 shown"), ids.slice(20, 25));
    await page.getByRole("searchbox").fill("visitor");
    await see(page, "No id contains “visitor”");
  }));
