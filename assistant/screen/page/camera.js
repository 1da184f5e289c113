// The camera's view with what it recognised. No picture is asked for while the view is folded away.

import { $, html, say } from "./dom.js";
import { state, wide } from "./state.js";

const LIVE_MS = 200;
const IDLE_MS = 1000;
const tall = matchMedia("(min-height: 50em)");
let hadRoom = true;

/** On a small screen it would push a game's buttons or captions out of sight, so there it begins folded. */
export function fitCamera() {
  const room = wide.matches || tall.matches || !state.view.players;
  if (room !== hadRoom) $("camera").open = hadRoom = room;
}

export async function watchCamera(running) {
  const box = $("camera");
  const image = html("img", { alt: say("camera_picture") });
  while (running()) {
    if ((box.open || box.hidden) && !document.hidden) {
      const picture = await fetch("camera").then((answer) => answer.status === 200 && answer.blob()).catch(() => null);
      box.hidden = !picture;
      if (picture) {
        const before = image.src;
        image.src = URL.createObjectURL(picture);
        URL.revokeObjectURL(before);
        if (!image.isConnected) box.append(image);
      }
    }
    await new Promise((resume) => setTimeout(resume, box.hidden ? IDLE_MS : LIVE_MS));
  }
}
