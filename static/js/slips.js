// A button's successor can arrive between the two halves of a double click, so the server cannot
// tell them from two decisions. The page can: the same spot or key again, at once, is a slip.

const SLIP_MS = 400;
// Y and N mean one thing for insurance and another for a card, so a changed meaning waits longer.
const NEW_MEANING_MS = 1200;
const SLIP_PIXELS = 32;

let last = { at: -Infinity };
let latestKey = null;

function guard(event) {
  const button = event.target.closest("button, a");
  if (!button || button.value === "chat") return;
  const byKey = event.detail === 0;
  const press = { key: byKey ? latestKey : null, x: event.clientX, y: event.clientY, at: performance.now(), action: button.value };
  const isNear = byKey || Math.hypot(press.x - last.x, press.y - last.y) < SLIP_PIXELS;
  const pause = press.key?.startsWith("Key") && press.action !== last.action ? NEW_MEANING_MS : SLIP_MS;
  if (press.at - last.at < pause && press.key === last.key && isNear) {
    event.preventDefault();
    event.stopPropagation();
  } else if (button.matches("[name=action], [data-repeat]")) {
    last = press;
  }
}

function watchKeys(event) {
  latestKey = event.code;
  // A held key must not draw card after card.
  if (event.key === "Enter" && event.repeat) event.preventDefault();
}

document.addEventListener("click", guard, { capture: true });
document.addEventListener("keydown", watchKeys, { capture: true });
