// Opens a camera and takes frames from it.

/** @import { Trait } from "./api.js" */

// Ample for a hand that fills a third of the picture, and quick to encode and send several times a second.
const WANTED_SIZE = { width: { ideal: 1280 }, height: { ideal: 960 } };
const JPEG_QUALITY = 0.92;

/** By the name of the browser's exception. */
const PROBLEMS = {
  InsecureContext: [
    "The camera needs a secure address",
    "Browsers allow it only over HTTPS or on localhost. Serve Thenar with TLS.",
  ],
  NotAllowedError: ["The camera is blocked", "Allow it for this site in the browser’s address bar."],
  NotFoundError: ["No camera was found", "Connect one."],
  OverconstrainedError: ["The chosen camera is not connected", "Connect it, or choose another."],
  Ended: ["The camera has stopped", "Check its cable."],
  NotReadableError: ["The camera could not be started", "Close any other program that uses it."],
};

export class CameraError extends Error {
  /** @param {string} cause */
  constructor(cause) {
    const [title, advice] = PROBLEMS[/** @type {keyof PROBLEMS} */ (cause)] ?? PROBLEMS.NotReadableError;
    super(title);
    this.advice = advice;
  }
}

/** @param {Trait} trait */
const choiceKey = (trait) => `thenar.camera.${trait}`;

/** @param {Trait} trait The id of the camera chosen for it in this browser, or "" for the default. */
export function chosenCamera(trait) {
  return localStorage.getItem(choiceKey(trait)) ?? "";
}

/**
 * @param {Trait} trait
 * @param {string} deviceId
 */
export function chooseCamera(trait, deviceId) {
  localStorage.setItem(choiceKey(trait), deviceId);
}

/** Empty until the browser has been allowed to use one. */
export async function listCameras() {
  const devices = (await navigator.mediaDevices?.enumerateDevices()) ?? [];
  return devices.filter(({ kind, deviceId }) => kind === "videoinput" && deviceId);
}

/**
 * Plays the trait's camera in `video` until `signal` is aborted. Throws `CameraError`.
 * @param {HTMLVideoElement} video
 * @param {Trait} trait
 * @param {AbortSignal} signal
 */
export async function openCamera(video, trait, signal) {
  if (!isSecureContext) throw new CameraError("InsecureContext");
  const chosen = chosenCamera(trait);
  const stream = await navigator.mediaDevices
    .getUserMedia({ video: { ...WANTED_SIZE, deviceId: chosen ? { exact: chosen } : undefined } })
    .catch((/** @type {DOMException} */ error) => Promise.reject(new CameraError(error.name)));
  const [track] = stream.getVideoTracks();
  // The view may have been left while the browser asked for permission.
  if (signal.aborted) track.stop();
  else {
    signal.addEventListener("abort", () => track.stop());
    video.srcObject = stream;
    await video.play().catch(() => {
      track.stop();
      throw new CameraError("NotReadableError");
    });
  }

  const canvas = document.createElement("canvas");
  return {
    facesUser: track.getSettings().facingMode !== "environment",

    /** The frame as the camera gives it: a mirrored preview is only a style of `video`. */
    async frame() {
      if (track.readyState === "ended") throw new CameraError("Ended");
      // A phone pauses it in the background, and one frame would then be judged for ever.
      if (video.paused)
        return video.play().then(
          () => null,
          () => null,
        );
      canvas.width = video.videoWidth;
      canvas.height = video.videoHeight;
      canvas.getContext("2d", { alpha: false, willReadFrequently: true })?.drawImage(video, 0, 0);
      /** @type {Blob | null} */
      const jpeg = await new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", JPEG_QUALITY));
      return jpeg && new File([jpeg], "camera.jpg", { type: jpeg.type });
    },
  };
}
