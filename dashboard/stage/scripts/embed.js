// The Streamlit component that holds the stage. A run of the page leaves an open stage alone.

/** @type {WeakMap<HTMLElement, {session: number | null, closing: AbortController}>} */
const opened = new WeakMap();

/**
 * @param {{data: {edition: string, session: number | null, language: string, covering: boolean},
 *   parentElement: HTMLElement, setTriggerValue: (name: string, value: unknown) => void}} component
 */
export default function mount({ data, parentElement, setTriggerValue }) {
  const root = /** @type {HTMLElement} */ (parentElement.querySelector("div"));
  const close = () => opened.get(root)?.closing.abort();
  const before = opened.get(root);
  if (before?.session === data.session && !before.closing.signal.aborted) return close;
  close();
  const stage = { session: data.session, closing: new AbortController() };
  opened.set(root, stage);
  root.className = data.covering ? "stage covering" : "stage boxed";

  /** @param {URL} address */
  const leave = (address) =>
    address.pathname === location.pathname
      ? setTriggerValue("stay", address.search.slice(1) || "&")
      : setTriggerValue("leave", address.pathname + address.search);
  /** @param {number | null} session */
  const onMilestone = (session) => {
    stage.session = session;
    setTriggerValue("stay", `session=${session}`);
  };
  const files = `${location.origin}/stage/${data.edition}`;
  Promise.all([import(`${files}/stage/scripts/stage.js`), dress(`${files}/styles.css`)]).then(([{ openStage }]) =>
    openStage(root, { ...data, own: false, leave, onMilestone }, stage.closing.signal),
  );
  return close;
}

/** Load the styles once. All their rules are for the stage alone. @param {string} href */
function dress(href) {
  if (document.querySelector(`link[href="${href}"]`)) return undefined;
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
  document.head.append(link);
  return new Promise((loaded) => (link.onload = link.onerror = loaded));
}
