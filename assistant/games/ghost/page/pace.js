// The game hands over at once. The page first stays at the result, and then shows who is next.

import { redraw } from "../state.js";

const HANDOVER_MS = 1400;
let known; // the latest result's id, or null. What was there when the page opened is not shown again
let step = null; // "result", "handover" or null
let timer;

function goOn(next, ms) {
  clearTimeout(timer);
  step = next;
  if (next) timer = setTimeout(() => (goOn(next === "result" ? "handover" : null, HANDOVER_MS), redraw()), ms);
}

/** The view to draw now. */
export function paced(view) {
  const id = view.result?.id ?? null;
  if (id !== known) goOn(known !== undefined && view.result ? "result" : null, view.result?.seconds * 1000);
  known = id;
  if (step === "result") return view.result.view;
  return step === "handover" && view.players.length > 1 ? { ...view, handover: true } : view;
}
