// Reads the public markup, whatever its whitespace and the order of its attributes.

function attributes(tag) {
  const pairs = tag.matchAll(/\s([\w-]+)(?:="([^"]*)")?/g);
  return Object.fromEntries(Array.from(pairs, ([, name, value]) => [name, value ?? ""]));
}

const tags = (html, name) => (html.match(new RegExp(`<${name}\\s[^>]*>`, "g")) ?? []).map(attributes);

/** The attributes of the first element that has `marker` in its tag, and the HTML after it. */
export function element(html, marker) {
  const at = html.indexOf(marker);
  if (at < 0) throw new Error(`No element has ${marker} in:\n${html}`);
  const end = html.indexOf(">", at);
  return { ...attributes(html.slice(html.lastIndexOf("<", at), end)), rest: html.slice(end) };
}

/** The fields that pressing that button would send, or null if it is not offered. */
export function form(html, action) {
  const at = html.indexOf(`value="${action}"`);
  if (at < 0) return null;
  const inside = html.slice(html.lastIndexOf("<form", at), html.indexOf("</form>", at));
  const isPressable = (button) => button.value === action && !("disabled" in button);
  if (!tags(inside, "button").some(isPressable)) return null;
  const inputs = tags(inside, "input").filter((input) => input.name);
  return { ...Object.fromEntries(inputs.map(({ name, value }) => [name, value ?? ""])), action };
}
