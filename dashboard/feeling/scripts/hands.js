// The behaviour of templates/hands.html: a count for each mood in turn, and then the
// protagonist's mood, which reveals. So a mirrored screen never shows that one early.

/** @typedef {{markup: string, guessers: number, draft: string}} Data */

const DRAFT = "hands-draft";
const DOUBLE_TAP_MS = 350;
const PROTAGONIST = -1;

/** @type {WeakMap<HTMLElement, string>} what is mounted, so that a redraw leaves it alone */
const shown = new WeakMap();

/**
 * @param {{data: Data, parentElement: HTMLElement,
 *   setTriggerValue: (name: string, value: unknown) => void}} component
 */
export default function mount({ data, parentElement, setTriggerValue }) {
  const root = /** @type {HTMLElement} */ (parentElement.querySelector("div"));
  if (shown.get(root) === data.markup) return;
  shown.set(root, data.markup);
  root.innerHTML = data.markup;
  /** @param {string} selector */
  const all = (selector) => /** @type {HTMLButtonElement[]} */ ([...root.querySelectorAll(selector)]);
  const [moods, numbers] = [all(".dial-mood"), all(".numbers button")];
  const badges = moods.map((mood) => mood.appendChild(document.createElement("b")));
  const kept = JSON.parse(sessionStorage.getItem(DRAFT) ?? "{}");
  /** @type {(number | null)[]} */
  const counts = kept.draft === data.draft ? kept.counts : moods.map(() => null);
  const total = () => counts.reduce((/** @type {number} */ sum, count) => sum + (count ?? 0), 0);
  const next = () => (total() < data.guessers && counts.includes(null) ? counts.indexOf(null) : PROTAGONIST);
  let asked = next(); // the mood whose hands are up

  function draw() {
    sessionStorage.setItem(DRAFT, JSON.stringify({ draft: data.draft, counts }));
    all(".hands")[0].dataset.state = asked === PROTAGONIST ? "choosing" : "counting";
    all("[data-asks]").forEach((question, mood) => (question.hidden = mood !== asked));
    moods.forEach((button, mood) => button.setAttribute("aria-pressed", String(mood === asked)));
    badges.forEach((badge, mood) => (badge.textContent = String(counts[mood] ?? "")));
    const free = Math.max(0, data.guessers - total() + (counts[asked] ?? 0));
    numbers.forEach((button, count) => (button.disabled = count > free));
    all("output")[0].textContent = `${total()} / ${data.guessers}`;
  }

  let last = { x: 0, y: 0, at: 0 };
  /** @param {string} selector @param {(index: number) => void} act */
  function onTap(selector, act) {
    all(selector).forEach((button, index) => {
      button.onclick = ({ x, y, detail, timeStamp }) => {
        // A double tap would count two moods, or hit the button that has just taken this one's place.
        const isSecond = timeStamp - last.at < DOUBLE_TAP_MS && Math.hypot(x - last.x, y - last.y) < 9;
        if (detail > 0 && isSecond) return;
        last = { x, y, at: timeStamp };
        act(index);
        draw();
      };
    });
  }

  /** @param {{mood?: number | null}} choice the protagonist's, unless their dial is in */
  const reveal = (choice) => setTriggerValue("submit", { ...choice, hands: counts.map(Number) });

  onTap(".numbers button", (count) => {
    counts[asked] = count;
    asked = next();
  });
  onTap(".dial-mood", (mood) => {
    if (asked === PROTAGONIST && all(".pass").length) reveal({ mood });
    else asked = mood;
  });
  onTap(".pass", () => reveal({ mood: null }));
  onTap(".reveal", () => reveal({}));
  onTap(".counted", () => (asked = PROTAGONIST));
  onTap(".recount", () => (asked = 0));
  draw();
}
