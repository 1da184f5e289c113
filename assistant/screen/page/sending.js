// Sends each press, in order, with the question that was on show. Only the host decides which of them count.

import { showNotice } from "./captions.js";
import { $, say } from "./dom.js";
import { state } from "./state.js";

let sending = Promise.resolve();
let deafness; // as the host last gave it
let timer;
const waiting = new Map(); // by its name, what a press of one of the page's own controls will do if it counts

export const post = (path, body, more) =>
  fetch(path, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body), ...more });

export const showLost = () => state.closed || showNotice(say("lost"));

export function send(input) {
  sending = sending.then(() => post("input", input)).catch(showLost);
}

export const sendCommand = (command, question = state.question.id) => send({ command, question });

/** For what changes only this page. Where nobody can make a move, no press needs the host's leave. */
export function sendControl(act, kind = "control", question = state.question.id) {
  if (state.closed || state.seat === null) return act();
  const control = Math.random().toString(36).slice(2);
  waiting.set(control, act);
  send({ control, kind, question });
}

export const isDeaf = () => Boolean($("moves").ariaDisabled);

function showDeaf(deaf) {
  for (const id of ["table", "moves"]) $(id).ariaDisabled = deaf ? "true" : null;
}

export function followPresses({ deaf: [from, until], counted }) {
  for (const control of counted) {
    const act = waiting.get(control);
    if (waiting.delete(control)) act();
  }
  if (deafness === (deafness = `${from} ${until}`)) return;
  clearTimeout(timer);
  showDeaf(until > from);
  timer = setTimeout(showDeaf, 1000 * (until - from), false);
}
