// Runs before Streamlit's scripts, and spares the browser work that it would do at every click.
{
  const LONGEST_WAIT_MS = 200; // then a slow page shows what it has, and that it is still running
  const [NEW_SESSION, SESSION_STATUS_CHANGED] = [4, 9]; // fields of Streamlit's `ForwardMsg`

  /**
   * List the fields of a protocol buffer, with the length of each.
   * @param {Uint8Array} bytes
   */
  const fieldsOf = (bytes) => {
    const lengths = new Map();
    let at = 0;
    const number = () => {
      let [value, weight] = [0, 1];
      for (; bytes[at] >= 128; weight *= 128) value += (bytes[at++] - 128) * weight;
      return value + bytes[at++] * weight;
    };
    while (at < bytes.length) {
      const [tag, value] = [number(), number()];
      lengths.set(tag >> 3, value);
      if (tag % 8 === 2) at += value;
    }
    return lengths;
  };

  /**
   * Pass on a run's messages together. One by one, the whole page is drawn again for every few.
   * @param {(event: MessageEvent) => void} receive
   */
  const inWholeRuns = (receive) => {
    /** @type {MessageEvent[]} */
    const held = [];
    let timer = 0;
    const release = () => {
      clearTimeout(timer);
      timer = 0;
      held.splice(0).forEach((event) => receive(event));
    };
    return (/** @type {MessageEvent} */ event) => {
      const fields = fieldsOf(new Uint8Array(event.data));
      held.push(event);
      if (fields.has(NEW_SESSION) && !timer) timer = window.setTimeout(release, LONGEST_WAIT_MS);
      const hasStopped = fields.get(SESSION_STATUS_CHANGED) === 0; // an empty status
      if (hasStopped || !timer) release();
    };
  };

  const listen = WebSocket.prototype.addEventListener;
  /** @this {WebSocket} @param {string} type @param {any} listener @param {any} [options] */
  WebSocket.prototype.addEventListener = function (type, listener, options) {
    listen.call(this, type, type === "message" ? inWholeRuns(listener) : listener, options);
  };

  // A drawing that no element shows any more would be parsed again when its screen comes back.
  const drawings = new Map();
  /** @param {Event} event */
  const keepDrawing = ({ target }) => {
    const address = target instanceof HTMLImageElement ? target.src : "";
    if (address.includes("/room/art/") && !drawings.has(address)) {
      drawings.set(address, Object.assign(new Image(), { src: address }));
    }
  };
  document.addEventListener("load", keepDrawing, true);
}
