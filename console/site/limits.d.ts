// The server writes limits.js from its own constants, in server/files.cpp.

/** Of one request. */
export const MOST_UPLOAD_BYTES: number;
/** Of one trait of one hand. */
export const MOST_SAMPLES: number;
/** A capture with any component under this is refused. */
export const LEAST_QUALITY: number;
/** So many failed verifications in a row lock an id. */
export const FAILURES_TO_LOCK: number;
