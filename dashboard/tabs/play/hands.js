// The behaviour of templates/play/hands.html: a count for each mood in turn, and then the
// protagonist's mood, which reveals. So a mirrored screen never shows that one early.

/** @typedef {{markup: string, guessers: number, draft: string}} Data */

const DRAFT = "hands-draft";

/** @type {WeakMap<HTMLElement, Data>} what is mounted, so that a redraw leaves it open */
const shown = new WeakMap();

/**
 * @param {{data: Data, parentElement: HTMLElement,
 *   setTriggerValue: (name: string, value: unknown) => void}} component
 */
export default function mount({ data, parentElement, setTriggerValue }) {
  const root = /** @type {HTMLElement} */ (parentElement.querySelector("div"));
  if (shown.get(root)?.markup === data.markup) return;
  shown.set(root, data);
  const wasOpen = root.querySelector("dialog[open]") !== null;
  root.innerHTML = data.markup;
  /** @param {string} selector */
  const all = (selector) => /** @type {HTMLButtonElement[]} */ ([...root.querySelectorAll(selector)]);
  const dialog = /** @type {HTMLDialogElement} */ (root.querySelector("dialog"));
  const [moods, numbers] = [all(".dial-mood"), all(".numbers button")];
  const badges = moods.map((mood) => mood.appendChild(document.createElement("b")));
  const kept = JSON.parse(sessionStorage.getItem(DRAFT) ?? "{}");
  /** @type {(number | null)[]} */
  const counts = kept.draft === data.draft ? kept.counts : moods.map(() => null);
  const total = () => counts.reduce((/** @type {number} */ sum, count) => sum + (count ?? 0), 0);
  const next = () => (total() < data.guessers ? counts.indexOf(null) : -1);
  let asked = next(); // the mood whose hands are up, or -1 for the protagonist's

  function draw() {
    sessionStorage.setItem(DRAFT, JSON.stringify({ draft: data.draft, counts }));
    dialog.className = asked < 0 ? "choosing" : "counting";
    all("h2[data-asks]").forEach((question, mood) => (question.hidden = mood !== asked));
    moods.forEach((button, mood) => button.setAttribute("aria-pressed", String(mood === asked)));
    badges.forEach((badge, mood) => (badge.textContent = String(counts[mood] ?? "")));
    const free = data.guessers - total() + (counts[asked] ?? 0);
    numbers.forEach((button, count) => (button.disabled = count > free));
    all("output")[0].textContent = `${total()} / ${data.guessers}`;
  }

  /** @param {string} selector @param {(index: number) => void} act */
  function onTap(selector, act) {
    all(selector).forEach((button, index) => {
      button.onclick = (event) => {
        if (event.detail > 1 && !button.closest(".numbers")) return; // the rest of a double click
        act(index);
        draw();
      };
    });
  }

  /** @param {number | null} mood */
  function reveal(mood) {
    dialog.close();
    setTriggerValue("submit", { mood, hands: counts.map((count) => count ?? 0) });
  }

  onTap(".open", () => dialog.showModal());
  onTap(".close", () => dialog.close());
  onTap(".numbers button", (count) => {
    counts[asked] = count;
    asked = next();
  });
  onTap(".dial-mood", (mood) => (asked < 0 ? reveal(mood) : (asked = mood)));
  onTap(".pass", () => reveal(null));
  onTap(".counted", () => (asked = -1));
  onTap(".recount", () => (asked = 0));
  dialog.onkeydown = (event) => event.stopPropagation(); // or the page's shortcuts fire
  draw();
  if (wasOpen) dialog.showModal();
}
