// Asks the server whether the store has changed since the page was drawn, and has it redrawn.
// This is the one module that knows Streamlit's private markup.

const IDLE = '[data-test-script-state="notRunning"]';

const ASK_EVERY_MS = 300;
const REPEAT_AFTER_MS = 3000; // a request to redraw is lost if the connection was down
const ANSWERED_WITHIN_MS = 10000; // a few of Streamlit's messages start no run

let timer = 0;
let mounts = 0;
let drawnRun = "";
/** @type {{socket: WebSocket, inRun: string, at: number} | null} */
let lastSent = null;

// Streamlit still looks idle from a click until the server's answer is read. Only its socket knows.
const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (message) {
  lastSent = { socket: this, inRun: drawnRun, at: Date.now() };
  send.call(this, message);
};

/**
 * Whether the page has drawn the answer to all that the host did. A redraw before that would cut
 * the click's run short, or follow it with the widget values from before the click.
 */
function isIdle() {
  const unanswered =
    lastSent?.inRun === drawnRun &&
    lastSent.socket.readyState === WebSocket.OPEN &&
    Date.now() - lastSent.at < ANSWERED_WITHIN_MS;
  return !unanswered && document.querySelector(IDLE) !== null;
}

/**
 * @param {{data: {run: string, revision: number, seconds: number | null},
 *   setTriggerValue: (name: string, value: unknown) => void}} component
 */
export default function mount({ data, setTriggerValue }) {
  const thisMount = ++mounts;
  let drawnAt = Date.now();
  drawnRun = data.run;

  async function ask() {
    const answer = await fetch("/revision").catch(() => null);
    const changed = answer?.ok && Number(await answer.text()) !== data.revision;
    const due = answer?.ok && data.seconds !== null && Date.now() - drawnAt > 1000 * data.seconds;
    if (thisMount !== mounts) return;
    const redraw = (changed || due) && isIdle();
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
