// The real program, serving a gallery of its own on loopback.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

export const PROGRAM =
  process.env.THENAR_PROGRAM ?? fileURLToPath(new URL("../../build/thenar", import.meta.url));

export class Server {
  #env;
  #options;
  #process;
  #port = "0";

  /** `url`, `link` (the first start's) and `operator` (a token) are set once this resolves. */
  static async start(folder, options = []) {
    const server = new Server();
    server.#env = {
      ...process.env,
      THENAR_GALLERY: join(folder, "gallery.db"),
      THENAR_KEY_FILE: join(folder, "key"),
    };
    server.#options = options;
    server.link = await server.resume();
    server.operator = server.token("tests", "operator");
    return server;
  }

  /** Starts the process, on the port that it had before. */
  async resume() {
    const words = ["serve", "--json", "--listen", `127.0.0.1:${this.#port}`, ...this.#options];
    this.#process = spawn(PROGRAM, words, { env: this.#env, stdio: ["ignore", "pipe", "pipe"] });
    let log = "";
    this.#process.stderr.on("data", (text) => (log += text));
    for await (const line of createInterface(this.#process.stdout)) {
      const { url, console_link: link } = JSON.parse(line);
      if (!url) throw new Error(`the server did not start: ${line}`);
      this.url = url;
      this.#port = new URL(url).port;
      return link;
    }
    throw new Error(`the server did not start: ${log}`);
  }

  async stop() {
    if (this.#process.kill()) await once(this.#process, "exit");
  }

  /** Runs a command on the same gallery. */
  run(...words) {
    return JSON.parse(execFileSync(PROGRAM, [...words, "--json"], { env: this.#env, stdio: "pipe" }));
  }

  token(name, role) {
    return this.run("token", "create", name, "--role", role).token;
  }

  /** Posts as an operator. `palm` and `vein` are lists of paths. */
  async post(route, { palm = [], vein = [], ...fields }) {
    const body = new FormData();
    for (const [name, value] of Object.entries(fields)) body.append(name, value);
    for (const [trait, paths] of Object.entries({ palm, vein }))
      for (const path of paths) body.append(trait, new Blob([readFileSync(path)]), basename(path));
    const headers = { Authorization: `Bearer ${this.operator}` };
    const response = await fetch(`${this.url}/v1/${route}`, { method: "POST", headers, body });
    if (!response.ok) throw new Error(`${route}: ${await response.text()}`);
    return response.json();
  }

  /** By the command line, so that what the console shows is held against another witness. */
  people() {
    return this.run("gallery", "list").people;
  }
}
