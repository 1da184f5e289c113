// The latest of each part of the game's stream, and what follows from them.

export const state = {
  view: { kind: "menu" },
  captions: [],
  question: { id: 0, choices: [] },
  standing: [],
  asked: {},
  controls: { switches: 0, hold: 0 },
};

/** Whether the controls stand beside the table, as in page.css. Otherwise they share one row under it. */
export const wide = matchMedia("(min-width: 37.5em) and (min-aspect-ratio: 5/4)");

export const choiceOf = (command) => [...state.question.choices, ...state.standing].find((one) => one.command === command);

export const offered = (command) => Boolean(choiceOf(command));

export const steering = () => offered("left");

/** Whether the item that a scan has on offer leads to this command. */
export const scanned = (command) => Boolean(state.scan?.commands[state.scan.at]?.includes(command));

/** For what changes on this page alone, such as the die that was touched. */
export const redraw = () => dispatchEvent(new Event("redraw"));

/** A cookie, since the port, and with it the page's storage, changes from run to run. */
export function remembered(name) {
  const stored = document.cookie.match(new RegExp(`tableghost-${name}=([^;]+)`))?.[1];
  try {
    return JSON.parse(decodeURIComponent(stored));
  } catch {
    return undefined;
  }
}

export function remember(name, value) {
  document.cookie = `tableghost-${name}=${encodeURIComponent(JSON.stringify(value))}; path=/; max-age=31536000; samesite=strict`;
}
