// Counts down from the time left that the server sent. The device's own clock is never read.

const LOW_MS = 5000;
let endsAt = 0;

export function restartCountdown() {
  endsAt = performance.now() + Number(document.getElementById("clock")?.dataset.left);
  draw();
}

function draw() {
  const clock = document.getElementById("clock");
  if (!clock) return;
  const left = Math.max(0, endsAt - performance.now());
  clock.textContent = Math.ceil(left / 1000);
  clock.style.setProperty("--left", left / clock.dataset.length);
  clock.classList.toggle("low", left < LOW_MS);
}

restartCountdown();
setInterval(draw, 100);
