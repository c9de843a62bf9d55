// Counts down from the seconds that the server gave.

let timer = 0;

/**
 * @param {{data: {seconds: number, running: boolean, atZero: string},
 *   parentElement: HTMLElement}} component
 */
export default function mount({ data, parentElement }) {
  const badge = /** @type {HTMLElement} */ (parentElement.querySelector("span"));
  const end = Date.now() + 1000 * data.seconds;
  badge.className = "clock-badge";
  badge.setAttribute("role", "timer");

  function tick() {
    const left = Math.max(0, Math.ceil(data.running ? (end - Date.now()) / 1000 : data.seconds));
    const clock = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    badge.textContent = left ? clock : data.atZero;
    if (left && data.running) timer = window.setTimeout(tick, 250);
  }

  clearTimeout(timer);
  tick();
  return () => clearTimeout(timer);
}
