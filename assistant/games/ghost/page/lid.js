// The lid with its rolling balls. It is tipped by its four arrows, or by dragging it.

import { announce } from "../captions.js";
import { $, figure, html, icon, linesOf, svg, times } from "../dom.js";
import { sendCommand } from "../sending.js";
import { choiceOf, offered, scanned, state, steering } from "../state.js";

const say = linesOf("ghost");
export const WAYS = ["up", "left", "right", "down"];
const SIDE = 540;
const COLOURS = ["#ff6b6b", "#4dabf7", "#ffd43b", "#69db7c", "#da77f2", "#ffa94d"];
const LEAST_DRAG = 16; // pixels
const TIP_MS = 550; // one tip and the rest after it
let everTipped = false; // until then a hand shows how

function ball({ x, y, sunk, lead }, n, r) {
  return svg("g", { class: "rolling", style: { translate: `${x * SIDE}px ${y * SIDE}px` } },
    lead && !sunk && svg("circle", { class: "lead", r: r + 9 }),
    svg("g", { class: sunk ? "dropped" : "loose", "data-key": "ball", style: { rotate: `${Math.round((x + y) * 900)}deg` } },
      figure("ball", 0, 0, 2.4 * r, { color: COLOURS[n % COLOURS.length] })),
    sunk && svg("g", { class: "popping", "data-key": "star" }, figure("star", r, -r, 1.8 * r)));
}

function arrow(way, tilt) {
  const choice = choiceOf(way);
  const attributes = { type: "button", class: `arrow ${way}`, "data-command": way, "aria-label": choice?.label };
  if (way === tilt || scanned(way)) attributes.class += " tipped";
  return choice ? html("button", attributes, icon(way)) : html("span", { class: attributes.class }, icon(way));
}

/** With no virtual lid, the balls to rumble lie on a plain one. */
export function lid(virtual, rumbled = 0, beside = null) {
  everTipped ||= Boolean(virtual?.tilt);
  const waiting = times(rumbled, (n) => ({ x: 0.5 + (n - (rumbled - 1) / 2) * 0.11, y: 0.5 }));
  const { holes, balls, radius, tilt } = virtual ?? { holes: [], balls: waiting, radius: 0.045 };
  const r = radius * SIDE;
  const flagstone = (n, row = Math.floor(n / 3)) =>
    svg("rect", { class: "flagstone", x: (((n % 3) * 2 + (row % 2)) * SIDE) / 6, y: (row * SIDE) / 6, width: SIDE / 6, height: SIDE / 6 });
  return html("div", { class: "board", "data-key": "lid" },
    svg("svg", { class: "lid", "data-tilt": tilt, viewBox: `-26 -26 ${SIDE + 52} ${SIDE + 52}`, "aria-hidden": "true" },
      svg("rect", { class: "rim", x: -24, y: -24, width: SIDE + 48, height: SIDE + 48, rx: 26 }),
      svg("rect", { class: "card", width: SIDE, height: SIDE, rx: 8 }),
      times(18, (n) => flagstone(n)),
      holes.map(({ x, y }) => svg("circle", { class: "hole", cx: x * SIDE, cy: y * SIDE, r: 1.4 * r })),
      balls.map((one, n) => ball(one, n, r))),
    virtual && WAYS.map((way) => arrow(way, tilt)),
    virtual && steering() && !everTipped && !state.controls.switches && html("div", { class: "first-tilt", "data-way": virtual.way }, icon("finger")),
    virtual?.tips == null && beside,
    virtual?.tips != null && html("span", { class: "tips", role: "img", "aria-label": say("tips", { n: virtual.tips }) }, String(virtual.tips)));
}

let [wasSteering, toldWay] = [false, null];

/** There is no time to look for the buttons, so they come into view. A phone's screen reader is put on them, and told the way. */
export function followLid(view) {
  const [begins, racing] = [steering() && !wasSteering, Boolean(state.seat) && steering() && !offered("done")];
  // With one button, a way is named only while a press would take it.
  const way = racing && (!offered("tip") || view.lid?.tilt === view.lid?.way) ? view.lid?.way : null;
  if (begins) $("table").scrollIntoView({ block: "nearest" });
  if (begins && racing) {
    document.querySelector(offered("tip") ? '[data-command="tip"]' : "button.arrow")?.focus({ preventScroll: true });
    announce(say("steer"), { step: true });
  }
  if (way && way !== toldWay) announce(choiceOf(way).label, { step: true });
  [wasSteering, toldWay] = [steering(), way];
}

let drag = null;

function tip(way) {
  clearTimeout(drag.again);
  if (!steering()) return;
  sendCommand(way);
  // Against the clock the lid tips for as long as it is held. With a few counted tips, a drag is one of them.
  if (offered("done")) drag = null;
  else Object.assign(drag, { way, again: setTimeout(tip, TIP_MS, way) });
}

function letGo() {
  clearTimeout(drag?.again);
  drag = null;
}

addEventListener("pointerdown", (event) => {
  letGo();
  if (event.target.closest(".lid") && !state.controls.switches) drag = { x: event.clientX, y: event.clientY };
});
addEventListener("pointermove", (event) => {
  if (!drag) return;
  const [dx, dy] = [event.clientX - drag.x, event.clientY - drag.y];
  if (Math.hypot(dx, dy) < LEAST_DRAG) return;
  const way = Math.abs(dx) > Math.abs(dy) ? (dx > 0 ? "right" : "left") : dy > 0 ? "down" : "up";
  Object.assign(drag, { x: event.clientX, y: event.clientY });
  if (way !== drag.way) tip(way);
});
for (const end of ["pointerup", "pointercancel", "blur"]) addEventListener(end, letGo);
