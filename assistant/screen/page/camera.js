// The camera's view with what it recognised. No picture is asked for while the view is folded away.

import { $, html, say } from "./dom.js";

const LIVE_MS = 200;
const IDLE_MS = 1000;

export async function watchCamera(running) {
  const box = $("camera");
  const image = html("img", { alt: say("camera_picture") });
  while (running()) {
    if (box.open && !document.hidden) {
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
