/** Clocks that count down by this device's own time, so that no two computers need agree. */

/** Not `performance.now`, which stands still while a phone sleeps. @type {WeakMap<HTMLElement, {from: string, at: number}>} */
const drawnAt = new WeakMap();

/**
 * Set the text of every `time[data-left]` under `root`. Call it on an interval, and after drawing.
 * `data-left` is the seconds that were left when the element was drawn, `data-running` is present
 * while it runs, and `data-zero` is its text at zero, if that is not "0:00".
 * @param {ParentNode} root
 */
export function tick(root) {
  const now = Date.now();
  for (const clock of /** @type {NodeListOf<HTMLElement>} */ (root.querySelectorAll("time[data-left]"))) {
    const { left, running, zero } = clock.dataset;
    // A clock that goes on after a pause has the same seconds left, and must count from now.
    const from = `${left} ${running}`;
    let drawn = drawnAt.get(clock);
    if (drawn?.from !== from) drawnAt.set(clock, (drawn = { from, at: now }));
    const passed = running === undefined ? 0 : Math.max(0, now - drawn.at) / 1000;
    const seconds = Math.max(0, Math.ceil(Number(left) - passed));
    const text = (!seconds && zero) || `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    if (clock.textContent !== text) clock.textContent = text;
  }
}
