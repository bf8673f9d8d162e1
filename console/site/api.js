// The service's HTTP API. /openapi.json is the reference for these types.

import { MOST_UPLOAD_BYTES } from "./limits.js";

/** @typedef {"palm" | "vein"} Trait */
/** @typedef {"operator" | "device" | "auditor"} Role */
/** @typedef {[number, number]} Point */
/** @typedef {{name: string, role: Role, created: string, expires: string | null}} Token */
/** @typedef {Token & {token: string}} NewToken */
/**
 * @typedef {object} Inspection
 * @property {boolean} usable
 * @property {Point[] | null} region
 * @property {Point[]} outline
 * @property {number} width
 * @property {number} height
 * @property {Record<string, number>} quality
 * @property {{reason: string, advice: string}} [refusal]
 * @property {{min: number, mean: number, max: number}} [temperature]
 * @property {{name: string, png: string}[]} [stages]
 */
/** @typedef {{id: string, hands: Record<Trait, number>[], waived: Trait | null, damaged: boolean}} Person */
/**
 * @typedef {object} Verification
 * @property {boolean} match
 * @property {number} score
 * @property {Partial<Record<Trait, number>>} scores
 * @property {number} threshold
 */
/**
 * @typedef {object} Identification A device gets `match` alone.
 * @property {string | null} match
 * @property {{id: string, score: number, missing: Trait | null}[]} candidates
 * @property {number} threshold
 * @property {number} people
 * @property {number} damaged
 */
/**
 * @typedef {object} AuditEvent
 * @property {string} time
 * @property {string} actor
 * @property {string} action
 * @property {string | null} id
 * @property {string} result
 * @property {number | null} score
 */
/** @typedef {Record<string, string | number | boolean | null | undefined>} Fields Empty ones are not sent. */
/** @typedef {{trait: Trait, file: File, crop?: boolean}} Upload */

/** Any call that failed. A refusal has its reason as `code` and its advice as `message`. */
export class ApiError extends Error {
  /**
   * @param {number} status 0 if no answer came.
   * @param {string} code
   * @param {string} message
   * @param {number} retryAfter Seconds.
   */
  constructor(status, code, message, retryAfter = 0) {
    super(message);
    this.status = status;
    this.code = code;
    this.retryAfter = retryAfter;
  }

  get isRefusal() {
    return this.status === 422;
  }
}

/** @param {unknown} error Thrown again unless it is a call's failure, so that no fault of ours is hidden. */
export function apiError(error) {
  if (error instanceof ApiError) return error;
  throw error;
}

/**
 * The service hangs up on a request that is too large, which a browser reports as a lost connection.
 * @param {File[]} files
 */
export function checkUploadSize(files) {
  if (files.reduce((sum, file) => sum + file.size, 0) <= MOST_UPLOAD_BYTES) return;
  const advice = files.length > 1 ? "send fewer pictures at a time" : "export a smaller picture";
  const most = `${MOST_UPLOAD_BYTES / 2 ** 20} MB`;
  throw new ApiError(413, "too_large", `This is more than the ${most} that one request may hold: ${advice}.`);
}

/** @param {Response} response */
async function failureOf(response) {
  // A proxy in front of the service answers in its own format.
  const { error, refusal } = await response.json().catch(() => ({}));
  if (refusal) return new ApiError(response.status, refusal.reason, refusal.advice);
  return new ApiError(
    response.status,
    error?.code ?? "unexpected",
    error?.message ?? `The server answered with status ${response.status}.`,
    Number(response.headers.get("Retry-After")) || 0,
  );
}

/** @param {Fields} fields */
function parametersOf(fields) {
  const given = Object.entries(fields).filter(([, value]) => value || value === 0);
  return new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
}

export class Api {
  #token;
  #options;

  /**
   * @param {string | null} token
   * @param {object} options
   * @param {() => void} [options.onUnauthorized] The token has expired or been revoked.
   * @param {number} [options.patienceMs] How long a call may take.
   */
  constructor(token, options = {}) {
    this.#token = token;
    this.#options = options;
  }

  /**
   * @param {string} method
   * @param {string} path
   * @param {FormData | URLSearchParams | null} body
   * @param {"json" | "blob"} format
   * @returns {Promise<any>}
   */
  async #call(method, path, body, format = "json") {
    const { onUnauthorized, patienceMs } = this.#options;
    try {
      const response = await fetch(`v1/${path}`, {
        method,
        body,
        headers: this.#token ? { Authorization: `Bearer ${this.#token}` } : {},
        signal: patienceMs ? AbortSignal.timeout(patienceMs) : null,
      });
      if (response.status === 401) onUnauthorized?.();
      if (!response.ok) throw await failureOf(response);
      return await response[format]();
    } catch (error) {
      if (error instanceof ApiError) throw error;
      throw new ApiError(0, "unreachable", "The server cannot be reached. Check that it is running.");
    }
  }

  /** @type {(path: string, fields?: Fields) => Promise<any>} */
  get = (path, fields = {}) => this.#call("GET", `${path}?${parametersOf(fields)}`, null);

  /** @type {(path: string, fields: Fields) => Promise<Blob>} */
  download = (path, fields) => this.#call("GET", `${path}?${parametersOf(fields)}`, null, "blob");

  /** @type {(path: string, fields: Fields) => Promise<any>} */
  post = (path, fields) => this.#call("POST", path, parametersOf(fields));

  /** @type {(path: string, fields?: Fields) => Promise<any>} */
  delete = (path, fields = {}) => this.#call("DELETE", `${path}?${parametersOf(fields)}`, null);

  /** @type {(path: string, uploads: Upload[], fields?: Fields) => Promise<any>} */
  upload = async (path, uploads, fields = {}) => {
    checkUploadSize(uploads.map(({ file }) => file));
    const form = new FormData();
    for (const [name, value] of parametersOf(fields)) form.append(name, value);
    for (const { trait, file, crop } of uploads) form.append(crop ? `${trait}_crop` : trait, file);
    return this.#call("POST", path, form);
  };
}
