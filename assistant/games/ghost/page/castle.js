// The tower with its thirteen doors and its clock, and the ghost who flies to each door that is opened.

import { classes, figure, html, icon, label, linesOf, svg, times } from "../dom.js";
import { choiceOf, redraw, scanned } from "../state.js";

const say = linesOf("ghost");
const DOORS = 13;

let tries; // as last drawn
let missed = null; // a wrong door that stays open for a while, though the turn has passed
let closing;
let hours = 0; // the hand's way from the first twelve, so that it never swings the long way round

/** In hundredths of the board. */
const around = (turns, radius) => [50 + radius * Math.sin(2 * Math.PI * turns), 50 - radius * Math.cos(2 * Math.PI * turns)];
const at = ([x, y]) => ({ left: `${x.toFixed(2)}%`, top: `${y.toFixed(2)}%` });
const turnsTo = (door) => (door - 0.5) / DOORS;

export function scene(...content) {
  const night = { class: "backdrop", viewBox: "0 0 1000 660", preserveAspectRatio: "xMidYMax slice", "aria-hidden": "true" };
  return html("div", { class: "scene" }, svg("svg", night, figure("night", 500, 330, 1000)), content);
}

export function picture(motif) {
  if (motif?.id) return icon(motif.id);
  if (motif?.picture) return html("img", { src: motif.picture, alt: "" });
  return svg("svg", { class: "art", viewBox: "0 0 100 100", "aria-hidden": "true" }, label(motif?.name ?? "?", 50, 50, 50, 96, { class: "ink" }));
}

function noteMiss(view) {
  const fresh = view.tries === tries + 1;
  if (view.tries < tries) missed = null;
  tries = view.tries;
  if (!fresh || view.last.right || !view.last.door || view.phase !== "search") return;
  missed = { ...view.last, number: view.last.door, open: true };
  clearTimeout(closing);
  closing = setTimeout(() => {
    missed = null;
    redraw();
  }, view.remembering * 1000);
}

function door({ number, open, motif, right }) {
  const command = `door ${number}`;
  const choice = choiceOf(command);
  const attributes = {
    type: "button",
    class: classes("door", { open, scanned: scanned(command) }),
    style: at(around(turnsTo(number), 41)),
    "data-command": choice && command,
    "aria-disabled": !choice && "true",
    "aria-label": choice?.label ?? say("door", { n: number }),
  };
  return html("button", attributes,
    html("span", { class: "behind" }, open && picture(motif)),
    svg("svg", { class: "leaf", viewBox: "0 0 100 108", "aria-hidden": "true" },
      svg("use", { href: "#leaf" }), label(number, 50, 49, 44, 48, { class: "ink" })),
    open && html("span", { class: "plaque", "aria-hidden": "true" }, String(number)),
    open && right !== null && html("span", { class: "verdict popping" }, icon(right ? "tick" : "cross")));
}

function clock({ hand, target, phase, rumbled }) {
  hours += ((((hand - hours) % 12) + 18) % 12) - 6;
  const numeral = (n) => label(n + 1, ...around((n + 1) / 12, 23.3).map((part) => part * 10), 40, 60, { class: "ink" });
  const earned = html("span", { class: "earned" }, times(rumbled, () => icon("ball")));
  return [
    svg("svg", { class: "dial", viewBox: "0 0 1000 1000", "aria-hidden": "true" },
      svg("circle", { class: "battlements scenery", cx: 500, cy: 500, r: 480, pathLength: 52 }),
      svg("circle", { class: "wall", cx: 500, cy: 500, r: 474 }),
      [345, 390, 435].map((r, n) => svg("circle", { class: "stones scenery", cx: 500, cy: 500, r, pathLength: 78, "stroke-dashoffset": n * 1.5 })),
      svg("circle", { class: "gold", cx: 500, cy: 500, r: 292 }),
      svg("circle", { class: "card", cx: 500, cy: 500, r: 270 }),
      times(12, numeral),
      svg("path", { class: "hand", d: "M468 345 500 284 532 345z", style: { rotate: `${hours * 30}deg` } })),
    html("div", { class: "clock-window" },
      html("div", { class: "turning", "data-key": target?.name ?? phase }, phase === "search" ? target && picture(target) : earned)),
  ];
}

/** Beside the door that was opened last, or else at home in the corner. */
function ghost(visited) {
  const mood = !visited ? "ghost" : visited.right ? "ghost-glad" : "ghost-surprised";
  const motion = !visited ? "floating" : visited.right ? "hopping" : "shaking";
  return html("div", { class: "flying", style: at(visited ? around(turnsTo(visited.number), 25) : [8, 9]) },
    html("div", { class: motion, "data-key": `${mood} ${visited?.number}` }, icon(mood)));
}

function stars(view) {
  const goal = view.players.find((player) => player.name === view.current)?.goal ?? 0;
  const star = (n) => (n < view.found ? html("span", { class: "popping", "data-key": n }, icon("star")) : html("span", { class: "to-find" }, icon("star")));
  return html("div", { class: "stars", role: "img", "aria-label": say("found", { n: view.found, of: goal }) }, times(goal, star));
}

export function castle(view) {
  noteMiss(view);
  const doors = view.doors.map((one) => (!one.open && one.number === missed?.number ? missed : one));
  const { last } = view;
  const visited = doors.find((one) => one.open && one.right !== null && one.number === last?.door);
  return html("div", { class: "board", "data-key": "castle" },
    clock(view), doors.map(door), ghost(visited), stars(view),
    !visited && last?.motif && html("div", { class: "last-try popping", "aria-hidden": "true" },
      picture(last.motif), last.door && html("span", { class: "plaque" }, String(last.door))));
}
