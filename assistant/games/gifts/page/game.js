// Geschenkebringer: whose sheet is in view, the die in hand, and what a touch on the sheet does.

import { html, icon, linesOf, pictures, times, views } from "../dom.js";
import { buttons, folded, listed } from "../moves.js";
import { portrait } from "../header.js";
import { offered, scanned, state, wide } from "../state.js";
import { island, islandInWords, placeCard } from "./island.js";
import { dieIcon, goals, scoreTable, vikings } from "./sheet.js";

const say = linesOf("gifts");
const DICE = 4;
const MOST_MAPPED = 60;

// Each of these holds only while its `during` stays the same.
let looked = {}; // at another player's sheet
let touched = {}; // a die, by its place in the row, and a place of the island
let told = {}; // the faces of real dice so far

// Whoever opens "Moves" with no pointer plays from that list, and finds it open again until someone points.
let playsFromTheList = false;
addEventListener("click", ({ target, detail }) => {
  const list = target.closest("summary")?.parentNode;
  if (detail > 0) playsFromTheList = false;
  else if (list?.matches(".placements")) playsFromTheList = !list.open;
});

const asked = () => (state.question.choices.length ? (state.asked.player ?? state.seat) : null);
const spell = (view) => JSON.stringify([view.round, view.phase, view.players.find(({ name }) => name === (state.seat ?? view.turn))]);
const moment = (player) => `${state.view.round} ${player.name} ${player.dice}`;
const lookedAt = (view) => view.players.find((one) => looked.during === spell(view) && one.name === looked.name);

function inView(view) {
  const names = [state.seat, view.turn, state.asked.player];
  const speaking = view.players.filter((one) => !one.paper);
  return lookedAt(view) ?? names.map((name) => speaking.find((one) => one.name === name)).find(Boolean) ?? speaking[0] ?? view.players[0];
}

const showsScores = (view) => view.phase === "over" && !lookedAt(view);
const tellsTotals = () => state.asked.expect === "total" && !lookedAt(state.view);

/** The round's dice, and any that a joker made. Someone whose turn is still to come has them all. */
function diceOf(view, player) {
  const order = view.players.map((one) => one.name);
  const toCome = player.paper || (view.turn !== null && order.indexOf(player.name) > order.indexOf(view.turn));
  const left = [...(toCome && !player.dice.length ? view.dice : player.dice)];
  const rolled = view.dice.map((face) => ({ face, spent: !(left.includes(face) && left.splice(left.indexOf(face), 1)) }));
  return [...rolled, ...left.map((face) => ({ face, spent: false }))];
}

/** Gives a target's classes and what a touch on it does. With no die in hand, that picks one which fits. */
function aiming(view, player) {
  const dice = diceOf(view, player);
  const inHand = touched.during === moment(player) ? dice[touched.die] : undefined;
  const legal = (command) => asked() === player.name && offered(command);
  return (start, place = "") => {
    const fitting = dice.filter(({ face, spent }) => !spent && legal(`${start} ${face}`));
    // A house that needs no die is shown by the first touch, like any other, and visited by the second.
    const unseen = place !== "" && legal(start) && !(touched.during === moment(player) && touched.place === place);
    const command = !unseen && [start, `${start} ${inHand?.face}`].find(legal);
    const onOffer = asked() === player.name && [start, ...fitting.map(({ face }) => `${start} ${face}`)].some(scanned);
    const marks = { lit: command, fits: unseen || (fitting.length && !inHand), scanned: onOffer };
    const value = `${fitting.length ? dice.indexOf(fitting[0]) : ""},${place}`;
    return { marks, touch: command ? { "data-command": command } : { "data-act": "target", "data-value": value } };
  };
}

function tray(view, player) {
  const mine = asked() === player.name && state.asked.expect === "placement";
  const held = touched.during === moment(player) ? touched.die : undefined;
  const die = ({ face, spent }, n) => mine && !spent
    ? html("button", { type: "button", "data-act": "die", "data-quick": true, "data-value": n, "aria-pressed": String(n === held) }, dieIcon(face))
    : html("span", {}, dieIcon(face, spent));
  const dice = diceOf(view, player);
  return html("div", { class: "tray" },
    html("p", { class: "round" }, say("round", { n: Math.max(view.round, 1), of: view.rounds })),
    html("div", { class: "dice", "data-key": `${view.round} ${view.dice}` },
      dice.length ? dice.map(die) : times(DICE, () => html("span", { class: "unrolled" }, icon("blank-die")))));
}

function sheetOf(player, { sheet, map }, aim, top) {
  const shown = touched.during === moment(player) && sheet.places.find((place) => place.number === touched.place);
  return html("div", { class: "gifts filling" },
    top,
    vikings(sheet, player, aim),
    map && island(sheet, map, player, aim),
    islandInWords(sheet, player, sheet.places.length > MOST_MAPPED),
    html("div", { class: "foot" }, goals(state.view, player), shown && placeCard(shown, player)));
}

