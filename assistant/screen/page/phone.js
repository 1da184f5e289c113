// A phone stays in touch with the table through sleep, a lost network and a restart of the program.

import { $, html } from "./dom.js";
import { post, showLost } from "./sending.js";

const ASK_EVERY_MS = 3000;
const SILENT_MS = 7000; // the stream says something every two seconds

/** "seat" or "guest", and undefined on the table's own page. */
export const phone = document.body.dataset.phone;

async function standing() {
  const answer = post("alive", {}, { signal: AbortSignal.timeout?.(SILENT_MS) });
  return answer.then((one) => one.json()).then(({ state }) => state, () => undefined);
}

/** Has the table tell how the game stands, and the open question. */
export const askForARecap = () => post("alive", { begins: true }).catch(() => {});

/** A wake lock needs HTTPS. But no phone locks itself while it plays a live video, even a blank one. */
export function stayAwake() {
  const video = $("awake");
  if (!video.srcObject) {
    const canvas = html("canvas", { width: 2, height: 2 });
    const blank = canvas.getContext("2d");
    video.srcObject = canvas.captureStream?.();
    setInterval(() => blank.clearRect(0, 0, 2, 2), ASK_EVERY_MS);
    blank.clearRect(0, 0, 2, 2);
  }
  video.play().catch(() => {}); // the next tap tries again
}

/** It does not reload for that, which would lose a screen reader's place and the browser's leave to speak. */
export function stayConnected(connect) {
  let stream, heardAt;

  function open() {
    stream?.close();
    [stream, heardAt] = [connect(), Date.now()];
    stream.addEventListener("message", () => (heardAt = Date.now()));
  }

  async function check() {
    const state = await standing();
    const silent = Date.now() - heardAt > SILENT_MS;
    if (state === "out") location.replace(`./?out&lang=${document.documentElement.lang}`);
    else if (state === "in" && (silent || stream.readyState !== EventSource.OPEN)) open();
    else if (silent) showLost();
  }

  async function keepAsking() {
    await check();
    setTimeout(keepAsking, ASK_EVERY_MS);
  }

  open();
  stayAwake();
  setTimeout(keepAsking, ASK_EVERY_MS);
  addEventListener("online", check);
  document.addEventListener("visibilitychange", () => document.hidden || (stayAwake(), check()));
}
