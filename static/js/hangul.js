let composingIn = null;

/** A half-composed syllable would otherwise come back into the box that sending has emptied. */
export function finishComposing() {
  const input = composingIn;
  input?.blur();
  input?.focus();
}

document.addEventListener("compositionstart", ({ target }) => (composingIn = target));
document.addEventListener("compositionend", () => (composingIn = null));
