/** Building a screen, and changing the page to match it. */

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: Event) => void)>} Attributes */

/**
 * `el("button.primary", { onclick }, "Go")`. Strings become text, never markup.
 * @param {string} tagAndClasses
 * @param {Attributes} [attributes] `false` and `null` are left out; `onclick` and `onsubmit` work
 * @param {...(Child | Child[])} children
 */
export function el(tagAndClasses, attributes = {}, ...children) {
  const [tag, ...classes] = tagAndClasses.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.join(" ").trim();
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") Object.assign(element, { [name]: value });
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, String(value));
  }
  for (const child of children.flat()) {
    if (child || child === 0) element.append(typeof child === "number" ? String(child) : child);
  }
  return element;
}

/**
 * Markup that one of the server's templates has drawn and escaped.
 * @param {string} markup
 */
export function drawn(markup) {
  const holder = document.createElement("div");
  holder.innerHTML = markup;
  return /** @type {HTMLElement} */ (holder.firstElementChild);
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Give `shown` the children of `wanted`, keeping the elements that stay. So a tap, the focus and
 * half-typed text all outlive a neighbour's move. A new `data-key` makes a new element.
 * @param {HTMLElement} shown
 * @param {HTMLElement} wanted
 */
export function patch(shown, wanted) {
  const children = [...wanted.childNodes];
  children.forEach((child, index) => {
    const old = shown.childNodes[index];
    if (!old) shown.append(child);
    else if (old instanceof HTMLElement && child instanceof HTMLElement && alike(old, child)) {
      copyAttributes(old, child);
      patch(old, child);
    } else if (!old.isEqualNode(child)) old.replaceWith(child);
  });
  while (shown.childNodes.length > children.length) shown.lastChild?.remove();
}

/** @param {HTMLElement} one @param {HTMLElement} other */
function alike(one, other) {
  return one.tagName === other.tagName && one.dataset.key === other.dataset.key;
}

/** @param {HTMLElement} shown @param {HTMLElement} wanted */
function copyAttributes(shown, wanted) {
  for (const name of shown.getAttributeNames()) {
    if (!wanted.hasAttribute(name) && name !== "open") shown.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (shown.getAttribute(name) !== value) shown.setAttribute(name, value);
  }
  shown.onclick = wanted.onclick;
  shown.onsubmit = wanted.onsubmit;
}
