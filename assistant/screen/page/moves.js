// The buttons, and the scan that goes over them.

import { $, html, icon, pictures, say, update, views } from "./dom.js";
import { choiceOf, state, wide } from "./state.js";

const FLAT = 14; // moves that need no headings
const UNFOLDED = 8; // moves that are shown under their heading without a click
const FEW = 3;
const AT_HAND = ["hint", "back", "results"]; // asides that stand among the moves
const IN_THE_BAR = ["undo", "repeat", "stop"];

function pictureOf(choice) {
  const player = choice?.command.startsWith("player ") && state.view.pictures?.[choice.label];
  return choice?.icon || player || pictures[choice?.command];
}

export function button(choice) {
  const { command, label, note } = choice;
  const picture = pictureOf(choice);
  return html("button", { type: "button", "data-key": command, "data-command": command },
    picture ? icon(picture) : null, html("span", {}, label, note ? html("small", {}, note) : null));
}

export function buttons(choices) {
  return choices.length > 0 && html("div", { class: choices.length <= FEW ? "buttons few" : "buttons" }, choices.map(button));
}

export const folded = (heading, content, { picture, ...attributes } = {}) =>
  html("details", { "data-key": heading, ...attributes },
    html("summary", {}, picture && icon(picture), heading), html("div", {}, content));

/** In the order given: runs of choices with no heading at this depth, and what `wrap` makes of each heading's. */
function grouped(choices, depth, wrap) {
  const groups = [];
  for (const choice of choices) {
    const heading = choice.group[depth];
    const group = (heading ? groups : groups.slice(-1)).find((one) => one.heading === heading);
    if (group) group.members.push(choice);
    else groups.push({ heading, members: [choice] });
  }
  return groups.map(({ heading, members }) => (heading ? wrap(heading, members) : buttons(members)));
}

/** Under their headings, and folded where that is still too long. */
export function listed(choices, depth = 0) {
  if (choices.length <= FLAT) return buttons(choices);
  if (choices.every((choice) => choice.group[depth] && choice.group[depth] === choices[0].group[depth])) {
    return listed(choices, depth + 1);
  }
  return grouped(choices, depth, (heading, members) =>
    members.length > UNFOLDED || depth > 0
      ? folded(heading, listed(members, depth + 1))
      : html("div", { "data-key": heading }, html("h2", {}, heading), buttons(members)));
}

const foldedByHeading = (choices) => grouped(choices, 0, (heading, members) => folded(heading, buttons(members), { picture: "i-more" }));

function sorted(asides, depth) {
  return asides.length <= FLAT ? buttons(asides) : grouped(asides, depth, (name, members) => folded(name, sorted(members, depth + 1)));
}

/** A small screen keeps what is seldom needed under "More". */
function stow(id, away) {
  const place = $(away ? "stowed" : "controls");
  if ($(id).parentNode !== place) place.insertBefore($(id), id === "asides" ? place.querySelector("#typing") : null);
}

export function showMoves() {
  const { id, choices, freeText } = state.question;
  const moves = choices.filter((choice) => !choice.aside || AT_HAND.includes(choice.command));
  const asides = choices.filter((choice) => !moves.includes(choice));
  const own = views[state.view.kind]?.moves?.(moves, state.view);
  $("moves").dataset.question = id;
  $("moves").dataset.expect = state.asked.expect ?? "";
  update($("moves"), html("div", { class: "legal" }, own ?? (state.asked.expect === "menu" ? foldedByHeading : listed)(moves)));
  update($("asides"), asides.length > 0 && folded(say("asides"), sorted(asides, 0)));
  $("typing").classList.toggle("wanted", Boolean(freeText));
  update($("text").labels[0], say(freeText ? "type_answer" : "type_command"));
  stow("asides", !wide.matches);
  stow("typing", !wide.matches && !freeText);
}

/** A few buttons are worth scrolling to, as under a camera's view or at 200%. A long list would hide its question. */
export function revealMoves() {
  $("moves").querySelector(".legal > .few:only-child")?.scrollIntoView({ block: "nearest" });
}

export function showStanding() {
  const inBar = [...IN_THE_BAR, ...(wide.matches ? ["menu"] : [])].map(choiceOf).filter(Boolean);
  const rest = state.standing.filter((choice) => !inBar.includes(choice) && choice.command !== "quit");
  const first = (members) => members[0] === rest[0];
  update($("standing"), inBar.map(button));
  update($("commands"), grouped(rest, 0, (heading, members) => (first(members) ? buttons(members) : folded(heading, buttons(members)))));
  update($("leaving"), buttons(state.standing.filter((choice) => choice.command === "quit")));
}

export function showScan() {
  const { scan } = state;
  $("scan").hidden = !scan;
  function item(text, n) {
    const commands = scan.commands[n];
    const picture = commands.length === 1 ? pictureOf(choiceOf(commands[0])) : !commands.length && "left";
    return html("li", { "aria-current": n === scan.at && "true" }, picture ? icon(picture) : null, text);
  }
  update($("scan"), scan && [
    html("ol", { tabindex: 0 }, scan.at === null && html("li", { class: "resting" }, say("scan_rests")), scan.labels.map(item)),
    html("button", { id: "release", type: "button" }, say("buttons"))]);
  const [list, current] = [$("scan").firstChild, $("scan").querySelector("[aria-current]")];
  list?.scrollTo(current ? current.offsetLeft - 8 : 0, current ? current.offsetTop - 8 : 0);
}
