// Shows why an action was refused, beside the form that sent it.

export function showRefusal(refusal) {
  clearRefusal();
  refusal.id = "refusal";
  refusal.className = "refusal";
  const form = document.forms.namedItem(refusal.dataset.form);
  (form ?? document.getElementById("tray")).append(refusal);
  const input = form?.querySelector("input:not([type=hidden])");
  input?.setAttribute("aria-describedby", "refusal");
}

export function clearRefusal() {
  document.getElementById("refusal")?.remove();
  document.querySelector("[aria-describedby=refusal]")?.removeAttribute("aria-describedby");
}
