// What is told: in large type, and for a screen reader or the phone's voice unless the narrator is heard to say it.

import { $, html, update } from "./dom.js";
import { remember, remembered, state } from "./state.js";
import { speak, speaks } from "./voice.js";

const LONG = 170; // characters that fit in the largest type
const KEPT = 20;
let announced = 0;

export function followNarrator(narrated) {
  $("announce").checked = !narrated || Boolean(remembered("announce"));
  $("announce").onchange = () => remember("announce", $("announce").checked);
}

/** Of what was told before this page came, a seat gets nothing, since it is told afresh how the game stands. */
export function beginCaptions(lines) {
  const last = lines.at(-1);
  announced = lines.findLast((line) => state.seat || line.paragraph !== last.paragraph)?.id ?? 0;
}

/** Whether lines have passed that this page never got. */
export const missedSome = (lines) => lines[0]?.id > announced + 1;

/** A `step` is cut short by the next line. */
export function announce(text, { step = false } = {}) {
  if (speaks()) return speak(text, step);
  // All that lies outside a dialog is inert, and so not announced.
  const log = document.querySelector("dialog[open] [role=log]") ?? $(step ? "steps" : "announcer");
  log.append(html("p", {}, text));
  while (log.children.length > KEPT) log.firstChild.remove();
}

/** It lies over the page until it is cleared. It is a live region of its own, but not behind a dialog or for the phone's voice. */
export function showNotice(text) {
  if ($("notice").textContent === text) return;
  update($("notice"), text);
  if (speaks() || document.querySelector("dialog[open]")) announce(text);
}

/** The table's narrator says all that its own page shows. */
export const isUnheard = ({ overheard = !state.seat }) => !overheard || $("announce").checked;

export function showCaptions(lines) {
  const last = lines.at(-1);
  const paragraph = lines.filter((line) => line.paragraph === last.paragraph);
  const box = $("captions");
  update(box, html("p", {}, paragraph.map((line) => html("span", { "data-key": line.id }, `${line.text} `))));
  box.classList.toggle("long", box.textContent.length > LONG);
  update($("earlier"), lines.map((line) => html("li", { "data-key": line.id }, line.text)));
  const news = lines.filter((line) => line.id > announced && isUnheard(line));
  if (news.length) announce(news.map((line) => line.text).join(" "));
  announced = last.id;
}

/** The newest line is in view. Answers need their question beside them, where that line is not all of it. */
export function showPrompt(asked, evident = []) {
  const [box, newest] = [$("captions"), $("captions").querySelector("span:last-child")];
  box.scrollTop = box.scrollHeight;
  const inView = newest?.textContent.includes(asked.prompt) && newest.offsetHeight <= box.clientHeight;
  update($("prompt"), asked && !inView && !evident.includes(asked.expect) && asked.prompt);
}
