// Calls someone back to the table: the tab's title always, a sound and a buzz if they asked.

import { prefers } from "./preferences.js";

const TOAST_MS = 4000;
const restingTitle = document.title;
let audio;
let toastTimer;

export function showTurnInTitle() {
  const myTurn = document.querySelector("#dock.my-turn");
  document.title = myTurn ? `▶ ${document.getElementById("status-text").textContent.trim()} · ${restingTitle}` : restingTitle;
}

export function callPlayer() {
  if (prefers("vibration") && navigator.userActivation?.hasBeenActive !== false) navigator.vibrate?.([60, 60, 60]);
  if (prefers("sound") && audio) [660, 880].forEach((pitch, order) => chime(pitch, order * 0.12));
}

function chime(frequency, after) {
  const start = audio.currentTime + after;
  const tone = new OscillatorNode(audio, { frequency });
  const volume = new GainNode(audio, { gain: 0 });
  volume.gain.setValueAtTime(0.15, start).exponentialRampToValueAtTime(0.001, start + 0.3);
  tone.connect(volume).connect(audio.destination);
  tone.start(start);
  tone.stop(start + 0.3);
}

/** On a phone the chat is below the fold, so a new line shows over the felt for a moment. */
export function toastChatLine() {
  const line = document.querySelector("#chat-lines li:last-child");
  if (line.getBoundingClientRect().bottom < innerHeight) return;
  const toast = document.getElementById("toast");
  toast.replaceChildren(...line.cloneNode(true).childNodes);
  toast.hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (toast.hidden = true), TOAST_MS);
}

// A browser lets sound start only during a gesture.
for (const gesture of ["click", "keydown"]) {
  document.addEventListener(gesture, () => {
    if (prefers("sound")) (audio ??= new AudioContext()).resume();
  });
}

document.addEventListener("change", ({ target }) => {
  if (target.checked && (target.id === "sound" || target.id === "vibration")) callPlayer();
});

showTurnInTitle();
