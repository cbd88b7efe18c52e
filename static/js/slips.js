// A button's successor can arrive between the two halves of a double click, so the server cannot
// tell them from two decisions. The page can: a second press on the same spot, at once, is a slip.

const SLIP_MS = 400;
const SLIP_PIXELS = 32;

let last = { x: 0, y: 0, at: -Infinity };

// Presses by keyboard are all reported at one spot, so they are covered too.
function guard(event) {
  const press = { x: event.clientX, y: event.clientY, at: performance.now() };
  const button = event.target.closest("button, a");
  if (!button || button.value === "chat") return;
  if (press.at - last.at < SLIP_MS && Math.hypot(press.x - last.x, press.y - last.y) < SLIP_PIXELS) {
    event.preventDefault();
    event.stopPropagation();
  } else if (button.name === "action") {
    last = press;
  }
}

document.addEventListener("click", guard, { capture: true });

// A held key must not draw card after card.
document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.repeat) event.preventDefault();
});