function table(view, backdrop) {
  if (showsScores(view)) return scoreTable(view);
  if (tellsTotals()) return html("div", { class: "paper filling" }, portrait(view, state.asked.player), icon("i-pencil"));
  const player = inView(view);
  return backdrop && sheetOf(player, backdrop, aiming(view, player), tray(view, player));
}

function heading(view) {
  if (showsScores(view)) return {};
  if (tellsTotals()) return { about: state.asked.player, title: say("paper_of", { name: state.asked.player }) };
  const { name, dice } = inView(view);
  return { about: name, title: (view.turn ? view.turn === name : dice.length) ? say("turn_of", { name }) : say("sheet_of", { name }) };
}

function standings(view) {
  const shown = !showsScores(view) && !tellsTotals() && inView(view);
  return view.players.map((player) => {
    const unknown = player.paper && view.phase !== "over";
    return {
      figure: unknown ? "" : String(player.points),
      words: unknown ? say("on_paper") : say("points", { n: player.points }),
      button: player.paper ? null : { type: "button", "data-act": "look", "data-value": player.name, "aria-pressed": String(player === shown) },
    };
  });
}

const toldFaces = () => (told.during === state.question.id ? told.faces : []);

function facesToTap() {
  const faces = toldFaces();
  const slot = (n) => (n < faces.length ? dieIcon(faces[n]) : html("span", { class: "unrolled" }, icon("blank-die")));
  const tell = (face) => (faces.length === DICE - 1
    ? { "data-command": `roll ${[...faces, face].sort().join(" ")}` }
    : { "data-act": "tell", "data-quick": true, "data-value": face });
  return html("div", { class: "telling" },
    html("div", { class: "told-dice" }, html("span", { role: "status" }, times(DICE, slot)),
      html("button", { type: "button", "data-act": "untell", "data-quick": true, "aria-label": say("untell"), "aria-disabled": !faces.length && "true" }, icon("left"))),
    html("div", { class: "faces" }, times(6, (n) => html("button", { type: "button", ...tell(n + 1) }, dieIcon(n + 1)))));
}

function moves(choices) {
  const starting = (...starts) => choices.filter(({ command }) => starts.some((start) => command.startsWith(`${start} `)));
  if (starting("roll").length) return facesToTap();
  if (state.asked.expect !== "placement") return undefined;
  const [placements, jokers] = [starting("recruit", "visit", "harbour"), starting("joker")];
  const others = choices.filter((choice) => !placements.includes(choice) && !jokers.includes(choice));
  // Folded again for each question where it would cover the sheet.
  const fold = (key, members, more) => members.length > 0 &&
    folded(say(key), listed(members), { name: !wide.matches && "moves", "data-key": wide.matches ? key : `${key} ${state.question.id}`, ...more });
  return html("div", { class: "in-a-row" },
    fold("placements", placements, { class: "placements", open: (wide.matches || playsFromTheList) && "" }),
    fold("jokers", jokers, { picture: "star" }), buttons(others));
}

function act(name, value) {
  const { view } = state;
  const during = moment(inView(view));
  const before = touched.during === during ? touched : {};
  if (name === "look") {
    looked = lookedAt(view)?.name === value ? {} : { name: value, during: spell(view) };
  } else if (name === "die") {
    touched = { during, die: before.die === Number(value) ? undefined : Number(value) };
  } else if (name === "target") {
    const [die, place] = value.split(",").map((part) => (part ? Number(part) : undefined));
    touched = { during, die: before.die ?? die, place: before.place === place ? undefined : place };
  } else {
    const faces = name === "tell" ? [...toldFaces(), Number(value)].slice(0, DICE - 1) : toldFaces().slice(0, -1);
    told = { during: state.question.id, faces };
  }
}

/** A sheet while it is being entered. */
function draft(view) {
  const { sheet } = view;
  const player = { vikings: sheet.vikings.map(() => null), finished: [], reach: [] };
  const harbour = ({ name, next_to }) => html("li", {}, icon("ship"), say("harbour", { name, next: next_to.join(", ") || "…" }));
  return html("div", { class: "draft filling", tabindex: 0, role: "group", "aria-label": say("draft") },
    html("h2", {}, icon("i-pencil"), sheet.name || say("draft")),
    sheet.vikings.length > 0 && vikings(sheet, player),
    sheet.harbours.length > 0 && html("ul", {}, sheet.harbours.map(harbour)),
    // The newest first, so that it is in view.
    html("div", { class: "cards" }, [...sheet.places].reverse().map((place) => placeCard(place, player, true))));
}

Object.assign(pictures, { gifts: "gift", choose: "i-gear", sheet: "i-pencil", change_sheet: "i-pencil", house: "house", save: "tick" });
Object.assign(views, { gifts: { table, standings, heading, moves, act, asks: ["roll", "placement"] }, draft: { table: draft } });
