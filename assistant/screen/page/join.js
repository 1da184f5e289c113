// Sends the table's code, and waits until someone at the table lets this device in.

const words = JSON.parse(document.body.dataset.words);
const [form, field, news] = ["join", "code", "news"].map((id) => document.getElementById(id));
const ASK_EVERY_MS = 1000;

/** As a new element, which a screen reader announces even if it says the same again. */
function tell(text) {
  news.replaceChildren(Object.assign(document.createElement("span"), { textContent: text }));
}

async function post(path, body) {
  const response = await fetch(path, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) });
  return response.json();
}

function waitAs(number) {
  if (form.hidden) return;
  form.hidden = true;
  tell(words.waiting.replace("{number}", number));
}

async function knock() {
  try {
    const { why, number } = await post("knock", { code: field.value.replace(/\D/g, ""), lang: document.documentElement.lang });
    if (why) tell(words[why]);
    else waitAs(number);
  } catch {
    tell(words.unreachable);
  }
}

async function follow() {
  const wasWaiting = form.hidden;
  const { state, number } = await post("alive", {}).catch(() => ({}));
  if (state === "in") return location.replace("./");
  if (state === "waiting") waitAs(number);
  if (state === "out" && wasWaiting) {
    form.hidden = false;
    tell(words.kept_out);
  }
  setTimeout(follow, ASK_EVERY_MS);
  return state;
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  knock();
});

// The QR code carries the code after a "#", which no browser sends or keeps in a server's log.
field.value = location.hash.slice(1);
const wasIn = new URLSearchParams(location.search).has("out");
history.replaceState(null, "", `?lang=${document.documentElement.lang}`);
if ((await follow()) === "out" && field.value) knock();
else if (wasIn) setTimeout(tell, ASK_EVERY_MS, words.removed); // a screen reader is still busy with the new page
