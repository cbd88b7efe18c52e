// Checkboxes that belong to this browser, not to the table: they are remembered here and never sent.

import { recall, remember } from "./memory.js";

export const prefers = (id) => document.getElementById(id).checked;

export function restorePreferences() {
  for (const box of document.querySelectorAll("[data-preference]")) {
    const kept = recall(box.id);
    if (kept !== null) box.checked = kept;
  }
}

document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-preference]")) remember(target.id, target.checked);
});

restorePreferences();
