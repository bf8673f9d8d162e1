import assert from "node:assert/strict";
import { after, test } from "node:test";
import { INSECURE_HOST, startRig } from "./rig.js";
import {
  frames,
  liveCameras,
  open,
  pasteToken,
  pick,
  press,
  see,
  seeHeading,
  signIn,
  typeId,
} from "./steps.js";

const rig = await startRig();
after(() => rig.close());

test("the camera takes three different samples by itself, unmirrored, and stops when it is left", () =>
  rig.visit({}, async (page, server) => {
    rig.film(...[0, 1, 2, 3].map((capture) => [rig.palm(0, capture), 1]));
    await signIn(page, server);
    await open(page, "Enrol");
    await page.locator(".viewfinder .mirrored :is(.outline, .region)").nth(1).waitFor();
    await see(page, "3 usable pictures");
    await typeId(page, "filmed");
    await press(page, "Enrol");
    await see(page, "Added 3 samples");
    // A mirrored frame would be the other hand.
    assert.equal(server.run("verify", "filmed", "--palm", rig.palm(0, 4)).match, true);

    // The same hand is still there, and must not become the next person's.
    await frames(page, 6);
    await see(page, "None yet");
    assert.equal(await liveCameras(page), 1);
    await open(page, "Identify");
    await seeHeading(page, "filmed");
    assert.equal(await liveCameras(page), 1);
    await pick(page, "Files");
    assert.equal(await liveCameras(page), 0);
    await pick(page, "Camera");
    await frames(page, 1);
    await open(page, "People");
    await seeHeading(page, "People");
    assert.equal(await liveCameras(page), 0);
  }));

test("the camera and trait can be chosen, and a refused frame taken by hand", () =>
  rig.visit({}, async (page, server) => {
    rig.film([rig.wall, 0.1]);
    await signIn(page, server);
    await page.evaluate(() => localStorage.setItem("thenar.camera.vein", "unplugged"));
    await open(page, "Inspect");
    await see(page, "Show your palm to the camera");
    await pick(page, "Veins");
    await see(page, "The chosen camera is not connected");
    await page.getByLabel("Camera to use").selectOption({ index: 1 });
    await see(page, "Show the back of your hand to the camera");
    await press(page, "Take it now");
    await see(page, "No hand was found: show its back");
    assert.equal(await liveCameras(page), 1);
  }));

test("a camera that cannot be had is explained", () =>
  rig.visit({ permissions: [], failures: ["origin was untrustworthy"] }, async (page, server) => {
    await signIn(page, server);
    await open(page, "Verify");
    await see(page, "The camera is blocked");

    // Chromium's fake camera cannot be unplugged.
    await page.evaluate(() => {
      navigator.mediaDevices.getUserMedia = () => Promise.reject(new DOMException("", "NotFoundError"));
    });
    await press(page, "Try again");
    await see(page, "No camera was found");

    await page.goto(`${server.url.replace("127.0.0.1", INSECURE_HOST)}/#/verify`);
    await pasteToken(page, server.operator);
    await see(page, "The camera needs a secure address");
  }));
