// The page's buttons and its text field.

import { $, say, update, views } from "./dom.js";
import { send, sendCommand, sendControl } from "./sending.js";
import { choiceOf, redraw, state } from "./state.js";

const ASKED_FIRST = ["quit", "menu"];
const HELD_MS = 300;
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
function choose(command, question) {
  if (!(state.question.freeText && sendsTheField(command) && sendTyped())) sendCommand(command, question);
  else if (state.asked.expect !== "name") send({ text: command });
}

/** A browser takes a finger that drifts for scrolling, and gives no click. If it was held and nothing moved, it is one. */
function forgiveDrift() {
  let touched;
  addEventListener("touchstart", ({ target }) => {
    const button = target.closest("button, summary, [data-command], [data-act]");
    touched = button && { button, box: button.getBoundingClientRect(), at: performance.now() };
  });
  addEventListener("touchend", (event) => {
    if (!touched || performance.now() - touched.at < HELD_MS) return;
    const [{ clientX, clientY }] = event.changedTouches;
    const { left, right, top, bottom } = touched.button.getBoundingClientRect();
    const slack = (right - left + bottom - top) / 8;
    const near = clientX > left - slack && clientX < right + slack && clientY > top - slack && clientY < bottom + slack;
    if (!near || Math.hypot(left - touched.box.left, top - touched.box.top) > slack) return;
    if (event.cancelable) event.preventDefault();
    touched.button.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true, detail: 1 }));
  });
}

export function listen() {
  let aimedAt; // the question on show when the pointer went down
  addEventListener("pointerdown", () => (aimedAt = state.question.id));
  forgiveDrift();

  addEventListener("click", (event) => {
    const { command, act, value, quick } = event.target.closest("[data-command], [data-act]")?.dataset ?? {};
    const question = (event.detail > 0 && aimedAt) || state.question.id;
    aimedAt = undefined; // a screen reader may click with no pointer
    if (act) sendControl(() => (views[state.view.kind]?.act?.(act, value), redraw()), quick && "quick", question);
    if (!choiceOf(command)) return;
    $("more").close();
    if (ASKED_FIRST.includes(command)) askFirst(command);
    else choose(command, question);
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
