// Steps through a round without reloading, and with the arrow keys. The links work without this.

const KEYS = { ArrowLeft: "previous", ArrowRight: "next" };
const replay = document.getElementById("replay");

// Each press waits for the one before it, whose answer holds the next link.
let stepping = Promise.resolve();

function follow(link) {
  stepping = stepping.then(() => link.href && show(link.href));
}

async function show(url) {
  try {
    const response = await fetch(url);
    if (!response.ok) throw new Error(response.statusText);
    adopt(new DOMParser().parseFromString(await response.text(), "text/html"));
    history.replaceState(null, "", url);
  } catch {
    location.assign(url); // The browser, or the page itself, then says what is wrong.
  }
}

function adopt(page) {
  for (const id of ["caption", "felt"]) {
    document.getElementById(id).replaceChildren(...page.getElementById(id).childNodes);
  }
  // The links themselves stay, so the one in use keeps the focus.
  for (const link of replay.querySelectorAll("#steps a")) {
    const fresh = page.getElementById(link.id);
    for (const name of ["tabindex", "href", "class", "role", "aria-disabled"]) {
      if (fresh.hasAttribute(name)) link.setAttribute(name, fresh.getAttribute(name));
    }
    for (const name of link.getAttributeNames()) {
      if (!fresh.hasAttribute(name)) link.removeAttribute(name);
    }
  }
  // Switching language comes back to this step.
  document.querySelector("[name=next]").value = page.querySelector("[name=next]").value;
}

const isModified = (event) => event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;

document.addEventListener("click", (event) => {
  const link = event.target.closest("#steps a, #review a");
  if (!link || isModified(event)) return;
  event.preventDefault();
  follow(link);
  if (!replay.contains(link)) {
    replay.scrollIntoView();
    document.getElementById("next").focus();
  }
});

document.addEventListener("keydown", (event) => {
  if (KEYS[event.key] && !isModified(event)) follow(document.getElementById(KEYS[event.key]));
});
