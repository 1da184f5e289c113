// Das kleine Gespenst: what stands on the table in each phase, and the same in words.

import { confetti, figure, html, icon, linesOf, pictures, svg, views } from "../dom.js";
import { portrait } from "../header.js";
import { listed } from "../moves.js";
import { ballsLeft, castle, picture, scene } from "./castle.js";
import { followLid, lid, WAYS } from "./lid.js";
import { paced } from "./pace.js";

const say = linesOf("ghost");

function standings(view) {
  return view.players.map(({ balls }) => ({ figure: String(balls), more: icon("ball"), words: say("balls", { n: balls }) }));
}

function inWords(view) {
  const told = ({ motif, right }, n) =>
    say(right === null ? "door_open" : right ? "door_right" : "door_wrong", { n: n ?? "?", motif: motif?.name ?? say("untold") });
  const open = view.doors.filter((one) => one.open).map((one) => told(one, one.number));
  return [
    ["rumble", "count"].includes(view.phase) && say("lid", { n: view.rumbled }),
    view.lid && say("sunk", { n: view.lid.balls.filter((ball) => ball.sunk).length }),
    view.to_dawn > 0 && say("to_dawn", { n: view.to_dawn }),
    say("hour", { n: view.hand }),
    view.target && say("target", { motif: view.target.name }),
    open.length ? open.join(" ") : say("all_closed"),
    view.last && say("last_try", { what: told(view.last, view.last.door) }),
  ].filter(Boolean).join(" ");
}

function celebration(view) {
  const winner = (name) => html("span", { class: "winner hopping" }, portrait(view, name), icon("crown"));
  return html("div", { class: "board party", "data-key": "won" },
    html("div", { class: "rays scenery" }),
    html("div", { class: "winners" }, view.winners.map(winner)),
    html("div", { class: "cheering floating" }, icon("ghost-glad")),
    view.last?.right && view.last.motif && html("div", { class: "last-try" }, picture(view.last.motif), icon("tick")));
}

const dawn = () => html("div", { class: "board party", "data-key": "dawn" },
  html("div", { class: "rays scenery" }),
  html("div", { class: "sunrise", role: "img", "aria-label": say("dawn") }, icon("sun")),
  html("div", { class: "cheering floating" }, icon("ghost")));

function drawn(view) {
  if (view.phase === "over") return view.winners.length ? [celebration(view), confetti()] : dawn();
  return view.lid || view.phase === "count" ? lid(view.lid, view.rumbled, ballsLeft(view)) : castle(view);
}

function table(view) {
  const shown = paced(view);
  // The doors lie ready under a lid that lingers, so the host still hears a run of late taps, and ignores all of it.
  const both = shown.lid && view.phase === "search";
  const content = both ? html("div", { class: "lingering" }, castle(view), drawn(shown)) : drawn(shown);
  return scene(html("p", { class: "unseen in-words" }, inWords(view)), content);
}

const heading = (view) => (view.phase === "over" && !view.winners.length ? { title: say("dawn"), about: null } : {});

/** The doors and the lid's arrows are buttons of the table itself. */
function moves(choices, view) {
  const onTable = ({ command }) => (view.lid ? WAYS.includes(command) : view.phase === "search" && /^door \d+$/.test(command));
  return listed(choices.filter((choice) => !onTable(choice)));
}

function welcome() {
  const ring = ["owl", "bell", "key", "cat", "drum", "frog", "candle", "mouse", "crown", "bat", "moon", "fountain", "chest"];
  const cards = ring.map((motif, n) => {
    const angle = (2 * Math.PI * n) / ring.length;
    const [x, y] = [350 + 280 * Math.sin(angle), 350 - 280 * Math.cos(angle)];
    return [svg("circle", { class: "card", cx: x, cy: y, r: 56 }), figure(motif, x, y, 84)];
  });
  return scene(html("div", { class: "board welcome", role: "img", "aria-label": say("welcome") },
    svg("svg", { class: "ring", viewBox: "0 0 700 700" }, cards), html("div", { class: "floating" }, icon("ghost"))));
}

function naming(view) {
  const title = say("naming", view);
  return scene(html("figure", { class: "naming" },
    html("img", { src: view.picture, alt: title }),
    html("figcaption", {}, `${title}: `, html("strong", {}, view.name))));
}

const practice = (view) => scene(
  html("p", { class: "unseen" }, say("sunk", { n: view.lid.balls.filter((ball) => ball.sunk).length })), lid(view.lid));

Object.assign(pictures, {
  ghost: "ghost", first: "i-bulb", own: "i-gear", go: "i-play", practice: "rolling-lid", calibrate: "i-camera",
  motifs: "owl", print: "chest", ring: "bell", right: "tick", wrong: "cross",
});
Object.assign(views, {
  ghost: { table, paced, heading, standings, moves, follow: followLid, asks: ["door", "go", "steer"] },
  practice: { table: practice, moves, follow: followLid, asks: ["steer"] },
  naming: { table: naming },
  menu: { table: welcome, asks: ["menu"] },
});
