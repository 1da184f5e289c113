// Whose turn it is, and how everyone stands.

import { $, html, icon, say, update, views } from "./dom.js";
import { state } from "./state.js";

export const portrait = (view, name) => icon(view.pictures?.[name] ?? "person");

export function showHeader() {
  const game = views[state.view.kind];
  const view = { ...state.view, ...game?.paced?.(state.view) };
  const current = view.current ?? view.turn ?? state.asked.player;
  const winners = view.winners ?? [];
  const names = new Intl.ListFormat(document.documentElement.lang).format(winners);
  const usual = winners.length ? say("winners", { n: winners.length, names }) : current && say("turn", { name: current });
  const { title = usual, about = winners[0] ?? current } = game?.heading?.(view) ?? {};
  update($("turn"), view.pictures?.[about] ? portrait(view, about) : icon("ghost"), html("span", {}, title || "Tableghost"));

  const standings = game?.standings?.(view) ?? [];
  $("players").hidden = !standings.length;
  update($("players"), standings.map(({ figure, words, more, button }, n) => {
    const { name } = view.players[n];
    const marked = winners.length ? winners.includes(name) : name === current;
    const content = [
      html("span", { class: "face" }, portrait(view, name), winners.includes(name) && icon("crown")),
      html("span", { class: "told" }, html("strong", {}, name), " ", html("span", {}, more, words)),
      html("b", { "aria-hidden": "true" }, figure)];
    return html("li", { "aria-current": marked && "true" }, html(button ? "button" : "div", button ?? {}, content));
  }));
}
