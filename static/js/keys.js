// A letter presses the button that names it in aria-keyshortcuts.

import { prefers } from "./preferences.js";

document.addEventListener("keydown", (event) => {
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey || !prefers("keys")) return;
  if (event.target.matches("input:not([type=checkbox]), textarea, select")) return;
  if (document.querySelector("dialog[open]")) return;
  // On a Korean layout the H key types "ㅗ", so there the key's place has to say which it is.
  const letter = /^[a-z]$/i.test(event.key) ? event.key.toUpperCase() : event.code.match(/^Key([A-Z])$/)?.[1];
  const button = letter && document.querySelector(`button[aria-keyshortcuts~="${letter}"]:enabled`);
  if (!button) return;
  event.preventDefault();
  button.click();
});
