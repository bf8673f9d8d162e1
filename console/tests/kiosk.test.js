import assert from "node:assert/strict";
import { after, test } from "node:test";
import { startRig } from "./rig.js";
import {
  answer,
  frames,
  liveCameras,
  pasteToken,
  pick,
  press,
  requestsTo,
  see,
  seeHeading,
} from "./steps.js";

const stored = (page) => page.evaluate(() => localStorage.getItem("thenar.kiosk.token"));
const openKiosk = (page, server) => page.goto(`${server.url}/kiosk#token=${server.token("lobby", "device")}`);

const rig = await startRig();
after(() => rig.close());

test("the kiosk takes a device's token alone, and keeps it until it is revoked", () =>
  rig.visit({ failures: [401] }, async (page, server) => {
    rig.film([rig.wall, 0.1]);
    await page.goto(`${server.url}/kiosk#token=${server.operator}`);
    await see(page, "That is an operator’s token");
    assert.equal(page.url(), `${server.url}/kiosk`);
    assert.equal(await stored(page), null);
    assert.equal(await liveCameras(page), 0);

    await pasteToken(page, server.token("lobby", "device"));
    await seeHeading(page, "Show your palm");
    await press(page, "Settings");
    await pick(page, "Veins");
    await answer(page, "Done");
    await seeHeading(page, "Show the back of your hand");
    await page.reload();
    await seeHeading(page, "Show the back of your hand");

    server.run("token", "revoke", "lobby");
    await see(page, "has been revoked");
    assert.equal(await stored(page), null);
    assert.equal(await liveCameras(page), 0);
  }));

test("a held hand is searched for once, even if the server was busy at first", () =>
  rig.visit({ failures: [503] }, async (page, server) => {
    const id = '<b>"A" & B</b>';
    await server.post("enroll", { id, palm: [rig.palm(0, 0)] });
    rig.film([rig.palm(0, 1), 0.1]);
    // The real server cannot be made busy for exactly one request.
    const busy = { status: 503, json: { error: { code: "busy", message: "try again" } } };
    await page.route("**/v1/identify", (route) => route.fulfill(busy), { times: 1 });
    const searches = requestsTo(page, "identify");
    await openKiosk(page, server);
    await seeHeading(page, "The server is busy");
    await seeHeading(page, id);
    await seeHeading(page, "Take your hand away");
    assert.equal(searches.length, 2);
  }));

test("the kiosk serves one person after another, and does not name someone who needs both traits", () =>
  rig.visit({}, async (page, server) => {
    await server.post("enroll", { id: "palm only", palm: [rig.palm(0, 0)] });
    await server.post("enroll", { id: "both", palm: [rig.palm(1, 0)], vein: [rig.vein(1, 0)] });
    rig.film([rig.palm(1, 1), 1.2], [rig.wall, 0.8], [rig.palm(0, 1), 1.2], [rig.wall, 0.8]);
    await openKiosk(page, server);
    await see(page, "if you enrolled with both palm and veins, ask an operator");
    await server.post("waive", { id: "both", trait: "vein" });
    await seeHeading(page, "palm only");
    await seeHeading(page, "both");
  }));

test("a kiosk that reads both traits names someone who needs both, in one search", () =>
  rig.visit({}, async (page, server) => {
    const [enrolled, shown] = await rig.fists();
    await server.post("enroll", { id: "both", palm: [rig.palm(0, 0)], vein: [enrolled] });
    rig.film([rig.wall, 0.1]);
    const searches = requestsTo(page, "identify");
    await openKiosk(page, server);
    await seeHeading(page, "Show your palm");
    await press(page, "Settings");
    await pick(page, "Both");
    await page.getByLabel("Camera for the veins").waitFor();
    rig.film([rig.palm(0, 1), 0.1]);
    // There is one fake camera, so the film is changed while the palm's is being opened.
    await page.exposeFunction("changeFilm", () => rig.film([shown, 0.1]));
    await page.evaluate(() => {
      const play = HTMLMediaElement.prototype.play;
      HTMLMediaElement.prototype.play = function () {
        return play.call(this).then(window.changeFilm);
      };
    });
    await answer(page, "Done");
    await seeHeading(page, "both");
    assert.equal(searches.length, 1);
    await frames(page, 2);
    assert.equal(await liveCameras(page), 1);
  }));

test("the kiosk outlasts a lost connection, and waits when it is limited", () =>
  rig.visit(
    { failures: [429, 503, "net::ERR"], serve: ["--misses-per-minute", "1"] },
    async (page, server) => {
      await server.post("enroll", { id: "a", palm: [rig.palm(0, 0)] });
      rig.film([rig.palm(1, 0), 1.2], [rig.wall, 0.8]);
      await openKiosk(page, server);
      await seeHeading(page, "Not recognised");
      await server.stop();
      await seeHeading(page, "No connection");
      await server.resume();
      await seeHeading(page, "Too many tries");
      await see(page, /Please wait \d+ seconds/);
      const searches = requestsTo(page, "identify");
      await frames(page, 14);
      assert.equal(searches.length, 0);
    },
  ));
