// The tower with its doors and its clock, and the ghost who flies to each door that is opened.

import { classes, figure, html, icon, label, linesOf, svg, times } from "../dom.js";
import { portrait } from "../header.js";
import { choiceOf, offered, scanned, state } from "../state.js";

const say = linesOf("ghost");

let hours = 0; // the hand's way from the first twelve, so that it never swings the long way round

/** In hundredths of the board. */
const around = (turns, radius) => [50 + radius * Math.sin(2 * Math.PI * turns), 50 - radius * Math.cos(2 * Math.PI * turns)];
const at = ([x, y]) => ({ left: `${x.toFixed(2)}%`, top: `${y.toFixed(2)}%` });
const turnsTo = (door, view) => (door - 0.5) / view.doors.length;
const hasRoom = (view) => view.doors.length <= 8; // for larger doors

export function scene(...content) {
  const night = { class: "backdrop", viewBox: "0 0 1000 660", preserveAspectRatio: "xMidYMax slice", "aria-hidden": "true" };
  return html("div", { class: "scene" }, svg("svg", night, figure("night", 500, 330, 1000)), content);
}

export function picture(motif) {
  if (motif?.id) return icon(motif.id);
  if (motif?.picture) return html("img", { src: motif.picture, alt: "" });
  return svg("svg", { class: "art", viewBox: "0 0 100 100", "aria-hidden": "true" }, label(motif?.name ?? "?", 50, 50, 50, 96, { class: "ink" }));
}

function door({ number, open, motif, right }, view) {
  const command = `door ${number}`;
  const choice = choiceOf(command);
  const attributes = {
    type: "button",
    class: classes("door", { open, large: hasRoom(view), lit: view.lit?.includes(number), scanned: scanned(command) }),
    style: at(around(turnsTo(number, view), hasRoom(view) ? 39 : 41)),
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

/** A piece of the clock's rim for each turn of the night. Those that are over are light. */
function night({ night: turns, to_dawn: left }) {
  const piece = (n) => svg("circle", {
    class: classes("night-turn", { over: n < turns - left }), cx: 500, cy: 500, r: 292, pathLength: turns,
    "stroke-dasharray": `0.8 ${turns - 0.8}`, "stroke-dashoffset": -n - 0.1,
  });
  return turns && [svg("g", { class: "night-turns" }, times(turns, piece)), figure("sun", 500, 200, 90)];
}

function clock(view) {
  const { hand, target, phase, rumbled } = view;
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
      night(view),
      times(12, numeral),
      svg("path", { class: "hand", d: "M468 345 500 284 532 345z", style: { rotate: `${hours * 30}deg` } })),
    html("div", { class: "clock-window" },
      html("div", { class: "turning", "data-key": target?.name ?? phase }, phase === "search" ? target && picture(target) : earned)),
  ];
}

/** Beside the door that was opened last, or else at home in the corner. */
function ghost(visited, view) {
  const mood = !visited ? "ghost" : visited.right ? "ghost-glad" : "ghost-surprised";
  const motion = !visited ? "floating" : visited.right ? "hopping" : "shaking";
  return html("div", { class: "flying", style: at(visited ? around(turnsTo(visited.number, view), hasRoom(view) ? 21 : 25) : [8, 9]) },
    html("div", { class: motion, "data-key": `${mood} ${visited?.number}` }, icon(mood)));
}

function stars(view) {
  const goal = view.players.find((player) => player.name === view.current)?.goal ?? 0;
  const star = (n) => (n < view.found ? html("span", { class: "popping", "data-key": n }, icon("star")) : html("span", { class: "to-find" }, icon("star")));
  return html("div", { class: "stars", role: "img", "aria-label": say("found", { n: view.found, of: goal }) }, times(goal, star));
}

/** The balls that the player, or the whole table, must still be rid of. */
export function ballsLeft(view) {
  const n = view.players.find((player) => player.name === view.current)?.balls ?? 0;
  return html("div", { class: "balls-left", role: "img", "aria-label": say("balls", { n }) }, times(n, () => icon("ball")));
}

/** Before a game's first try it taps one door after another, so it favours none. */
const firstTap = (view) => view.tries === 0 && view.table === "virtual" && !view.lit?.length && offered("door 1")
  && state.controls.child && !state.controls.switches
  && html("div", { class: "first-tap", style: { "--doors": view.doors.length } }, html("div", {}, icon("finger")));

export function castle(view) {
  const { last } = view;
  const visited = view.doors.find((one) => one.open && one.right !== null && one.number === last?.door);
  return html("div", { class: "board", "data-key": "castle" },
    clock(view), view.doors.map((one) => door(one, view)), ghost(visited, view), stars(view), ballsLeft(view), firstTap(view),
    !visited && last?.motif && html("div", { class: "last-try popping", "aria-hidden": "true" },
      picture(last.motif), last.door && html("span", { class: "plaque" }, String(last.door))),
    view.handover && html("div", { class: "handover popping", "data-key": "handover" }, portrait(state.view, view.current)));
}
