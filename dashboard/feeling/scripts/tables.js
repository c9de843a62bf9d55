// The behaviour of templates/setup/tables.html: tap two names to swap them, or a name and a table.

/** What the mounted seating shows, so that a redraw of the page leaves it alone. */
const shown = new WeakMap();

/**
 * @param {{data: {markup: string}, parentElement: HTMLElement,
 *   setTriggerValue: (name: string, value: unknown) => void}} component
 */
export default function mount({ data, parentElement, setTriggerValue }) {
  const root = /** @type {HTMLElement} */ (parentElement.querySelector("div"));
  if (shown.get(root) === data.markup) return;
  shown.set(root, data.markup);
  const focused = root.contains(document.activeElement) ? document.activeElement?.id : "";
  root.innerHTML = data.markup;
  if (focused) document.getElementById(focused)?.focus();

  /** @type {HTMLElement | null} */
  let picked = null;
  /** @param {HTMLElement | null} name */
  const pick = (name) => {
    picked?.setAttribute("aria-pressed", "false");
    picked = name;
    picked?.setAttribute("aria-pressed", "true");
    root.classList.toggle("moving", picked !== null);
  };
  pick(null);

  root.onclick = (event) => {
    const button = /** @type {Element} */ (event.target).closest("button");
    if (!button || !picked) return pick(button);
    const [player, other, table] = [picked.dataset.player, button.dataset.player, button.dataset.table];
    const change = other ? { other: Number(other) } : { table: Number(table) };
    if (button !== picked) setTriggerValue("change", { player: Number(player), ...change });
    pick(null);
  };
  root.onchange = (event) => {
    const field = /** @type {HTMLInputElement} */ (event.target);
    setTriggerValue("change", { table: Number(field.dataset.table), name: field.value });
  };
}
