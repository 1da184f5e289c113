// A player's record, which the menu shows on request.

import { html, icon, views } from "./dom.js";

function cell({ text, share, icon: picture }) {
  if (picture) return html("td", {}, icon(picture, { label: text }));
  if (share == null) return html("td", {}, text);
  return html("td", { class: "measured" }, text, html("i", { style: { "--share": share } }));
}

const games = ({ title, columns, rows, bests }) => html("div", {},
  html("table", {},
    html("caption", {}, title),
    html("thead", {}, html("tr", {}, columns.map((name) => html("th", { scope: "col" }, name)))),
    html("tbody", {}, rows.map((row) => html("tr", {}, row.map(cell))))),
  html("p", {}, bests));

views.record = {
  layout: "menu",
  table: (record) => html("div", { class: "record" }, record.games.map(games)),
  heading: ({ title }) => ({ title }),
};
