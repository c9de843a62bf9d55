/** What a device keeps between visits. A browser that stores nothing still plays. */

/** @template T @param {string} key @param {T} otherwise @returns {T} */
export function recall(key, otherwise) {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

/** @template T @param {string} key @param {T} value */
export function remember(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
  } catch {
    // Storage is full or switched off, so this lasts until a reload.
  }
  return value;
}

/** Not `crypto.randomUUID`, which plain HTTP lacks. @param {number} bytes */
export function randomId(bytes) {
  const values = [...crypto.getRandomValues(new Uint8Array(bytes))];
  return values.map((byte) => byte.toString(16).padStart(2, "0")).join("");
}
