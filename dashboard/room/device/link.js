/** A socket that comes back by itself: after sleep, lost Wi-Fi or a restart of the server. */

const UNREADABLE = [1003, 1009];
const NO_ROOM = 4404;
const REPLACED = 4409;
const OUTDATED = 4426;
const QUIET_MS = 5000;
const PATIENCE_MS = 6000;
const LONGEST_WAIT_MS = 3000;

/** @typedef {"online" | "offline" | "closed"} Status */

/**
 * @param {string} path
 * @param {object} handlers
 * @param {(resend: boolean) => object[]} handlers.greeting what to send first on each new socket;
 *   `resend` is false if the room could not read something, which would only fail again
 * @param {(message: any) => void} handlers.receive
 * @param {(status: Status) => void} handlers.status
 * @param {AbortSignal} [until] hangs up for good
 * @returns {(message: object) => void} sends, if there is a connection just now
 */
export function connect(path, { greeting, receive, status }, until) {
  const address = `${location.origin.replace("http", "ws")}${path}`;
  /** @type {WebSocket | undefined} */
  let socket;
  let timer = 0;
  let failures = 0;
  let resend = true;
  let closed = false; // it stays so while knocking goes unanswered, as the port shuts with the room

  /** @param {() => void} action @param {number} milliseconds */
  function next(action, milliseconds) {
    clearTimeout(timer);
    timer = setTimeout(action, milliseconds);
  }

  /** @param {object} message */
  function send(message) {
    if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
  }

  function open() {
    socket = new WebSocket(address);
    socket.onopen = () => greeting(resend).forEach(send);
    socket.onclose = (event) => lose(event.code);
    socket.onmessage = (event) => {
      failures = 0;
      closed = false;
      next(probe, QUIET_MS);
      status("online");
      receive(JSON.parse(event.data));
    };
    next(lose, 2 * PATIENCE_MS);
  }

  // A socket whose network has gone can look open for minutes.
  function probe() {
    send({ type: "ping" });
    next(lose, PATIENCE_MS);
  }

  function hangUp() {
    clearTimeout(timer);
    if (socket) {
      socket.onopen = socket.onclose = socket.onmessage = null;
      socket.close();
    }
    socket = undefined;
  }

  /** @param {number} [code] */
  function lose(code) {
    hangUp();
    if (code === OUTDATED) location.reload();
    resend = !UNREADABLE.includes(code ?? 0);
    if (code === NO_ROOM) closed = true;
    status(closed ? "closed" : "offline");
    // Spread out, so that a whole class does not knock at once.
    const wait = Math.min(LONGEST_WAIT_MS, 250 * 2 ** failures++) * (0.5 + Math.random() / 2);
    if (code !== REPLACED) next(open, wait);
  }

  function wake() {
    if (document.hidden) return;
    if (!socket) open();
    else if (socket.readyState === WebSocket.OPEN) probe();
  }

  const options = { signal: until };
  document.addEventListener("visibilitychange", wake, options);
  addEventListener("online", wake, options);
  addEventListener("pageshow", wake, options);
  addEventListener("offline", () => location.hostname.match(/^(localhost|127\.)/) || lose(), options);
  until?.addEventListener("abort", hangUp);
  open();
  return send;
}
