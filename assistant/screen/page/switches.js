// Decides which taps, keys and gamepad buttons are presses of a switch, and how long each must last.

import { $, say, update } from "./dom.js";
import { learn, nameOf, ownRole, roleOf, watchGamepads } from "./keys.js";
import { isDeaf, send, sendControl } from "./sending.js";
import { state, steering } from "./state.js";

const CONTROLS = "button, input, label, summary, a, dialog, #captions, [data-command], [data-act]";
const SECOND_TAP_MS = [500, 6000]; // a child who drums on the glass is quicker
const BUTTONS_IN_USE_MS = 30000;

let released = false; // the page has been handed back to its buttons
let bySwitch = false; // the last thing done here was a press of a switch
const holding = new Map(); // the timer of each switch that is down

function release(now) {
  released = now;
  document.body.classList.toggle("released", now);
  $("rescan").hidden = !now;
}

function down(source, role) {
  const { controls: { hold: held }, question, scan } = state;
  const press = () => {
    bySwitch = true;
    send({ switch: role, held, question: question.id, item: scan?.labels[scan.at] });
  };
  up(source);
  // Not on the way up, so that a switch needs no clean release.
  if (held) holding.set(source, setTimeout(press, held * 1000));
  else press();
}

function up(source) {
  clearTimeout(holding.get(source));
  holding.delete(source);
}

function isSwitch(target) {
  if (released || target.closest("dialog, #release")) return false;
  const takesSwitch = state.asked.switch && state.question.choices.length > 0;
  return Boolean(state.scan) || state.controls.switches > 0 || (takesSwitch && (bySwitch || !target.closest(CONTROLS)));
}

function startScan(source) {
  const running = released && state.scan;
  release(false);
  if (!running) down(source, "choose");
}

function listenToPointers() {
  let isPress = false;
  let [tappedAt, buttonAt] = [-Infinity, -Infinity];
  let invitation;

  function uninvite() {
    if ($("notice").textContent === say("tap_again")) update($("notice"));
  }

  /** One tap beside the buttons only asks. It is a second, unhurried one that starts the scan. */
  function asksForScan(target) {
    const [now, since] = [performance.now(), performance.now() - tappedAt];
    uninvite();
    if (target.closest(CONTROLS)) [tappedAt, buttonAt] = [-Infinity, target.closest("#captions") ? buttonAt : now];
    if (target.closest(CONTROLS) || now - buttonAt < BUTTONS_IN_USE_MS) return false;
    if ((state.controls.child && !released) || steering() || state.closed) return false;
    tappedAt = now;
    if (since > SECOND_TAP_MS[0] && since < SECOND_TAP_MS[1]) return true;
    if (!$("notice").textContent) update($("notice"), say("tap_again"));
    clearTimeout(invitation);
    invitation = setTimeout(uninvite, SECOND_TAP_MS[1]);
    return false;
  }

  addEventListener("pointerdown", (event) => {
    isPress = isSwitch(event.target);
    if (isPress) down("pointer", event.button === 2 ? "next" : "choose");
    // Wherever it lands, the host must learn that the last hand is still pressing.
    else if ((isPress = isDeaf() && !event.target.closest("nav, dialog, #text"))) sendControl(() => {}, "quick");
    else if ((isPress = asksForScan(event.target))) startScan("pointer");
  });
  // A finger that drifts cancels its pointer, though it is still down.
  for (const end of ["pointerup", "touchend", "touchcancel"]) addEventListener(end, () => up("pointer"));
  addEventListener("contextmenu", (event) => isPress && event.preventDefault());
  addEventListener("click", (event) => {
    if (isPress && event.detail > 0) {
      event.preventDefault();
      event.stopPropagation();
    } else if (event.target.closest("#release")) {
      sendControl(() => release(true));
      buttonAt = -Infinity; // whoever hit it by accident gets the scan back with two taps
    } else {
      bySwitch = false;
    }
  }, { capture: true });
}

function keyDown(key, role) {
  if (!["choose", "next"].includes(role)) return send({ key: role });
  release(false);
  down(key, role);
}

function listenToKeys() {
  let tabbing = false; // such a player's Enter is meant for a button

  function roleNow(key, target) {
    const writing = target === $("text");
    const switches = ["choose", "next"].includes(ownRole(key));
    if (target.closest("dialog")) return undefined;
    if (switches && state.scan && !released) return ownRole(key);
    if (writing && target.value && !steering()) return undefined;
    if (ownRole(key) || key.startsWith("Arrow")) return writing && !switches && !steering() ? undefined : roleOf(key);
    if (key === "Tab") return state.scan && !released ? "next" : undefined;
    const idle = target === document.body || (!tabbing && !target.closest(CONTROLS));
    return ["Space", "Enter"].includes(key) && (isSwitch(target) || (idle && !released)) ? "choose" : undefined;
  }

  addEventListener("keydown", (event) => {
    const key = nameOf(event);
    if (!key) return; // a browser's autofill
    if (!event.repeat && learn(key)) return event.preventDefault();
    if (key === "Escape" || (key === "Control" && !ownRole(key))) {
      if (key === "Escape" && (state.scan || released) && !event.target.closest("dialog")) release(!released);
      if (!event.repeat) send({ key: "other" });
    } else if (["Control", "Alt", "Meta"].every((other) => other === key || !event.getModifierState(other))) {
      const role = roleNow(key, event.target);
      tabbing ||= key === "Tab" && !role;
      const scrolls = key.startsWith("Arrow") && !steering() && !ownRole(key);
      if ((role && !scrolls) || (event.repeat && key === "Enter")) event.preventDefault();
      if (role && !event.repeat) keyDown(key, role);
    }
  });
  addEventListener("keyup", (event) => {
    if (ownRole(nameOf(event)) && event.key === "Alt") event.preventDefault(); // it would open the browser's menu
    up(nameOf(event));
  });
  addEventListener("blur", () => [...holding.keys()].forEach(up));
}

/** Whoever has pressed a button since gets a scan again as easily as the first time. */
export function followControls() {
  if (released && !state.controls.switches) release(false);
}

export function listenForSwitches() {
  listenToPointers();
  listenToKeys();
  watchGamepads((key) => learn(key) || keyDown(key, roleOf(key)), up);
  for (const id of ["start-scan", "rescan"]) {
    $(id).addEventListener("click", () => {
      $("more").close();
      if (state.scan) sendControl(() => release(false));
      else (release(false), send({ switch: "choose" }));
    });
  }
}
