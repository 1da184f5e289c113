// Follows the game's stream, and draws the parts that changed.

import { $, say, update, views } from "./dom.js";
import { fitCamera, watchCamera } from "./camera.js";
import { announce, beginCaptions, followNarrator, isUnheard, missedSome, showCaptions, showNotice, showPrompt } from "./captions.js";
import { showHeader } from "./header.js";
import { followPrompt, listen } from "./input.js";
import { showInvitation } from "./invitation.js";
import { offerKeys } from "./keys.js";
import { revealMoves, showMoves, showScan, showStanding } from "./moves.js";
import { askForARecap, phone, stayAwake, stayConnected } from "./phone.js";
import "./record.js";
import { followPresses, showLost } from "./sending.js";
import { remember, remembered, state, wide } from "./state.js";
import { followControls, listenForSwitches } from "./switches.js";
import { followSounds, followVoice, offerVoice, wakeVoice } from "./voice.js";

const COUNT_SHOWN_MS = 1800;
const LOST_AFTER_MS = 1000; // a stream also breaks as its page is left
let countTimer, lostTimer;

function showCount() {
  clearTimeout(countTimer);
  $("countdown").hidden = !state.count;
  $("countdown").textContent = state.count?.n ?? "";
  countTimer = setTimeout(() => ($("countdown").hidden = true), COUNT_SHOWN_MS);
}

/** Where the moves are: a table may draw them as its own buttons. */
const movesPlace = () => ($("table").querySelector("button[data-command]") ? $("table") : $("moves"));

function showTable() {
  document.body.dataset.kind = views[state.view.kind]?.layout ?? state.view.kind;
  update($("table"), views[state.view.kind]?.table(state.view, state.backdrop));
  fitCamera();
  showHeader();
  showMoves();
  $("skip").hash = movesPlace().id;
}

function receive(parts) {
  const changed = (...names) => names.some((name) => name in parts);
  if (parts.closed) parts = { ...parts, question: { choices: [] }, standing: [], scan: null };
  const begins = changed("run") && parts.run !== state.run; // on this page, or in a program that was started again
  Object.assign(state, parts);
  if (begins) beginCaptions(parts.captions ?? []);
  if (phone && (begins || missedSome(parts.captions ?? []))) askForARecap();
  const focused = document.activeElement;
  if (changed("controls")) followControls();
  if (changed("controls", "closed")) $("talk").hidden = !state.controls.microphone || Boolean(state.closed);
  if (changed("controls")) followVoice(state.controls);
  if (changed("closed")) $("typing").hidden = $("start-scan").hidden = state.closed;
  if (changed("invitation")) showInvitation(state.invitation);
  if (changed("narrated")) followNarrator(state.narrated);
  if (changed("asked")) followPrompt();
  if (changed("view", "backdrop", "question", "asked", "scan", "seat")) showTable();
  if (changed("standing")) showStanding();
  if (changed("captions")) showCaptions(state.captions);
  if (changed("captions", "asked", "question")) showPrompt(state.question.choices.length > 0 && state.asked, views[state.view.kind]?.asks);
  if (changed("scan", "question")) showScan();
  if (changed("scan") && state.scan?.at != null && isUnheard({})) announce(state.scan.labels[state.scan.at], { step: true });
  if (changed("count")) showCount();
  if (changed("sounds")) followSounds(state.sounds);
  if (changed("question", "asked")) revealMoves(); // both shape the buttons, and they may come apart
  if (focused !== document.activeElement) {
    // Not to another button, where a second press would make a move that nobody meant.
    (focused.isConnected ? focused : movesPlace()).focus({ preventScroll: true });
  }
  views[state.view.kind]?.follow?.(state.view);
  if (changed("controls")) followPresses(state.controls);
}

function offerForm(name, query) {
  const apply = () => document.documentElement.classList.toggle(name, $(name).checked);
  $(name).checked = remembered(name) ?? matchMedia(query).matches;
  apply();
  $(name).addEventListener("change", () => remember(name, apply()));
}

const drawAgain = () => receive({ view: state.view, standing: state.standing });

offerForm("contrast", "(prefers-contrast: more), (forced-colors: active)");
offerForm("still", "(prefers-reduced-motion: reduce)");
offerKeys();
offerVoice();
drawAgain();
addEventListener("redraw", drawAgain);
wide.addEventListener("change", drawAgain);
if (phone !== "guest") listenForSwitches();
listen();

function showFound() {
  clearTimeout(lostTimer);
  if (![say("lost"), say("closed")].includes($("notice").textContent)) return;
  update($("notice"));
  if (phone) announce(say("found"));
}

function connect() {
  const stream = new EventSource("events");
  stream.onopen = () => receive({ closed: false, scan: null, count: null }); // the program may have been started again
  stream.onerror = () => (clearTimeout(lostTimer), (lostTimer = setTimeout(showLost, LOST_AFTER_MS)));
  stream.onmessage = (message) => {
    showFound();
    receive(JSON.parse(message.data));
    if (state.closed) {
      stream.close();
      showNotice(say("closed"));
    }
  };
  return stream;
}

if (phone) {
  stayConnected(connect);
  for (const tap of ["click", "touchend", "keydown"]) addEventListener(tap, () => (wakeVoice(), stayAwake()), { capture: true });
} else {
  connect();
  watchCamera(() => !state.closed);
}
