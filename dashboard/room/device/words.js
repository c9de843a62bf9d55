/** This device's language, and reading aloud in it. */

import { byId } from "./dom.js";
import { recall, remember } from "./memory.js";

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

// On Android only Firefox asks whether a voice is local; the others say so of all. A tablet there
// may call itself Linux. Safari says so of all too, but it lists only the system's own.
const knowsLocal = !/Android|Linux/.test(navigator.userAgent) || /Firefox/.test(navigator.userAgent);

/** Only a voice on the device itself: any other would send children's names away. */
export function voice() {
  const voices = (knowsLocal && window.speechSynthesis?.getVoices()) || [];
  /** @param {string} tag */
  const spoken = (tag) => tag.split(/[-_]/)[0];
  const fitting = voices.filter((each) => each.localService && spoken(each.lang) === spoken(page.lang));
  // Safari also calls every voice the default, and has joke voices among them.
  const ordinary = fitting.filter((each) => /^com\.apple\.(voice|ttsbundle)\./.test(each.voiceURI));
  const best = ordinary.length ? ordinary : fitting;
  return best.find((each) => each.default) ?? best[0];
}

/** @param {string} text */
export function speak(text) {
  const local = voice();
  if (!local) return;
  speechSynthesis.cancel();
  const utterance = new SpeechSynthesisUtterance(text);
  speechSynthesis.speak(Object.assign(utterance, { voice: local, lang: local.lang, rate: 0.9 }));
}
