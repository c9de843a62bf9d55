// Asks the server whether the store has changed since the page was drawn.

const ASK_EVERY_MS = 300;
const REPEAT_AFTER_MS = 3000; // a request to redraw is lost if the connection was down

let timer = 0;
let mounts = 0;

/**
 * @param {{data: {revision: number, seconds: number | null},
 *   setTriggerValue: (name: string, value: unknown) => void}} component
 */
export default function mount({ data, setTriggerValue }) {
  const thisMount = ++mounts;
  let drawnAt = Date.now();

  async function ask() {
    const answer = await fetch("/revision").catch(() => null);
    const changed = answer?.ok && Number(await answer.text()) !== data.revision;
    const due = answer?.ok && data.seconds !== null && Date.now() - drawnAt > 1000 * data.seconds;
    if (thisMount !== mounts) return;
    // Asking during a run would send old widget values after it, and reopen a menu that it closed.
    const idle = document.querySelector('[data-test-script-state="notRunning"]') !== null;
    const redraw = idle && (changed || due);
    if (redraw) {
      drawnAt = Date.now();
      setTriggerValue("changed", true);
    }
    timer = window.setTimeout(ask, redraw ? REPEAT_AFTER_MS : ASK_EVERY_MS);
  }

  clearTimeout(timer);
  timer = window.setTimeout(ask, ASK_EVERY_MS);
  return () => {
    mounts++;
    clearTimeout(timer);
  };
}
