// What a user does, and sees. Everything is found by its role, label or text.

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const answer = (page, name) => press(page.getByRole("dialog"), name);
export const pick = (page, name) => page.getByRole("radio", { name }).check();
export const see = (page, text) => page.getByText(text).first().waitFor();
export const seeHeading = (page, name) => page.getByRole("heading", { name, exact: true }).waitFor();
export const typeId = (page, id) => page.getByLabel("Id", { exact: true }).fill(id);

/** Resolves once the old view has gone, which may have had the same fields. */
export async function open(page, name) {
  await page.getByRole("navigation").getByRole("link", { name }).click();
  await page.locator('[aria-current="page"]', { hasText: name }).waitFor();
}

/** By the first start's link. */
export async function signIn(page, server) {
  await page.goto(server.link);
  await seeHeading(page, "People");
}

/** Leaves the camera off. */
export async function signInForFiles(page, server) {
  await signIn(page, server);
  await page.evaluate(() => localStorage.setItem("thenar.console.source", "files"));
}

export async function pasteToken(page, token) {
  await page.getByLabel("token").fill(token);
  await page.keyboard.press("Enter");
}

/** `trait` is "Palm" or "Veins". */
export const choose = (page, trait, files) => page.getByLabel(`${trait}: choose files`).setInputFiles(files);

/** The text of a table's column, once its footer says `status`. */
export async function column(page, title, status) {
  await page.getByText(status, { exact: true }).waitFor();
  return page.locator(`td[data-title="${title}"]`).allTextContents();
}

export const focused = (page) =>
  page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent);

export const liveCameras = (page) =>
  page.evaluate(() => window.cameraTracks.filter((track) => track.readyState === "live").length);

/** Resolves once so many more frames have been judged. */
export async function frames(page, count) {
  for (let i = 0; i < count; ++i) await page.waitForResponse("**/v1/inspect");
}

/** A list that grows with each request to `route`. */
export function requestsTo(page, route) {
  const requests = [];
  page.on("request", (request) => request.url().endsWith(`/v1/${route}`) && requests.push(request));
  return requests;
}

/** How far the page can be scrolled sideways, in pixels. */
export const overflow = (page) => page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
