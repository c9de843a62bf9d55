/** This device's language, and reading aloud in it. */

import { byId } from "./dom.js";
import { recall, remember } from "./memory.js";
import { utter, voiceFor } from "./voice.js";

/** @type {Record<string, Record<string, string>>} */
const TEXTS = JSON.parse(byId("texts").textContent ?? "");
const page = document.documentElement;

if (location.search.includes("language=")) {
  remember("language", page.lang);
  history.replaceState(null, "", location.pathname);
} else if (recall("language", "") in TEXTS) page.lang = recall("language", "");

export const language = () => page.lang;

/** The languages to switch to, each with its own name. */
export const otherLanguages = () =>
  Object.keys(TEXTS)
    .filter((code) => code !== page.lang)
    .map((code) => ({ code, name: TEXTS[code].name }));

/** @param {string} code */
export function switchLanguage(code) {
  page.lang = remember("language", code);
}

/**
 * Fills `{name}` and `{count:one|many}`. A sentence that needs a particle is the server's job.
 * @param {string} key
 * @param {Record<string, string | number>} [values]
 */
export function t(key, values = {}) {
  return TEXTS[page.lang][key].replace(/\{(\w+)(?::(.*?)\|(.*?))?\}/g, (_, name, one, many) =>
    one ? `${values[name]} ${values[name] === 1 ? one : many}` : String(values[name]),
  );
}

export const voice = () => voiceFor(page.lang);

/** @param {string} text */
export function speak(text) {
  const local = voice();
  if (!local) return;
  speechSynthesis.cancel();
  utter(text, local);
}
