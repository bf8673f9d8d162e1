import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { startRig } from "./rig.js";
import { answer, column, focused, open, pasteToken, pick, press, see, seeHeading, signIn } from "./steps.js";

const stored = (page) =>
  page.evaluate(() => [...Object.values(sessionStorage), ...Object.values(localStorage)]);

const rig = await startRig();
after(() => rig.close());

test("the link signs in once, leaves the address, and signing out revokes its token", () =>
  rig.visit({ failures: [401] }, async (page, server) => {
    await signIn(page, server);
    assert.equal(page.url(), `${server.url}/`);
    await page.reload();
    await seeHeading(page, "People");
    const [token] = await page.evaluate(() => Object.values(sessionStorage));
    assert.deepEqual(await stored(page), [token]);

    await press(page, "Sign out");
    await seeHeading(page, "Sign in to the console");
    assert.deepEqual(await stored(page), []);
    await pasteToken(page, token);
    await see(page, "That token is not valid");
    await page.goto(server.link);
    await see(page, "That link has been used already");
  }));

test("a pasted token opens what its role allows, until it ends", () =>
  rig.visit({ failures: [401] }, async (page, server) => {
    await page.clock.install();
    await page.goto(server.url);
    await pasteToken(page, "näme → token");
    await see(page, "That is not a token");
    await pasteToken(page, server.token("door", "device"));
    await see(page, "That is a device’s token");
    assert.deepEqual(await stored(page), []);

    await pasteToken(page, ` ${server.token("payroll", "auditor")} `);
    await seeHeading(page, "Audit log");
    assert.deepEqual(await page.getByRole("link").allTextContents(), ["Audit"]);
    await see(page, "Create token");

    server.run("token", "revoke", "payroll");
    await page.clock.fastForward("01:01");
    await see(page, "Your session has ended");
    assert.deepEqual(await stored(page), []);
  }));

test("a device's token is made, shown once and revoked by keyboard alone", () =>
  rig.visit({}, async (page, server) => {
    const tabTo = async (name) => {
      for (let stops = 0; (await focused(page)) !== name; ++stops) {
        assert.ok(stops < 30, `the Tab key does not reach ${name}`);
        await page.keyboard.press("Tab");
      }
    };
    const activate = (name) => tabTo(name).then(() => page.keyboard.press("Enter"));
    const names = () => server.run("token", "list").tokens.map(({ name }) => name);
    await signIn(page, server);
    await activate("Devices");
    await see(page, "2 shown");
    assert.equal(await focused(page), "Devices and tokens");
    await tabTo("Create token");
    await page.keyboard.press("Shift+Tab");
    await page.keyboard.press("Shift+Tab");
    await page.keyboard.type("front <door>\n");

    const token = await page.getByLabel("Token", { exact: true }).inputValue();
    const link = await page.getByLabel("Kiosk link", { exact: true }).inputValue();
    assert.equal(link, `${server.url}/kiosk#token=${token}`);
    await activate("Done");
    await page.locator("dialog").waitFor({ state: "detached" });
    assert.ok(!(await page.content()).includes(token));

    await see(page, "3 shown");
    await activate("Revoke front <door>");
    assert.equal(await focused(page), "Cancel");
    await page.keyboard.press("Escape");
    await page.locator("dialog").waitFor({ state: "detached" });
    assert.equal(await focused(page), "Revoke front <door>");
    assert.ok(names().includes("front <door>"));
    await page.keyboard.press("Enter");
    await activate("Revoke");
    await see(page, "2 shown");
    assert.ok(!names().includes("front <door>"));
    assert.ok(await page.evaluate(() => document.activeElement.closest("main") !== null));
  }));

test("a name in use is refused, and revoking one's own token signs out", () =>
  rig.visit({ failures: [401, 409] }, async (page, server) => {
    await page.goto(`${server.url}/#/devices`);
    await pasteToken(page, server.operator);
    await page.getByLabel("Name").fill("tests");
    await pick(page, "Auditor");
    await press(page, "Create token");
    await see(page, "Could not create the token");
    await press(page, "Revoke tests");
    await see(page, "You are signed in with it");
    await answer(page, "Revoke");
    await see(page, "Your session has ended");
  }));

test("the audit log is paged, narrowed in local time and downloaded", () =>
  rig.visit({ timezoneId: "Asia/Kolkata" }, async (page, server) => {
    await server.post("enroll", { id: "=1+1", palm: [rig.palm(0, 0)] });
    for (let i = 0; i < 50; ++i) await server.post("unlock", { id: "=1+1" });
    await signIn(page, server);
    await open(page, "Audit");
    assert.deepEqual(await column(page, "Action", "50 shown, page 1"), [
      "Sign in",
      ...Array(49).fill("Unlock"),
    ]);
    await press(page, "Next");
    assert.deepEqual(await column(page, "Action", "3 shown, page 2"), ["Unlock", "Enrol", "Create token"]);
    assert.equal(await focused(page), "Next");

    const inKolkata = (minutes) => new Date(Date.now() + (330 + minutes) * 60_000).toISOString().slice(0, 16);
    const downloadedLines = async () => {
      const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Download CSV")]);
      return readFileSync(await download.path(), "utf8")
        .trim()
        .split("\n").length;
    };
    await page.getByLabel("From").pressSequentially("0101");
    await see(page, "A limit needs both its date and its time");
    await page.getByLabel("From").fill(inKolkata(10));
    await see(page, "Nothing in this time");
    assert.equal(await downloadedLines(), 1);
    await page.getByLabel("From").fill(inKolkata(-10));
    await page.getByLabel("Until").fill(inKolkata(10));
    await see(page, "50 shown, page 1");
    assert.equal(await downloadedLines(), 1 + 53);
  }));

test("a list that cannot be loaded says so, and is tried again", () =>
  rig.visit({ failures: ["net::ERR"] }, async (page, server) => {
    await signIn(page, server);
    await server.stop();
    await open(page, "Devices");
    await see(page, "The server cannot be reached");
    await server.resume();
    await press(page, "Try again");
    await see(page, "2 shown");
  }));
