// The page's buttons and its text field.

import { $, say, update, views } from "./dom.js";
import { currentMoves, hold, send, sendCommand, settled } from "./sending.js";
import { choiceOf, redraw, state, steering } from "./state.js";

const ASKED_FIRST = ["quit", "menu"];
const STEADY = 0.45; // seconds of `settle` that any hand gets; the rest is for a tremor
let typedFor; // the prompt that the field's text answers

/** What was typed for one question must not answer another. */
export function followPrompt() {
  if (!state.question.freeText || state.asked.prompt === typedFor) return;
  if (typedFor !== undefined) $("text").value = "";
  typedFor = state.asked.prompt;
}

/** Whether anything stood in the field. */
function sendTyped() {
  const text = $("text").value.trim();
  if (text) send({ text });
  $("text").value = "";
  if (text) typedFor = undefined; // a quick typist is already at the next answer
  return Boolean(text);
}

function askFirst(command) {
  update($("sure-title"), say(`sure_${command}`));
  $("sure").returnValue = "";
  $("sure").onclose = () => $("sure").returnValue && sendCommand(command);
  $("sure").showModal();
}

// Elsewhere, "back" takes the question back, and its answer with it.
const sendsTheField = (command) => ["done", "next"].includes(command) || (command === "back" && state.asked.expect === "motif");

/** What stands in the field is not lost. A player's name leads to questions of its own, which the button must not answer. */
function choose(command) {
  if (!(state.question.freeText && sendsTheField(command) && sendTyped())) sendCommand(command);
  else if (state.asked.expect !== "name") send({ text: command });
}

export function listen() {
  let aimedAt; // the moves on offer when the pointer went down
  let last = { at: -Infinity };

  function isRepeated(what, seconds) {
    const before = last;
    last = { what, at: performance.now() };
    return before.what === what && last.at - before.at < seconds * 1000;
  }

  function pressMove(command, event) {
    // The second half of a double click would answer the next question.
    const meant = settled() && (event.detail === 0 || aimedAt === currentMoves()) && (event.detail < 2 || steering());
    if (meant) choose(command);
    if (!steering()) hold(state.controls.settle);
  }

  addEventListener("pointerdown", () => (aimedAt = currentMoves()));

  addEventListener("click", (event) => {
    const { command, act, value } = event.target.closest("[data-command], [data-act]")?.dataset ?? {};
    if (act) {
      if (!isRepeated(`${act} ${value}`, state.controls.settle - STEADY)) views[state.view.kind].act(act, value);
      return redraw();
    }
    const choice = choiceOf(command);
    if (!choice) return;
    $("more").close();
    if (!state.standing.includes(choice) && !choice.aside) pressMove(command, event);
    else if (ASKED_FIRST.includes(command)) askFirst(command);
    else if (!isRepeated(command, state.controls.settle)) sendCommand(command);
  });

  $("typing").addEventListener("submit", (event) => {
    event.preventDefault();
    if (sendTyped()) $("more").close();
  });
  $("talk").addEventListener("click", () => send({ key: "talk" }));
  $("open-more").addEventListener("click", () => $("more").showModal());
  $("more").addEventListener("click", (event) => {
    const { left, top } = $("more").getBoundingClientRect();
    if (event.target === $("more") && (event.clientX < left || event.clientY < top)) $("more").close();
  });
}
