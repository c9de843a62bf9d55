/** Building a screen, and changing the page to match it. */

import { Idiomorph } from "./idiomorph.js";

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
  // Idiomorph knows no keys, and the copies that it adds have no handlers. So the wanted nodes
  // themselves go in, but only afterwards: it walks both trees as it works.
  /** @type {[ChildNode, Node][]} */
  const swaps = [];
  /** @type {Node | undefined} */
  let copied;
  const callbacks = {
    /** @param {Node} node */
    beforeNodeAdded: (node) => void (copied = node),
    /** @param {ChildNode} copy */
    afterNodeAdded(copy) {
      if (copied) swaps.push([copy, copied]);
      copied = undefined;
    },
    /** @param {HTMLElement} old @param {HTMLElement} node either may be text */
    beforeNodeMorphed(old, node) {
      copied = undefined; // an addition that takes over old elements is morphed, not copied
      const same = old.dataset?.key === node.dataset?.key;
      if (same) Object.assign(old, { onclick: node.onclick, onsubmit: node.onsubmit });
      else swaps.push([old, node]);
      return same;
    },
    /** @param {string} name @param {HTMLInputElement} element @param {"update" | "remove"} change */
    beforeAttributeUpdated(name, element, change) {
      const typedIn = "defaultValue" in element && element.value !== element.defaultValue;
      return !(name === "value" && typedIn) && !(name === "open" && change === "remove");
    },
  };
  Idiomorph.morph(shown, wanted.childNodes, { morphStyle: "innerHTML", callbacks });
  for (const [old, node] of swaps) old.replaceWith(node);
}
