/** Speaking, with a voice that is on this device: any other would send children's names away. */

// On Android only Firefox asks whether a voice is local; the others say so of all. A tablet there
// may call itself Linux. Safari says so of all too, but it lists only the system's own.
const knowsLocal = !/Android|Linux/.test(navigator.userAgent) || /Firefox/.test(navigator.userAgent);

/** @param {string} language @param {boolean} [isTheHosts] the computer that runs the program is no tablet */
export function voiceFor(language, isTheHosts = false) {
  const voices = ((knowsLocal || isTheHosts) && window.speechSynthesis?.getVoices()) || [];
  /** @param {string} tag */
  const spoken = (tag) => tag.split(/[-_]/)[0];
  const fitting = voices.filter((each) => each.localService && spoken(each.lang) === spoken(language));
  // Safari also calls every voice the default, and has joke voices among them.
  const ordinary = fitting.filter((each) => /^com\.apple\.(voice|ttsbundle)\./.test(each.voiceURI));
  const best = ordinary.length ? ordinary : fitting;
  return best.find((each) => each.default) ?? best[0];
}

/** @param {string} text @param {SpeechSynthesisVoice} voice */
export function utter(text, voice) {
  const utterance = Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang, rate: 0.9 });
  speechSynthesis.speak(utterance);
  return utterance;
}
