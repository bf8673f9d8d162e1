// Saves a picture of every view, at two widths and in both themes: node tests/screenshots.js FOLDER

import { join } from "node:path";
import { startRig } from "./rig.js";
import { answer, choose, open, pick, press, see, seeHeading, signIn, typeId } from "./steps.js";

const SIZES = { desktop: { width: 1280, height: 720 }, phone: { width: 375, height: 740 } };

const [folder] = process.argv.slice(2);
if (!folder) throw new Error("usage: node tests/screenshots.js FOLDER");
const rig = await startRig();

await rig.visit({ failures: [422], reducedMotion: "reduce" }, async (page, server) => {
  async function shoot(name) {
    for (const [size, viewport] of Object.entries(SIZES).reverse()) {
      await page.setViewportSize(viewport);
      // A whole-page picture would have the phone's tabs across its middle.
      const height = await page.evaluate(() => document.documentElement.scrollHeight);
      await page.setViewportSize({ ...viewport, height });
      for (const colorScheme of ["dark", "light"]) {
        await page.emulateMedia({ colorScheme });
        await page.screenshot({ path: join(folder, `${name}-${size}-${colorScheme}.png`) });
      }
    }
    await page.setViewportSize(SIZES.desktop);
  }

  await page.goto(server.url);
  await see(page, "Sign in");
  await shoot("sign-in");
  await signIn(page, server);
  await see(page, "Nobody is enrolled yet");
  await shoot("people-empty");
  await press(page, "Enrol sample hands");
  await see(page, "Enrolled three");
  await press(page, "Sample 2 Synthetic");
  await see(page, "Next closest");
  await shoot("identify-samples");

  rig.film(...[0, 1, 2, 3].map((capture) => [rig.palm(0, capture), 1]));
  await open(page, "Enrol");
  await typeId(page, "staff/0412");
  await see(page, "3 usable pictures");
  await shoot("enrol-camera");
  await press(page, "Enrol");
  await see(page, "Added 3 samples");
  await pick(page, "Files");
  await typeId(page, "staff/0413");
  await choose(page, "Palm", [rig.palm(0, 4), rig.wall]);
  await choose(page, "Veins", [rig.vein(0, 4)]);
  await press(page, "Enrol");
  await see(page, "Allow the duplicate");
  await shoot("enrol-refused");

  await open(page, "People");
  await see(page, "4 shown");
  await shoot("people");
  await press(page, "Waive synthetic-sample/1");
  await shoot("people-waive");
  await answer(page, "Cancel");
  await press(page, "Verify staff/0412");
  await choose(page, "Palm", rig.palm(1, 0));
  await seeHeading(page, "No match");
  await shoot("verify");
  await press(page, "Remove sample hands");
  await see(page, "Removed the sample hands");
  await open(page, "Inspect");
  await choose(page, "Veins", rig.vein(0, 0));
  await see(page, "Quality");
  await shoot("inspect");

  await server.post("enroll", { id: "staff/0413", palm: [rig.palm(1, 0)] });
  rig.film([rig.palm(0, 4), 0.1]);
  await open(page, "Identify");
  await pick(page, "Camera");
  await seeHeading(page, "staff/0412");
  await shoot("identify");

  await open(page, "Devices");
  await page.getByLabel("Name").fill("front door");
  await press(page, "Create token");
  const link = await page.getByLabel("Kiosk link", { exact: true }).inputValue();
  await shoot("devices-token");
  await answer(page, "Done");
  await shoot("devices");
  await open(page, "Audit");
  await see(page, "shown");
  await shoot("audit");

  await page.goto(link);
  await seeHeading(page, "staff/0412");
  await shoot("kiosk-match");
  await seeHeading(page, "Take your hand away");
  await shoot("kiosk");
});
await rig.close();
