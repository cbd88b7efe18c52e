// The live table: forms go out over the connection, and the server's HTML comes back.

import "./copy.js";
import "./slips.js";
import { Connection } from "./connection.js";
import { restartCountdown } from "./countdown.js";
import { addClientSeed, witness } from "./proof/proof.js";
import { restorePreferences } from "./preferences.js";
import { clearRefusal, parse, showRefusal, table, update } from "./screen.js";

let online = true;
let unconfirmedChat = "";
let composingIn = null;

witness(table());
const connection = new Connection({ receive, setOnline });

function receive(html) {
  const frame = parse(html);
  const before = table().dataset.round + table().dataset.phase;
  if (frame.table && update(frame.table, "version")) {
    witness(table());
    if (before !== table().dataset.round + table().dataset.phase) clearRefusal();
    restartCountdown();
    restorePreferences();
    enableButtons();
  }
  if (frame.chat) update(frame.chat, "chat");
  if (frame.refusal) {
    showRefusal(frame.refusal);
    if (frame.refusal.dataset.form === "chat") document.getElementById("chat-text").value ||= unconfirmedChat;
  }
}

function setOnline(isOnline) {
  if (online === isOnline) return;
  online = isOnline;
  document.getElementById("offline").hidden = online;
  enableButtons();
}

function enableButtons() {
  for (const button of document.querySelectorAll("button[name=action]")) button.disabled = !online;
}

document.addEventListener("submit", (event) => {
  const { target: form, submitter: button } = event;
  if (button?.name !== "action") return;
  event.preventDefault();
  if (!online) return;
  finishComposing();
  const fields = new FormData(form);
  fields.set("action", button.value);
  clearRefusal();
  if (button.value === "bet") addClientSeed(table(), form, fields);
  if (button.value === "chat") {
    unconfirmedChat = fields.get("text");
    if (!unconfirmedChat.trim()) return;
    form.elements.text.value = "";
  }
  connection.send(fields);
});

/** A half-composed Hangul syllable would otherwise come back into the emptied box. */
function finishComposing() {
  const input = composingIn;
  input?.blur();
  input?.focus();
}

document.addEventListener("compositionstart", ({ target }) => (composingIn = target));
document.addEventListener("compositionend", () => (composingIn = null));

document.addEventListener("focusin", ({ target }) => {
  if (target.name === "amount") target.select();
});
